// Names for a line that may be too short. What is cut is never what tells two names apart.

import { html } from "../dom.js";
import { contest } from "./contest.js";

/** How many letters are kept at the start, and from each place where another name turns off. */
const FIRST_LETTERS = 3;
const TELLING_LETTERS = 2;
/** Cutting fewer would save no room. */
const MIN_CUT_LETTERS = 3;

const LETTERS = new Intl.Segmenter();
/** @param {string} name */
const lettersOf = (name) => Array.from(LETTERS.segment(name), (letter) => letter.segment);

/** @type {Map<string, number>} How many names start with each text. */
const nameStarts = new Map();

/** @param {string} start */
function namesStarting(start) {
  if (nameStarts.size === 0) {
    for (const { name } of contest.bots) {
      let text = "";
      for (const letter of ["", ...lettersOf(name)]) {
        text += letter;
        nameStarts.set(text, (nameStarts.get(text) ?? 0) + 1);
      }
    }
  }
  return nameStarts.get(start) ?? 0;
}

/**
 * The whole name, in parts of which CSS may cut those of the class `spare`.
 * @param {string} name
 */
export function cuttableName(name) {
  const letters = lettersOf(name);
  const counts = ["", ...letters].map((_, end) => namesStarting(letters.slice(0, end).join("")));
  const isTelling = (/** @type {number} */ at) => counts[at + 1] < counts[at];
  const kinds = letters.map((_, at) => {
    const near = Array.from({ length: TELLING_LETTERS }, (_, back) => at - back);
    return at < FIRST_LETTERS || near.some(isTelling) ? "k" : "s";
  });
  const runs = kinds
    .join("")
    .matchAll(RegExp(`(s{${MIN_CUT_LETTERS},})|(?:(?!s{${MIN_CUT_LETTERS}}).)+`, "g"));
  const parts = Array.from(runs, ({ 0: run, 1: spare, index }) =>
    html("span", spare ? "spare" : "", letters.slice(index, index + run.length).join("")),
  );
  return html("bdi", "cuttable", ...parts);
}
