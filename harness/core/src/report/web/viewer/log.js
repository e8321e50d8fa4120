// The log up to the step shown. Only its end is in the page, since it can have half a million lines.

import { button, counted, fill, grouped, html } from "../dom.js";
import { countUpTo, unpack, unpackTexts } from "../packed.js";
import { seatDot } from "./cards.js";

/** @import { Replay, Log } from "../types" */
/** @import { Playback } from "./playback.js" */

const LOG_PAGE_LINES = 25;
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
 * The rows before `end`, under a button that fetches twice as many more.
 * @type {(row: (at: number) => HTMLElement, end: number, length: number) => HTMLElement[]}
 */
function logPage(row, end, length) {
  const start = Math.max(end - length, 0);
  const rows = Array.from({ length: end - start }, (_, offset) => row(start + offset));
  const showEarlier = () =>
    earlier.replaceWith(html("div", {}, ...logPage(row, start, 2 * length)));
  const earlier = button("link earlier", showEarlier, counted(start, "earlier line"));
  return start > 0 ? [earlier, ...rows] : rows;
}

/**
 * @param {Replay} replay
 * @param {Log} log
 * @param {Playback} playback
 */
export function logPanel(replay, log, playback) {
  const [seats, steps, textOf] = [unpack(log.seats), unpack(log.steps), unpackTexts(log.texts)];
  if (steps.length === 0)
    return html("p", "quiet no-log", "Nothing was logged. A bot’s log appears here.");
  const list = html("div", { class: "log-lines", tabindex: 0, role: "group", "aria-label": "Log" });
  const count = html("span", "quiet");
  /** The lines of the chosen bots. */
  let lines = [...steps.keys()];
  let shownStep = -1;

  /** @param {number} at */
  const row = (at) => {
    const [seat, step] = [seats[lines[at]], steps[lines[at]]];
    const parts = [html("span", "when", grouped(step)), seatDot(seat, replay.names[seat])];
    return html(
      "div",
      step === shownStep ? "log-line now" : "log-line",
      ...parts,
      foldedLine(textOf(lines[at])),
    );
  };
  const emptyNote = () => `The first line comes at ${replay.noun} ${grouped(steps[lines[0]])}.`;
  const draw = () => {
    shownStep = playback.step;
    const end = countUpTo(lines, countUpTo(steps, shownStep) - 1);
    fill(count, `${grouped(end)} of ${counted(lines.length, "line")}`);
    fill(
      list,
      html(
        "div",
        {},
        ...(end ? logPage(row, end, LOG_PAGE_LINES) : [html("p", "quiet", emptyNote())]),
      ),
    );
  };
  playback.watch(() => {
    if (playback.step === shownStep) return;
    draw();
    // The column is reversed, so this is its end. While the match plays, a reader may stay behind.
    if (!playback.playing) list.scrollTop = 0;
  });

  const options = replay.names.map((name) => html("option", {}, name));
  const whose = html(
    "select",
    { "aria-label": "Whose log" },
    html("option", {}, "Both bots"),
    ...options,
  );
  whose.addEventListener("change", () => {
    const chosen = whose.selectedIndex - 1;
    lines = [...steps.keys()].filter((line) => chosen < 0 || seats[line] === chosen);
    draw();
  });
  const bothLog = seats.includes(0) && seats.includes(1);
  return html(
    "section",
    "card log",
    html("h2", "card-title", "Log", bothLog && whose, count),
    list,
  );
}
