import { parseSeed } from '../seed.js';
import { c, core, slot, slots, unsigned } from './library.js';

/**
 * @typedef {import('./fx.js').Fx} Fx
 * @typedef {import('./vec.js').Vec} Vec
 */

/** The stream goes into slots 0 and 1, and a struct that C returns into 2 and 3. */
const RETURNED = 2;

const returnedStream = () => new Rng(unsigned(slots()[RETURNED]));

/** A random stream with the bits of samerun/rng.h. Each method takes a fixed number of draws. */
export class Rng {
  /**
   * @param {bigint} key
   * @param {bigint} [draws] how many have been made
   */
  constructor(key, draws = 0n) {
    this.key = key;
    this.draws = draws;
  }

  /**
   * The stream of that name in a run.
   * @param {string | number | bigint} seed
   * @param {string} name
   */
  static stream(seed, name) {
    core.lend(name, (address) => c.sr_rng_stream(slot(RETURNED), parseSeed(seed), address));
    return returnedStream();
  }

  /** @param {string} text */
  static seedFromText(text) {
    return String(unsigned(core.lend(text, (address) => c.sr_rng_seed_from_text(address))));
  }

  /** @type {(year: number, month: number, day: number) => string} */
  static seedFromDate = (year, month, day) =>
    String(unsigned(c.sr_rng_seed_from_date(year, month, day)));

  /** @type {(unixSeconds: number | bigint) => string} the seed of that UTC date */
  static seedFromTime = (unixSeconds) =>
    String(unsigned(c.sr_rng_seed_from_time(BigInt(unixSeconds))));

  /**
   * @template T
   * @param {(address: number) => T} use
   */
  #draw(use) {
    slots()[0] = this.key;
    slots()[1] = this.draws;
    const result = use(slot(0));
    this.draws = unsigned(slots()[1]);
    return result;
  }

  /** @param {(returned: number, address: number) => void} use */
  #drawVec(use) {
    this.#draw((address) => use(slot(RETURNED), address));
    return { x: slots()[RETURNED], y: slots()[RETURNED + 1] };
  }

  /**
   * A fresh stream for one entity or, with `y`, one position. It takes no draw.
   * @param {number | bigint} idOrX
   * @param {number | bigint} [y]
   */
  keyed(idOrX, y) {
    this.#draw((address) =>
      y === undefined
        ? c.sr_rng_keyed(slot(RETURNED), address, BigInt(idOrX))
        : c.sr_rng_keyed_xy(slot(RETURNED), address, BigInt(idOrX), BigInt(y)),
    );
    return returnedStream();
  }

  /**
   * Takes the next draws out of this stream at once, as a stream for code whose appetite varies: a
   * draw budget.
   * @param {number} draws
   */
  take(draws) {
    const budget = new Rng(this.key, this.draws);
    this.draws = unsigned(this.draws + BigInt(draws));
    return budget;
  }

  /** 64 random bits. 1 draw. */
  next() {
    return unsigned(this.#draw(c.sr_rng_next));
  }

  /** A number in [0, 1), in place of `Math.random()`. 1 draw. */
  random() {
    return Number(this.fx()) / 2 ** 32;
  }

  /**
   * The same in fixed point. 1 draw.
   * @returns {Fx}
   */
  fx() {
    return this.#draw(c.sr_rng_fx);
  }

  /**
   * An integer in [0, bound), for a bound below 2³². 1 draw.
   * @param {number} bound
   */
  below(bound) {
    return this.#draw((address) => c.sr_rng_below(address, bound)) >>> 0;
  }

  /**
   * A 32-bit integer in [low, high], both ends included. 1 draw.
   * @param {number} low
   * @param {number} high
   * @returns {number}
   */
  range(low, high) {
    return this.#draw((address) => c.sr_rng_range(address, low, high));
  }

  /**
   * The same for 64 bits. 2 draws.
   * @param {bigint} low
   * @param {bigint} high
   * @returns {bigint}
   */
  range64(low, high) {
    return this.#draw((address) => c.sr_rng_range64(address, low, high));
  }

  /**
   * A number in [low, high). 2 draws.
   * @param {Fx} low
   * @param {Fx} high
   * @returns {Fx}
   */
  fxRange(low, high) {
    return this.#draw((address) => c.sr_rng_fx_range(address, low, high));
  }

  /**
   * 1 draw.
   * @param {Fx} probability
   */
  chance(probability) {
    return this.#draw((address) => c.sr_rng_chance(address, probability)) !== 0;
  }

  /**
   * 1 draw.
   * @returns {Vec}
   */
  unitVec() {
    return this.#drawVec(c.sr_rng_unit_vec);
  }

  /**
   * A point in a circle around the origin. 2 draws.
   * @param {Fx} radius
   * @returns {Vec}
   */
  inCircle(radius) {
    return this.#drawVec((returned, address) => c.sr_rng_in_circle(returned, address, radius));
  }

  /**
   * An index, each as likely as its weight, a 32-bit whole number. 2 draws.
   * @param {ArrayLike<number>} weights
   * @returns {number}
   */
  pick(weights) {
    return core.lend(Uint32Array.from(weights).buffer, (list) =>
      this.#draw((address) => c.sr_rng_pick(address, list, weights.length)),
    );
  }

  /**
   * Shuffles in place. One draw less than there are items.
   * @template T
   * @param {T[]} items
   */
  shuffle(items) {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  }
}
