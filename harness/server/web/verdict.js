// A practice grade, with its advice and matches to watch.

import { button, capitalised, grouped, html } from "./dom.js";

/** @typedef {{ opponent: string | null, opponent_sha256?: string, seed: string, seat: number, at: number[] | null }} Match */
/**
 * @typedef {object} Verdict
 * @property {boolean} passed
 * @property {string} goal
 * @property {number} points
 * @property {number} points_possible
 * @property {string[]} result
 * @property {string[]} rubric
 * @property {string[]} advice
 * @property {{ heading: string, hint: string, matches: Match[] }[]} setbacks
 */

/** @param {{ goal: string, played: number, won: number, matches: number, passed: boolean | null }[]} tasks */
export function progressParts(tasks) {
  const rows = tasks.map(({ goal, played, won, matches, passed }) => {
    const verdict = passed === null ? "" : passed ? " Passed." : " Not yet.";
    const count = `won ${grouped(won)} of ${grouped(played)}.${verdict}`;
    const value = passed === null ? played : matches;
    const bar = html("progress", { max: matches, value, "aria-label": goal });
    return html("p", "count", html("span", {}, `${capitalised(goal)}: ${count}`), bar);
  });
  return [html("h2", "large", "Playing the practice matches…"), ...rows];
}

/**
 * @param {Verdict} verdict
 * @param {(match: Match) => void} watch
 */
export function verdictParts(verdict, watch) {
  const { passed, goal, points, points_possible: possible, setbacks } = verdict;
  const setback = (/** @type {Verdict["setbacks"][0]} */ { heading, hint, matches }) => {
    const buttons = matches.map((match, at) =>
      button(
        { class: "button", "aria-label": `Watch ${at + 1}: ${heading}` },
        () => watch(match),
        `Watch ${at + 1}`,
      ),
    );
    return [html("p", {}, html("b", {}, `${heading}.`), ` ${hint}`), html("p", "row", ...buttons)];
  };
  return [
    html("h2", "large", passed ? `Passed: your bot can ${goal}.` : `Your bot cannot yet ${goal}.`),
    html("p", {}, verdict.result.join(" ")),
    ...verdict.advice.map((line) => html("p", "notice", line)),
    ...setbacks.flatMap(setback),
    html("h3", {}, `In practice, ${points} of ${possible} points`),
    html("pre", {}, verdict.rubric.join("\n")),
    html("p", "quiet", "This hands nothing in. The graded matches are others, so leave a margin."),
  ];
}
