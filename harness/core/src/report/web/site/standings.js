// The standings, with each rating's interval drawn on one scale.

import { counted, grouped, html, styled } from "../dom.js";
import { contest, duellists } from "./contest.js";
import {
  botLink,
  botTable,
  countCell,
  finalsPercent,
  percent,
  rankBadge,
  tallyBar,
  viewHeading,
} from "./parts.js";

/** @import { Seeker } from "../types" */
/** @import { TableColumn } from "./parts.js" */

const SCALE_STRIDES = [10, 25, 50, 100, 250, 500, 1000, 2500];
const MAX_SCALE_MARKS = 6;
const SCALE_MARGIN = 10;

/** @returns {TableColumn} */
function intervalColumn() {
  const ratings = duellists.flatMap((bot) => bot.rating);
  const [least, most] = [Math.min(...ratings) - SCALE_MARGIN, Math.max(...ratings) + SCALE_MARGIN];
  const span = most - least;
  const stride = SCALE_STRIDES.find((stride) => span < stride * MAX_SCALE_MARKS) ?? span;
  const first = Math.ceil(least / stride) * stride;
  /** @param {number} rating */
  const along = (rating) => (rating - least) / span;
  const marks = Array.from({ length: Math.floor((most - first) / stride) + 1 }, (_, at) =>
    styled(html("span", {}, `${first + at * stride}`), { at: along(first + at * stride) }),
  );
  const lines = { first: `${100 * along(first)}%`, stride: `${(100 * stride) / span}%` };
  /** @param {number} row */
  const cell = (row) => {
    const [low, rating, high] = duellists[row].rating;
    const words = `95% interval: ${low} to ${high}`;
    const interval = html("div", {
      class: "interval",
      role: "img",
      title: words,
      "aria-label": words,
    });
    return styled(interval, { low: along(low), at: along(rating), high: along(high), ...lines });
  };
  return { head: html("div", "scale", ...marks), class: "chart", cell };
}

/** @type {(head: string, key: "wins" | "draws" | "losses" | "faults" | "overruns") => TableColumn} */
const countColumn = (head, key) => ({
  head,
  class: "number wide",
  cell: (row) => countCell(contest.bots[row].tally[key]),
});

/** @type {TableColumn} */
const finalsColumn = {
  head: "Finals",
  class: "number",
  cell(row) {
    const { finalsScore } = duellists[row];
    return finalsScore === null ? "" : html("b", {}, finalsPercent(finalsScore));
  },
};

/** @returns {TableColumn[]} */
function duelColumns() {
  /** @type {TableColumn[]} */
  const [score, rating] = [
    { head: "Score", class: "number", cell: (row) => html("b", {}, percent(duellists[row].score)) },
    { head: "Rating", class: "number wide", cell: (row) => `${duellists[row].rating[1]}` },
  ];
  return [
    // The finals take their room from the rating, and not from the names.
    ...(contest.finals
      ? [finalsColumn, score, { ...intervalColumn(), class: "chart wide" }]
      : [score, rating, intervalColumn()]),
    countColumn("Wins", "wins"),
    countColumn("Draws", "draws"),
    countColumn("Losses", "losses"),
    countColumn("Faults", "faults"),
    ...(contest.game === "tank" ? [countColumn("Overruns", "overruns")] : []),
  ];
}

/** @type {(bots: Seeker[]) => TableColumn[]} */
const huntColumns = (bots) => [
  { head: "Kills", class: "number", cell: (row) => html("b", {}, grouped(bots[row].tally.wins)) },
  {
    head: `Of ${counted(contest.matchesEach, "hunt")}`,
    class: "chart",
    cell: (row) => tallyBar(bots[row].tally),
  },
  { head: "Shots", class: "number", cell: (row) => grouped(bots[row].shots) },
  countColumn("Faults", "faults"),
];

/** @param {number} row */
function rankCell(row) {
  const title = "Too close to the next bot to call";
  return html(
    "div",
    {},
    rankBadge(row),
    duellists[row]?.tooClose === true && html("abbr", { title }, "≈"),
  );
}

export function contestLead() {
  const bots = counted(contest.bots.length, "bot");
  const finals = contest.finals
    ? ` The best ${contest.finals.finalists} then played ${grouped(contest.finals.matches)} more in the finals.`
    : "";
  const each = contest.sampled
    ? `about ${grouped(contest.sampled)} each, against a sample of the others`
    : `${grouped(contest.matchesEach)} in each pairing`;
  return contest.game === "snark"
    ? `${bots} hunted the snark once in every cell of a ${contest.gridSize} × ${contest.gridSize} grid.`
    : `${bots} played ${counted(contest.matches, "match", "matches")}, ${each}.${finals}`;
}

export function standingsView() {
  const table = botTable(
    [...contest.bots.keys()],
    [
      { head: "Rank", class: "place", cell: rankCell },
      { head: "Bot", class: "name", cell: (row) => botLink(row) },
      ...(contest.game === "snark" ? huntColumns(contest.bots) : duelColumns()),
    ],
  );
  const seatWins = contest.seatWins.map(
    (share, seat) => `${contest.seats[seat]} ${percent(share)}`,
  );
  const notes = [
    contest.game === "snark"
      ? "Rank is by kills, then by fewer shots spent on those kills."
      : "Rank is by score, in which a draw is half a win. A dot is a rating on the Elo scale, and its bar the 95% interval. ≈ joins two bots whose order could be luck.",
    contest.sampled !== undefined &&
      " Each score is an estimate against the whole field, and allows for how strong the bot’s opponents were.",
    contest.finals !== undefined &&
      " Finalists are ranked by their further matches against the whole field, and share a rank if those did not part them.",
    seatWins.length > 0 && ` Matches won, by seat: ${seatWins.join(", ")}.`,
    contest.unranked > 0 && ` ${counted(contest.unranked, "entry is", "entries are")} not ranked.`,
    contest.pseudonymous && " The names are pseudonyms.",
  ];
  return [
    viewHeading(["Standings"], contestLead(), table.search),
    table.root,
    html("p", "quiet", ...notes),
  ];
}
