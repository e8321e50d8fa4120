// The first three ranks, shown one at a time from the lowest.

import { counted, grouped, html } from "../dom.js";
import { contest, duellists } from "./contest.js";
import { keepFitted } from "./fit.js";
import { finalsPercent, percent } from "./parts.js";

const PODIUM_RANKS = [3, 2, 1];
/** How many of the bots that share a rank are named. */
const MAX_PODIUM_NAMES = 24;

/** The ranks that someone has, lowest first. */
export const podiumRanks = PODIUM_RANKS.filter((rank) =>
  contest.bots.some((bot) => bot.rank === rank),
);

/** @param {number} row */
function podiumFigure(row) {
  const finalsScore = duellists[row]?.finalsScore ?? null;
  if (finalsScore !== null) {
    const isShared = contest.bots[row + 1]?.rank === contest.bots[row].rank;
    return isShared ? "level after the finals" : `${finalsPercent(finalsScore)} in the finals`;
  }
  if (contest.game !== "snark")
    return `${percent(contest.bots[row].score)} · rated ${contest.bots[row].rating[1]}`;
  return `${counted(contest.bots[row].tally.wins, "kill")} in ${counted(contest.bots[row].shots, "shot")}`;
}

/** @param {number} rank */
function podiumHolders(rank) {
  const holders = contest.bots.filter((bot) => bot.rank === rank);
  const names = holders.slice(0, MAX_PODIUM_NAMES).map((bot) => html("bdi", {}, bot.name));
  const more = holders.length - names.length;
  const list = html(
    "div",
    "names",
    ...names,
    more > 0 && html("span", {}, `and ${grouped(more)} more`),
  );
  const root = html(
    "div",
    holders.length > 3 ? "holders many" : "holders",
    list,
    html("span", {}, podiumFigure(rank - 1)),
  );
  keepFitted(root);
  return root;
}

/** @param {number} shown How many of `podiumRanks` have their names. */
export function podium(shown) {
  const steps = podiumRanks.map((rank, at) =>
    html(
      "div",
      { class: at === shown - 1 ? "step newest" : "step", "data-rank": rank },
      at < shown && podiumHolders(rank),
      html("div", "block", `${rank}`),
    ),
  );
  return html("div", "podium", ...steps);
}
