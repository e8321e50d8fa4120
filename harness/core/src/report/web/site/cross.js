// The cross table. Only the cells in view are in the page, so that any class scrolls smoothly.

import { clamp, fill, html, styled } from "../dom.js";
import { addressOf } from "./addresses.js";
import { contest, matchesOf, pairTally, scoreOf } from "./contest.js";
import { heated, heatLegend, heatPicture } from "./heat.js";
import {
  botLink,
  noneFound,
  searchBox,
  tallyBar,
  tallyText,
  titledCard,
  viewHeading,
} from "./parts.js";
import { shortNames } from "./short-names.js";

/** A table of at most this many bots has large cells and no overview. */
const SMALL_TABLE_BOTS = 12;
const CELL_PIXELS = contest.bots.length <= SMALL_TABLE_BOTS ? 52 : 32;
/** Rows and columns drawn beyond those in view. */
const SPARE_CELLS = 3;
const OVERVIEW_PIXELS = 300;
/** What a line of a head has room for in `cross.css`, and how high it is. */
const HEAD_LETTERS = 14;
const NARROW_HEAD_LETTERS = 10;
const HEAD_LINE_PIXELS = 15;

/** @returns {(row: number) => HTMLElement} */
function crossHeads() {
  const line = matchMedia("(max-width: 860px)").matches ? NARROW_HEAD_LETTERS : HEAD_LETTERS;
  const names = shortNames(line * Math.floor(CELL_PIXELS / HEAD_LINE_PIXELS));
  return (row) => {
    const { name, rank } = contest.bots[row];
    // A name that fills its lines has no room to break between words.
    const kind =
      names[row].length > 1.8 * line || names[row] !== name ? "bot-link dense" : "bot-link";
    const link = { class: kind, href: addressOf(row), title: name };
    const text = html("a", link, html("bdi", {}, names[row]));
    return html("div", "head", html("span", "quiet", `${rank}`), text);
  };
}

/** @type {(row: number, other: number, onPoint: (row: number, other: number) => void) => HTMLElement} */
function crossCell(row, other, onPoint) {
  if (row === other) return html("span", "cell own");
  if (matchesOf(row, other) === 0) return html("span", "cell");
  const tally = pairTally(row, other);
  const title = `${contest.bots[row].name} against ${contest.bots[other].name}: ${tallyText(tally)}`;
  const cell = html(
    "a",
    { class: "cell heat", href: addressOf(row, other), title },
    `${Math.round(100 * scoreOf(tally))}`,
  );
  for (const event of ["pointerenter", "focus"])
    cell.addEventListener(event, () => onPoint(row, other));
  return heated(cell, scoreOf(tally));
}

/** @type {(scrolled: number, seen: number, count: number) => number[]} */
function linesInView(scrolled, seen, count) {
  const first = clamp(Math.floor(scrolled / CELL_PIXELS) - SPARE_CELLS, 0, count);
  const end = clamp(Math.ceil((scrolled + seen) / CELL_PIXELS) + SPARE_CELLS, first, count);
  return Array.from({ length: end - first }, (_, offset) => first + offset);
}

/** @param {(row: number, other: number) => void} onPoint */
function crossGrid(onPoint) {
  const [everyone, crossHead] = [[...contest.bots.keys()], crossHeads()];
  const [side, cells] = [html("div", "side-heads"), html("div", "cells")];
  const top = html("div", "top-heads", ...everyone.map(crossHead));
  const corner = html("div", "corner quiet", "Score against →");
  const root = html(
    "div",
    { class: "cross", tabindex: 0, role: "group", "aria-label": "Cross table" },
    corner,
    top,
    side,
    cells,
  );
  styled(root, { cell: `${CELL_PIXELS}px`, columns: everyone.length });
  let rows = everyone;
  /** @type {Map<number, HTMLElement>} Cells stay while in view, so that one keeps the focus. */
  let drawn = new Map();

  const draw = () => {
    const [width, height] = [
      root.clientWidth - side.offsetWidth,
      root.clientHeight - top.offsetHeight,
    ];
    const next = new Map();
    /** @type {HTMLElement | null} Cells go in in reading order, which is the order of Tab. */
    let previous = null;
    for (const y of linesInView(root.scrollTop, height, rows.length)) {
      for (const x of linesInView(root.scrollLeft, width, everyone.length)) {
        const key = y * everyone.length + x;
        const cell = drawn.get(key) ?? styled(crossCell(rows[y], x, onPoint), { x, y });
        if (!drawn.has(key))
          cells.insertBefore(cell, previous ? previous.nextSibling : cells.firstChild);
        next.set(key, cell);
        previous = cell;
      }
    }
    for (const [key, cell] of drawn) if (!next.has(key)) cell.remove();
    drawn = next;
  };
  /** @param {number[]} found */
  const showRows = (found) => {
    [rows, drawn] = [found, new Map()];
    fill(side, ...rows.map(crossHead));
    fill(cells);
    draw();
  };
  root.addEventListener("scroll", draw);
  new ResizeObserver(draw).observe(root);
  return { root, cells, showRows };
}

/**
 * A picture of the whole table, with a frame round the part in view. Dragging on it scrolls.
 * @param {{ root: HTMLElement, cells: HTMLElement }} grid
 */
function crossOverview({ root: scroller, cells }) {
  const frame = html("i", "frame");
  const root = html("div", "overview");
  const seen = () => ({
    width: scroller.clientWidth - cells.offsetLeft,
    height: scroller.clientHeight - cells.offsetTop,
  });
  const follow = () => {
    const [width, height] = [cells.offsetWidth || 1, cells.offsetHeight || 1];
    styled(frame, {
      x: scroller.scrollLeft / width,
      y: scroller.scrollTop / height,
      width: seen().width / width,
      height: seen().height / height,
    });
  };
  /** @param {PointerEvent} event */
  const lead = (event) => {
    if (event.buttons !== 1) return;
    const box = root.getBoundingClientRect();
    scroller.scrollTo(
      ((event.clientX - box.left) / box.width) * cells.offsetWidth - seen().width / 2,
      ((event.clientY - box.top) / box.height) * cells.offsetHeight - seen().height / 2,
    );
  };
  root.addEventListener("pointerdown", lead);
  root.addEventListener("pointermove", lead);
  scroller.addEventListener("scroll", follow);
  new ResizeObserver(follow).observe(cells);
  /** @param {number[]} rows */
  const showRows = (rows) => fill(root, heatPicture(rows, OVERVIEW_PIXELS), frame);
  return { root, showRows };
}

export function crossView() {
  const readout = html(
    "div",
    "stack",
    html("p", "quiet", "Point at a cell to read it. Click it for the matches."),
  );
  const grid = crossGrid((row, other) => {
    const tally = pairTally(row, other);
    const counts = html(
      "p",
      {},
      html("b", {}, tallyText(tally)),
      html("span", "quiet", " wins, draws, losses"),
    );
    fill(
      readout,
      botLink(row),
      html("span", "quiet", "against"),
      botLink(other),
      tallyBar(tally),
      counts,
    );
  });
  const overview = contest.bots.length > SMALL_TABLE_BOTS ? crossOverview(grid) : null;
  const empty = noneFound();
  /** @param {number[]} rows */
  const showRows = (rows) => {
    grid.showRows(rows);
    overview?.showRows(rows);
    empty.hidden = rows.length > 0;
  };
  showRows([...contest.bots.keys()]);
  const key = titledCard(
    overview ? "The whole table" : "Score in %",
    html("div", "stack", overview?.root ?? null, heatLegend()),
  );
  return [
    viewHeading(
      ["Cross table"],
      `Each row’s score against each column. Blue is ahead, and orange behind.${contest.sampled ? " Two bots that did not meet have an empty cell." : ""}`,
      searchBox(showRows),
    ),
    html(
      "div",
      "cross-view",
      html("div", "card table-card", grid.root, empty),
      html("aside", "stack loose", key, titledCard("Pairing", readout)),
    ),
  ];
}
