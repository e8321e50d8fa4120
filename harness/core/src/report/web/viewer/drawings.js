// What a bot drew on the field.

import { fill, svg } from "../dom.js";
import { countUpTo, unpack, unpackTexts } from "../packed.js";

/** @import { Drawings } from "../types" */

/** @param {Drawings} drawings */
export function drawingLayer(drawings) {
  const [ticks, colours, kinds] = [drawings.ticks, drawings.colours, drawings.kinds].map(unpack);
  const numbers = drawings.numbers.map(unpack);
  const textOf = unpackTexts(drawings.texts);
  const root = svg("g", { class: "drawings" });

  /** @param {number} index */
  const shape = (index) => {
    const [x, y, third, fourth] = numbers.map((column) => column[index]);
    const color = `#${colours[index].toString(16).padStart(6, "0")}`;
    if (kinds[index] === 0) return svg("line", { x1: x, y1: y, x2: third, y2: fourth, color });
    if (kinds[index] === 1) return svg("circle", { cx: x, cy: y, r: Math.abs(third), color });
    return svg("text", { x, y, color }, textOf(index));
  };

  /** @param {number} tick */
  const show = (tick) => {
    const first = countUpTo(ticks, tick - 1);
    const length = countUpTo(ticks, tick) - first;
    fill(root, ...Array.from({ length }, (_, offset) => shape(first + offset)));
  };
  return { root, show, isEmpty: ticks.length === 0, cutAt: drawings.cutAt };
}
