// A hunt: the grid, each shot with its hint, and where the snark can still be.

import { counted, fill, grouped, html, set, styled, svg } from "../dom.js";
import { seatCard } from "./cards.js";

/** @import { Cell, Replay, Region, Scene, SnarkBoard, SnarkShot } from "../types" */

/** The most numbers along an axis. */
const AXIS_NUMBERS = 12;
/** On a finer grid, markers stay as large as they are on this one. */
const MARKER_GRID_SIZE = 24;
/** Older shots leave the grid and the list, so that a long hunt stays quick. */
const SHOTS_SHOWN = 200;
const SNARK_BODY = "M-.3.3V-.05C-.3-.42.3-.42.3-.05V.3L.18.2.1.3 0 .2-.1.3-.18.2z";

/**
 * Browsers misplace text whose font is a fraction of a unit, so it is set large and scaled down.
 * @type {(x: number, y: number, height: number, words: string) => Element}
 */
const huntLabel = (x, y, height, words) =>
  svg(
    "text",
    { "font-size": 100, transform: `translate(${x} ${y}) scale(${height / 100})` },
    words,
  );

/** @param {number} size */
function huntGrid(size) {
  const stride = Math.ceil(size / AXIS_NUMBERS);
  const lines = Array.from({ length: size + 1 }, (_, at) => `M${at} 0V${size}M0 ${at}H${size}`);
  const numbers = Array.from({ length: Math.ceil(size / stride) }, (_, at) => at * stride);
  const [gap, height] = [size * 0.03, size * 0.026];
  return svg(
    "g",
    { class: "grid" },
    svg("path", { d: lines.join("") }),
    ...numbers.map((x) => huntLabel(x + 0.5, size + gap, height, `${x}`)),
    ...numbers.map((y) => huntLabel(-gap, size - y - 0.5, height, `${y}`)),
    huntLabel(size / 2, -gap, height, "North"),
  );
}

/** @type {(size: number, cell: Cell) => string} */
const overCell = (size, { x, y }) =>
  `translate(${x + 0.5} ${size - y - 0.5}) scale(${Math.max(size / MARKER_GRID_SIZE, 1)})`;

/** @type {(size: number, region: Region) => Record<string, number>} */
const regionBox = (size, { x, y }) => ({
  x: x[0],
  y: size - 1 - y[1],
  width: x[1] - x[0] + 1,
  height: y[1] - y[0] + 1,
});

/** @type {(size: number, shot: SnarkShot, number: number) => Element} */
const shotMarker = (size, shot, number) => {
  const at = { class: "hunt-shot", transform: overCell(size, shot) };
  if (shot.bearing === null) return svg("g", at, svg("circle", { class: "kill", r: 0.46 }));
  const arrow = svg("path", { d: "M0-.56.17-.33h-.34z", transform: `rotate(${shot.bearing})` });
  return svg("g", at, arrow, svg("circle", { r: 0.27 }), huntLabel(0, 0, 0.3, `${number}`));
};

/** @type {(shot: SnarkShot, number: number) => HTMLElement} */
const shotRow = (shot, number) =>
  html(
    "div",
    "hint",
    html("span", "when", `${number}`),
    html("span", {}, `(${shot.x}, ${shot.y})`),
    html(
      "b",
      {},
      shot.bearing !== null && styled(html("i", "bearing", "↑"), { bearing: shot.bearing }),
      shot.hint,
    ),
    html("span", "quiet", shot.bearing !== null && `${counted(shot.cells, "cell")} left`),
  );

/**
 * @param {Replay} replay
 * @param {SnarkBoard} board
 * @returns {Scene}
 */
export function snarkScene(replay, { size, snark, allowed, shots }) {
  const whole = { region: { x: [0, size - 1], y: [0, size - 1] }, cells: size * size };
  const [region, markers, hints] = [svg("rect", { class: "region" }), svg("g"), html("div")];
  const eyes = [-0.11, 0.11].map((cx) => svg("circle", { cx, cy: -0.07, r: 0.06 }));
  const creature = svg(
    "g",
    { class: "snark", transform: overCell(size, snark) },
    svg("path", { d: SNARK_BODY }),
    ...eyes,
  );
  const margin = size * 0.06;
  const viewBox = `${-margin} ${-margin} ${size + 2 * margin} ${size + 2 * margin}`;
  const stage = svg(
    "svg",
    { class: "hunt", viewBox, role: "img", "aria-label": "The grid" },
    region,
    huntGrid(size),
    creature,
    markers,
  );
  const card = seatCard(replay, 0, ["Shots left", "Possible cells", "Snark at"]);
  const hintCard = html(
    "section",
    "card log",
    html("h2", "card-title", "Hints"),
    html("div", { class: "log-lines", tabindex: 0, role: "group", "aria-label": "Hints" }, hints),
  );

  /** @param {number} step */
  const show = (step) => {
    const fired = Math.min(step, shots.length);
    const first = Math.max(fired - SHOTS_SHOWN, 0);
    const recent = shots.slice(first, fired);
    const now = recent.at(-1) ?? whole;
    set(region, regionBox(size, now.region));
    fill(markers, ...recent.map((shot, at) => shotMarker(size, shot, first + at + 1)));
    fill(
      hints,
      ...recent.map((shot, at) => shotRow(shot, first + at + 1)),
      !fired && html("p", "quiet", "No shot yet."),
    );
    creature.classList.toggle("revealed", step === replay.lastStep);
    const figures = [grouped(allowed - fired), grouped(now.cells), `(${snark.x}, ${snark.y})`];
    card.show(step, "Hunting", figures);
  };
  return { stage, panels: [card.root, hintCard], keys: {}, show };
}
