// Handing in, which asks first if the bot crashes, or would replace a newer one.

import { api } from "./api.js";
import { html } from "./dom.js";

/** @typedef {{ summary: string, message: string, file?: string, line?: number }} Crash */
/** @typedef {{ number: number, sha256: string, time: string, late: boolean, counting: number, restored?: number, crash?: Crash }} Receipt */

/** The student was asked, and chose not to hand in. */
export class HeldBack extends Error {
  /** @param {Crash} [crash] */
  constructor(crash) {
    const why = crash ? ` It ${crash.summary}` : "";
    super(`Not handed in, so any earlier version stays in place.${why}`);
    this.location = { file: crash?.file, line: crash?.line };
  }
}

/**
 * @param {string} path
 * @param {Blob} [file]
 * @returns {Promise<Receipt>}
 */
export async function handIn(path, file) {
  const answer = await api("POST", `${path}${path.includes("?") ? "&" : "?"}ask=true`, file);
  if (answer.submitted !== false) return answer;
  const doubt = answer.crash
    ? `This bot ${answer.crash.summary}\n\nA crash loses the match, and this would take the place of your last version.`
    : `Your team handed in version ${answer.newer} after this code was last changed. This older code would take its place.`;
  const question = `${doubt} Hand it in anyway?`;
  if (!confirm(question)) throw new HeldBack(answer.crash);
  return api("POST", path, file);
}

/** @param {Receipt} receipt */
export function receiptText({ number, sha256, time, late, counting, restored, crash }) {
  const graded = counting === number ? "" : ` Version ${counting} is still the one that is graded.`;
  const timeZone = document.body.dataset.zone;
  const when = new Date(time).toLocaleString("en-GB", {
    timeZone,
    dateStyle: "medium",
    timeStyle: "long",
  });
  const copy = restored ? `, a copy of version ${restored},` : "";
  const crashed = crash ? ` It ${crash.summary}` : "";
  return `Receipt: version ${number}${copy} was handed in at ${when}${late ? ", late" : ""}.${graded} Its SHA-256 is ${sha256}.${crashed}`;
}

/** @param {Receipt} receipt */
export function receiptNotice(receipt) {
  const look = receipt.crash ? "notice bad" : "notice good";
  return html("p", { class: look, role: "status" }, receiptText(receipt));
}
