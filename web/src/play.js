import { Controls } from './controls.js';
import { nanoseconds } from './core.js';

/** In the order of `sr_play_state`, `sr_press` and `sr_run_ahead_mode`. */
const PHASES = /** @type {const} */ (['title', 'playing', 'paused', 'ending', 'over']);
const PRESSES = /** @type {const} */ (['passes', 'taken', 'starts']);
const RUN_AHEAD = [undefined, true, false];

/**
 * @typedef {(typeof PHASES)[number]} Phase
 * @typedef {import('./run.js').Run} Run
 *
 * @typedef {object} PlayOptions
 * @property {boolean} [runAhead] default: from 30 ticks a second
 * @property {(channel: number, value: number, timeMs: number) => void} [sink] gets the inputs of a
 *   run that is elsewhere, such as in a frame. Give `undefined` for such a run, and call `end`.
 */

/**
 * The library's `sr_play`, which samerun/play.h describes: phases, pausing, the controls, the ghost
 * and seeking. It borrows its run.
 */
export class Play {
  #core;
  #c;
  #address;

  /**
   * @param {import('./game.js').Game} game
   * @param {PlayOptions} [options]
   */
  constructor(game, { runAhead, sink = () => {} } = {}) {
    this.#core = game.core;
    this.#c = game.core.c;
    const mode = RUN_AHEAD.indexOf(runAhead);
    this.#address = this.#core.check(this.#c.web_play_create(game.address, mode));
    this.controls = new Controls(game, sink, this.#c.sr_play_controls(this.#address));
  }

  get phase() {
    return PHASES[this.#c.sr_play_phase(this.#address)];
  }

  get speed() {
    return this.#c.sr_play_speed(this.#address) / 100;
  }

  /**
   * Where the run is, or is seeking to.
   * @returns {number}
   */
  get tick() {
    return this.#c.sr_play_tick(this.#address);
  }

  get seeking() {
    return this.#c.sr_play_is_seeking(this.#address) !== 0;
  }

  get needsDrawing() {
    return this.#c.sr_play_needs_drawing(this.#address) !== 0;
  }

  /** @param {Run | undefined} run one that has not begun */
  showTitle(run) {
    this.#c.sr_play_show_title(this.#address, run?.address);
  }

  /**
   * @param {Run | undefined} run
   * @param {number} nowMs
   * @param {Uint8Array} [ghost] a replay
   */
  start(run, nowMs, ghost = new Uint8Array()) {
    this.#core.lend(ghost, (bytes, size) =>
      this.controls.during(nowMs, () =>
        this.#c.web_play_start(this.#address, run?.address, bytes, size, nanoseconds(nowMs)),
      ),
    );
  }

  /**
   * @param {Run} run a new one
   * @param {Uint8Array} replay
   * @param {number} nowMs
   */
  takeOver(run, replay, nowMs) {
    this.#core.lend(replay, (bytes, size) =>
      this.#core.check(
        this.#c.web_play_take_over(this.#address, run.address, bytes, size, nanoseconds(nowMs)),
      ),
    );
  }

  /**
   * @param {Run} playback
   * @param {number} nowMs
   */
  watch(playback, nowMs) {
    this.#c.sr_play_watch(this.#address, playback.address, nanoseconds(nowMs));
  }

  /**
   * @param {import('./match.js').Match} match
   * @param {Run} backdrop one that has not begun, for the lobby
   */
  follow(match, backdrop) {
    this.#c.sr_play_follow(this.#address, match.address, backdrop.address);
  }

  /**
   * Says what is left to do about a press.
   * @param {string} control a key's code, "Pointer", "PadA" or "PadStart"
   * @param {number} timeMs
   */
  press(control, timeMs) {
    const press = this.#core.lend(control, (name) =>
      this.controls.during(timeMs, () =>
        this.#c.sr_play_press(this.#address, nanoseconds(timeMs), name),
      ),
    );
    return PRESSES[press];
  }

  /** @param {number} nowMs */
  pause(nowMs) {
    this.controls.during(nowMs, () => this.#c.sr_play_pause(this.#address, nanoseconds(nowMs)));
  }

  /** @param {number} nowMs */
  resume(nowMs) {
    this.controls.during(nowMs, () => this.#c.sr_play_resume(this.#address, nanoseconds(nowMs)));
  }

  /**
   * @param {number} speed from 0.25 to 16
   * @param {number} nowMs
   */
  setSpeed(speed, nowMs) {
    this.#c.sr_play_set_speed(this.#address, nanoseconds(nowMs), Math.round(speed * 100));
  }

  /** @param {number} nowMs */
  end(nowMs) {
    this.#c.sr_play_end(this.#address, nanoseconds(nowMs));
  }

  /**
   * @param {number} tick
   * @param {number} nowMs
   */
  seek(tick, nowMs) {
    const within = Math.max(0, Math.min(Math.round(tick), 2 ** 31));
    this.#c.sr_play_seek(this.#address, nanoseconds(nowMs), within);
  }

  /**
   * Runs the ticks that are due, or a part of a seek, and returns how many were due.
   * @param {number} nowMs
   * @returns {number}
   */
  advance(nowMs) {
    return this.#c.sr_play_advance(this.#address, nanoseconds(nowMs));
  }

  /**
   * The draw lists of the run and of its ghost, which may be empty.
   * @param {number} width in pixels
   * @param {number} height
   */
  draw(width, height) {
    const answer = this.#core.answer(this.#c.web_play_draw(this.#address, width, height));
    return { list: answer.bytes(), ghost: answer.bytes() };
  }

  /** Frees it and its controls. Neither must be used again. */
  destroy() {
    this.#c.sr_play_destroy(this.#address);
    this.#address = 0;
  }
}
