import { nanoseconds } from './core.js';

/** A run's fixed-tick clock. Times are milliseconds from any origin, as of `performance.now()`. */
export class Clock {
  #core;
  #address;

  /**
   * @param {import('./core.js').Core} core
   * @param {() => number} address of the `sr_clock`; throws once its owner is gone
   */
  constructor(core, address) {
    this.#core = core;
    this.#address = address;
  }

  /**
   * How far into the next tick the last advance was, from 0 up to 1.
   * @returns {number}
   */
  get blend() {
    return this.#core.c.sr_clock_blend(this.#address());
  }

  /** What has been left out of game time. */
  get timing() {
    return this.#core.answer(this.#core.c.web_timing(this.#address())).timing();
  }

  /** @param {number} nowMs */
  pause(nowMs) {
    this.#core.c.sr_clock_pause(this.#address(), nanoseconds(nowMs));
  }

  /** @param {number} nowMs */
  resume(nowMs) {
    this.#core.c.sr_clock_resume(this.#address(), nanoseconds(nowMs));
  }

  /**
   * @param {number} speed from 0.25 to 16
   * @param {number} nowMs
   */
  setSpeed(speed, nowMs) {
    this.#core.c.sr_clock_set_speed(this.#address(), nanoseconds(nowMs), Math.round(speed * 100));
  }
}
