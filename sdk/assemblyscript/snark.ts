// The Snark hunt. Export `function hunt(): void`. Returning without a hit is giving up.
//
// The snark hides in one cell of a square grid. (0, 0) is the bottom left, and north is towards
// larger y. Every miss tells you which way it lies.

export * from "./bot";

/**
 * Where the snark lies, seen from your shot. North means the same x and a larger y; NorthEast
 * means that both are larger, not always on the diagonal.
 */
export enum Hint {
  GaveUp = -1,
  Hit = 0,
  North,
  NorthEast,
  East,
  SouthEast,
  South,
  SouthWest,
  West,
  NorthWest,
}

/** The grid's side, 10 unless the contest changes it. Both x and y are below it. */
@external("snark_v1", "grid_size")
export declare function gridSize(): i32;

/** The shots that remain. A hunt has 5 unless the contest changes it. */
@external("snark_v1", "shots_left")
export declare function shotsLeft(): i32;

/**
 * Shoots at a cell. -1 for x or y gives up, and any other cell off the grid is a fault.
 * A hit or the last miss ends the hunt; a shot after that stops your bot and changes nothing.
 */
@external("snark_v1", "shoot")
export declare function shoot(x: i32, y: i32): Hint;

/** 1 if the snark's x is larger than the shot's, -1 if it is smaller, and 0 if they are equal. */
export function hintDx(hint: Hint): i32 {
  return i32(hint >= Hint.NorthEast && hint <= Hint.SouthEast) - i32(hint >= Hint.SouthWest);
}

/** The same for y. */
export function hintDy(hint: Hint): i32 {
  if (hint == Hint.NorthWest || hint == Hint.North || hint == Hint.NorthEast) return 1;
  return -i32(hint >= Hint.SouthEast && hint <= Hint.SouthWest);
}
