// Says what is handed in, whether the draft differs, and when it is due.

import { byId } from "./api.js";

/** @typedef {{ handed_in: string, draft: string, due: string, overdue: { text: string, in_millis: number } | null }} Standing */

/** A browser's timer cannot wait for longer than some weeks. */
const MAX_WAIT_MILLIS = 2 ** 31 - 1;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let deadlineTimer;

/** @param {Standing} standing */
export function showStanding({ handed_in: handedIn, draft, due, overdue }) {
  byId("handed-in").textContent = `${handedIn} ${draft}`.trim();
  byId("due").textContent = due;
  clearTimeout(deadlineTimer);
  if (!overdue || overdue.in_millis > MAX_WAIT_MILLIS) return;
  // The deadline passes also while the server cannot be reached.
  deadlineTimer = setTimeout(() => byId("due").replaceChildren(overdue.text), overdue.in_millis);
}
