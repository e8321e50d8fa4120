// The contest's data.

import { pageData } from "../dom.js";
import { GAME_TITLES } from "../masthead.js";
import { unpack } from "../packed.js";

/** @import { Contest, Duellist, Featured, Replay, Tally } from "../types" */

/** @type {Contest} */
export const contest = pageData("contest");
/** @type {Featured} */
export const featured = pageData("featured");
export const contestTitle = `${GAME_TITLES[contest.game]} contest`;
/** @type {Duellist[]} Empty for Snark. */
export const duellists = contest.game === "snark" ? [] : contest.bots;

/** @type {(id: number) => Replay} */
export const replayOf = (id) => pageData(`replay-${id}`);

/** @type {Record<"wins" | "losses" | "faults" | "seeds", number[]>[]} */
const unpackedRows = [];

/** @param {number} row */
export function againstOf(row) {
  const { wins, losses, faults, seeds } = duellists[row].against;
  unpackedRows[row] ??= {
    wins: unpack(wins),
    losses: unpack(losses),
    faults: unpack(faults),
    seeds: seeds ? unpack(seeds) : [],
  };
  return unpackedRows[row];
}

/** @type {(row: number, other?: number) => number} Of a pairing, or of one Snark bot. */
export const matchesOf = (row, other) =>
  contest.sampled && other !== undefined ? 2 * againstOf(row).seeds[other] : contest.matchesEach;

/** @type {(row: number, other: number, seat: number) => Tally} */
export function seatTally(row, other, seat) {
  const [first, second] = seat === 0 ? [row, other] : [other, row];
  const [won, lost] = [againstOf(first).wins[second], againstOf(first).losses[second]];
  const draws = matchesOf(row, other) / 2 - won - lost;
  return seat === 0 ? { wins: won, draws, losses: lost } : { wins: lost, draws, losses: won };
}

/** @type {(a: Tally, b: Tally) => Tally} */
export const sumOf = (a, b) => ({
  wins: a.wins + b.wins,
  draws: a.draws + b.draws,
  losses: a.losses + b.losses,
});

/** @type {(row: number, other: number) => Tally} */
export const pairTally = (row, other) => sumOf(seatTally(row, other, 0), seatTally(row, other, 1));

/** @type {(tally: Tally) => number} */
export const scoreOf = ({ wins, draws, losses }) =>
  (wins + draws / 2) / (wins + draws + losses || 1);

/**
 * The rows whose names have any of the query's comma-separated parts in them.
 * @param {string} query
 */
export function searchRows(query) {
  /** @param {string} text */
  const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").trim().toLowerCase();
  const parts = query.split(",").map(folded).filter(Boolean);
  /** @param {string} name */
  const isFound = (name) => parts.length === 0 || parts.some((part) => folded(name).includes(part));
  return contest.bots.flatMap((bot, row) => (isFound(bot.name) ? [row] : []));
}
