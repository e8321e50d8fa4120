// Reads the lists that `packed.rs` writes.

/** @import { Column, Texts } from "./types" */

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const MORE = 32;

/**
 * Uses no bit operators, since fuel can pass 32 bits.
 * @param {Column} column
 */
export function unpack(column) {
  let at = 0;
  const next = () => {
    let number = 0;
    for (let weight = 1; ; weight *= MORE) {
      const digit = DIGITS.indexOf(column[at++]);
      number += (digit % MORE) * weight;
      if (digit < MORE) return number;
    }
  };
  /** @type {number[]} */
  const values = [];
  let value = 0;
  while (at < column.length) {
    const head = next();
    const zigzag = Math.floor(head / 2);
    const change = zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
    for (let left = head % 2 ? next() : 1; left > 0; left--) {
      value += change;
      values.push(value);
    }
  }
  return values;
}

/** Control codes other than tab and newline, and the marks that reorder a line. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u2028-\u202e\u2066-\u2069]/gu;

/**
 * @param {Texts} texts
 * @returns {(index: number) => string} One string, with what cannot be seen spelt out.
 */
export function unpackTexts(texts) {
  const bytes = Uint8Array.from(atob(texts.bytes), (byte) => byte.charCodeAt(0));
  const ends = unpack(texts.ends);
  const decoder = new TextDecoder();
  return (index) =>
    decoder
      .decode(bytes.subarray(ends[index - 1] ?? 0, ends[index]))
      .replace(UNPRINTABLE, (code) => `\\u{${code.charCodeAt(0).toString(16)}}`);
}

/**
 * How many numbers of a sorted list are at most `limit`.
 * @param {number[]} sorted
 * @param {number} limit
 */
export function countUpTo(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
