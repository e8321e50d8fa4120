// What bots of every game share: the log, random numbers, fuel and panics.
// `console.log`, `trace` and `Math.random` work too. A failed `assert` loses the match, and the
// harness shows its message, file, line and tick.

@external("bot_v1", "log")
declare function logBytes(pointer: usize, length: i32): void;

@external("bot_v1", "panic")
declare function panicBytes(pointer: usize, length: i32): void;

/** 64 random bits. They follow the match's seed, so a replay repeats them. */
@external("bot_v1", "random")
export declare function randomBits(): u64;

/** The fuel that is left in this tick, or in a puzzle's whole match. A search can stop in time. */
@external("bot_v1", "fuel_left")
export declare function fuelLeft(): i64;

/** Adds a line to the match's log: log(`${distance} pixels away`). */
export function log(line: string): void {
  const bytes = String.UTF8.encode(line);
  logBytes(changetype<usize>(bytes), bytes.byteLength);
}

/** Stops the bot, which loses the match. The harness shows the message. */
export function panic(message: string): void {
  const bytes = String.UTF8.encode(message);
  panicBytes(changetype<usize>(bytes), bytes.byteLength);
}

/** A whole number from `low` to `high`, both included. */
export function randomBetween(low: i32, high: i32): i32 {
  assert(low <= high, "randomBetween: put the smaller number first");
  const count = u64(i64(high) - i64(low)) + 1;
  let bits = randomBits();
  // The last run of `count` numbers is cut short, and would favour small values.
  while (bits - (bits % count) > u64.MAX_VALUE - (count - 1)) bits = randomBits();
  return low + i32(bits % count);
}

/** A number from 0.0 up to 1.0, which is not included. */
export function randomFraction(): f64 {
  return f64(randomBits() >> 11) / f64(u64(1) << 53);
}
