// The server's JSON API, and how its answers are told.

import { capitalised } from "./dom.js";

const NEWS_MILLIS = 6000;

/** The start of the addresses of this page's lab. */
export const LAB = document.body.dataset.lab ?? "";

/** The server itself said no, so nothing was changed. After any other error that is not known. */
export class Refusal extends Error {
  /** @type {{ file?: string, line?: number }} In a script that is refused. */
  location = {};
  status = 0;
}

/**
 * Throws an error whose message is for the user.
 * @param {string} method
 * @param {string} path Under /api/v1.
 * @param {object | Blob} [body]
 * @param {string} [caller] For whom the page was made.
 * @returns {Promise<any>}
 */
export async function api(method, path, body, caller = document.body.dataset.caller ?? "") {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const headers = { "page-of": caller };
  // A page that is closing can still say so.
  const keepalive = method === "DELETE";
  const response = await fetch(`/api/v1${path}`, { method, headers, body: sent, keepalive }).catch(
    () => {
      throw new Error("The server cannot be reached. Check your connection, and try again.");
    },
  );
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  if (!answer?.error) throw new Error(`The server answered with ${response.status}; try again.`);
  const refusal = new Refusal(`${capitalised(answer.error)}.`);
  refusal.location = { file: answer.file, line: answer.line };
  refusal.status = response.status;
  throw refusal;
}

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {ReturnType<typeof setTimeout> | undefined} */
let newsTimer;

/** @param {string} text Shown for a moment, and read out. */
export function announce(text) {
  byId("news").textContent = text;
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => byId("news").replaceChildren(), NEWS_MILLIS + 30 * text.length);
}

/**
 * Runs `work` unless it is running for this control already. The control keeps the focus.
 * @param {Element} control
 * @param {() => Promise<void>} work
 */
export async function whileBusy(control, work) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  await work().finally(() => control.removeAttribute("aria-busy"));
}
