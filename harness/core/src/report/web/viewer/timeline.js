// The scrubber, with a lane of marks for each seat.

import { capitalised, fill, html, styled } from "../dom.js";
import { unpack } from "../packed.js";

/** @import { Replay } from "../types" */
/** @import { Playback } from "./playback.js" */

/** Marks of one kind that are closer than one part in this many are drawn once. */
const TIMELINE_SLOTS = 300;

/**
 * @param {string} kind
 * @param {number[]} steps 1 where it happens.
 */
function laneMarks(kind, steps) {
  const lastStep = Math.max(steps.length - 1, 1);
  const slots = new Map();
  steps.forEach((happens, step) => {
    if (happens) slots.set(Math.round((step / lastStep) * TIMELINE_SLOTS), step);
  });
  const width = Math.max(1 / lastStep, 1 / TIMELINE_SLOTS);
  return [...slots.values()].map((step) =>
    styled(html("i", { class: `mark ${kind}`, "data-step": step }), { at: step / lastStep, width }),
  );
}

/**
 * @param {Replay} replay
 * @param {Playback} playback
 */
export function timeline(replay, playback) {
  const marks = replay.marks.map((mark) => ({ ...mark, steps: mark.steps.map(unpack) }));
  const lanes = replay.names.map((_, seat) =>
    html(
      "div",
      `lane seat-${seat}`,
      ...marks.flatMap((mark) => laneMarks(mark.kind, mark.steps[seat])),
    ),
  );
  const label = capitalised(replay.noun);
  const slider = html("input", {
    type: "range",
    min: 0,
    max: replay.lastStep,
    "aria-label": label,
  });
  slider.addEventListener("input", () => playback.seek(slider.valueAsNumber));
  const playhead = html("i", "playhead");
  const lineLane = html("div", { class: "lane of-line", hidden: "" });
  const root = html("div", "timeline", slider, ...lanes, lineLane, playhead);
  /** @param {number[]} steps Those in which the debugger's line ran. */
  const markSteps = (steps) => {
    const happens = Array(replay.lastStep + 1).fill(0);
    for (const step of steps.filter((own) => own <= replay.lastStep)) happens[step] = 1;
    fill(lineLane, ...laneMarks("line", happens)).hidden = steps.length === 0;
  };
  playback.watch(() => {
    slider.valueAsNumber = playback.step;
    styled(playhead, { at: playback.step / Math.max(replay.lastStep, 1) });
  });

  /** @param {number} step */
  const startsEvent = (step) =>
    marks.some((mark) =>
      mark.steps.some((seat) => seat[step] && !(mark.kind === "overrun" && seat[step - 1])),
    );
  /** @param {1 | -1} direction */
  const jump = (direction) => {
    let step = playback.step + direction;
    while (step > 0 && step < replay.lastStep && !startsEvent(step)) step += direction;
    playback.seek(step);
  };
  return { root, jump, markSteps };
}

/** @param {Replay} replay */
export function markLegend(replay) {
  const entries = replay.marks.map(({ kind, label }) =>
    html("li", {}, html("i", `mark ${kind}`), label),
  );
  return html("ul", "legend", ...entries);
}
