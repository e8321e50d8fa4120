// Small pieces that several views use.

import { grouped, html, styled } from "../dom.js";
import { addressOf } from "./addresses.js";
import { contest, searchRows } from "./contest.js";

/** @import { Child } from "../dom.js" */
/** @import { Tally } from "../types" */

/** @param {number} share */
export function percent(share) {
  return `${(Math.round(1000 * share) / 10).toFixed(1)}%`;
}

/**
 * Finals can part two bots that one decimal does not.
 * @param {number} share
 */
export function finalsPercent(share) {
  return `${(100 * share).toFixed(2)}%`;
}

/** @param {Tally} tally */
export function tallyText({ wins, draws, losses }) {
  return [wins, draws, losses].map(grouped).join(" – ");
}

/** @param {Tally} tally */
export function tallyBar(tally) {
  const { wins, draws, losses } = tally;
  const parts = Object.entries({ wins, draws, losses }).filter(([, count]) => count > 0);
  const segments = parts.map(([kind, count]) => styled(html("i", kind), { count }));
  return html("div", { class: "tally-bar", title: tallyText(tally) }, ...segments);
}

/** @param {number} row */
export function rankBadge(row) {
  const { rank } = contest.bots[row];
  return html("span", { class: "rank", "data-rank": rank }, `${rank}`);
}

/**
 * @param {number} row
 * @param {string} [href]
 */
export function botLink(row, href = addressOf(row)) {
  return html("a", { class: "bot-link", href }, html("bdi", {}, contest.bots[row].name));
}

/**
 * @param {Child[]} title
 * @param {string} lead
 * @param {Child} [tool]
 */
export function viewHeading(title, lead, tool = null) {
  return html(
    "header",
    "view-heading",
    html("div", {}, html("h1", {}, ...title), html("p", "lead", lead)),
    tool,
  );
}

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const titledCard = (title, ...children) =>
  html("section", "card", html("h2", "card-title", title), ...children);

/** @param {Record<string, string>} figures */
export function figureTiles(figures) {
  const tiles = Object.entries(figures).map(([label, value]) =>
    html("div", {}, html("dt", {}, label), html("dd", {}, value)),
  );
  return html("dl", "card figures tiles", ...tiles);
}

/** @param {(rows: number[]) => void} onFound */
export function searchBox(onFound) {
  const hint = {
    "aria-label": "Find a bot",
    placeholder: "Find a bot",
    title: "Commas part several names",
  };
  const box = html("input", { type: "search", ...hint });
  box.addEventListener("input", () => onFound(searchRows(box.value)));
  return box;
}

export function noneFound() {
  return html("p", { class: "empty", hidden: "" }, "No bot has that in its name.");
}

/**
 * A column's class is `number`, `name` or `chart`, with `wide` if a phone leaves it out.
 * @typedef {{ head: Child, class: string, cell: (row: number) => Child }} TableColumn
 */

/**
 * A table with a line for each of `rows`, and a box that searches it.
 * @param {number[]} rows
 * @param {TableColumn[]} columns
 */
export function botTable(rows, columns) {
  const heads = columns.map((column) =>
    html("th", { class: column.class, scope: "col" }, column.head),
  );
  const lines = rows.map((row) =>
    html("tr", {}, ...columns.map((column) => html("td", column.class, column.cell(row)))),
  );
  const table = html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...heads)),
    html("tbody", {}, ...lines),
  );
  const empty = noneFound();
  const search = searchBox((found) => {
    const wanted = new Set(found);
    for (const [at, line] of lines.entries()) line.hidden = !wanted.has(rows[at]);
    empty.hidden = lines.some((line) => !line.hidden);
  });
  return { root: html("div", "card table-card", table, empty), search };
}

/** @param {number} count Shown faintly when it is nothing. */
export function countCell(count) {
  return html("span", count ? "" : "zero", grouped(count));
}
