// A variable over a whole match.

import { button, fill, html, set, svg } from "./dom.js";

/** @import { Playback } from "./viewer/playback.js" */

const [PLOT_WIDTH, PLOT_HEIGHT] = [1000, 100];
const MAX_CURVES = 3;

/**
 * The numbers to plot for a value such as `3.5`, `True` or `Point(x=1, y=2)`. None for a text or a list.
 * @param {string | undefined} text
 */
export function numbersIn(text = "") {
  if (/^(true|false)$/i.test(text)) return [Number(/^t/i.test(text))];
  const numbers = text.match(/(?<![\w.])-?\d+(\.\d+)?(e[-+]?\d+)?/g)?.map(Number) ?? [];
  return /['"[{]|^</.test(text.replace(/^<\w+\.\w+: /, "")) || numbers.length > MAX_CURVES
    ? []
    : numbers;
}

/**
 * A line joins only ticks that follow each other. One tick alone is a dot.
 * @param {[number, number][]} points
 * @param {(tick: number, value: number) => string} place
 */
function curve(points, place) {
  const parts = points.map(([tick, value], at) =>
    points[at - 1]?.[0] === tick - 1 ? `L${place(tick, value)}` : `M${place(tick, value)}h0`,
  );
  return parts.join("");
}

/**
 * @param {string} title
 * @param {Map<number, string>} values By tick.
 * @param {Playback} playback
 * @param {() => void} onRemove
 */
export function plot(title, values, playback, onRemove) {
  const rows = [...values].map(([tick, text]) => ({ tick, numbers: numbersIn(text) }));
  const all = rows.flatMap((row) => row.numbers);
  const [low, high] = [
    all.reduce((a, b) => Math.min(a, b), Infinity),
    all.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
  const x = (/** @type {number} */ tick) => (PLOT_WIDTH * tick) / Math.max(playback.lastStep, 1);
  /** @type {(tick: number, value: number) => string} */
  const place = (tick, value) =>
    `${x(tick)},${PLOT_HEIGHT * (high > low ? (high - value) / (high - low) : 0.5)}`;
  const curves = Array.from({ length: MAX_CURVES }, (_, at) => {
    /** @type {[number, number][]} */
    const points = rows
      .filter((row) => at < row.numbers.length)
      .map((row) => [row.tick, row.numbers[at]]);
    return svg("path", { class: `curve-${at}`, d: curve(points, place) });
  });
  const [playhead, now] = [svg("path", { class: "now" }), html("code")];
  const [least, most] = [low, high].map((value) => Number(value.toPrecision(4)));
  const label = `${title}, from ${least} to ${most}`;
  const viewBox = `0 0 ${PLOT_WIDTH} ${PLOT_HEIGHT}`;
  const chart = svg(
    "svg",
    { viewBox, preserveAspectRatio: "none", role: "img", "aria-label": label },
    ...curves,
    playhead,
  );
  chart.addEventListener("click", ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    playback.seek(((clientX - left) / width) * playback.lastStep);
  });
  const remove = button({ class: "link", "aria-label": `Unpin ${title}` }, onRemove, "Unpin");
  const root = html(
    "figure",
    "plot",
    html("figcaption", {}, html("span", {}, label), now, remove),
    chart,
  );
  const show = () => {
    set(playhead, { d: `M${x(playback.step)},0V${PLOT_HEIGHT}` });
    fill(now, values.get(playback.step) ?? "");
  };
  show();
  return { root, show };
}
