// The page of one bot, and that of one pairing.

import { capitalised, counted, grouped, html } from "../dom.js";
import { seatDot } from "../viewer/cards.js";
import { addressOf } from "./addresses.js";
import { commandCard } from "./command.js";
import {
  againstOf,
  contest,
  duellists,
  featured,
  matchesOf,
  pairTally,
  scoreOf,
  seatTally,
  sumOf,
} from "./contest.js";
import { huntMap } from "./hunts.js";
import { replayCard, replayShelf } from "./matches.js";
import {
  botLink,
  botTable,
  countCell,
  figureTiles,
  finalsPercent,
  percent,
  rankBadge,
  tallyBar,
  tallyText,
  titledCard,
  viewHeading,
} from "./parts.js";

/** @import { Seeker } from "../types" */

const REPLAY_LABELS = ["Watch a win", "Watch a loss", "Watch a fault"];

/** @param {number} row */
function ownReplays(row) {
  const ids = featured.ofBots[row];
  // A loss that is also the fault is shown once, as the fault.
  const cards = ids.flatMap((id, kind) =>
    id !== null && ids.lastIndexOf(id) === kind ? [replayCard(id, REPLAY_LABELS[kind])] : [],
  );
  return replayShelf(cards);
}

/** @type {(row: number, opponents: number[]) => HTMLElement} */
function seatsCard(row, opponents) {
  const lines = contest.seats.map((name, seat) => {
    const tally = opponents
      .map((other) => seatTally(row, other, seat))
      .reduce(sumOf, { wins: 0, draws: 0, losses: 0 });
    const label = html("span", {}, seatDot(seat), ` ${capitalised(name)}`);
    const line = html(
      "div",
      "pair-line",
      label,
      html("span", "quiet", tallyText(tally)),
      html("b", {}, percent(scoreOf(tally))),
    );
    return html("div", "stack", line, tallyBar(tally));
  });
  const note = html("p", "quiet", "Wins, draws and losses. Every seed is played from both seats.");
  return titledCard("By seat", html("div", "stack loose", ...lines, note));
}

/** @type {(row: number, opponents: number[]) => HTMLElement[]} */
function opponentTable(row, opponents) {
  const table = botTable(opponents, [
    { head: "Rank", class: "place", cell: rankBadge },
    { head: "Opponent", class: "name", cell: (other) => botLink(other, addressOf(row, other)) },
    {
      head: "Score",
      class: "number",
      cell: (other) => html("b", {}, percent(scoreOf(pairTally(row, other)))),
    },
    {
      head: "Results",
      class: "chart",
      cell: (other) => tallyBar(pairTally(row, other)),
    },
    ...contest.seats.map((name, seat) => ({
      head: `As ${name}`,
      class: "number tally wide",
      cell: (/** @type {number} */ other) => tallyText(seatTally(row, other, seat)),
    })),
    {
      head: "Its faults",
      class: "number wide",
      cell: (other) => countCell(againstOf(row).faults[other]),
    },
  ]);
  return [html("header", "view-heading", html("h2", {}, "By opponent"), table.search), table.root];
}

/** @type {(tiles: HTMLElement, detail: HTMLElement, replays: HTMLElement | false) => HTMLElement} */
const overviewOf = (tiles, detail, replays) =>
  html("div", "split", html("div", "stack loose", tiles, detail), replays);

/** @param {number} row */
function duellistSections(row) {
  const { score, finalsScore, rating, tally } = duellists[row];
  const opponents = [...contest.bots.keys()].filter(
    (other) => other !== row && matchesOf(row, other) > 0,
  );
  const tiles = figureTiles({
    ...(finalsScore === null ? {} : { Finals: finalsPercent(finalsScore) }),
    Score: percent(score),
    Rating: `${rating[1]}`,
    "95% interval": `${rating[0]} to ${rating[2]}`,
    "Wins, draws, losses": tallyText(tally),
    Faults: grouped(tally.faults),
    ...(contest.game === "tank" ? { Overruns: grouped(tally.overruns) } : {}),
  });
  return [
    overviewOf(tiles, seatsCard(row, opponents), ownReplays(row)),
    ...opponentTable(row, opponents),
  ];
}

/** @type {(row: number, bot: Seeker) => HTMLElement[]} */
function seekerSections(row, bot) {
  const { wins, losses, faults } = bot.tally;
  const command = commandCard("Any other hunt", [row]);
  const tiles = figureTiles({
    Kills: grouped(wins),
    "Shots spent on them": grouped(bot.shots),
    Escapes: grouped(losses),
    Faults: grouped(faults),
  });
  const rest = html("div", "stack loose", tiles, ownReplays(row), command.root);
  return [html("div", "split", rest, huntMap(bot, command.choose))];
}

/** @param {number} row */
export function botView(row) {
  const { name, rank } = contest.bots[row];
  const heading = viewHeading(
    [html("bdi", {}, name)],
    `Rank ${rank} of ${grouped(contest.bots.length)}`,
  );
  return [
    heading,
    ...(contest.game === "snark" ? seekerSections(row, contest.bots[row]) : duellistSections(row)),
  ];
}

/** @type {(row: number, other: number) => (HTMLElement | string)[]} */
export function pairingView(row, other) {
  const tally = pairTally(row, other);
  const isTheirs = (/** @type {number[]} */ rows) => rows.includes(row) && rows.includes(other);
  const cards = featured.replays.flatMap(({ rows }, id) =>
    isTheirs(rows) ? [replayCard(id)] : [],
  );
  const names = [botLink(row), html("span", "versus", " against "), botLink(other)];
  if (matchesOf(row, other) === 0) {
    const lead = "These two did not meet in the sample. A match between them is only for show.";
    return [
      viewHeading(names, lead),
      replayShelf(cards) || "",
      commandCard("Watch a match", [row, other]).root,
    ];
  }
  const lead = `${counted(matchesOf(row, other), "match", "matches")}, told from the side of ${contest.bots[row].name}.`;
  return [
    viewHeading(names, lead),
    overviewOf(
      figureTiles({
        Score: percent(scoreOf(tally)),
        Wins: grouped(tally.wins),
        Draws: grouped(tally.draws),
        Losses: grouped(tally.losses),
        "Its faults": grouped(againstOf(row).faults[other]),
        "Opponent’s faults": grouped(againstOf(other).faults[row]),
      }),
      seatsCard(row, [other]),
      replayShelf(cards),
    ),
    commandCard(cards.length ? "Any other match" : "Watch a match", [row, other]).root,
  ];
}
