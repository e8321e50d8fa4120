// Says what a tank's overruns mean, and where its fuel went.

import { counted, fill, grouped, html } from "../dom.js";

/** @import { FuelUse } from "../types" */

const MAX_FUNCTIONS_NAMED = 3;

/** @param {FuelUse[]} uses Most first. */
function whereFuelRanOut(uses) {
  const all = uses.reduce((sum, use) => sum + use.overruns, 0);
  const named = uses.slice(0, MAX_FUNCTIONS_NAMED).flatMap((use, at) => {
    const share = Math.round((100 * use.overruns) / all) || "<1";
    return [at ? ", " : "", html("code", {}, use.function), ` (${share}%)`];
  });
  const more = uses.length - MAX_FUNCTIONS_NAMED;
  const end = more > 0 ? ` and ${counted(more, "other function")}.` : ".";
  return html("span", {}, " In this match it ran out of fuel in ", ...named, end);
}

/**
 * It shows from the first overrun on, since a single tick is too short to read it.
 * @param {number[]} overruns By tick, 1 for an overrun.
 * @param {number} allowance
 * @param {FuelUse[]} uses
 */
export function overrunNote(overruns, allowance, uses) {
  const soFar = [...overruns];
  for (let tick = 1; tick < soFar.length; tick++) soFar[tick] += soFar[tick - 1];
  const count = html("b");
  const root = html(
    "p",
    "quiet overrun-note",
    count,
    ` It used all ${grouped(allowance)} fuel of a tick before it was done, and had to go on in the next. That is no fault, but it acts late.`,
    uses.length > 0 && whereFuelRanOut(uses),
  );
  /** @param {number} tick */
  const show = (tick) => {
    root.hidden = !soFar[tick];
    fill(count, `${counted(soFar[tick], "overrun")}.`);
  };
  return { root, show };
}
