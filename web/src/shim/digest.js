// What a tick's hash is made of, and the record that `check` compares when two hashes differ.

/**
 * @typedef {{ tick: number, call: string, value: number, stack: string }} Call
 * @typedef {[path: string, value: number]} Value
 */

const MAX_TRACED_CALLS = 20000;
const MAX_DEPTH = 8;
/** Of a text or a buffer, so many items count, evenly spread. */
const SAMPLES = 48;

let drawn = 0;
let randomNumbers = 0;
/** @type {Call[] | undefined} */
let calls;

export const trace = {
  /** The tick that is running; -1 is the start. */
  tick: -1,
  /** @type {Call[] | undefined} every read of the real picture or sound, once `check` asks */
  reads: undefined,
  start() {
    this.reads = [];
    calls = [];
    Object.assign(Error, { stackTraceLimit: 40 });
  },
  /** Returns the calls so far, and says whether to record more. */
  takeCalls(/** @type {boolean} */ recordMore) {
    const taken = calls ?? [];
    calls = recordMore ? [] : undefined;
    return taken;
  },
};

/**
 * @param {Call[]} list
 * @param {string} call
 * @param {number} value
 */
function record(list, call, value) {
  if (list.length < MAX_TRACED_CALLS) {
    list.push({ tick: trace.tick, call, value, stack: String(new Error().stack) });
  }
}

/**
 * Counts a call that draws. This runs for each, in an interpreter, so it is one multiplication.
 * @param {string} call
 * @param {number} value its arguments, weighted and summed
 */
export function drew(call, value) {
  if (value - value === 0) drawn = value - drawn * 1.0000001;
  if (calls) record(calls, call, value);
}

/** @param {number} value */
export function tookRandom(value) {
  randomNumbers++;
  if (calls) record(calls, 'Math.random', value);
}

/**
 * Notes a call whose answer comes from the real page in a browser, and so may differ in the module.
 * @param {string} call
 * @param {ArrayLike<number>} answer
 */
export function readOutside(call, answer) {
  if (!trace.reads) return;
  let sum = 0;
  for (let i = 0; i < answer.length; i++) sum = (sum * 31 + answer[i]) % 1000000007;
  record(trace.reads, call, sum);
}

/** @param {string} text */
export function sumOfText(text) {
  let sum = text.length;
  const stride = 1 + Math.floor(text.length / SAMPLES);
  for (let i = 0; i < text.length; i += stride) sum = (sum * 31 + text.charCodeAt(i)) % 1000003;
  return sum;
}

/**
 * Of a buffer that mixes floats and packed colours. Engines differ in the bits of a NaN, so words
 * that could be one are left out.
 * @param {any} data an ArrayBuffer or a view of one
 * @param {number} [maxBytes]
 */
export function sumOfBuffer(data, maxBytes = Infinity) {
  const offset = data.byteOffset ?? 0;
  if (offset % 4 !== 0) return 0;
  const length = Math.min(data.byteLength, maxBytes) >> 2;
  const items = new Int32Array(data.buffer ?? data, offset, length);
  let sum = 0;
  for (let i = 0, stride = Math.floor(length / SAMPLES) | 1; i < length; i += stride) {
    const item = items[i];
    if ((item & 0x7f800000) !== 0x7f800000) sum = (sum * 3 + item) % 1000000007;
  }
  return sum;
}

/**
 * Lists every number, boolean and text in what an author's function returned.
 * @param {Value[]} values
 * @param {string} path
 * @param {any} value
 */
export function flatten(values, path, value, depth = 0) {
  if (typeof value === 'string') values.push([path, sumOfText(value)]);
  else if (typeof value !== 'object' || value === null) values.push([path, Number(value)]);
  else if (depth === MAX_DEPTH) {
    throw new TypeError(`samerun.digest: ${path} is nested too deeply; return plain values`);
  } else {
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    for (const key of Object.keys(value)) {
      const inner = isList ? `${path}[${key}]` : path ? `${path}.${key}` : key;
      if (typeof value[key] !== 'function') flatten(values, inner, value[key], depth + 1);
    }
  }
}

export const drawnSoFar = () => drawn;
export const randomNumbersSoFar = () => randomNumbers;

const scratch = new Float64Array(1);
const halves = new Int32Array(scratch.buffer);

/**
 * 64 bits of some numbers, as two halves.
 * @param {number[]} numbers
 */
export function hashOf(numbers) {
  let low = 0x243f6a88;
  let high = 0x13198a2e;
  for (const number of numbers) {
    scratch[0] = number === number ? number : -1.2345e300;
    low = Math.imul(low ^ halves[0] ^ (high >>> 15), 0x85ebca6b);
    high = Math.imul(high ^ halves[1] ^ (low >>> 13), 0xc2b2ae35);
    low ^= high >>> 16;
  }
  return [low, high];
}
