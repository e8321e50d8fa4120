// A duel: the field, and a card for each tank.

import { capitalised, fill, grouped, html, set, styled, svg } from "../dom.js";
import { countUpTo, unpack } from "../packed.js";
import { DESTROYED, layerSwitch, seatCard, seatDot } from "./cards.js";
import { drawingLayers, labelPlacer } from "./drawings.js";
import { beaconLayer, clearLength, progressRing, signed, wallLayer } from "./map.js";
import { overrunNote } from "./overruns.js";
import { scoreCard } from "./scores.js";
import {
  aimLine,
  caption,
  fieldGrid,
  laser,
  placed,
  skull,
  TURRET_RADIUS,
  turret,
} from "./tank-art.js";

/** @import { Replay, Scene, TankBoard, Track } from "../types" */
/** @import { Pose } from "./tank-art.js" */

/** A shot fades over this many ticks, since one tick is too short to see. */
const SHOT_LINGER_TICKS = 16;
/** Its words take longer to read. */
const CAPTION_LINGER_TICKS = 40;
const TRAIL_TICKS = 80;

/**
 * @param {Record<"x" | "y" | "gun", string>} columns
 * @returns {(index: number) => Pose}
 */
function unpackPoses(columns) {
  const [x, y, gun] = [columns.x, columns.y, columns.gun].map(unpack);
  return (index) => ({ x: x[index], y: y[index], gun: gun[index] });
}

/**
 * A tank's latest shot, while it lingers.
 * @param {Replay} replay
 * @param {TankBoard} board
 * @param {Track["shots"]} shots
 * @param {(tick: number) => Pose} targetAt
 */
function shotLayer(replay, board, shots, targetAt) {
  const [ticks, marks, poseOf] = [unpack(shots.ticks), unpack(shots.mark), unpackPoses(shots)];
  const [root, words] = [svg("g"), svg("g")];
  /** @type {(tick: number, shooter: Pose) => void} */
  const show = (tick, shooter) => {
    const index = countUpTo(ticks, tick) - 1;
    const age = index < 0 ? Infinity : tick - ticks[index];
    fill(root);
    fill(words);
    if (age >= CAPTION_LINGER_TICKS) return;
    const { kind, label } = replay.marks[marks[index]];
    const [from, target] = [poseOf(index), targetAt(ticks[index])];
    const beam = laser(board, kind, Math.hypot(target.x - from.x, target.y - from.y));
    const points = kind === "hit" && board.scoring?.hitScore;
    const text = caption(board, shooter, points ? `${label} ${signed(points)}` : label);
    const opacity = age ? Math.max(0.7 * (1 - age / SHOT_LINGER_TICKS), 0) : 1;
    fill(root, svg("g", { class: `beam ${kind}`, opacity, ...placed(from) }, beam));
    const faded = (age / CAPTION_LINGER_TICKS) ** 3;
    fill(words, svg("g", { class: `shot ${kind}`, opacity: 1 - faded }, text));
  };
  return { root, words, show };
}

/**
 * One tank's shapes on the field.
 * @param {TankBoard} board
 * @param {(tick: number) => Pose} poseAt
 */
function tankSprites(board, poseAt) {
  const range = svg("circle", { class: "range", r: board.range });
  const { root: aim, shorten } = aimLine(board);
  const aimLength = board.map && clearLength(board.map, board.range);
  const [body, remains, trail] = [turret(board), skull(), svg("polyline", { class: "trail" })];
  /** @type {(tick: number, isDestroyed: boolean) => void} */
  const show = (tick, isDestroyed) => {
    const pose = poseAt(tick);
    for (const shape of [range, aim, body])
      set(shape, { ...placed(pose), display: isDestroyed ? "none" : "inline" });
    if (aimLength) shorten(aimLength(pose));
    set(remains, { ...placed({ ...pose, gun: 0 }), display: isDestroyed ? "inline" : "none" });
    const past = Array.from({ length: Math.min(tick, TRAIL_TICKS) + 1 }, (_, back) =>
      poseAt(tick - back),
    );
    set(trail, { points: past.map(({ x, y }) => `${x},${y}`).join(" ") });
  };
  return { range, aim, body, remains, trail, show };
}

/**
 * A ring round a tank, which runs down while its gun reloads.
 * @param {NonNullable<TankBoard["reload"]>} reload
 * @param {number} seat
 */
function reloadSprite({ ticks, left }, seat) {
  const [ticksLeft, ring] = [unpack(left[seat]), progressRing("reload", TURRET_RADIUS + 3)];
  const root = svg("g", {}, ring.root);
  /** @type {(tick: number, pose: Pose) => void} */
  const show = (tick, pose) => {
    set(root, { ...placed({ ...pose, gun: 0 }), display: ticksLeft[tick] ? "inline" : "none" });
    ring.show(ticksLeft[tick] / ticks);
  };
  return { root, ticksLeft, show };
}

/**
 * Everything that is shown of one seat.
 * @param {Replay} replay
 * @param {TankBoard} board
 * @param {number} seat
 * @param {((tick: number) => Pose)[]} poses By seat.
 */
function tankSide(replay, board, seat, poses) {
  const track = board.tanks[seat];
  const overrun = replay.marks.find((mark) => mark.kind === "overrun")?.steps[seat] ?? "";
  const [fuel, destroyed, sight, overruns] = [
    track.fuel,
    track.destroyed,
    track.sight,
    overrun,
  ].map(unpack);
  const sprites = tankSprites(board, poses[seat]);
  const shot = shotLayer(replay, board, track.shots, poses[1 - seat]);
  const reload = board.reload && reloadSprite(board.reload, seat);
  const drawings = track.drawings && drawingLayers(track.drawings);
  const gauge = html("div", {
    class: "gauge",
    title: `Of ${grouped(board.allowance)} fuel a tick`,
  });
  const cutAt = drawings?.cutAt ?? Infinity;
  const cutNote = html(
    "p",
    "quiet",
    `Drawings past the cap were dropped, first at tick ${grouped(cutAt)}.`,
  );
  const lateNote = overrunNote(
    [seatDot(seat), html("b", {}, html("bdi", {}, replay.names[seat]), ": ")],
    overruns,
    board.allowance,
    track.fuelUse,
  );
  const labels = ["Position", "Gun", "Distance", "Fuel used"];
  const card = seatCard(replay, seat, labels, gauge, cutNote);

  /** @type {(tick: number, placeLabel: ReturnType<typeof labelPlacer>) => void} */
  const show = (tick, placeLabel) => {
    const [own, other] = [poses[seat](tick), poses[1 - seat](tick)];
    sprites.show(tick, destroyed[tick] === 1);
    shot.show(tick, own);
    drawings?.show(tick, placeLabel);
    lateNote.show(tick);
    reload?.show(tick, own);
    const gun = reload?.ticksLeft[tick] ? `Reloading: ${reload.ticksLeft[tick]}` : null;
    const status = destroyed[tick]
      ? DESTROYED
      : overruns[tick]
        ? "Overrun"
        : (gun ?? board.sightWords[sight[tick]]);
    const distance = Math.hypot(other.x - own.x, other.y - own.y).toFixed(1);
    card.show(tick, status, [`${own.x}, ${own.y}`, `${own.gun}°`, distance, grouped(fuel[tick])]);
    styled(gauge, { share: fuel[tick] / board.allowance }).classList.toggle(
      "full",
      overruns[tick] === 1,
    );
    cutNote.hidden = tick < cutAt;
  };
  return { ...sprites, colour: track.colour, shot, reload, drawings, card, lateNote, show };
}

/**
 * @param {Replay} replay
 * @param {TankBoard} board
 * @returns {Scene}
 */
export function tankScene(replay, board) {
  const poses = board.tanks.map(unpackPoses);
  const sides = board.tanks.map((_, seat) => tankSide(replay, board, seat, poses));
  const beacons = board.map && beaconLayer(board.map);
  const scores = board.scoring && scoreCard(replay, board.scoring);
  /** @param {(side: (typeof sides)[number]) => (Element | null)[]} pick */
  const layer = (pick) =>
    sides.map((side, seat) => svg("g", { class: `seat-${seat}` }, ...pick(side)));
  const stage = svg(
    "svg",
    {
      class: "field",
      viewBox: `0 0 ${board.width} ${board.height}`,
      role: "img",
      "aria-label": "The field",
    },
    fieldGrid(board),
    ...layer((side) => [side.range, side.aim, side.trail]),
    board.map ? wallLayer(board.map) : null,
    beacons?.root ?? null,
    ...layer((side) => [side.drawings?.shapes ?? null, side.shot.root]),
    ...layer((side) => [side.reload?.root ?? null, side.body, side.remains]),
    beacons?.gains ?? null,
    ...layer((side) => [side.shot.words, side.drawings?.labels ?? null]),
  );
  const switches = [
    layerSwitch(
      "Range circles",
      "r",
      sides.map((side) => side.range),
      // Among walls, a circle says little of what a tank can reach.
      !board.map,
    ),
    layerSwitch(
      "Aim lines",
      "a",
      sides.map((side) => side.aim),
    ),
    layerSwitch(
      "Trails",
      "t",
      sides.map((side) => side.trail),
    ),
    ...sides.flatMap(({ drawings, colour }, seat) =>
      drawings && !drawings.isEmpty
        ? layerSwitch(`${capitalised(colour)}’s drawings`, `${seat + 1}`, [
            drawings.shapes,
            drawings.labels,
          ])
        : [],
    ),
  ];
  return {
    stage,
    panels: [
      ...(scores ? [scores.root] : []),
      ...sides.map((side) => side.card.root),
      html("div", "switches", ...switches.map((each) => each.root)),
    ],
    scoreLine: scores?.line,
    notes: sides.map((side) => side.lateNote.root),
    keys: Object.fromEntries(switches.map((each) => [each.key, each.toggle])),
    show(tick) {
      const placeLabel = labelPlacer(
        board,
        poses.map((poseAt) => poseAt(tick)),
      );
      for (const side of sides) side.show(tick, placeLabel);
      beacons?.show(tick);
      scores?.show(tick);
    },
  };
}
