// The recorder and the player, which know no game: they hand out each tick's inputs and take its
// hash. `defineGame` is the usual way to use them.
import { channelOf } from '../channel.js';
import { Clock } from '../clock.js';
import { digestText, nanoseconds } from '../core.js';
import { SamerunError } from '../error.js';
import { Progress } from '../progress.js';
import { parseSeed } from '../seed.js';
import { wholeOf } from './digest.js';
import { c, core } from './library.js';

/**
 * @typedef {{ name: string, steps?: number }} InputDesc a button, or an axis from −steps to steps
 *
 * @typedef {object} Identity what a replay must have been made with
 * @property {string} game
 * @property {InputDesc[]} inputs
 * @property {number} [rules] default 1
 * @property {number} [rate] ticks a second; default 60
 * @property {number} [players] default 1
 *
 * @typedef {object} Origin
 * @property {string | number | bigint} [seed]
 * @property {{ name: string, value: bigint, isFx: boolean }[]} [params]
 * @property {Uint8Array} [setup]
 *
 * @typedef {object} Pacing
 * @property {number} [checkpointTicks] default: five seconds' worth
 * @property {number} [catchUpTicks] default: a quarter of a second's worth
 *
 * @typedef {{ score: number | bigint, finished: boolean,
 *   stats?: Record<string, number | bigint> }} Outcome
 */

/** @param {Identity & Origin} header */
function draftHeader({ game, rules = 0, rate = 0, players = 0, inputs, seed = 0, params = [] }) {
  core.lend(game, (name) => c.web_draft_header(name, rules, rate, players, parseSeed(seed)));
  for (const input of inputs) {
    core.lend(input.name, (name) => c.web_draft_input(name, input.steps ?? 0));
  }
  for (const param of params) {
    core.lend(param.name, (name) => c.web_draft_param(name, param.isFx, param.value));
  }
}

/** @param {Outcome} outcome */
function draftResult({ score, finished, stats = {} }) {
  c.web_draft_result(wholeOf(score, 'the score'), finished);
  for (const [stat, value] of Object.entries(stats)) {
    core.lend(stat, (name) => c.web_draft_stat(name, wholeOf(value, `the stat ${stat}`)));
  }
}

/** @param {number} address */
function alive(address) {
  if (!address) throw new SamerunError('invalid', 'the run has been destroyed');
  return address;
}

/** One tick's inputs, by name. They are valid until the next tick. */
export class Inputs {
  #descs;
  #address;

  /**
   * @param {InputDesc[]} descs
   * @param {number} address
   */
  constructor(descs, address) {
    this.#descs = descs;
    this.#address = address;
  }

  /**
   * Whether the button was down at any moment of the tick.
   * @param {string} input
   */
  held(input, player = 0) {
    return c.sr_inputs_held(this.#address, channelOf(this.#descs, input, player)) !== 0;
  }

  /**
   * @param {string} input
   * @returns {number}
   */
  presses(input, player = 0) {
    return c.sr_inputs_presses(this.#address, channelOf(this.#descs, input, player));
  }

  /**
   * @param {string} input
   * @returns {number}
   */
  releases(input, player = 0) {
    return c.sr_inputs_releases(this.#address, channelOf(this.#descs, input, player));
  }

  /**
   * At the end of the tick: 0 or 1 for a button, −steps to steps for an axis.
   * @param {string} input
   * @returns {number}
   */
  value(input, player = 0) {
    return c.sr_inputs_value(this.#address, channelOf(this.#descs, input, player));
  }

  /** The player's command; empty if there is none. */
  command(player = 0) {
    return core.answer(c.web_inputs_command(this.#address, player)).bytes();
  }
}

/** Turns timestamped events into each tick's inputs, and writes the replay. Destroy it when done. */
export class Recorder {
  #descs;
  #address;

  /**
   * @param {Identity & Origin} header
   * @param {bigint} startHash of the state before the first tick
   * @param {Pacing} [pacing]
   */
  constructor(header, startHash, { checkpointTicks = 0, catchUpTicks = 0 } = {}) {
    draftHeader(header);
    this.#descs = header.inputs;
    this.#address = core.lend(header.setup ?? '', (setup, size) =>
      core.check(c.web_recorder_create(setup, size, startHash, checkpointTicks, catchUpTicks)),
    );
    this.clock = new Clock(core, () => c.sr_recorder_clock(alive(this.#address)));
  }

  /**
   * Queues an event for the tick of its own time. Returns false if no more can wait.
   * @param {string | number} input its name, or a channel
   * @param {number | boolean} value
   * @param {number} [timeMs] default: the next tick
   */
  input(input, value, timeMs, player = 0) {
    const channel = channelOf(this.#descs, input, player);
    return c.sr_recorder_input(alive(this.#address), nanoseconds(timeMs), channel, +value) !== 0;
  }

  /**
   * Queues a command of 1 to 16 bytes. Returns whether it was taken.
   * @param {Uint8Array} bytes
   * @param {number} [timeMs]
   */
  command(bytes, timeMs, player = 0) {
    const queue = (/** @type {number} */ address, /** @type {number} */ size) =>
      c.sr_recorder_command(alive(this.#address), nanoseconds(timeMs), player, address, size);
    return core.lend(bytes, queue) !== 0;
  }

  /**
   * Call once a frame: returns how many ticks to run.
   * @param {number} nowMs
   * @returns {number}
   */
  advance(nowMs) {
    return c.sr_clock_advance(c.sr_recorder_clock(alive(this.#address)), nanoseconds(nowMs));
  }

  /** The next tick's inputs; null once the replay is finished or full. */
  next() {
    const address = c.sr_recorder_next(alive(this.#address));
    return address ? new Inputs(this.#descs, address) : null;
  }

  /**
   * Records that tick. Returns the run's digest so far.
   * @param {bigint} hash
   */
  commit(hash) {
    return digestText(c.sr_recorder_commit(alive(this.#address), hash));
  }

  /**
   * Begins progress reports, before the first tick.
   * @param {import('../progress.js').PaceLimits} [limits]
   */
  progress(limits) {
    return new Progress(core, () => alive(this.#address), limits);
  }

  /**
   * Ends the replay and returns it.
   * @param {Outcome} outcome
   */
  finish(outcome) {
    draftResult(outcome);
    return core.answer(c.web_recorder_finish(alive(this.#address))).bytes();
  }

  destroy() {
    c.sr_recorder_destroy(this.#address);
    this.#address = 0;
  }
}

/** Hands out a replay's inputs tick by tick, and judges it. Destroy it when done. */
export class Player {
  #descs;
  #address;

  /**
   * Throws unless the replay can be read and was made with this game.
   * @param {Identity} identity
   * @param {Uint8Array} replay
   */
  constructor(identity, replay) {
    draftHeader(identity);
    this.#descs = identity.inputs;
    this.#address = core.lend(replay, (bytes, size) =>
      core.check(c.sr_player_create(bytes, size, core.errorAddress)),
    );
    if (!c.web_player_matches(this.#address)) {
      this.destroy();
      throw core.error();
    }
    this.header = core.answer(c.web_header(c.sr_player_header(this.#address))).header();
    this.claim = core.answer(c.web_claim(c.sr_player_claim(this.#address))).claim();
  }

  /**
   * Goes to tick 0, with the hash of the state there. Returns false if that differs.
   * @param {bigint} startHash
   */
  start(startHash) {
    return c.sr_player_start(alive(this.#address), startHash) !== 0;
  }

  /** The next tick's inputs; null at the end. */
  next() {
    const address = c.sr_player_next(alive(this.#address));
    return address ? new Inputs(this.#descs, address) : null;
  }

  /**
   * Takes that tick's hash. Returns false once a checkpoint has differed.
   * @param {bigint} hash
   */
  commit(hash) {
    return c.sr_player_commit(alive(this.#address), hash) !== 0;
  }

  /** @param {Outcome} outcome what the simulation came to */
  judge(outcome) {
    draftResult(outcome);
    return core.answer(c.web_player_judge(alive(this.#address))).verdict();
  }

  destroy() {
    c.sr_player_destroy(this.#address);
    this.#address = 0;
  }
}
