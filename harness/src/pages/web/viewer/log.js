// The log up to the step shown. Only its end is in the page, since it can have half a million lines.

import { button, counted, fill, grouped, html } from "../dom.js";
import { countUpTo, unpack, unpackTexts } from "../packed.js";
import { seatDot } from "./cards.js";

/** @import { Film, Log } from "../types" */
/** @import { Playback } from "./playback.js" */

const LOG_PAGE_LINES = 50;
/** A longer line is folded until it is asked for. */
const LOG_LINE_CHARACTERS = 240;

/** @param {string} text */
function foldedLine(text) {
  const line = html("span", "text", text.slice(0, LOG_LINE_CHARACTERS));
  if (text.length > LOG_LINE_CHARACTERS) {
    line.append(
      " ",
      button("link", () => fill(line, text), "show all"),
    );
  }
  return line;
}

/**
 * @param {Film} film
 * @param {Log} log
 * @param {Playback} playback
 */
export function logPanel(film, log, playback) {
  const [seats, steps, textOf] = [unpack(log.seats), unpack(log.steps), unpackTexts(log.texts)];
  const list = html("div", { class: "log-lines", tabindex: 0, role: "group", "aria-label": "Log" });
  const count = html("span", "quiet");

  /** @param {number} index */
  const row = (index) =>
    html(
      "div",
      `log-line seat-${seats[index]}${steps[index] === playback.step ? " now" : ""}`,
      html("span", "when", grouped(steps[index])),
      seatDot(seats[index], film.names[seats[index]]),
      foldedLine(textOf(index)),
    );

  /**
   * The lines before `end`, under a button that fetches twice as many more.
   * @type {(end: number, length: number) => HTMLElement[]}
   */
  const page = (end, length) => {
    const start = Math.max(end - length, 0);
    const rows = Array.from({ length: end - start }, (_, offset) => row(start + offset));
    const fetch = () => earlier.replaceWith(...page(start, 2 * length));
    const earlier = button("link earlier", fetch, counted(start, "earlier line"));
    return start > 0 ? [earlier, ...rows] : rows;
  };

  const emptyNote = steps.length
    ? `The first line comes at ${film.noun} ${grouped(steps[0])}.`
    : "Nothing was logged. What a bot logs or prints appears here.";
  let shownStep = -1;
  playback.watch(() => {
    if (playback.step === shownStep) return;
    shownStep = playback.step;
    const end = countUpTo(steps, shownStep);
    fill(count, steps.length > 0 && `${grouped(end)} of ${counted(steps.length, "line")}`);
    fill(
      list,
      html("div", {}, ...(end ? page(end, LOG_PAGE_LINES) : [html("p", "quiet", emptyNote)])),
    );
  });
  return html("section", "card log", html("h2", "card-title", "Log", count), list);
}
