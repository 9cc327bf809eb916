// Decides what the next run starts from, and remembers the best one.
import { fromBase64, toBase64 } from '../src/bytes.js';
import { Shelf } from '../src/shelf.js';

/** The parameter that the host fills in from the screen. */
export const ASPECT = 'aspect';

/** @param {import('../src/game.js').Game} game */
export const aspectOf = (game) => game.params.find(({ name, whole }) => name === ASPECT && !whole);

/**
 * @typedef {import('./settings.js').Choices} Choices
 * @typedef {{ world: string, score: number, replay: string }} Best
 */

/**
 * Reads a decimal or a ratio such as "21:9".
 * @param {string} text
 */
function toNumber(text) {
  const [over, under = 1] = text.split(':').map(Number);
  return over / under;
}

export class Planner {
  #game;
  #ranking;
  #bests = new Shelf('best');

  /**
   * @param {import('../src/game.js').Game} game
   * @param {import('../src/ranking.js').Ranking} [ranking]
   */
  constructor(game, ranking) {
    this.#game = game;
    this.#ranking = ranking;
  }

  /**
   * Whether the player's choices leave the challenge that everyone else plays.
   * @param {Choices} choices
   */
  isPractice({ speed, seed, params }) {
    const allowed = (/** @type {[string, string]} */ [name, text]) => {
      const bounds = this.#ranking?.board.params[name];
      return bounds && toNumber(text) >= +bounds.min && toNumber(text) <= +bounds.max;
    };
    return speed !== 1 || seed !== '' || !Object.entries(params).every(allowed);
  }

  /** Without a board, all who play on one UTC day share a world, unless the seed is a secret. */
  #offlineSeed() {
    if (this.#game.unranked) return crypto.getRandomValues(new BigUint64Array(1))[0];
    const unixSeconds = BigInt(Math.floor(Date.now() / 1000));
    return BigInt.asUintN(64, this.#game.core.c.sr_rng_seed_from_time(unixSeconds));
  }

  /**
   * @param {Choices} choices
   * @param {number} screenAspect
   * @returns {import('../src/browser/host.js').Plan}
   */
  plan(choices, screenAspect) {
    const ranked = this.#ranking?.runOptions;
    /** @type {Record<string, number | string>} */
    const params = { ...ranked?.params, ...choices.params };
    const aspect = aspectOf(this.#game);
    if (aspect) {
      const { min, max } = this.#ranking?.board.params[ASPECT] ?? aspect;
      const wanted = choices.aspect ? toNumber(choices.aspect) : screenAspect;
      params[ASPECT] = Math.min(Math.max(wanted || aspect.default, +min), +max);
    }
    const seed = choices.seed || (ranked?.seed ?? this.#offlineSeed());
    const best = choices.ghost && !this.#game.unranked ? this.best(choices, seed) : undefined;
    const ghost = best && fromBase64(best.replay);
    return { seed, params, setup: ranked?.setup, speed: choices.speed, ghost };
  }

  /**
   * Where a best run is kept, and what a run must share with it to be compared with it.
   * @param {Choices} choices
   * @param {bigint | string | number} seed
   */
  #place(choices, seed) {
    const { name, rules, unranked } = this.#game;
    const kind = this.isPractice(choices) ? 'practice' : (this.#ranking?.board.name ?? 'offline');
    return {
      key: `${name} ${rules} ${kind}`,
      world: JSON.stringify([unranked ? '' : String(seed), choices.params]),
    };
  }

  /**
   * @param {Choices} choices
   * @param {bigint | string | number} seed
   * @returns {Best | undefined}
   */
  best(choices, seed) {
    const { key, world } = this.#place(choices, seed);
    const best = this.#bests.get(key);
    return best?.world === world ? best : undefined;
  }

  /**
   * @param {number} score
   * @param {number} [other]
   */
  beats(score, other) {
    const sign = this.#ranking?.board.order === 'lower' ? -1 : 1;
    return other === undefined || sign * score > sign * other;
  }

  /**
   * Keeps a finished run if it is the best so far. Returns the best score before it.
   * @param {Choices} choices those that it was planned with
   * @param {import('../src/run.js').Run} run
   * @param {Uint8Array} replay
   */
  record(choices, run, replay) {
    const before = this.best(choices, run.header.seed)?.score;
    const improved = this.beats(run.score, before);
    if (improved) {
      const { key, world } = this.#place(choices, run.header.seed);
      this.#bests.set(key, { world, score: run.score, replay: toBase64(replay) });
    }
    return { before, improved };
  }
}
