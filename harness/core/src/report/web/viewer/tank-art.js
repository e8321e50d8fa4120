// The shapes on the field. Each is drawn about its own centre, with the gun pointing down.

import { clamp, set, svg } from "../dom.js";

/** @import { TankBoard } from "../types" */
/** @typedef {{ x: number, y: number, gun: number }} Pose */

const GRID_PIXELS = 50;
export const TURRET_RADIUS = 11;
const SKULL =
  "M0-12C-7-12-11-7.5-11-2c0 3.5 1.5 6 4.5 7.5V11h13V5.5C9.5 4 11 1.5 11-2 11-7.5 7-12 0-12z";
const BURST =
  "M0-24 5-12 17-17 12-5 24 0 12 5 17 17 5 12 0 24-5 12-17 17-12 5-24 0-12-5-17-17-5-12z";
/** How far a caption stands from its tank, and from the edges of the field. */
const CAPTION_GAP = 26;
const CAPTION_MARGIN = 44;

/** @param {Pose} pose */
export function placed({ x, y, gun }) {
  return { transform: `translate(${x} ${y}) rotate(${-gun})` };
}

/** @param {TankBoard} board */
export function fieldGrid({ width, height }) {
  /** @param {number} size */
  const stops = (size) =>
    Array.from({ length: size / GRID_PIXELS - 1 }, (_, at) => (at + 1) * GRID_PIXELS);
  const [columns, rows] = [stops(width), stops(height)];
  const lines = [
    ...columns.map((x) => `M${x} 0V${height}`),
    ...rows.map((y) => `M0 ${y}H${width}`),
  ];
  /** @param {number} stop */
  const isNumbered = (stop) => stop % (2 * GRID_PIXELS) === 0;
  return svg(
    "g",
    { class: "grid" },
    svg("path", { d: lines.join("") }),
    ...columns.filter(isNumbered).map((x) => svg("text", { x: x + 3, y: 10 }, `${x}`)),
    ...rows.filter(isNumbered).map((y) => svg("text", { x: 3, y: y - 3 }, `${y}`)),
  );
}

/** @param {TankBoard} board */
export function turret({ gunLength }) {
  return svg(
    "g",
    { class: "turret" },
    svg("rect", { class: "gun", x: -2.25, width: 4.5, height: gunLength, rx: 1.2 }),
    svg("circle", { class: "dome", r: TURRET_RADIUS }),
    svg("circle", { class: "hatch", r: 4.5 }),
  );
}

export function skull() {
  return svg(
    "g",
    { class: "skull" },
    svg("path", { class: "burst", d: BURST }),
    svg("path", { class: "bone", d: SKULL }),
    svg("circle", { cx: -4.5, cy: -2, r: 2.8 }),
    svg("circle", { cx: 4.5, cy: -2, r: 2.8 }),
    svg("path", { d: "M0 1.5l1.7 3.2h-3.4zM-2.8 7h1.2v4h-1.2zM1.6 7h1.2v4H1.6z" }),
  );
}

/** @param {TankBoard} board */
export function aimLine({ range, aimTolerance }) {
  const band = svg("rect", { x: -aimTolerance, width: 2 * aimTolerance, height: range });
  const line = svg("line", { y2: range });
  /** @param {number} length */
  const shorten = (length) => {
    set(band, { height: length });
    set(line, { y2: length });
  };
  return { root: svg("g", { class: "aim" }, band, line), shorten };
}

/**
 * A hit is a full beam, a glance is a thin one that bounces, and a slow shot never leaves the gun.
 * @param {TankBoard} board
 * @param {string} kind
 * @param {number} reach How far away the target is.
 */
export function laser({ gunLength }, kind, reach) {
  if (kind === "slow") return svg("circle", { class: "fizzle", cy: gunLength + 6, r: 5 });
  const start = Math.min(gunLength, reach);
  if (kind === "hit") return svg("path", { class: "laser", d: `M0 ${start}V${reach}` });
  return svg("path", {
    class: "laser",
    d: `M0 ${start}V${Math.max(reach - TURRET_RADIUS, start)}l26 14`,
  });
}

/**
 * Words beside a tank, kept on the field.
 * @param {TankBoard} board
 * @param {Pose} pose
 * @param {string} words
 */
export function caption({ width, height }, { x, y, gun }, words) {
  const gunIsUp = gun > 90 && gun < 270;
  const isBelow = y < CAPTION_MARGIN || (gunIsUp && y < height - CAPTION_MARGIN);
  const at = {
    x: clamp(x, CAPTION_MARGIN, width - CAPTION_MARGIN),
    y: y + (isBelow ? CAPTION_GAP : -CAPTION_GAP),
  };
  return svg("text", { class: "caption", ...at }, words);
}
