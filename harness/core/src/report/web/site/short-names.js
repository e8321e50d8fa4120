// Names for a place that has room for few letters. What is cut is not what tells them apart.

import { contest } from "./contest.js";

/** The start of a name is kept before all else, so that it can be recognised. */
const FIRST_LETTERS = 4;
const LAST_LETTERS = 3;
const WIDE_LETTER = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{EPres}]/u;
const CAPITAL_LETTER = /\p{Lu}/u;

const LETTERS = new Intl.Segmenter();
/** @param {string} name */
const lettersOf = (name) => Array.from(LETTERS.segment(name), (letter) => letter.segment);

/**
 * About how many small letters a text is as wide as.
 * @param {string[]} letters
 */
const widthOf = (letters) =>
  letters.reduce(
    (sum, it) => sum + (WIDE_LETTER.test(it) ? 2 : CAPITAL_LETTER.test(it) ? 1.25 : 1),
    0,
  );

/**
 * What a name starts with, from nothing to all of it.
 * @param {string[]} letters
 */
const startsOf = (letters) => ["", ...letters].map((_, end) => letters.slice(0, end).join(""));

/**
 * @param {string[]} letters
 * @param {number[]} turns The places at which other names that start alike go another way.
 * @param {number} room
 */
function shortened(letters, turns, room) {
  if (widthOf(letters) <= room) return letters.join("");
  const all = [...letters.keys()];
  const mostWantedFirst = [
    ...all.slice(0, FIRST_LETTERS),
    ...turns.toReversed(),
    ...all.slice(-LAST_LETTERS),
    ...turns.flatMap((at) => [at + 1, at + 2]),
    ...all,
  ];
  const kept = new Set();
  const shown = () =>
    letters.flatMap((letter, at) => (kept.has(at) ? letter : kept.has(at - 1) ? "…" : []));
  for (const at of new Set(mostWantedFirst)) {
    kept.add(at);
    if (widthOf(shown()) > room) kept.delete(at);
  }
  return shown().join("");
}

/**
 * By row.
 * @param {number} room In small letters.
 */
export function shortNames(room) {
  const names = contest.bots.map((bot) => lettersOf(bot.name));
  /** @type {Map<string, number>} */
  const starting = new Map();
  for (const start of names.flatMap(startsOf)) starting.set(start, (starting.get(start) ?? 0) + 1);
  return names.map((letters) => {
    const counts = startsOf(letters).map((start) => starting.get(start));
    const turns = [...letters.keys()].filter((at) => counts[at + 1] !== counts[at]);
    return shortened(letters, turns, room);
  });
}
