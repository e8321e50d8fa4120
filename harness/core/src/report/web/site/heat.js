// Scores as colours: orange below a half, blue above, and clear at a half.

import { html, styled } from "../dom.js";
import { contest, matchesOf, pairTally, scoreOf } from "./contest.js";

const HEAT_COLOURS = { winning: [47, 116, 235], losing: [235, 118, 30] };
/** Text in either theme's ink can be read on a colour of this opacity. */
const MAX_HEAT_OPACITY = 0.72;

/** @param {number} score */
function heatOf(score) {
  const colour = score > 0.5 ? HEAT_COLOURS.winning : HEAT_COLOURS.losing;
  return { colour, opacity: Math.abs(2 * score - 1) * MAX_HEAT_OPACITY };
}

/** @type {<E extends HTMLElement>(element: E, score: number) => E} */
export const heated = (element, score) => {
  const { colour, opacity } = heatOf(score);
  return styled(element, { heat: `rgb(${colour.join(" ")} / ${opacity.toFixed(2)})` });
};

export function heatLegend() {
  const swatches = [0, 0.25, 0.5, 0.75, 1].map((score) =>
    heated(html("span", "heat", `${100 * score}`), score),
  );
  return html("div", "heat-legend", ...swatches);
}

/**
 * The whole table at a pixel a pairing, or a sample of it where that would be finer than a screen.
 * @param {number[]} rows
 * @param {number} maxSide
 */
export function heatPicture(rows, maxSide) {
  const columns = contest.bots.length;
  const [width, height] = [Math.min(columns, maxSide), Math.min(rows.length, maxSide) || 1];
  const image = new ImageData(width, height);
  for (let y = 0; y < height && rows.length > 0; y++) {
    const row = rows[Math.floor((y * rows.length) / height)];
    for (let x = 0; x < width; x++) {
      const other = Math.floor((x * columns) / width);
      const isBlank = row === other || matchesOf(row, other) === 0;
      const { colour, opacity } = heatOf(isBlank ? 0.5 : scoreOf(pairTally(row, other)));
      image.data.set([...colour, 255 * opacity], 4 * (y * width + x));
    }
  }
  const canvas = html("canvas", { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
