// Contest day: a title, the top matches in turn, and then the podium. It shows no rank before that.

import { button, clamp, fill, html, onKeys, set } from "../dom.js";
import { icon, iconButton } from "../icons.js";
import { themeButton } from "../masthead.js";
import { faultNotes } from "../viewer/faults.js";
import { fieldKey } from "../viewer/map.js";
import { mountScene } from "../viewer/player.js";
import { stepCounter } from "../viewer/transport.js";
import { contest, contestTitle, featured, replayOf } from "./contest.js";
import { keepFitted } from "./fit.js";
import { pairingLine } from "./matches.js";
import { podium, podiumRanks } from "./podium.js";
import { contestLead } from "./standings.js";

/** A match is slowed down or sped up to last between these. */
const MIN_MATCH_MILLIS = 6_000;
const MAX_MATCH_MILLIS = 20_000;
/** How long a match's start, its result, and each step of the podium stay. */
const HOLD_MILLIS = 3_000;

/**
 * `run` is told whether the show is running, at first and after each change. It calls `done` when
 * the slide has had its time.
 * @typedef {{ root: HTMLElement, run: (isRunning: boolean) => void }} Slide
 * @typedef {(done: () => void) => Slide} SlideMaker
 */

/**
 * Calls `then` once it has been left running for the length of a hold.
 * @param {() => void} then
 */
function hold(then) {
  let timer = 0;
  return (/** @type {boolean} */ isRunning) => {
    clearTimeout(timer);
    if (isRunning) timer = window.setTimeout(then, HOLD_MILLIS);
  };
}

/** @param {number} id */
function verdictOf(id) {
  const [row, other] = featured.replays[id].rows;
  const overall =
    other !== undefined &&
    html("div", "stack", html("span", "quiet", "In all their matches"), pairingLine(row, other));
  return html("div", "verdict", html("b", {}, replayOf(id).result), overall);
}

/** @type {(id: number, at: number) => SlideMaker} */
const matchSlide = (id, at) => (done) => {
  const replay = replayOf(id);
  const { scene, playback } = mountScene(replay);
  const millis = Math.max(replay.lastStep, 1) * replay.stepMillis;
  playback.setSpeed(millis / clamp(millis, MIN_MATCH_MILLIS, MAX_MATCH_MILLIS));
  const verdict = verdictOf(id);
  const [beforePlay, afterPlay] = [hold(() => playback.play()), hold(done)];
  const heading = html(
    "header",
    {},
    html("b", {}, `Match ${at + 1} of ${featured.programme.length}`),
    stepCounter(replay, playback),
  );
  const cards = scene.panels.filter((panel) => panel.matches(".seat-card, .score-card"));
  const key = replay.game === "tank" && fieldKey(replay.board);
  const side = html("aside", {}, heading, ...cards, verdict, ...faultNotes(replay, playback), key);
  const refit = keepFitted(side);
  playback.watch(() => {
    verdict.hidden = !playback.isOver;
    if (!playback.playing) refit();
    afterPlay(playback.isOver);
  });
  return {
    root: html("div", "slide bout", html("div", "stage", scene.stage), side),
    run(isRunning) {
      if (isRunning && playback.step > 0 && !playback.isOver) playback.play();
      else playback.pause();
      beforePlay(isRunning && playback.step === 0 && !playback.isOver);
      afterPlay(isRunning && playback.isOver);
    },
  };
};

/** @type {(shown: number) => SlideMaker} */
const podiumSlide = (shown) => (done) => ({
  root: html("div", "slide finale", html("h1", {}, contestTitle), podium(shown)),
  run: shown < podiumRanks.length ? hold(done) : () => {},
});

/** @type {SlideMaker} */
const titleSlide = (done) => ({
  root: html(
    "div",
    "slide title",
    icon("logo"),
    html("h1", {}, contestTitle),
    html("p", {}, contestLead()),
    contest.scoring ? html("p", {}, contest.scoring) : null,
    button("button start", done, "Start"),
  ),
  run() {},
});

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
}

/** @param {AbortSignal} signal */
export function projectorView(signal) {
  const reveals = Array.from({ length: podiumRanks.length + 1 }, (_, shown) => podiumSlide(shown));
  const makers = [titleSlide, ...featured.programme.map(matchSlide), ...reveals];
  const [screen, progress] = [
    html("div", "slides"),
    html("progress", { max: makers.length - 1, "aria-label": "The show so far" }),
  ];
  let [at, isRunning] = [0, true];
  /** @type {Slide | undefined} */
  let slide;

  /** @param {number} index */
  const go = (index) => {
    if (index < 0 || index >= makers.length) return;
    slide?.run(false);
    [at, progress.value] = [index, index];
    // It outlasts a reload, and a new visit starts at the title.
    history.replaceState({ ...history.state, slide: index }, "");
    slide = makers[at](() => go(index + 1));
    fill(screen, slide.root);
    setRunning(isRunning);
  };
  /** @param {boolean} running */
  const setRunning = (running) => {
    isRunning = running;
    slide?.run(running);
    const moves = running && at > 0;
    const label = moves ? "Pause" : "Play";
    fill(
      set(pause, { "aria-label": label, title: `${label} (Space)` }),
      icon(moves ? "pause" : "play"),
    );
  };
  const toggle = () => {
    setRunning(at === 0 || !isRunning);
    if (at === 0) go(1);
  };
  const [back, forward] = [() => go(at - 1), () => go(at + 1)];
  const leave = () => location.assign("#/");
  const pause = iconButton("pause", "Pause", "Space", toggle);
  const remote = html(
    "div",
    "remote",
    iconButton("back", "Back", "←", back),
    pause,
    iconButton("forward", "Next", "→", forward),
    progress,
    themeButton(),
    iconButton("expand", "Full screen", "F", toggleFullScreen),
    iconButton("close", "Leave", "Esc", leave),
  );
  const keys = { ArrowLeft: back, PageUp: back, ArrowRight: forward, PageDown: forward };
  onKeys({ ...keys, " ": toggle, f: toggleFullScreen, Escape: leave }, signal);
  signal.addEventListener("abort", () => slide?.run(false));
  go(clamp(history.state?.slide ?? 0, 0, makers.length - 1));
  return [html("div", "projector", screen, remote)];
}
