// The buttons and keys that move through a match.

import { capitalised, clamp, fill, grouped, html, set } from "../dom.js";
import { icon, iconButton } from "../icons.js";
import { SPEEDS } from "./playback.js";
import { markLegend, timeline } from "./timeline.js";

/** @import { Replay } from "../types" */
/** @import { Playback } from "./playback.js" */

/** How far an arrow goes with Shift held. */
const LONG_STRIDE = 10;

/** @param {Playback} playback */
export function playButton(playback) {
  const element = iconButton("play", "Play", "Space", () => playback.toggle());
  element.classList.add("primary");
  playback.watch(() => {
    const label = playback.playing ? "Pause" : "Play";
    if (element.getAttribute("aria-label") === label) return;
    set(element, { "aria-label": label, title: `${label} (Space)` });
    fill(element, icon(playback.playing ? "pause" : "play"));
  });
  return element;
}

/** @param {Playback} playback */
function speedMenu(playback) {
  const options = SPEEDS.map((speed) => html("option", { value: speed }, `${speed}×`));
  const menu = html("select", { "aria-label": "Speed", title: "Speed (− and +)" }, ...options);
  menu.addEventListener("change", () => playback.setSpeed(Number(menu.value)));
  playback.watch(() => {
    if (Number(menu.value) !== playback.speed) menu.value = String(playback.speed);
  });
  return menu;
}

/**
 * @param {Replay} replay
 * @param {Playback} playback
 */
export function stepCounter(replay, playback) {
  const now = html("b");
  playback.watch(() => fill(now, grouped(playback.step)));
  return html(
    "span",
    "counter",
    `${capitalised(replay.noun)} `,
    now,
    ` of ${grouped(replay.lastStep)}`,
  );
}

/**
 * @param {Replay} replay
 * @param {Playback} playback
 */
export function transport(replay, playback) {
  const line = timeline(replay, playback);
  /** @param {number} steps */
  const move = (steps) => playback.seek(playback.step + steps);
  /** @param {number} notches */
  const shiftSpeed = (notches) =>
    playback.setSpeed(
      SPEEDS[clamp(SPEEDS.indexOf(playback.speed) + notches, 0, SPEEDS.length - 1)],
    );
  /** @type {Record<string, (event: KeyboardEvent) => void>} */
  const keys = {
    " ": () => playback.toggle(),
    ArrowLeft: (event) => move(event.shiftKey ? -LONG_STRIDE : -1),
    ArrowRight: (event) => move(event.shiftKey ? LONG_STRIDE : 1),
    Home: () => playback.seek(0),
    End: () => playback.seek(replay.lastStep),
    p: () => line.jump(-1),
    n: () => line.jump(1),
    "-": () => shiftSpeed(-1),
    "+": () => shiftSpeed(1),
    "=": () => shiftSpeed(1),
  };
  const buttons = html(
    "div",
    "buttons",
    iconButton("start", "Go to the start", "Home", () => playback.seek(0)),
    iconButton("back", "Step back", "←", () => move(-1)),
    playButton(playback),
    iconButton("forward", "Step forward", "→", () => move(1)),
    iconButton("end", "Go to the end", "End", () => playback.seek(replay.lastStep)),
  );
  const row = html(
    "div",
    "controls",
    buttons,
    speedMenu(playback),
    stepCounter(replay, playback),
    markLegend(replay),
  );
  return { root: html("div", "transport", line.root, row), keys, markSteps: line.markSteps };
}

/** @param {string} noun What a step is called. */
export function keyHelp(noun) {
  const uses = [
    [["Space"], "play"],
    [["←", "→"], noun],
    [["P", "N"], "mark"],
    [["−", "+"], "speed"],
  ];
  const entries = uses.map(([keys, use]) =>
    html("span", {}, ...[...keys].map((key) => html("kbd", {}, key)), ` ${use}`),
  );
  return html("p", "key-help", ...entries);
}
