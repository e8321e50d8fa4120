// What went wrong in a student's code, with its cause first.

import { button, capitalised, html } from "./dom.js";

/** @typedef {{ message: string, file?: string | null, line?: number | null, variables?: Record<string, string> }} Problem */

/**
 * A traceback says what went wrong at its end, where a small window would hide it.
 * @param {string} message
 */
function causeFirst(message) {
  const lines = message.split("\n");
  const lastFrame = lines.findLastIndex((line) => line.startsWith('  File "'));
  const cause = lines.findIndex((line, at) => at > lastFrame && /^\S/.test(line));
  if (lastFrame < 0 || cause < 0) return [message, ""];
  return [lines.slice(cause).join("\n"), lines.slice(0, cause).join("\n")];
}

/**
 * @param {Problem} problem
 * @param {(() => void) | null} goThere
 */
export function problemParts({ message, file, line, variables = {} }, goThere) {
  const [cause, calls] = causeFirst(message);
  const values = Object.entries(variables).map(([name, value]) => `${name} = ${value}`);
  // A name such as bot.py or java.lang.Error must stay as it is.
  const startsWithName = /^\w+\.\w/.test(cause);
  return [
    html("pre", "cause", startsWithName ? cause : capitalised(cause)),
    goThere && button("link", goThere, `Go to line ${line} of ${file}`),
    values.length > 0 && html("pre", {}, `Its variables then:\n  ${values.join("\n  ")}`),
    calls !== "" && html("pre", "quiet", calls),
  ];
}
