// The addresses of the views. None counts places in a list, which a late entry would move.

import { contest, featured } from "./contest.js";

/** @param {number[]} rows */
const nameWords = (rows) => rows.map((row) => encodeURIComponent(contest.bots[row].name)).join("/");

/** @param {number[]} rows One bot, or the two of a pairing. */
export function addressOf(...rows) {
  return `#/bot/${nameWords(rows)}`;
}

/** @param {number} id */
export function matchAddress(id) {
  const { rows, key } = featured.replays[id];
  return `#/match/${nameWords(rows)}/${key}`;
}

/**
 * Whoever types an address may leave a % as it is.
 * @param {string} word
 */
function decodedWord(word) {
  try {
    return decodeURIComponent(word);
  } catch {
    return word;
  }
}

/**
 * The row of the bot that a word of an address names, or -1.
 * @param {string} word
 */
export function rowOf(word) {
  const name = decodedWord(word);
  return contest.bots.findIndex((bot) => bot.name === name);
}

/**
 * The match of these bots, by seat, that has this key, or -1.
 * @type {(rows: number[], key: string | undefined) => number}
 */
export const matchOf = (rows, key) =>
  featured.replays.findIndex((match) => match.key === key && `${match.rows}` === `${rows}`);
