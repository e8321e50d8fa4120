// Points, angles and sight as plain values. Nothing here asks the harness. tank.ts exports it all.

/** The field's width in pixels. */
export const FIELD_WIDTH: i32 = 500;
/** The field's height in pixels. */
export const FIELD_HEIGHT: i32 = 400;
/** How close a tank's centre can come to a wall. */
export const WALL_MARGIN: i32 = 15;
/** The length of one move. */
export const MOVE_PIXELS: i32 = 4;
/** The size of one turret step. */
export const TURN_DEGREES: i32 = 2;
/** How far a gun reaches. */
export const RANGE: i32 = 200;
/** How far from the line of fire a target may be and still be in sight. */
export const AIM_TOLERANCE: i32 = 10;
/** From the centre of the turret to the tip of the gun. */
export const GUN_LENGTH: i32 = 25;

/** A way to drive. North is up the screen. */
export enum Direction {
  North = 0,
  East = 1,
  South = 2,
  West = 3,
}

/** A way to turn the turret. Left is anticlockwise on the screen, and makes the gun angle grow. */
export enum Rotation {
  Left = 1,
  Right = -1,
}

/** A place on the field, in pixels from its top left corner. */
export class Point {
  constructor(
    public readonly x: i32,
    public readonly y: i32,
  ) {}

  /** Pixels from here to `other`, in a straight line. */
  distanceTo(other: Point): f64 {
    const dx = f64(other.x) - this.x;
    const dy = f64(other.y) - this.y;
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** The gun angle that points from here at `other`, from 0 up to 360. */
  bearingTo(other: Point): f64 {
    const degrees = Math.atan2(f64(other.x) - this.x, f64(other.y) - this.y) * (180 / Math.PI);
    return degrees < 0 ? degrees + 360 : degrees;
  }

  /** The direction that brings a tank here closest to `other`. */
  directionTo(other: Point): Direction {
    if (abs(other.x - this.x) >= abs(other.y - this.y)) {
      return other.x < this.x ? Direction.West : Direction.East;
    }
    return other.y < this.y ? Direction.North : Direction.South;
  }

  /** Where a tank here would be after one move. The edges of the field stop it. */
  moved(direction: Direction): Point {
    const dx = i32(direction == Direction.East) - i32(direction == Direction.West);
    const dy = i32(direction == Direction.South) - i32(direction == Direction.North);
    return new Point(
      withinWalls(this.x + dx * MOVE_PIXELS, FIELD_WIDTH),
      withinWalls(this.y + dy * MOVE_PIXELS, FIELD_HEIGHT),
    );
  }

  /** Whether two points are the same place. */
  @operator("==")
  equals(other: Point): bool {
    return this.x == other.x && this.y == other.y;
  }

  /** Whether two points are different places. */
  @operator("!=")
  differs(other: Point): bool {
    return !this.equals(other);
  }

  /** Such as "(250, 200)". */
  toString(): string {
    return `(${this.x}, ${this.y})`;
  }
}

/** The shorter turn from one angle to another: above -180 and up to 180. Positive means left. */
export function angleDifference(from: f64, to: f64): f64 {
  const turn = to - from;
  return turn + 360 * Math.floor((180 - turn) / 360);
}

/** The end of a tank's gun, to the nearest pixel. */
export function gunTip(position: Point, gunAngle: i32): Point {
  return new Point(position.x + alongGun(sine(gunAngle)), position.y + alongGun(cosine(gunAngle)));
}

/** Whether such a tank could fire at a tank at `target`. With no walls, it is exact. */
export function sees(position: Point, gunAngle: i32, target: Point): bool {
  // Whole numbers and 65,536ths of this size are exact in a float.
  const dx = f64(target.x) - position.x;
  const dy = f64(target.y) - position.y;
  const s = sine(gunAngle);
  const c = cosine(gunAngle);
  return (
    dx * dx + dy * dy <= f64(RANGE * RANGE) &&
    dx * s + dy * c >= 0 &&
    abs(dx * c - dy * s) <= f64(AIM_TOLERANCE)
  );
}

function withinWalls(pixel: i32, side: i32): i32 {
  return max(WALL_MARGIN, min(pixel, side - WALL_MARGIN));
}

/** The rules round sines to this many parts. */
const UNIT: f64 = 65536;

function sine(degrees: i32): f64 {
  return nearest(Math.sin((f64(degrees % 360) * Math.PI) / 180) * UNIT) / UNIT;
}

function cosine(degrees: i32): f64 {
  return sine((degrees % 360) + 90);
}

function alongGun(part: f64): i32 {
  return i32(part * GUN_LENGTH + copysign<f64>(0.5, part));
}
