// One match, with its controls and its side panel.

import { html, onKeys } from "../dom.js";
import { atlasScene } from "./atlas.js";
import { seatDot } from "./cards.js";
import { faultNotes } from "./faults.js";
import { logPanel } from "./log.js";
import { Playback } from "./playback.js";
import { snarkScene } from "./snark.js";
import { tankScene } from "./tank.js";
import { keyHelp, transport } from "./transport.js";

/** @import { Replay } from "../types" */

/** @param {Replay} replay */
function sceneOf(replay) {
  if (replay.game === "tank") return tankScene(replay, replay.board);
  if (replay.game === "snark") return snarkScene(replay, replay.board);
  return atlasScene(replay, replay.board);
}

/**
 * A scene, and the clock that drives it.
 * @param {Replay} replay
 * @param {AbortSignal} [signal] Stops the clock.
 */
export function mountScene(replay, signal) {
  const scene = sceneOf(replay);
  const playback = new Playback(replay.lastStep, replay.stepMillis);
  playback.watch(() => scene.show(playback.step));
  signal?.addEventListener("abort", () => playback.pause());
  return { scene, playback };
}

/** @param {Replay} replay */
function matchHeading(replay) {
  const sides = replay.names.map((name, seat) =>
    html("span", "side", seatDot(seat), html("bdi", {}, name)),
  );
  const title = html(
    "h1",
    {},
    sides[0],
    html("span", "versus", " against "),
    sides[1] ?? "the snark",
  );
  return html("header", "match-heading", title, html("p", "result", replay.result));
}

/**
 * @param {Replay} replay
 * @param {AbortSignal} [signal] Stops the match and frees its keys.
 * @param {HTMLElement[]} panels More for the side panel.
 */
export function player(replay, signal, ...panels) {
  const { scene, playback } = mountScene(replay, signal);
  const controls = transport(replay, playback);
  onKeys({ ...controls.keys, ...scene.keys }, signal);
  const log = replay.log && logPanel(replay, replay.log, playback);
  const cards = html(
    "div",
    { class: "panels", tabindex: 0, role: "group", "aria-label": "The bots" },
    ...scene.panels,
    ...panels,
  );
  const journal = html(
    "div",
    "journal",
    ...faultNotes(replay, playback),
    ...(scene.notes ?? []),
    log,
  );
  const hasScores = replay.game === "tank" && replay.board.scoring !== undefined;
  const isCrowded =
    replay.log && (replay.faults.length > 0 || (hasScores && replay.log.steps !== ""));
  const root = html(
    "div",
    isCrowded ? "player crowded" : "player",
    matchHeading(replay),
    html(
      "div",
      "card screen",
      html("div", "stage", scene.stage),
      scene.scoreLine ?? null,
      controls.root,
    ),
    html("aside", {}, cards, journal, keyHelp(replay.noun)),
  );
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) playback.play();
  return { root: html("div", "player-room", root), playback, markSteps: controls.markSteps };
}
