// A bot's fault: what went wrong, and under it the backtrace or Python's traceback.

import { html } from "../dom.js";
import { seatDot } from "./cards.js";

/** @import { Replay } from "../types" */
/** @import { Playback } from "./playback.js" */

const TRACEBACK_START = "Traceback (most recent call last):";
/** How far a fault's later lines are set in for the terminal. */
const FAULT_INDENT = 4;

/**
 * Python says what went wrong at the end, where a small window would hide it, so that goes first.
 * @param {string[]} lines
 */
function causeFirst([first, ...indented]) {
  const rest = indented.map((line) => line.slice(FAULT_INDENT));
  const lastFrame = rest.findLastIndex((line) => line.startsWith('  File "'));
  const cause = rest.findIndex((line, at) => at > lastFrame && /^\S/.test(line));
  if (!first.endsWith(TRACEBACK_START) || cause < 0) return { heading: first, rest };
  return {
    heading: first.slice(0, -TRACEBACK_START.length) + rest[cause],
    rest: [TRACEBACK_START, ...rest],
  };
}

/**
 * Whether `below` is Python's row of ~ and ^ under `line`, with a column for each character.
 * @type {(line: string | undefined, below: string | undefined) => boolean}
 */
const isUnderlined = (line = "", below = "") =>
  /^ +[~^]+$/.test(below) && /^[ -\u02ff]+$/.test(line) && below.length <= line.length;

/**
 * A row of ~ and ^ would point at nothing once its line wraps, so it becomes an underline.
 * @type {(line: string, below: string | undefined) => HTMLElement}
 */
function traceLine(line, below) {
  const start = line.search(/\S|$/);
  const root = html("span", line.startsWith("    ") ? "source" : start ? "frame" : "");
  if (below === undefined || !isUnderlined(line, below)) {
    root.append(`${line.slice(start)}\n`);
    return root;
  }
  const from = Math.max(below.search(/\S/), start);
  const pointed = html("mark", {}, line.slice(from, below.length));
  root.append(line.slice(start, from), pointed, `${line.slice(below.length)}\n`);
  return root;
}

/**
 * A note for each fault, which shows from its step on.
 * @param {Replay} replay
 * @param {Playback} playback
 */
export function faultNotes(replay, playback) {
  return replay.faults.map(({ seat, step, lines }) => {
    const { heading, rest } = causeFirst(lines);
    const trace = rest.flatMap((line, at) =>
      isUnderlined(rest[at - 1], line) ? [] : traceLine(line, rest[at + 1]),
    );
    const root = html(
      "div",
      { class: "fault-note", tabindex: 0, role: "group", "aria-label": "Fault" },
      html("b", {}, seatDot(seat), heading),
      trace.length > 0 && html("pre", {}, ...trace),
    );
    playback.watch(() => {
      root.hidden = playback.step < step;
    });
    return root;
  });
}
