import { channelOf } from './channel.js';
import { Clock } from './clock.js';
import { digestText, fxToNumber, nanoseconds } from './core.js';
import { SamerunError } from './error.js';
import { Progress } from './progress.js';

/** Of `sr_type`. The others are integers of up to 32 bits. */
const TYPE = { bool: 1, i64: 8, u64: 9, fx: 10, f32: 11, f64: 12 };

/** More sound than one frame's ticks bring, even at a quarter of the speed. */
const MAX_SOUND_FRAMES = 16384;
const soundSpace = new Uint8Array(2 * MAX_SOUND_FRAMES * Float32Array.BYTES_PER_ELEMENT);

/**
 * @typedef {number | bigint | boolean} Value 64-bit integers are bigints; fixed point is a number
 *
 * @typedef {object} Cue
 * @property {string} name
 * @property {number} tick
 * @property {number} x
 * @property {number} y
 * @property {number} value
 *
 * @typedef {object} Screen
 * @property {number} width in pixels
 * @property {number} height
 * @property {number} [blend] default: the clock's, or 1 once the run is over
 * @property {number} [afterSeconds] since the run was over
 * @property {boolean} [ghost]
 */

/**
 * @param {number} type
 * @param {bigint} bits
 * @returns {Value}
 */
function valueOf(type, bits) {
  switch (type) {
    case TYPE.bool:
      return bits !== 0n;
    case TYPE.i64:
      return bits;
    case TYPE.u64:
      return BigInt.asUintN(64, bits);
    case TYPE.fx:
      return fxToNumber(bits);
    case TYPE.f32:
      return new Float32Array(Uint32Array.of(Number(bits)).buffer)[0];
    case TYPE.f64:
      return new Float64Array(BigInt64Array.of(bits).buffer)[0];
    default:
      return Number(bits);
  }
}

/** A live run or a playback. Times are milliseconds from any origin. Destroy it when done. */
export class Run {
  #core;
  #c;
  #address;
  #borrowed;

  /**
   * Use `Game.start` or `Game.open`.
   * @param {import('./game.js').Game} game
   * @param {number} address
   * @param {{ borrowed?: boolean }} [options] a borrowed one is not freed by `destroy`
   */
  constructor(game, address, { borrowed = false } = {}) {
    this.#borrowed = borrowed;
    this.game = game;
    this.#core = game.core;
    this.#c = game.core.c;
    this.#address = address;
    this.clock = new Clock(this.#core, () => this.#c.sr_run_clock(this.address));
    this.header = this.#core.answer(this.#c.web_header(this.#c.sr_run_header(address))).header();
    const claim = this.#c.sr_run_claim(address);
    /** What the replay claims; null for a live run. */
    this.claim = claim ? this.#core.answer(this.#c.web_claim(claim)).claim() : null;
  }

  /** Of the `sr_run` in samerun.wasm. */
  get address() {
    if (!this.#address) throw new SamerunError('invalid', 'the run has been destroyed');
    return this.game.address && this.#address;
  }

  /**
   * The number of ticks that have run.
   * @returns {number}
   */
  get tick() {
    return this.#c.sr_run_tick(this.address);
  }

  get score() {
    return Number(this.#c.sr_run_score(this.address));
  }

  /** The chained digest so far, as 16 hex digits. */
  get digest() {
    return digestText(this.#c.sr_run_digest(this.address));
  }

  /** Whether no tick can follow. */
  get over() {
    return this.#c.sr_run_is_over(this.address) !== 0;
  }

  /** The score and stats as they stand. */
  get result() {
    return this.#core.answer(this.#c.web_run_result(this.address)).result();
  }

  /**
   * Queues an event for the tick of its own time. Returns false if the run takes no more.
   * @param {string | number} input its name, or a channel
   * @param {number | boolean} value
   * @param {number} [timeMs] default: the next tick
   * @param {number} [player]
   */
  input(input, value, timeMs, player = 0) {
    const channel = channelOf(this.game.inputs, input, player);
    return this.#c.sr_run_input(this.address, nanoseconds(timeMs), channel, Number(value)) !== 0;
  }

  /**
   * Queues a command of 1 to 16 bytes. Returns whether it was taken.
   * @param {Uint8Array} bytes
   * @param {number} [timeMs]
   * @param {number} [player]
   */
  command(bytes, timeMs, player = 0) {
    return this.#core.lend(
      bytes,
      (address, size) =>
        this.#c.sr_run_command(this.address, nanoseconds(timeMs), player, address, size) !== 0,
    );
  }

  /**
   * Call once a frame: runs the ticks that are due and returns how many. The first call starts the
   * clock. Throws if the game has crashed.
   * @param {number} nowMs
   * @returns {number}
   */
  advance(nowMs) {
    const ticks = this.#c.sr_run_advance(this.address, nanoseconds(nowMs));
    this.throwIfFailed();
    return ticks;
  }

  /** Runs one tick whatever the time. Returns false if the run was over. */
  step() {
    const stepped = this.#c.sr_run_step(this.address) !== 0;
    this.throwIfFailed();
    return stepped;
  }

  /** Throws if the game has crashed. */
  throwIfFailed() {
    if (this.#c.web_run_failed(this.address)) throw this.#core.error();
  }

  /**
   * Moves a playback, either way, to where `tick` ticks have run, or to its end.
   * @param {number} tick
   */
  seek(tick) {
    const within = Math.max(0, Math.min(tick, this.claim?.ticks ?? 0));
    this.#core.check(this.#c.sr_run_seek(this.address, within, this.#core.errorAddress));
  }

  /**
   * Takes back a live run's last ticks, to step them again with other inputs.
   * @param {number} ticks
   */
  rollback(ticks) {
    this.#core.check(this.#c.sr_run_rollback(this.address, ticks, this.#core.errorAddress));
  }

  /** A snapshot, which loads on any CPU. */
  save() {
    return this.#core.answer(this.#c.web_run_save(this.address)).bytes();
  }

  /** @param {Uint8Array} snapshot */
  restore(snapshot) {
    this.#core.lend(snapshot, (address, size) =>
      this.#core.check(
        this.#c.sr_run_restore(this.address, address, size, this.#core.errorAddress),
      ),
    );
  }

  /**
   * Begins a live run's progress reports, before its first tick.
   * @param {import('./progress.js').PaceLimits} [limits]
   */
  progress(limits) {
    return new Progress(this.#core, () => this.#c.sr_run_recorder(this.address), limits);
  }

  /** Ends a live run and returns its replay. */
  finish() {
    return this.#core.answer(this.#c.web_run_finish(this.address)).bytes();
  }

  /** Judges a replay that has been played back to its end. */
  judge() {
    return this.#core.answer(this.#c.web_run_judge(this.address)).verdict();
  }

  /**
   * The cues since the last call. Each comes once, whatever seeks and rollbacks do.
   * @returns {Cue[]}
   */
  takeCues() {
    const answer = this.#core.answer(this.#c.web_run_cues(this.address));
    return answer.list(() => ({
      name: this.game.cues[answer.number()],
      tick: answer.number(),
      x: fxToNumber(answer.bigint()),
      y: fxToNumber(answer.bigint()),
      value: answer.number(),
    }));
  }

  /**
   * The sound that ticks have computed since the last call: left and right samples in turn.
   * @param {number} sampleRate
   */
  takeSound(sampleRate) {
    return this.#core.lend(soundSpace, (address) => {
      const frames = this.#c.sr_run_take_sound(this.address, sampleRate, address, MAX_SOUND_FRAMES);
      return new Float32Array(this.#c.memory.buffer, address, 2 * frames).slice();
    });
  }

  /**
   * @param {number} pathAddress 0 for all values
   * @returns {[string, Value][]}
   */
  #values(pathAddress) {
    const answer = this.#core.answer(this.#c.web_run_values(this.address, pathAddress));
    return answer.list(() => [answer.text(), valueOf(answer.number(), answer.bigint())]);
  }

  /**
   * A value of the state by its path, such as "walls[2].gap"; undefined if none is live there.
   * @param {string} path
   * @returns {Value | undefined}
   */
  get(path) {
    return this.#core.lend(path, (address) => this.#values(address))[0]?.[1];
  }

  /** Every live value by its path, in the order in which they are hashed. */
  values() {
    return new Map(this.#values(0));
  }

  /**
   * The game's draw list, for a `Painter`.
   * @param {Screen} screen
   */
  draw({ width, height, blend = this.over ? 1 : this.clock.blend, afterSeconds = 0, ghost }) {
    const list = this.#c.web_run_draw(this.address, width, height, blend, afterSeconds, !!ghost);
    return this.#core.answer(list).bytes();
  }

  destroy() {
    if (this.#address && !this.#borrowed) this.#c.sr_run_destroy(this.#address);
    this.#address = 0;
  }
}
