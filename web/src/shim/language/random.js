// Random numbers from the run's seed, by sfc32: it needs only 32-bit additions and shifts, which an
// interpreter does quickly.
import { tookRandom } from '../digest.js';

const WARM_UP_DRAWS = 16;

/**
 * @param {bigint} seed
 * @param {number} stream
 * @returns {() => number} like `Math.random`
 */
export function createRandom(seed, stream) {
  let a = stream;
  let b = Number(BigInt.asIntN(32, seed));
  let c = Number(BigInt.asIntN(32, seed >> 32n));
  let counter = 1;
  const next = () => {
    const result = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + result) | 0;
    return (result >>> 0) / 4294967296;
  };
  for (let i = 0; i < WARM_UP_DRAWS; i++) next();
  return next;
}

let source = Math.random;

/** Changes where the game's numbers come from, and returns where they came from until now. */
export function useRandom(/** @type {() => number} */ next) {
  const previous = source;
  source = next;
  return previous;
}

/** @type {() => number} */
let counted;

/** @param {bigint} seed */
export function seedRandom(seed) {
  useRandom((counted = createRandom(seed, 0)));
}

export function random() {
  const value = source();
  if (source === counted) tookRandom(value);
  return value;
}

export const crypto = {
  getRandomValues(/** @type {ArrayBufferView} */ array) {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let i = 0; i < bytes.length; i++) bytes[i] = random() * 256;
    return array;
  },
  randomUUID: () =>
    'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (place) =>
      Math.floor(place === 'x' ? random() * 16 : 8 + random() * 4).toString(16),
    ),
};
