// The match that was played last, and its debugger, which takes the editor's place.

import { api, byId, LAB } from "./api.js";
import { Debugger } from "./debugger.js";
import { button, fill, html } from "./dom.js";

/** @import { SourceFile } from "./types" */
/** @import { Match } from "./verdict.js" */

/** @type {Debugger | undefined} */
let current;
let isDebugging = false;

export const hasMatch = () => current !== undefined;

/** @param {boolean} [isOn] Without it, it changes over. */
export function showDebugger(isOn = !isDebugging) {
  isDebugging = isOn;
  byId("debug").ariaPressed = `${isOn}`;
  byId("editor").hidden = isOn && hasMatch();
  if (!current) return;
  current.root.hidden = !isOn;
  if (isOn) current.viewer.playback.pause();
}

/**
 * @param {{ page: string, result: string, match: Match, files: SourceFile[] }} played
 * @param {string} code
 * @param {string} whose Such as "Version 3", if it is not the editor's text.
 * @param {() => void} again
 */
export async function showMatch({ page, result, match, files }, code, whose, again) {
  const frame = html("iframe", { title: `The match: ${result}`, srcdoc: page });
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
  const bar = html(
    "p",
    "row again",
    whose !== "" && html("b", {}, `${whose} played this match.`),
    button("link", again, "Play this very match again with my code"),
  );
  fill(byId("match"), bar, frame);
  await loaded;
  const { viewer } = /** @type {any} */ (frame.contentWindow);
  const ask = (/** @type {object} */ query) =>
    api("POST", `${LAB}/debug`, { code, match, ...query });
  const panel = new Debugger(files, byId("editor").dataset.noun ?? "", ask, viewer);
  panel.root.hidden = true;
  panel.root.addEventListener("keydown", (event) => {
    const action = /** @type {Record<string, () => void>} */ (panel.keys)[event.key];
    if (!action || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    action();
  });
  current?.root.remove();
  current = panel;
  byId("editor").after(panel.root);
  showDebugger(isDebugging);
}
