// The lead from the start up to now: black's above the line, and blue's below it.

import { html, set, svg } from "../dom.js";
import { seatDot } from "./cards.js";

/** A small lead must not look like a rout. */
const MIN_CHART_POINTS = 20;
/** A longer match is drawn from this many of its ticks. */
const MAX_CHART_STEPS = 1_000;

/** @param {number[]} leads Black's, by tick. */
export function leadChart(leads) {
  const lastTick = Math.max(leads.length - 1, 1);
  const most = leads.reduce((most, lead) => Math.max(most, Math.abs(lead)), MIN_CHART_POINTS);
  const stride = Math.ceil(lastTick / MAX_CHART_STEPS);
  const areas = [0, 1].map((seat) => svg("path", { class: `seat-${seat}` }));
  const chart = svg(
    "svg",
    {
      viewBox: `0 ${-most} ${lastTick} ${2 * most}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": "The lead so far",
    },
    ...areas,
    svg("line", { x2: lastTick }),
  );
  const sides = [0, 1].map((seat) => html("span", `seat-${seat}`, seatDot(seat), " ahead"));

  /** @param {number} tick */
  const show = (tick) => {
    for (const [seat, side] of [Math.max, Math.min].entries()) {
      let [outline, height] = ["M0 0", 0];
      // The last step is this tick, whatever the stride.
      for (let at = tick % stride; at <= tick; at += stride) {
        const next = -side(leads[at], 0);
        if (next !== height) outline += `H${at}V${next}`;
        height = next;
      }
      set(areas[seat], { d: `${outline}H${tick}V0z` });
    }
  };
  return { root: html("div", "lead-chart", chart, ...sides), show };
}
