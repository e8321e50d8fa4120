// What a bot drew on the field. Lines and circles lie under the tanks, and labels over them.

import { clamp, fill, html, set, styled, svg } from "../dom.js";
import { countUpTo, unpack, unpackTexts } from "../packed.js";
import { TURRET_RADIUS } from "./tank-art.js";

/** @import { Drawings, TankBoard } from "../types" */
/** @import { Pose } from "./tank-art.js" */

const [LINE, CIRCLE, LABEL] = [0, 1, 2];
/** As in `boards.css`. */
const LABEL_FONT_PIXELS = 11;
const LABEL_LINE_PIXELS = 13;
const LABEL_MARGIN = 4;
/** The luminances that have a contrast of 4.5 to 1 with the light field, and with the dark one. */
const MAX_LUMINANCE_ON_LIGHT = 0.17;
const MIN_LUMINANCE_ON_DARK = 0.3;

/** @param {number[]} channels Red, green and blue, from 0 to 255. */
function luminance(channels) {
  const [red, green, blue] = channels
    .map((channel) => channel / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * A bot's colour, darkened or lightened no more than each theme needs.
 * @param {number} colour As 0xRRGGBB.
 */
function legible(colour) {
  const own = [16, 8, 0].map((shift) => (colour >> shift) & 255);
  /** @type {(end: number, isEnough: (luminance: number) => boolean) => string} */
  const towards = (end, isEnough) => {
    for (let share = 0; ; share += 1 / 16) {
      const mixed = own.map((channel) => Math.round(channel + (end - channel) * share));
      if (isEnough(luminance(mixed))) return `rgb(${mixed.join(" ")})`;
    }
  };
  const onLight = towards(0, (luminance) => luminance <= MAX_LUMINANCE_ON_LIGHT);
  const onDark = towards(255, (luminance) => luminance >= MIN_LUMINANCE_ON_DARK);
  return `light-dark(${onLight}, ${onDark})`;
}

/** @type {CanvasRenderingContext2D | null} */
let labelRuler = null;

/**
 * Measured on a canvas, which needs no layout of the page.
 * @param {string} text
 */
function labelWidth(text) {
  if (!labelRuler) {
    labelRuler = /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));
    const family = getComputedStyle(document.documentElement).getPropertyValue("--mono");
    labelRuler.font = `${LABEL_FONT_PIXELS}px ${family}`;
  }
  return labelRuler.measureText(text).width;
}

/**
 * Places the labels of one tick, of both bots. All stay on the field. Those that were put at a tank
 * stand in a column above it, or below it where there is no room.
 * @param {TankBoard} board
 * @param {Pose[]} tanks
 * @returns {(x: number, y: number, text: string) => Element}
 */
export function labelPlacer({ width, height }, tanks) {
  const [top, bottom] = [LABEL_MARGIN + LABEL_FONT_PIXELS, height - 1.5 * LABEL_MARGIN];
  const stacks = tanks.map(() => ({ above: 0, below: 0 }));
  /** @param {number} seat */
  const nextLineAt = (seat) => {
    const [{ y }, stack, gap] = [tanks[seat], stacks[seat], TURRET_RADIUS + 2 * LABEL_MARGIN];
    const above = y - gap - stack.above * LABEL_LINE_PIXELS;
    if (above < top) return y + gap + LABEL_FONT_PIXELS + stack.below++ * LABEL_LINE_PIXELS;
    stack.above++;
    return above;
  };
  return (x, y, text) => {
    const [natural, room] = [labelWidth(text), width - 2 * LABEL_MARGIN];
    const length = Math.min(natural, room);
    const seat = tanks.findIndex((tank) => Math.hypot(tank.x - x, tank.y - y) <= TURRET_RADIUS);
    const [left, baseline] = seat < 0 ? [x, y] : [tanks[seat].x - length / 2, nextLineAt(seat)];
    const at = {
      x: clamp(left, LABEL_MARGIN, LABEL_MARGIN + room - length),
      y: clamp(baseline, top, bottom),
    };
    const label = svg("text", at, text);
    return natural > room
      ? set(label, { textLength: room, lengthAdjust: "spacingAndGlyphs" })
      : label;
  };
}

/** @param {Drawings} drawings */
export function drawingLayers(drawings) {
  const [ticks, colours, kinds] = [drawings.ticks, drawings.colours, drawings.kinds].map(unpack);
  const numbers = drawings.numbers.map(unpack);
  const textOf = unpackTexts(drawings.texts);
  const [shapes, labels] = [svg("g", { class: "drawings" }), svg("g", { class: "labels" })];

  /** @type {(tick: number, placeLabel: ReturnType<typeof labelPlacer>) => void} */
  const show = (tick, placeLabel) => {
    fill(shapes);
    fill(labels);
    for (let index = countUpTo(ticks, tick - 1); ticks[index] === tick; index++) {
      const [x, y, third, fourth] = numbers.map((column) => column[index]);
      const kind = kinds[index];
      if (kind === LINE) shapes.append(svg("line", { x1: x, y1: y, x2: third, y2: fourth }));
      if (kind === CIRCLE) shapes.append(svg("circle", { cx: x, cy: y, r: Math.abs(third) }));
      if (kind === LABEL) labels.append(placeLabel(x, y, textOf(index)));
      const drawn = /** @type {SVGElement} */ ((kind === LABEL ? labels : shapes).lastChild);
      styled(drawn, { own: legible(colours[index]) });
    }
  };
  return { shapes, labels, show, isEmpty: ticks.length === 0, cutAt: drawings.cutAt };
}
