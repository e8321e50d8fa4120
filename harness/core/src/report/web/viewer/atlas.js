// A game of Memory Atlas: the chain of places as it grows, and each player's score.

import { grouped, html, styled } from "../dom.js";
import { seatCard, seatDot } from "./cards.js";

/** @import { AtlasBoard, AtlasTurn, Replay, Scene } from "../types" */

/** @type {(replay: Replay, turn: AtlasTurn) => HTMLElement} */
const chainLink = (replay, { seat, action, text, points }) =>
  html(
    "li",
    `link-${action} seat-${seat}`,
    seatDot(seat, replay.names[seat]),
    html("bdi", {}, text),
    action === "add" && html("b", {}, `+${points}`),
  );

/**
 * @param {Replay} replay
 * @param {AtlasBoard} board
 * @returns {Scene}
 */
export function atlasScene(replay, { opening, firstStatus, turns }) {
  const first = html("li", "link-opening", html("bdi", {}, opening), html("b", {}, "opening"));
  const links = [first, ...turns.map((turn) => chainLink(replay, turn))];
  const chain = html("ol");
  const stage = html(
    "div",
    { class: "chain", tabindex: 0, role: "group", "aria-label": "The chain" },
    chain,
  );
  const topScore = Math.max(...(turns.at(-1)?.scores ?? []), 1);
  const gauges = replay.names.map(() => html("div", "gauge"));
  const cards = gauges.map((gauge, seat) =>
    seatCard(replay, seat, ["Points", "Places added"], gauge),
  );

  /** @param {number} step */
  const show = (step) => {
    const taken = turns.slice(0, step);
    while (chain.childElementCount > taken.length + 1) chain.lastElementChild?.remove();
    chain.append(...links.slice(chain.childElementCount, taken.length + 1));
    stage.scrollTop = stage.scrollHeight;
    for (const [seat, card] of cards.entries()) {
      const score = taken.at(-1)?.scores[seat] ?? 0;
      const added = taken.filter((turn) => turn.seat === seat && turn.action === "add").length;
      card.show(step, taken.at(-1)?.statuses[seat] ?? firstStatus, [
        grouped(score),
        grouped(added),
      ]);
      styled(gauges[seat], { share: score / topScore });
    }
  };
  return { stage, panels: cards.map((card) => card.root), keys: {}, show };
}
