// A tank that drives straight at the nearest beacon, and fires at whatever crosses its gun.
// The first wall in its way stops it, so it loses a lot. Make it better!
//
// sdk/beacons.ts, sdk/tank.ts and sdk/geometry.ts list all that a tank can do.

import * as tank from "../sdk/beacons";
import { COLUMNS, Cell, ROWS } from "../sdk/beacons";

/**
 * Runs in every tick. A tick allows one move, one turret step and one shot.
 * Top-level variables that you add last for the whole match.
 */
export function maneuver(): void {
  const goal = nearestBeacon();
  if (goal) {
    tank.move(tank.myPosition().directionTo(goal.center()));
  }
  tank.fire();
}

/** It counts cells as if there were no walls. `tank.wall` says where they are. */
function nearestBeacon(): Cell | null {
  const here = Cell.at(tank.myPosition());
  let nearest: Cell | null = null;
  let fewest = i32.MAX_VALUE;
  for (let row = 0; row < ROWS; row++) {
    for (let column = 0; column < COLUMNS; column++) {
      const steps = abs(column - here.column) + abs(row - here.row);
      if (tank.beacon(column, row) > 0 && steps < fewest) {
        nearest = new Cell(column, row);
        fewest = steps;
      }
    }
  }
  return nearest;
}
