const POLL_MS = 200;

/**
 * @typedef {{ report: string | null, status: import('../../progress.js').ProgressStatus }} News
 */

/** Makes a run's progress reports, for the page to send: the frame cannot reach any server. */
export class Reports {
  #progress;
  #tell;

  /**
   * @param {import('../../progress.js').Progress} progress
   * @param {(news: News) => void} tell
   */
  constructor(progress, tell) {
    this.#progress = progress;
    this.#tell = tell;
    setInterval(() => this.poll(), POLL_MS);
  }

  poll() {
    this.#tell({ report: this.#progress.poll(), status: this.#progress.status });
  }

  addReceipt(/** @type {string} */ answer) {
    this.#progress.addReceipt(answer);
    return this.#progress.receipts;
  }
}
