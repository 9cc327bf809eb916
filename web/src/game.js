import { readBytes } from './bytes.js';
import { loadCore } from './core.js';
import { SamerunError } from './error.js';
import { findPackage } from './package.js';
import { Run } from './run.js';
import { parseSeed } from './seed.js';

/**
 * @typedef {object} RunOptions
 * @property {bigint | number | string} [seed] from 0 to 2^64 - 1; default 0
 * @property {Record<string, number | string>} [params] numbers, or ratios such as "21:9"
 * @property {Uint8Array} [setup]
 * @property {number} [checkpointTicks] default: five seconds' worth
 * @property {number} [catchUpTicks] the most that one `advance` runs; default: a quarter second's
 * @property {number} [rollbackTicks] how far `rollback` can go
 */

/** A game's shipped .wasm. Each of its runs gets an instance of its own. */
export class Game {
  /** @type {Uint8Array | undefined} a JavaScript game's own files, which a browser runs itself */
  package;
  /** Whether it is a game of `samerun/sim`, which only its author's page can show. */
  hasOwnPage = false;
  #module;
  #address;

  /**
   * Use `loadGame`.
   * @param {import('./core.js').Core} core
   * @param {Awaited<ReturnType<import('./door.js').Door['add']>>} module
   */
  constructor(core, module) {
    this.core = core;
    this.#module = module;
    this.#address = module.game;

    const answer = core.answer(core.c.web_game_describe(this.#address));
    this.name = answer.text();
    this.title = answer.text() || this.name;
    this.help = answer.text();
    this.rules = answer.number();
    /** Ticks a second. */
    this.rate = answer.number();
    this.players = answer.number();
    /** Whether boards refuse the game. */
    this.unranked = answer.flag();
    /** `steps` is 0 for a button; an axis goes from -steps to steps. */
    this.inputs = answer.list(() => ({ name: answer.text(), steps: answer.number() }));
    this.params = answer.list(() => {
      const [name, whole] = [answer.text(), answer.paramIsWhole()];
      const [min, max, preset] = [answer.param(whole), answer.param(whole), answer.param(whole)];
      return { name, whole, min, max, default: preset };
    });
    this.cues = answer.list(() => answer.text());
    this.assets = answer.list(() => ({ name: answer.text(), bytes: answer.bytes() }));
  }

  /** Of the `sr_game` in samerun.wasm. */
  get address() {
    if (!this.#address) throw new SamerunError('invalid', 'the game has been destroyed');
    return this.#address;
  }

  /**
   * Starts a live run, which records itself.
   * @param {RunOptions} [options]
   */
  start({ seed = 0, params = {}, setup = new Uint8Array(), ...options } = {}) {
    const { core } = this;
    const { checkpointTicks = 0, catchUpTicks = 0, rollbackTicks = 0 } = options;
    const texts = Object.entries(params).map(([name, value]) => `${name}=${value}`);
    const address = core.lend(texts.join('\0'), (paramsAddress) =>
      core.lend(setup, (setupAddress, setupSize) =>
        core.c.web_run_create(
          this.address,
          parseSeed(seed),
          paramsAddress,
          texts.length,
          setupAddress,
          setupSize,
          checkpointTicks,
          catchUpTicks,
          rollbackTicks,
        ),
      ),
    );
    return new Run(this, core.check(address));
  }

  /**
   * Starts playing a replay back.
   * @param {Uint8Array} replay
   */
  open(replay) {
    const { core } = this;
    const address = core.lend(replay, (bytes, size) =>
      core.c.sr_run_open(this.address, bytes, size, core.errorAddress),
    );
    return new Run(this, core.check(address));
  }

  /**
   * Runs a replay again and judges it.
   * @param {Uint8Array} replay
   */
  verify(replay) {
    const { core } = this;
    const game = this.address && this.#module.gameToVerify;
    return core.lend(replay, (bytes, size) =>
      core.answer(core.c.web_verify(game, bytes, size)).verdict(),
    );
  }

  /**
   * A cue's sound as mono samples; none for a silent cue.
   * @param {string} name
   * @param {number} sampleRate
   */
  sound(name, sampleRate) {
    const { c } = this.core;
    const kind = this.cues.indexOf(name);
    const count = kind < 0 ? 0 : c.web_game_sound(this.address, kind, sampleRate, 0, 0);
    if (count === 0) return new Float32Array();
    return this.core.lend(new Uint8Array(count * Float32Array.BYTES_PER_ELEMENT), (samples) => {
      c.web_game_sound(this.address, kind, sampleRate, samples, count);
      return new Float32Array(c.memory.buffer, samples, count).slice();
    });
  }

  /** Frees the game, after which its runs can only be destroyed. */
  destroy() {
    if (!this.#address) return;
    this.#module.remove();
    this.#address = 0;
  }
}

/**
 * Loads the NAME.wasm that `samerun build` makes.
 * @param {import('./bytes.js').Source} source
 */
export async function loadGame(source) {
  const [core, bytes] = await Promise.all([loadCore(), readBytes(source)]);
  const [game, found] = [new Game(core, await core.door.add(bytes)), findPackage(bytes)];
  if (found?.kind === 'page') game.package = found.bytes.slice();
  game.hasOwnPage = found?.kind === 'simulation';
  return game;
}
