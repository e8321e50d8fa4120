// The tank duel. Export `function maneuver(): void`; top-level variables last for the match.
//
// The field is 500 x 400 pixels, x to the right and y down. Gun angles are in degrees: 0 is down,
// 90 right, 180 up and 270 left.
//
// In each tick a tank has one move, one turret step and one shot, in any order. An action that has
// been used waits for the next tick. Your own actions show at once; you see the enemy as it stood
// when the tick began.

import { Direction, Point, Rotation } from "./geometry";

export * from "./bot";
export * from "./geometry";

// Actions

/** Moves 4 pixels, or as far as the wall. */
@external("tank_v1", "move")
export declare function move(direction: Direction): void;

/** Turns the gun by 2 degrees. */
@external("tank_v1", "rotateTurret")
export declare function rotateTurret(rotation: Rotation): void;

/** Shoots if the enemy is in sight, and otherwise does nothing, so it is always worth trying. */
@external("tank_v1", "fire")
export declare function fire(): void;

/** Ends this tick, and returns in the next. */
@external("tank_v1", "wait")
export declare function wait(): void;

// Your tank

/** The current tick. The first is 1. */
@external("tank_v1", "tick")
export declare function tick(): i32;

/** The last tick that the match can have. */
@external("tank_v1", "max_ticks")
export declare function maxTicks(): i32;

/** Your seat: 0 is black, and 1 blue. */
@external("tank_v1", "id")
export declare function id(): i32;

/** Pixels from the left edge: 15 to 485. */
@external("tank_v1", "xcord")
export declare function xcord(): i32;

/** Pixels from the top edge: 15 to 385. */
@external("tank_v1", "ycord")
export declare function ycord(): i32;

/** Your gun angle, from 0 to 359. It starts at 90. */
@external("tank_v1", "gunposition")
export declare function gunPosition(): i32;

/** The gun's dy over dx. It is infinite when the gun points straight up or down. */
@external("tank_v1", "gunslope")
export declare function gunSlope(): f64;

/** Pixels from you to any point. */
@external("tank_v1", "distanceTo")
export declare function distanceTo(x: i32, y: i32): f64;

/** The centre of your turret. */
export function myPosition(): Point {
  return new Point(xcord(), ycord());
}

// The enemy

/** The enemy's seat, to give as a `target` below. */
export function enemyId(): i32 {
  return 1 - id();
}

/** The centre of the enemy's turret. */
export function enemyPosition(): Point {
  const enemy = enemyId();
  return new Point(targetXPos(enemy), targetYPos(enemy));
}

/** Whether the enemy is in range and your gun points at it, so that `fire` would shoot. */
@external("tank_v1", "target_insight")
export declare function targetInSight(): bool;

// Either tank, by seat. A target other than 0 or 1 is a fault.

/** The target's pixels from the left edge. */
@external("tank_v1", "target_xpos")
export declare function targetXPos(target: i32): i32;

/** The target's pixels from the top edge. */
@external("tank_v1", "target_ypos")
export declare function targetYPos(target: i32): i32;

/** The target's gun angle. */
@external("tank_v1", "target_gunposition")
export declare function targetGunPosition(target: i32): i32;

/** Whether the target is lost. That ends a duel, so a running bot reads false. */
@external("tank_v1", "target_destroyed")
export declare function targetDestroyed(target: i32): bool;

/** Whether the target is within 200 pixels. You always are. */
@external("tank_v1", "inrange")
export declare function inRange(target: i32): bool;

/** Whether you could fire at the target. You are never in your own sight. */
@external("tank_v1", "insight")
export declare function inSight(target: i32): bool;

// Drawing. Shapes show in the replay viewer for the tick in which they are drawn, and change
// nothing in the match. The first 64 of a tick are kept.

/** These show on both the light and the dark field. Any 0xRRGGBB will do. */
export enum Color {
  Red = 0xe5484d,
  Orange = 0xf08c00,
  Green = 0x2f9e44,
  Blue = 0x339af0,
  Purple = 0xae5fe0,
  Gray = 0x868e96,
}

/** Draws a straight line. */
@external("tank_v1", "draw_line")
export declare function drawLine(x1: i32, y1: i32, x2: i32, y2: i32, color: i32): void;

/** Draws the outline of a circle. */
@external("tank_v1", "draw_circle")
export declare function drawCircle(x: i32, y: i32, radius: i32, color: i32): void;

@external("tank_v1", "draw_label")
declare function drawLabelBytes(x: i32, y: i32, pointer: usize, length: i32, color: i32): void;

/** Writes text on the field. Its first 64 bytes are kept. */
export function drawLabel(x: i32, y: i32, text: string, color: i32): void {
  const bytes = String.UTF8.encode(text);
  drawLabelBytes(x, y, changetype<usize>(bytes), bytes.byteLength, color);
}
