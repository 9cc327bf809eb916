import { SamerunError } from './error.js';

/** @param {bigint | number | string} seed */
export function parseSeed(seed) {
  const exact = typeof seed !== 'number' || Number.isSafeInteger(seed);
  if (!exact || !/^\d+$/.test(String(seed)) || BigInt(seed) >= 2n ** 64n) {
    throw new SamerunError(
      'invalid',
      `the seed "${seed}" is not a whole number below 2^64; give a large one as a string`,
    );
  }
  return BigInt(seed);
}
