import { SamerunError } from '../error.js';
import { c, core, slot, slots, unsigned } from './library.js';

const TYPE_BOOL = 1;
const NO_NAME = 0;

/** @typedef {{ path: string, value: number | bigint | boolean, isFx: boolean }} NamedValue */

/**
 * A score or a stat as the library takes it.
 * @param {number | bigint} value
 * @param {string} what
 */
export function wholeOf(value, what) {
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return BigInt(value);
  throw new SamerunError('bad_game', `${what} must be a whole number, not ${value}`);
}

/**
 * The hash of a tick, from named values: what a C schema of the same types gives. Names are not
 * hashed; they are what stats and `findLeak` call the values. Destroy it when done.
 */
export class Digest {
  #address = core.check(c.sr_digest_create());
  /** @type {NamedValue[] | undefined} */
  #listing;
  /** @type {string[]} */
  #prefixes = [];

  /**
   * Returns the digest's address, unless the value has gone to the listing.
   * @param {string} name
   * @param {NamedValue['value']} value
   * @param {boolean} fits a value of the wrong kind would be cut to fit in silence, and hide a leak
   * @param {string} kind
   */
  #take(name, value, fits, kind) {
    if (!fits) throw new SamerunError('bad_game', `${name} is ${value}, which is no ${kind}`);
    if (!this.#address) throw new SamerunError('invalid', 'the digest has been destroyed');
    this.#listing?.push({ path: this.#prefixes.join('') + name, value, isFx: kind === 'fx' });
    return this.#listing ? 0 : this.#address;
  }

  /** @type {(name: string, value: number) => void} any JavaScript number */
  f64 = (name, value) => {
    const to = this.#take(name, value, typeof value === 'number', 'number');
    if (to) c.sr_digest_f64(to, NO_NAME, value);
  };

  /** @type {(name: string, value: number) => void} it is rounded as by `Math.fround` */
  f32 = (name, value) => {
    const to = this.#take(name, value, typeof value === 'number', 'number');
    if (to) c.sr_digest_f32(to, NO_NAME, value);
  };

  /** @type {(name: string, value: number) => void} signed or not */
  i32 = (name, value) => {
    const to = this.#take(name, value, value === (value | 0) || value === value >>> 0, 'i32');
    if (to) c.sr_digest_i32(to, NO_NAME, value);
  };

  /** @type {(name: string, value: bigint) => void} signed or not */
  i64 = (name, value) => {
    const to = this.#take(name, value, typeof value === 'bigint', 'i64');
    if (to) c.sr_digest_i64(to, NO_NAME, value);
  };

  /** @type {(name: string, value: import('./fx.js').Fx) => void} */
  fx = (name, value) => {
    const to = this.#take(name, value, typeof value === 'bigint', 'fx');
    if (to) c.sr_digest_i64(to, NO_NAME, value);
  };

  /** @type {(name: string, value: boolean) => void} */
  bool = (name, value) => {
    const to = this.#take(name, value, typeof value === 'boolean', 'bool');
    slots()[0] = BigInt(value);
    if (to) c.sr_digest_value(to, NO_NAME, TYPE_BOOL, slot(0));
  };

  /** @type {(name: string, value: import('./vec.js').Vec) => void} */
  vec = (name, { x, y }) => {
    this.fx(`${name}.x`, x);
    this.fx(`${name}.y`, y);
  };

  /** @type {(name: string, value: import('./rng.js').Rng) => void} */
  rng = (name, { key, draws }) => {
    this.i64(`${name}.key`, key);
    this.i64(`${name}.draws`, draws);
  };

  /**
   * Adds a list's length, as "name.length", and then its items. What `add` adds for one is called
   * "name[index].…".
   * @template T
   * @param {string} name
   * @param {ArrayLike<T>} items
   * @param {(item: T) => void} add
   */
  list(name, items, add) {
    this.i32(`${name}.length`, items.length);
    for (let index = 0; index < items.length; index++) {
      this.#prefixes.push(this.#listing ? `${name}[${index}].` : '');
      add(items[index]);
      this.#prefixes.pop();
    }
  }

  /**
   * Returns the tick's hash, and empties the digest for the next tick.
   * @param {number | bigint} score
   * @param {boolean} ended
   */
  finish(score, ended) {
    const to = this.#take('ended', ended, typeof ended === 'boolean', 'bool');
    return unsigned(c.sr_digest_finish(to, wholeOf(score, 'the score'), ended));
  }

  /**
   * The values that `add` adds, which are then not hashed.
   * @param {() => void} add
   */
  valuesOf(add) {
    /** @type {NamedValue[]} */
    const values = [];
    this.#listing = values;
    try {
      add();
    } finally {
      this.#listing = undefined;
    }
    return values;
  }

  destroy() {
    c.sr_digest_destroy(this.#address);
    this.#address = 0;
  }
}
