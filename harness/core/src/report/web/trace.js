// Fetches the steps of a match, and keeps the latest answers.

/** @import { PackedTrace, TraceQuery } from "./types" */
/** @typedef {ReturnType<typeof unpackStep>} Step */

/** As many as a server gives at once. */
const STEPS_AT_ONCE = 500;
const ANSWERS_KEPT = 24;

/**
 * @param {string[]} texts
 * @param {PackedTrace["steps"][0]} step
 */
function unpackStep(texts, [tick, number, file, name, line, depth, fuel, variables, calls]) {
  return {
    tick,
    number,
    line,
    depth,
    fuel,
    file: texts[file],
    name: texts[name],
    variables: variables && new Map(variables.map(([key, value]) => [texts[key], texts[value]])),
    calls: calls.map(
      ([call, answer]) => texts[call] + (answer === null ? "" : ` → ${texts[answer]}`),
    ),
  };
}

/** @param {(query: TraceQuery) => Promise<PackedTrace>} ask Its answer may hold more than was asked for. */
export function traceReader(ask) {
  /** @type {Map<string, PackedTrace>} */
  const answers = new Map();
  /** @param {TraceQuery} query */
  const answerTo = async (query) => {
    const key = JSON.stringify(query);
    const answer = answers.get(key) ?? (await ask(query));
    answers.set(key, answer);
    for (const old of [...answers.keys()].slice(0, -ANSWERS_KEPT)) answers.delete(old);
    return answer;
  };
  return {
    /**
     * Those near the step of this number. `Infinity` is the last.
     * @type {(tick: number, number: number) => Promise<{ steps: Step[], total: number }>}
     */
    async ofTick(tick, number) {
      const last = number === Infinity && (await this.ofTick(tick, 0)).total - 1;
      const near = last === false ? number : Math.max(last, 0);
      const { texts, steps, totals } = await answerTo({
        tick,
        first: near - (near % STEPS_AT_ONCE),
      });
      const own = steps.filter((step) => step[0] === tick).map((step) => unpackStep(texts, step));
      return { steps: own, total: totals[tick] ?? 0 };
    },
    /**
     * The first in each tick.
     * @param {string} file
     * @param {number} line
     */
    async ofLine(file, line) {
      const { texts, steps, cutAt } = await answerTo({ line: { file, line } });
      const own = steps.filter((step) => step[4] === line && texts[step[2]] === file);
      const firsts = own.filter((step, at) => step[0] !== own[at - 1]?.[0]);
      return { steps: firsts.map((step) => unpackStep(texts, step)), cutAt };
    },
  };
}
