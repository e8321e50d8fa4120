// Says what a tank's overruns mean, and where its fuel went.

import { counted, fill, grouped, html } from "../dom.js";

/**
 * It shows from the first overrun on, since a single tick is too short to read it.
 * @param {HTMLElement[]} whose
 * @param {number[]} overruns By tick, 1 for an overrun.
 * @param {number} allowance
 * @param {string | null} functions
 */
export function overrunNote(whose, overruns, allowance, functions) {
  const soFar = [...overruns];
  for (let tick = 1; tick < soFar.length; tick++) soFar[tick] += soFar[tick - 1];
  const count = html("b");
  const root = html(
    "p",
    "quiet overrun-note",
    ...whose,
    count,
    ` It used all ${grouped(allowance)} fuel of a tick before it was done, and had to go on in the next. That is no fault, but it acts late.`,
    functions !== null &&
      html(
        "span",
        {},
        " In those ticks its fuel goes to ",
        html("bdi", "functions", functions),
        ".",
      ),
  );
  /** @param {number} tick */
  const show = (tick) => {
    root.hidden = !soFar[tick];
    fill(count, `${counted(soFar[tick], "overrun")}.`);
  };
  return { root, show };
}
