// The pieces of the side panel that the games share.

import { fill, html } from "../dom.js";

/** @import { Replay } from "../types" */

/** The one status that says more than the result does. */
export const DESTROYED = "Destroyed";

/**
 * @param {number} seat
 * @param {string} [title]
 */
export function seatDot(seat, title = "") {
  return html("i", { class: `dot seat-${seat}`, title });
}

/**
 * A bot's name, its status, and figures that change from step to step.
 * @param {Replay} replay
 * @param {number} seat
 * @param {string[]} labels Of the figures.
 * @param {HTMLElement[]} extras
 */
export function seatCard(replay, seat, labels, ...extras) {
  const status = html("span", "status");
  const figures = labels.map(() => html("dd"));
  const pairs = labels.map((label, at) => html("div", {}, html("dt", {}, label), figures[at]));
  const heading = html("h2", {}, seatDot(seat), html("bdi", "name", replay.names[seat]), status);
  const root = html(
    "section",
    `card seat-card seat-${seat}`,
    heading,
    html("dl", "figures", ...pairs),
    ...extras,
  );
  const faultStep = replay.faults.find((fault) => fault.seat === seat)?.step ?? Infinity;
  const isDraw = replay.winner === null && replay.names.length > 1;
  const ending = replay.winner === seat ? "Wins" : isDraw ? "Draws" : "Loses";

  /**
   * @param {number} step
   * @param {string} words The status, until the bot faults or the match ends.
   * @param {string[]} values Of the figures.
   */
  const show = (step, words, values) => {
    const isEnded = step === replay.lastStep && !(words === DESTROYED && ending !== "Wins");
    fill(status, step >= faultStep ? "Faulted" : isEnded ? ending : words);
    status.dataset.status = status.textContent ?? "";
    for (const [at, figure] of figures.entries()) fill(figure, values[at]);
  };
  return { root, show };
}

/** @type {Map<string, boolean>} By key, the switches that were set, for the next match on the page. */
const switchesSet = new Map();

/**
 * A switch that hides parts of the stage.
 * @param {string} label
 * @param {string} key
 * @param {Element[]} layers
 */
export function layerSwitch(label, key, layers, startsOn = true) {
  const box = html("input", { type: "checkbox" });
  const apply = () => {
    for (const layer of layers) layer.classList.toggle("off", !box.checked);
  };
  box.checked = switchesSet.get(key) ?? startsOn;
  box.addEventListener("change", () => {
    switchesSet.set(key, box.checked);
    apply();
  });
  apply();
  const root = html(
    "label",
    { class: "switch", title: `${label} (${key.toUpperCase()})` },
    box,
    html("span", {}, label),
  );
  return { root, key, toggle: () => box.click() };
}
