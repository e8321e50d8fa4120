// The command that shows a match which the site does not hold.

import { button, clamp, fill, grouped, html } from "../dom.js";
import { contest, matchesOf } from "./contest.js";
import { titledCard } from "./parts.js";

/** @type {(rows: number[], number: number) => string} */
function replayCommand(rows, number) {
  const bots = rows.map((row) => contest.bots[row]);
  const [names, flags] = [bots.map((bot) => bot.word).join(" "), `--match ${number} --watch`];
  const looksLikeFlag = bots.some((bot) => bot.name.startsWith("-"));
  return `harness replay . ${looksLikeFlag ? `${flags} -- ${names}` : `${names} ${flags}`}`;
}

/**
 * @param {string} title
 * @param {number[]} rows One Snark bot, or the two bots of a pairing.
 * @param {number} [first] The match that it names at first.
 */
export function commandCard(title, rows, first = 0) {
  const last = Math.max(matchesOf(rows[0], rows[1]), 2) - 1;
  const number = html("input", { type: "number", min: 0, max: last, value: first });
  const code = html("code");
  const copy = button("button", async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      fill(copy, "Copied");
    } catch {
      fill(copy, "Selected");
    }
  });
  const update = () => {
    fill(code, replayCommand(rows, clamp(Math.trunc(number.valueAsNumber) || 0, 0, last)));
    fill(copy, "Copy");
  };
  number.addEventListener("input", update);
  update();
  const root = titledCard(
    title,
    html(
      "p",
      "quiet",
      `Whoever holds the run folder can give this command inside it. Matches count from 0 to ${grouped(last)}.`,
    ),
    html("div", "command", html("label", {}, "Match ", number), code, copy),
  );
  /** @param {number} match */
  const choose = (match) => {
    number.valueAsNumber = match;
    update();
  };
  return { root, choose };
}
