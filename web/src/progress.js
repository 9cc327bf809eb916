/**
 * @typedef {{ late_percent?: number, late_seconds?: number, max_pause_seconds?: number,
 *   pauses_per_minute?: number }} PaceLimits as a board or a ticket gives them
 *
 * @typedef {object} ProgressStatus
 * @property {string} warning why the run may not rank, for its player; empty if all is well
 * @property {number} pausesLeft
 * @property {number} pauseLeftMs
 */

const now = () => BigInt(Date.now());

/** A run's progress reports and their receipts: samerun/progress.h. `Ranking` sends them for you. */
export class Progress {
  #core;
  #recorder;
  #address;

  /**
   * Use the run's `progress`, before its first tick.
   * @param {import('./core.js').Core} core
   * @param {() => number} recorder the address of the `sr_recorder`; throws once that is gone
   * @param {PaceLimits} [limits]
   */
  constructor(core, recorder, limits = {}) {
    this.#core = core;
    this.#recorder = recorder;
    const { late_percent, late_seconds, max_pause_seconds, pauses_per_minute } = limits;
    const numbers = [late_percent, late_seconds, max_pause_seconds, pauses_per_minute];
    this.#address = core.check(core.c.web_progress_create(recorder(), ...numbers));
  }

  /** The report that is due, or null. Throws once the run has been destroyed. */
  poll() {
    this.#recorder();
    const report = this.#core.c.sr_progress_poll(this.#address, now());
    return report ? this.#core.textAt(report) : null;
  }

  /** @param {string} answer the service's, to a report */
  addReceipt(answer) {
    const { c } = this.#core;
    return (
      this.#core.lend(answer, (text) => c.sr_progress_add_receipt(this.#address, text, now())) !== 0
    );
  }

  /** What goes with the replay. */
  get receipts() {
    return this.#core.textAt(this.#core.c.sr_progress_receipts(this.#address));
  }

  /** @returns {ProgressStatus} */
  get status() {
    const answer = this.#core.answer(this.#core.c.web_progress_status(this.#address, now()));
    return { warning: answer.text(), pausesLeft: answer.number(), pauseLeftMs: answer.number() };
  }

  destroy() {
    this.#core.c.sr_progress_destroy(this.#address);
    this.#address = 0;
  }
}
