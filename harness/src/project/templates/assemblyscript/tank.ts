// A tank that drives in a square and fires at whatever crosses its gun.
// It never turns the gun, so it loses a lot. Make it better!
//
// sdk/tank.ts and sdk/geometry.ts list all that a tank can do.

import * as tank from "../sdk/tank";
import { Direction, Rotation, log } from "../sdk/tank";

const TICKS_PER_SIDE = 40;

// Top-level variables last for the whole match.
let heading = Direction.North;

/** Runs in every tick. A tick allows one move, one turret step and one shot. */
export function maneuver(): void {
  if (tank.tick() % TICKS_PER_SIDE == 0) {
    heading = (heading + 1) % 4;
    log(`turning at ${tank.myPosition()}`);
  }
  tank.move(heading);
  // Try this here: tank.rotateTurret(Rotation.Left);
  tank.fire();
}
