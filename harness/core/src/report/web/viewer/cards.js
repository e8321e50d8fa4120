// The pieces of the side panel that the games share.

import { fill, html } from "../dom.js";

/** @import { Replay } from "../types" */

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
  const name = html("bdi", { class: "name", title: replay.names[seat] }, replay.names[seat]);
  const fault = replay.faults.find((fault) => fault.seat === seat);
  const faultNote = html(
    "pre",
    { class: "fault-note", tabindex: 0 },
    fault?.lines.join("\n") ?? "",
  );
  const heading = html("h2", {}, seatDot(seat), name, status);
  const root = html(
    "section",
    `card seat-card seat-${seat}`,
    heading,
    html("dl", "figures", ...pairs),
    ...extras,
    faultNote,
  );

  /**
   * @param {number} step
   * @param {string} words The status, unless the bot has faulted or won.
   * @param {string[]} values Of the figures.
   */
  const show = (step, words, values) => {
    const hasFaulted = fault !== undefined && step >= fault.step;
    const hasWon = step === replay.lastStep && replay.winner === seat;
    fill(status, hasFaulted ? "Faulted" : hasWon ? "Wins" : words);
    status.dataset.status = status.textContent ?? "";
    faultNote.hidden = !hasFaulted;
    for (const [at, figure] of figures.entries()) fill(figure, values[at]);
  };
  return { root, show };
}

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
  box.checked = startsOn;
  box.addEventListener("change", apply);
  apply();
  const root = html(
    "label",
    { class: "switch", title: `${label} (${key.toUpperCase()})` },
    box,
    html("span", {}, label),
  );
  return { root, key, toggle: () => box.click() };
}
