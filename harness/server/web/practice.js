// Asks for a practice grade, and follows it while it is played.

import { api, LAB } from "./api.js";

/** @type {number | undefined} The grade that this page is following. */
let followed;
let presses = 0;

/**
 * Gives the verdict, or nothing if a later call has taken its place.
 * @param {string} code
 * @param {(playing: any) => void} show Called with each count.
 * @returns {Promise<any>}
 */
export async function practise(code, show) {
  const press = ++presses;
  try {
    let answer = await api("POST", `${LAB}/practice?wait=false`, { code });
    while (press === presses && answer.progress) {
      followed = answer.id;
      show(answer);
      // The server holds each answer for a moment, so this does not spin.
      answer = await api("GET", `${LAB}/practice/${answer.id}`);
    }
    return press === presses ? answer : undefined;
  } catch (error) {
    if (press === presses) throw error;
  } finally {
    if (press === presses) followed = undefined;
  }
}

/** The server keeps what it has played, in case the same code is graded again. */
export function stopPractice() {
  presses += 1;
  if (followed !== undefined) api("DELETE", `${LAB}/practice/${followed}`).catch(() => {});
  followed = undefined;
}

addEventListener("pagehide", stopPractice);
