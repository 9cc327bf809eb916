// samerun.wasm, which holds the clock, the replay format and the digest: loading it, lending it
// bytes and reading its answers. wasm/glue.h gives the other side.
import { readBytes } from './bytes.js';
import { Door } from './door.js';
import { SamerunError } from './error.js';

const FX_ONE = 2 ** 32;
const PARAM_FX = 1;
/** `SR_NOW`: the next tick to run. */
const NOW = -(2n ** 63n);

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/**
 * A host time in milliseconds as the library's nanoseconds; none is the next tick.
 * @param {number} [ms]
 */
export const nanoseconds = (ms) => (ms === undefined ? NOW : BigInt(Math.round(ms * 1e6)));

/** @param {bigint} digest */
export const digestText = (digest) => BigInt.asUintN(64, digest).toString(16).padStart(16, '0');

/** @param {bigint} raw */
export const fxToNumber = (raw) => Number(raw) / FX_ONE;

/**
 * @typedef {object} Result
 * @property {number} score
 * @property {boolean} finished whether the game ended the run
 * @property {Record<string, number>} stats
 *
 * @typedef {Result & { ok: boolean, ticks: number, digest: string, reason?: string,
 *   message?: string }} Verdict what `samerun verify --json` prints
 *
 * @typedef {{ pausedMs: number, pauses: number, droppedTicks: number }} Timing what a clock has
 *   left out of game time
 *
 * @typedef {Result & Timing & { truncated: boolean, ticks: number, digest: string }} Claim what a
 *   replay says of itself, unproven
 *
 * @typedef {object} Header all that a run starts from
 * @property {string} game
 * @property {number} rules
 * @property {number} rate
 * @property {string} seed in decimal
 * @property {Record<string, number>} params
 * @property {Uint8Array} setup
 */

/** Reads an answer's fields in order, before the next call into samerun.wasm. */
export class Answer {
  #view;
  #at;

  /**
   * @param {ArrayBuffer} memory
   * @param {number} address
   */
  constructor(memory, address) {
    this.#view = new DataView(memory);
    this.#at = address;
  }

  bigint() {
    this.#at += 8;
    return this.#view.getBigInt64(this.#at - 8, true);
  }

  number() {
    return Number(this.bigint());
  }

  flag() {
    return this.bigint() !== 0n;
  }

  /** A copy. */
  bytes() {
    const size = this.number();
    this.#at += size;
    return new Uint8Array(this.#view.buffer.slice(this.#at - size, this.#at));
  }

  text() {
    return decoder.decode(this.bytes());
  }

  /**
   * A list in which each item follows a 1.
   * @template T
   * @param {() => T} readItem
   */
  list(readItem) {
    const items = [];
    while (this.flag()) items.push(readItem());
    return items;
  }

  /**
   * A count, then that many names with a number each.
   * @param {() => number} readValue
   * @returns {Record<string, number>}
   */
  named(readValue) {
    return Object.fromEntries(
      Array.from({ length: this.number() }, () => [this.text(), readValue()]),
    );
  }

  /** Whether a parameter is a whole number. */
  paramIsWhole() {
    return this.number() !== PARAM_FX;
  }

  /** @param {boolean} whole */
  param(whole) {
    return whole ? this.number() : fxToNumber(this.bigint());
  }

  /** @returns {Result} */
  result() {
    return { score: this.number(), finished: this.flag(), stats: this.named(() => this.number()) };
  }

  /** @returns {Verdict} */
  verdict() {
    const [reason, message] = [this.text(), this.text()];
    const outcome = { ticks: this.number(), digest: digestText(this.bigint()), ...this.result() };
    return reason === 'ok' ? { ok: true, ...outcome } : { ok: false, reason, message, ...outcome };
  }

  /** @returns {Claim} */
  claim() {
    const truncated = this.flag();
    const [ticks, digest] = [this.number(), digestText(this.bigint())];
    return { truncated, ticks, digest, ...this.result(), ...this.timing() };
  }

  /** @returns {Timing} */
  timing() {
    return { pausedMs: this.number(), pauses: this.number(), droppedTicks: this.number() };
  }

  /** @returns {Header} */
  header() {
    return {
      game: this.text(),
      rules: this.number(),
      rate: this.number(),
      seed: BigInt.asUintN(64, this.bigint()).toString(),
      params: this.named(() => this.param(this.paramIsWhole())),
      setup: this.bytes(),
    };
  }
}

export class Core {
  door = new Door(this);

  /** @type {any} the exports, by their C names */
  c;

  /** The address of the `sr_error` that calls fill. */
  errorAddress = 0;

  /** @param {import('./bytes.js').Source} source */
  static async load(source) {
    return Core.instantiate(await WebAssembly.compile(await readBytes(source)));
  }

  /** @param {WebAssembly.Module} module */
  static instantiate(module) {
    const core = new Core();
    core.c = new WebAssembly.Instance(module, { door: core.door.imports }).exports;
    core.errorAddress = core.c.web_error_address();
    return core;
  }

  /** The failure of the last call. */
  error() {
    const { c } = this;
    return new SamerunError(this.textAt(c.web_error_reason()), this.textAt(c.web_error_message()));
  }

  /**
   * Passes on a pointer or a `true`, and throws for NULL or `false`.
   * @param {number} result
   */
  check(result) {
    if (result === 0) throw this.error();
    return result >>> 0;
  }

  /** @param {number} address what a function that answers has returned */
  answer(address) {
    return new Answer(this.c.memory.buffer, this.check(address));
  }

  /** @param {number} address of a C string */
  textAt(address) {
    const rest = new Uint8Array(this.c.memory.buffer, address >>> 0);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /**
   * Lends a copy of some bytes, or of a text, with a NUL after it.
   * @template T
   * @param {Uint8Array | ArrayBuffer | string} content
   * @param {(address: number, size: number) => T} use
   */
  lend(content, use) {
    const source = content instanceof ArrayBuffer ? new Uint8Array(content) : content;
    const bytes = typeof source === 'string' ? encoder.encode(source) : source;
    const address = this.c.malloc(bytes.length + 1) >>> 0;
    if (address === 0) throw new SamerunError('no_memory', 'out of memory');
    try {
      const copy = new Uint8Array(this.c.memory.buffer, address, bytes.length + 1);
      copy.set(bytes);
      copy[bytes.length] = 0;
      return use(address, bytes.length);
    } finally {
      this.c.free(address);
    }
  }
}

/** @type {Promise<Core> | undefined} */
let shared;

/**
 * Loads samerun.wasm, once. Unless a source is given, it comes in a module, which bundlers carry.
 * @param {import('./bytes.js').Source} [source]
 */
export function loadCore(source) {
  const load = async () => Core.load(source ?? (await import('../samerun.wasm.js')).default);
  shared ??= load().catch((error) => {
    shared = undefined;
    throw error;
  });
  return shared;
}
