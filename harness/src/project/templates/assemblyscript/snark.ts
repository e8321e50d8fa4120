// A hunter that starts in a corner and steps one cell towards the snark after each miss.
// It runs out of shots long before the far side. Make it better!
//
// sdk/snark.ts lists all that a hunter can do.

import * as snark from "../sdk/snark";
import { Hint, log } from "../sdk/snark";

/** Plays one whole hunt. (0, 0) is the bottom left cell. */
export function hunt(): void {
  let x = 0;
  let y = 0;
  while (snark.shotsLeft() > 0) {
    log(`aiming at (${x}, ${y})`);
    const hint = snark.shoot(x, y);
    if (hint == Hint.Hit) {
      return;
    }
    // Each of these is -1, 0 or 1. Which cells has the hint just ruled out?
    x += snark.hintDx(hint);
    y += snark.hintDy(hint);
  }
}
