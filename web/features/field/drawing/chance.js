/** Repeatable variety: the 32 bits that a seed gave a shape, stretched into as many numbers as it needs. */

/** @typedef {(low?: number, high?: number) => number} Chance  The next number in a range. */

/**
 * The steps use 32-bit integers, so every browser draws the same shape.
 * @param {number} bits
 * @returns {Chance}
 */
export function chanceFrom(bits) {
  let count = bits | 0;
  return (low = 0, high = 1) => {
    count = (count + 0x9e3779b9) | 0;
    let mixed = Math.imul(count ^ (count >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return low + (((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32) * (high - low);
  };
}

/**
 * An independent stream, for a part that may be skipped without changing the parts after it.
 * @param {Chance} chance
 */
export const fork = (chance) => chanceFrom(chance(0, 2 ** 32));

/**
 * @template T
 * @param {Chance} chance @param {T[]} choices
 */
export const oneOf = (chance, choices) => choices[Math.floor(chance(0, choices.length))];

/** @param {number} from @param {number} to @param {number} share */
export const mix = (from, to, share) => from + (to - from) * share;

/**
 * 0 until `value` reaches `start`, 1 from `end` on, and a slope between.
 * @param {number} value @param {number} start @param {number} end
 */
export const ramp = (value, start, end) =>
  Math.min(1, Math.max(0, (value - start) / (end - start)));

/**
 * @template T
 * @param {number} count
 * @param {(index: number, share: number) => T} make  `share` runs from 0 to 1.
 * @returns {T[]}
 */
export const times = (count, make) =>
  Array.from({ length: count }, (_, index) => make(index, count > 1 ? index / (count - 1) : 0));

/**
 * How bright light number `index` of `count` still is. They go out one by one, in a scattered
 * order and at an even pace, so that the lights left can be read as the resource left.
 * @param {number} index @param {number} count @param {number} spent
 */
export function stillLit(index, count, spent) {
  const stride = [7, 5, 3, 11].find((prime) => count % prime) ?? 1;
  const turn = (index * stride + 1) % count;
  return 1 - ramp(spent * count, turn, turn + 1);
}
