// Which step is shown, and the clock that moves it on.

import { clamp } from "../dom.js";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
/** A tab that was hidden goes on from where it was. */
const MAX_FRAME_MILLIS = 250;

export class Playback {
  step = 0;
  speed = 1;
  playing = false;
  /** @type {(() => void)[]} */
  #watchers = [];
  #frame = 0;

  /**
   * @param {number} lastStep
   * @param {number} stepMillis
   */
  constructor(lastStep, stepMillis) {
    this.lastStep = lastStep;
    this.stepMillis = stepMillis;
  }

  get isOver() {
    return this.step === this.lastStep;
  }

  /** @param {() => void} watcher Called now, and after every change. */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  /** @param {number} step Where to go and pause. */
  seek(step) {
    this.step = clamp(Math.round(step), 0, this.lastStep);
    this.pause();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.#tell();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.playing = false;
    this.#tell();
  }

  play() {
    cancelAnimationFrame(this.#frame);
    if (this.isOver) this.step = 0;
    this.playing = true;
    this.#advance(this.step, performance.now());
    this.#tell();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /**
   * @param {number} position In steps, with a fraction.
   * @param {number} since When it was there.
   */
  #advance(position, since) {
    this.#frame = requestAnimationFrame((now) => {
      const next =
        position + (clamp(now - since, 0, MAX_FRAME_MILLIS) * this.speed) / this.stepMillis;
      if (next >= this.lastStep) return this.seek(this.lastStep);
      this.#advance(next, now);
      if (Math.floor(next) === this.step) return;
      this.step = Math.floor(next);
      this.#tell();
    });
  }

  #tell() {
    for (const watcher of this.#watchers) watcher();
  }
}
