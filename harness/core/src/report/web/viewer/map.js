// The walls and the beacons on a duel's field.

import { html, set, svg } from "../dom.js";
import { countUpTo, unpack } from "../packed.js";
import { TURRET_RADIUS } from "./tank-art.js";

/** @import { Beacon, TankBoard, TankMap } from "../types" */
/** @import { Pose } from "./tank-art.js" */

/** How long the points of a beacon that was taken rise from it, and how far. */
const GAIN_TICKS = 30;
const GAIN_PIXELS = 14;
const GAIN_MARGIN = 9;

/** @param {number} points */
export function signed(points) {
  return points < 0 ? `−${-points}` : `+${points}`;
}

/**
 * A ring about the origin, drawn clockwise from the top as far as `show` says.
 * @param {string} kind
 * @param {number} radius
 */
export function progressRing(kind, radius) {
  const root = svg("circle", { class: kind, r: radius, pathLength: 1, transform: "rotate(-90)" });
  /** @param {number} share From 0 to 1. */
  const show = (share) => set(root, { "stroke-dasharray": `${share} 1` });
  return { root, show };
}

/** @param {TankMap} map */
export function wallLayer({ walls, cellPixels: side }) {
  const squares = walls.map(
    ([x, y]) => `M${x - side / 2} ${y - side / 2}h${side}v${side}h-${side}z`,
  );
  return svg("path", { class: "walls", d: squares.join("") });
}

/**
 * How far a gun's line can be drawn before it meets a wall.
 * @param {TankMap} map
 * @param {number} range
 * @returns {(pose: Pose) => number}
 */
export function clearLength({ walls, cellPixels }, range) {
  /** @type {(x: number, y: number) => string} */
  const cellOf = (x, y) => `${Math.floor(x / cellPixels)} ${Math.floor(y / cellPixels)}`;
  const cells = new Set(walls.map(([x, y]) => cellOf(x, y)));
  return ({ x, y, gun }) => {
    const [dx, dy] = [Math.sin, Math.cos].map((part) => part((gun * Math.PI) / 180));
    let length = 0;
    while (length < range && !cells.has(cellOf(x + dx * length, y + dy * length))) length++;
    return length;
  };
}

/**
 * A disc that is larger for a larger value. While it is away, a ring in the colour of the tank that
 * took it closes until it returns.
 * @param {Beacon} beacon
 * @param {number} ticksAway
 */
function beaconSprite({ centre: [x, y], value, taken }, ticksAway) {
  const takes = taken.map(unpack);
  const radius = 7.5 + 0.75 * Math.abs(value);
  const ring = progressRing("return", radius);
  const number = svg("text", {}, value < 0 ? signed(value) : `${value}`);
  const disc = svg("circle", { class: "disc", r: radius });
  const tip = svg("title", {}, `Scores ${value}. Once taken, it is back when its ring closes.`);
  const root = svg("g", { transform: `translate(${x} ${y})` }, tip, disc, ring.root, number);
  const gain = svg("text", { x }, signed(value));

  /** @param {number} tick */
  const show = (tick) => {
    const latest = takes.map((ticks) => ticks[countUpTo(ticks, tick) - 1] ?? -Infinity);
    const age = tick - Math.max(...latest);
    const taker = latest[0] === latest[1] ? "" : `seat-${Number(latest[1] > latest[0])}`;
    const state = age < ticksAway ? `away ${taker}` : "";
    set(root, { class: `beacon ${value > 0 ? "" : "worthless"} ${state}` });
    ring.show(Math.min(age / ticksAway, 1));
    const faded = Math.min(age / GAIN_TICKS, 1);
    // In the top row there is no room to rise.
    const lift = (radius + GAIN_PIXELS * faded) * (y < radius + GAIN_PIXELS + GAIN_MARGIN ? -1 : 1);
    set(gain, {
      class: `caption gain ${taker}`,
      y: y - lift,
      opacity: 1 - faded ** 3,
      display: faded < 1 ? "inline" : "none",
    });
  };
  return { root, gain, show };
}

/**
 * `root` lies under the tanks, and `gains` over them.
 * @param {TankMap} map
 */
export function beaconLayer({ beacons, beaconTicks }) {
  const sprites = beacons.map((beacon) => beaconSprite(beacon, beaconTicks));
  return {
    root: svg("g", {}, ...sprites.map((sprite) => sprite.root)),
    gains: svg("g", {}, ...sprites.map((sprite) => sprite.gain)),
    /** @param {number} tick */
    show(tick) {
      for (const sprite of sprites) sprite.show(tick);
    },
  };
}

/**
 * What the shapes on the field mean, for a spectator.
 * @param {TankBoard} board
 */
export function fieldKey({ map, reload }) {
  /** @type {(words: string, kind: string, ...shapes: Element[]) => HTMLElement} */
  const entry = (words, kind, ...shapes) => {
    const picture = { viewBox: "-16 -16 32 32", "aria-hidden": "true" };
    return html("li", {}, svg("svg", picture, svg("g", { class: kind }, ...shapes)), words);
  };
  /** @param {string} kind */
  const circle = (kind) => svg("circle", { class: kind, r: TURRET_RADIUS });
  /** @type {(kind: string, radius: number) => Element} */
  const arc = (kind, radius) => progressRing(kind, radius).show(0.65);
  const beacons = map?.beacons ?? [];
  const entries = [
    beacons.length > 0 && entry("A beacon, with its points", "beacon", circle("disc")),
    beacons.some(({ value }) => value <= 0) &&
      entry("One that gives none, or costs some", "beacon worthless", circle("disc")),
    beacons.length > 0 &&
      entry(
        "Taken; back when the ring closes",
        "beacon away seat-1",
        circle("disc"),
        arc("return", TURRET_RADIUS),
      ),
    reload !== undefined &&
      entry("Reloading after a shot", "seat-1", circle("turret"), arc("reload", TURRET_RADIUS + 3)),
  ];
  return entries.some(Boolean) && html("ul", "field-key", ...entries);
}
