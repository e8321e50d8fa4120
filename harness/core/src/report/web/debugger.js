// Steps through the lines that a bot ran in the tick at which its match is paused.

import { button, capitalised, counted, fill, grouped, html, set } from "./dom.js";
import { iconButton } from "./icons.js";
import { numbersIn, plot } from "./plot.js";
import { sourceView } from "./source-view.js";
import { traceReader } from "./trace.js";

/** @import { PackedTrace, SourceFile, TraceQuery } from "./types" */
/** @import { Step } from "./trace.js" */
/** @import { Playback } from "./viewer/playback.js" */
/** @typedef {{ playback: Playback, markSteps: (steps: number[]) => void }} Viewer */

/** Stepping passes over so many ticks in which no line began, such as the other player's turns. */
const EMPTY_TICKS_PASSED = 3;

/**
 * @param {Step} step
 * @param {Step | undefined} before In the same call.
 * @param {(name: string) => void} pin
 */
function variableList({ variables }, before, pin) {
  if (!variables) return html("p", "quiet", "There was no room to keep this step’s variables.");
  if (variables.size === 0) return html("p", "quiet", "It has no variables here.");
  const rows = [...variables].map(([name, value]) => {
    const hasChanged = before?.variables && before.variables.get(name) !== value;
    const pinButton = button(
      { class: "link", "aria-label": `Pin ${name}` },
      () => pin(name),
      "Pin",
    );
    return html(
      "div",
      hasChanged ? "changed" : "",
      html("dt", {}, html("code", {}, name)),
      html(
        "dd",
        {},
        html("code", {}, html("bdi", {}, value)),
        numbersIn(value).length > 0 && pinButton,
      ),
    );
  });
  return html("dl", "variables", ...rows);
}

export class Debugger {
  #reader;
  #source;
  /** The tick whose steps are shown, of which there are `#total`. Some may not be in `#steps`. */
  #tick = -1;
  /** @type {Step[]} */
  #steps = [];
  #total = 0;
  #at = -1;
  /** One piece of work at a time, so that each starts from where the last one ended. */
  #turn = Promise.resolve();
  /** @type {Map<string, ReturnType<typeof plot>>} */
  #plots = new Map();
  #position = html("span", { class: "position", role: "status" });
  #slider = html("input", { type: "range", min: 0, max: 0, "aria-label": "Line in this tick" });
  #details = html("div", {
    class: "details",
    tabindex: 0,
    role: "group",
    "aria-label": "Variables",
  });
  #lineBar = html("p", { class: "line-bar", role: "status" });
  #plotList = html("div", "plots");

  /**
   * @param {SourceFile[]} files
   * @param {string} noun What a tick is called.
   * @param {(query: TraceQuery) => Promise<PackedTrace>} ask
   * @param {Viewer} viewer
   */
  constructor(files, noun, ask, viewer) {
    this.noun = noun;
    this.viewer = viewer;
    this.#reader = traceReader(ask);
    this.#source = sourceView(files, (file, line) =>
      this.#inTurn(() => this.#markLine(file, line)),
    );
    const [back, forward] = [-1, 1].map((by) => () => this.#inTurn(() => this.#step(by)));
    const over = () => this.#inTurn(() => this.#step(1, this.#steps[this.#at]?.depth));
    this.keys = { ArrowUp: back, ArrowDown: forward };
    const bar = html(
      "div",
      "step-bar",
      iconButton("up", "Previous line", "↑", back),
      iconButton("down", "Next line", "↓", forward),
      iconButton("over", "Next line, over any call", "", over),
      this.#position,
      this.#slider,
      this.#source.menu,
    );
    const parts = [bar, this.#source.root, this.#lineBar, this.#details, this.#plotList];
    this.root = html("section", { class: "debugger", "aria-label": "Debugger" }, ...parts);
    this.#slider.addEventListener("input", () => {
      const wanted = this.#slider.valueAsNumber;
      this.#inTurn(
        async () => wanted === this.#slider.valueAsNumber && this.#open(this.#tick, wanted),
      );
    });
    this.#hintAtLines();
    viewer.playback.watch(() => this.follow());
  }

  /** Shows the tick that the viewer is at. While the debugger is hidden, it asks for nothing. */
  follow() {
    const { playback } = this.viewer;
    for (const each of this.#plots.values()) each.show();
    const isWanted = () => !playback.playing && playback.step !== this.#tick && !this.root.hidden;
    if (playback.playing && this.#tick >= 0) this.#show(-1, [], 0, -1);
    else if (isWanted()) this.#inTurn(async () => isWanted() && this.#open(playback.step, 0));
  }

  /** @param {() => Promise<unknown>} work */
  #inTurn(work) {
    this.#turn = this.#turn.then(async () => {
      this.root.ariaBusy = "true";
      await work().catch((error) =>
        fill(this.#details, html("p", { role: "alert" }, error.message)),
      );
      this.root.ariaBusy = "false";
    });
  }

  /**
   * Goes to the step of this number, or else to the nearest in that direction that is known.
   * @param {number} tick
   * @param {number} number
   */
  async #open(tick, number, direction = 1) {
    const from = this.viewer.playback.step;
    const { steps, total } =
      tick > 0 ? await this.#reader.ofTick(tick, number) : { steps: [], total: 0 };
    // The reader has gone on to another tick meanwhile.
    if (this.viewer.playback.step !== from) return;
    const at =
      direction > 0
        ? steps.findIndex((step) => step.number >= number)
        : steps.findLastIndex((step) => step.number <= number);
    this.#show(tick, steps, total, at < 0 ? steps.length - 1 : at);
    if (from !== tick || this.viewer.playback.playing) this.viewer.playback.seek(tick);
  }

  /**
   * @param {number} by 1 or -1.
   * @param {number} [depth] Deeper steps are passed over.
   */
  async #step(by, depth = Infinity) {
    const { playback } = this.viewer;
    if (this.#tick < 0) return this.#open(playback.step, 0);
    for (
      let number = (this.#steps[this.#at]?.number ?? -1) + by;
      number >= 0 && number < this.#total;
    ) {
      const { steps } = await this.#reader.ofTick(this.#tick, number);
      const ahead = steps.filter((step) => (step.number - number) * by >= 0);
      const next = (by > 0 ? ahead : ahead.toReversed()).find((step) => step.depth <= depth);
      if (next) return this.#open(this.#tick, next.number);
      if (ahead.length === 0) break;
      number = ahead[ahead.length - 1].number + 1;
    }
    for (let passed = 0; passed <= EMPTY_TICKS_PASSED; passed++) {
      const tick = this.#tick + by;
      if (tick < 1 || tick > playback.lastStep) return;
      await this.#open(tick, by > 0 ? 0 : Infinity, by);
      if (this.#total > 0) return;
    }
  }

  /**
   * @param {number} tick -1 while the match plays.
   * @param {Step[]} steps
   * @param {number} total
   * @param {number} at
   */
  #show(tick, steps, total, at) {
    [this.#tick, this.#steps, this.#total, this.#at] = [tick, steps, total, at];
    const step = steps[at];
    this.#source.show({ steps, now: step });
    set(this.#slider, { max: Math.max(total - 1, 0) }).valueAsNumber = step?.number ?? 0;
    const when = `${capitalised(this.noun)} ${grouped(tick)}`;
    fill(
      this.#position,
      step
        ? `${when}, step ${grouped(step.number + 1)} of ${grouped(total)}`
        : tick > 0
          ? when
          : "",
    );
    if (!step) {
      const idle =
        tick > 0
          ? `No line began in this ${this.noun}.`
          : `Pause the match at any ${this.noun} to see the lines that ran in it.`;
      return fill(this.#details, html("p", "quiet", idle));
    }
    const before = steps.findLast(
      (other) => other.number < step.number && other.depth <= step.depth,
    );
    const here = () => this.#inTurn(() => this.#markLine(step.file, step.line));
    return fill(
      this.#details,
      html(
        "p",
        "quiet",
        `Before line ${step.line}, in ${step.name}. The line takes ${grouped(step.fuel)} fuel. `,
        button("link", here, "When else did it run?"),
      ),
      variableList(
        step,
        before?.depth === step.depth && before.name === step.name ? before : undefined,
        (name) => this.#inTurn(() => this.#pin(step, name)),
      ),
      step.calls.length > 0 &&
        html(
          "ul",
          { class: "calls", "aria-label": "Its calls to the game" },
          ...step.calls.map((call) => html("li", {}, html("code", {}, call))),
        ),
      steps.length < total &&
        html(
          "p",
          "quiet",
          `The counts beside the code are of ${grouped(steps.length)} of this ${this.noun}’s steps.`,
        ),
    );
  }

  #hintAtLines() {
    this.viewer.markSteps([]);
    this.#source.show({ chosen: undefined });
    fill(
      this.#lineBar,
      html("span", "quiet", `Click a line to mark each ${this.noun} in which it ran.`),
    );
  }

  /**
   * @param {string} file
   * @param {number} line
   */
  async #markLine(file, line) {
    const { steps, cutAt } = await this.#reader.ofLine(file, line);
    /** @type {(label: string, find: (now: number) => Step | undefined) => HTMLElement} */
    const jump = (label, find) =>
      button(
        { class: "link", "aria-label": `${label} run of line ${line}` },
        () => {
          const found = find(this.viewer.playback.step);
          if (found) this.#inTurn(() => this.#open(found.tick, found.number));
        },
        label,
      );
    this.viewer.markSteps(steps.map((step) => step.tick));
    this.#source.show({ chosen: { file, line } });
    const limit = cutAt === null ? "" : `, up to ${this.noun} ${grouped(cutAt)}`;
    fill(
      this.#lineBar,
      html(
        "span",
        {},
        steps.length > 0
          ? `Line ${line} ran in ${counted(steps.length, this.noun)}${limit}.`
          : `Line ${line} never ran in play${limit}.`,
      ),
      steps.length > 0 && jump("Previous", (now) => steps.findLast((step) => step.tick < now)),
      steps.length > 0 && jump("Next", (now) => steps.find((step) => step.tick > now)),
      button("link", () => this.#hintAtLines(), "Clear"),
    );
  }

  /**
   * @param {Step} step
   * @param {string} name
   */
  async #pin({ file, line }, name) {
    const { steps } = await this.#reader.ofLine(file, line);
    const values = new Map(steps.map((step) => [step.tick, step.variables?.get(name) ?? ""]));
    const key = JSON.stringify([file, line, name]);
    const list = () => fill(this.#plotList, ...[...this.#plots.values()].map((each) => each.root));
    const unpin = () => this.#plots.delete(key) && list();
    this.#plots.set(key, plot(`${name} before line ${line}`, values, this.viewer.playback, unpin));
    list();
  }
}
