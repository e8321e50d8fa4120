// The matches that the site holds: their cards, the list of the top ones, and the view of one.

import { counted, html } from "../dom.js";
import { icon } from "../icons.js";
import { seatDot } from "../viewer/cards.js";
import { mountScene, player } from "../viewer/player.js";
import { addressOf, matchAddress } from "./addresses.js";
import { commandCard } from "./command.js";
import { contest, featured, pairTally, replayOf } from "./contest.js";
import { tallyBar, titledCard, viewHeading } from "./parts.js";

/**
 * A link to a match, with a picture of its end.
 * @param {number} id
 * @param {string} [label]
 */
export function replayCard(id, label) {
  const replay = replayOf(id);
  const { scene, playback } = mountScene(replay);
  playback.seek(replay.lastStep);
  return html(
    "a",
    { class: "card replay-card", href: matchAddress(id) },
    html("div", { class: "stage", inert: "", "aria-hidden": "true" }, scene.stage),
    icon("play"),
    html("b", {}, label ?? replay.title),
    html("span", "quiet", replay.result),
  );
}

/** @param {HTMLElement[]} cards */
export function replayShelf(cards) {
  return cards.length > 0 && html("div", "shelf", ...cards);
}

export function topMatchesView() {
  const lead =
    contest.game === "snark"
      ? "A hunt by each of the best bots. Every bot’s own page has more."
      : "A win for each side, in every pairing of the best bots. Every bot’s own page has more.";
  const shelf = replayShelf(featured.top.map((id) => replayCard(id)));
  return [
    viewHeading(["Top matches"], contest.scoring ? `${lead} ${contest.scoring}` : lead),
    shelf || html("p", "empty", "The site holds no matches."),
  ];
}

/**
 * The whole pairing, to stand beside one of its matches.
 * @type {(black: number, blue: number) => HTMLElement}
 */
export function pairingLine(black, blue) {
  const tally = pairTally(black, blue);
  const [won, lost] = [tally.wins, tally.losses].map((count) => counted(count, "win"));
  const sides = [html("span", {}, seatDot(0), ` ${won}`), html("span", {}, `${lost} `, seatDot(1))];
  const line = html(
    "div",
    "pair-line",
    sides[0],
    html("span", "quiet", counted(tally.draws, "draw")),
    sides[1],
  );
  return html("div", "stack of-seats", line, tallyBar(tally));
}

/** @param {number[]} rows */
function contextCard(rows) {
  const more = html("a", { class: "link", href: addressOf(...rows) }, "See them");
  if (rows.length === 1) return titledCard("All its hunts", more);
  return titledCard("All their matches", html("div", "stack", pairingLine(rows[0], rows[1]), more));
}

/**
 * @param {number} id
 * @param {number} step Where to open it, paused. With NaN, it plays.
 * @param {AbortSignal} signal
 */
export function watchView(id, step, signal) {
  const { rows, number } = featured.replays[id];
  const command =
    number !== null && commandCard("With the bots’ logs and drawings", rows, number).root;
  const { root, playback } = player(replayOf(id), signal, contextCard(rows));
  if (step >= 0) playback.seek(step);
  return [root, command];
}

/** @param {number[]} rows Of a match that an address names, with -1 for a bot that is not ranked. */
export function missingMatchView(rows) {
  const lead =
    "The site does not hold this match. It may have been written again since, with other entries.";
  const areKnown =
    rows.length === contest.seats.length && new Set([...rows, -1]).size > rows.length;
  const results = html("a", { class: "link", href: areKnown ? addressOf(...rows) : "#/" });
  const names = areKnown && rows.map((row) => contest.bots[row].name).join(" against ");
  results.append(names ? `See the results of ${names}` : "See the standings");
  return [viewHeading(["Not found"], lead), html("p", "way-on", results)];
}
