// One match, with its controls and its side panel.

import { html, onKeys } from "../dom.js";
import { atlasScene } from "./atlas.js";
import { seatDot } from "./cards.js";
import { logPanel } from "./log.js";
import { Playback } from "./playback.js";
import { snarkScene } from "./snark.js";
import { tankScene } from "./tank.js";
import { keyHelp, transport } from "./transport.js";

/** @import { Film } from "../types" */

/** @param {Film} film */
function sceneOf(film) {
  if (film.game === "tank") return tankScene(film, film.board);
  if (film.game === "snark") return snarkScene(film, film.board);
  return atlasScene(film, film.board);
}

/**
 * A scene, and the clock that drives it.
 * @param {Film} film
 * @param {AbortSignal} [signal] Stops the clock.
 */
export function screening(film, signal) {
  const scene = sceneOf(film);
  const playback = new Playback(film.lastStep, film.stepMillis);
  playback.watch(() => scene.show(playback.step));
  signal?.addEventListener("abort", () => playback.pause());
  return { scene, playback };
}

/** @param {Film} film */
function matchHeading(film) {
  const sides = film.names.map((name, seat) =>
    html("span", "side", seatDot(seat), html("bdi", {}, name)),
  );
  const title = html(
    "h1",
    {},
    sides[0],
    html("span", "versus", " against "),
    sides[1] ?? "the snark",
  );
  return html("header", "match-heading", title, html("p", "result", film.result));
}

/**
 * @param {Film} film
 * @param {AbortSignal} [signal] Stops the match and frees its keys.
 * @param {HTMLElement[]} panels More for the side panel.
 */
export function player(film, signal, ...panels) {
  const { scene, playback } = screening(film, signal);
  const controls = transport(film, playback);
  onKeys({ ...controls.keys, ...scene.keys }, signal);
  const log = film.log && logPanel(film, film.log, playback);
  const root = html(
    "div",
    "player",
    matchHeading(film),
    html("div", "card screen", html("div", "stage", scene.stage), controls.root),
    html("aside", {}, ...scene.panels, ...panels, log, keyHelp(film.noun)),
  );
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) playback.play();
  return { root, playback };
}
