// The tank duel under the beacons rules. This file exports all of tank.ts as well.
//
// The field is a grid of 10 x 8 cells. Some are walls, which stop moves and shots. Some hold a
// beacon: the tank that drives over it scores its value, and it comes back later. A hit scores too,
// and then the gun must reload. The higher score wins.

import { Direction, Point, WALL_MARGIN, sees as seesInTheOpen } from "./geometry";

export * from "./tank";

/** The cells in a row of the grid. */
export const COLUMNS: i32 = 10;
/** The cells in a column of the grid. */
export const ROWS: i32 = 8;
/** The side of a cell. */
export const CELL_PIXELS: i32 = 50;
/** How close to a cell's centre, on both axes, a tank takes its beacon. */
export const BEACON_REACH: i32 = 15;

// Queries. Beacons and scores are as they stood when the tick began.

/** Whether the cell is a wall, or is off the grid. */
@external("tank_v1", "wall")
export declare function wall(column: i32, row: i32): bool;

/** The value of the beacon that is in the cell now, or 0. Some contests have negative ones. */
@external("tank_v1", "beacon")
export declare function beacon(column: i32, row: i32): i32;

/** The ticks in which the target still cannot fire, this one included. 0 is a loaded gun. */
@external("tank_v1", "reloading")
export declare function reloading(target: i32): i32;

/** How many ticks a beacon stays away after a tank has taken it. */
@external("tank_v1", "beacon_ticks")
export declare function beaconTicks(): i32;

/** The target's score. */
@external("tank_v1", "score")
export declare function score(target: i32): i32;

/** A square of the grid. (0, 0) is at the top left. */
export class Cell {
  constructor(
    public readonly column: i32,
    public readonly row: i32,
  ) {}

  /** The cell that holds a point of the field. */
  static at(point: Point): Cell {
    return new Cell(point.x / CELL_PIXELS, point.y / CELL_PIXELS);
  }

  /** Its middle, where its beacon stands. */
  center(): Point {
    return new Point(middle(this.column), middle(this.row));
  }

  /** The next cell in this direction, which may be a wall or off the grid. */
  neighbor(direction: Direction): Cell {
    return new Cell(
      this.column + i32(direction == Direction.East) - i32(direction == Direction.West),
      this.row + i32(direction == Direction.South) - i32(direction == Direction.North),
    );
  }

  /** Whether two cells are the same square. */
  @operator("==")
  equals(other: Cell): bool {
    return this.column == other.column && this.row == other.row;
  }

  /** Whether two cells are different squares. */
  @operator("!=")
  differs(other: Cell): bool {
    return !this.equals(other);
  }

  /** Such as "(4, 2)". */
  toString(): string {
    return `(${this.column}, ${this.row})`;
  }
}

/**
 * "What if?" among the walls of this match. `Point.moved` and `sees` know only the edges of the
 * field. These agree exactly with the harness, for any place where a tank can be.
 */
export namespace walls {
  /** Where a tank would be after one move. It stops 15 pixels short of a wall. */
  export function moved(from: Point, direction: Direction): Point {
    let to = from.moved(direction);
    while (to != from && overlapsWall(to)) {
      to = new Point(to.x + sign(from.x - to.x), to.y + sign(from.y - to.y));
    }
    return to;
  }

  /** Whether a wall touches the straight line between two tanks. */
  export function areBetween(from: Point, to: Point): bool {
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    const first = Cell.at(new Point(min(from.x, to.x) - 1, min(from.y, to.y) - 1));
    const last = Cell.at(new Point(max(from.x, to.x), max(from.y, to.y)));
    for (let row = first.row; row <= last.row; row++) {
      for (let column = first.column; column <= last.column; column++) {
        const offLine = abs(dx * (middle(row) - from.y) - dy * (middle(column) - from.x));
        if (offLine <= (CELL_PIXELS / 2) * (abs(dx) + abs(dy)) && wall(column, row)) return true;
      }
    }
    return false;
  }

  /** Whether such a tank could fire at a tank at `target`, once its gun is loaded. */
  export function sees(position: Point, gunAngle: i32, target: Point): bool {
    return seesInTheOpen(position, gunAngle, target) && !areBetween(position, target);
  }

  /**
   * As `Point.directionTo`, but if a wall is in the way, it closes the gap on the other axis. That
   * gets a tank round a corner, to the centre of its own cell or of an open neighbor. It finds no
   * longer path.
   */
  export function directionTo(from: Point, to: Point): Direction {
    const direct = from.directionTo(to);
    if (moved(from, direct) != from) return direct;
    if (direct == Direction.East || direct == Direction.West) {
      return to.y < from.y ? Direction.North : Direction.South;
    }
    return to.x < from.x ? Direction.West : Direction.East;
  }
}

function middle(line: i32): i32 {
  return line * CELL_PIXELS + CELL_PIXELS / 2;
}

function sign(value: i32): i32 {
  return i32(value > 0) - i32(value < 0);
}

function overlapsWall(tank: Point): bool {
  const first = Cell.at(new Point(tank.x - WALL_MARGIN, tank.y - WALL_MARGIN));
  const last = Cell.at(new Point(tank.x + WALL_MARGIN - 1, tank.y + WALL_MARGIN - 1));
  return (
    wall(first.column, first.row) ||
    wall(last.column, first.row) ||
    wall(first.column, last.row) ||
    wall(last.column, last.row)
  );
}
