const POLL_MS = 200;

/** Sends one run's progress reports as they become due, until the run ends or is destroyed. */
export class Reporter {
  #progress;
  #service;
  #onStatus;
  #timer;
  /** @type {Set<Promise<unknown>>} */
  #underWay = new Set();
  /** @type {Promise<string> | undefined} */
  #closed;
  /** @type {string | undefined} once the last answer is in */
  #receipts;

  /**
   * @param {import('./progress.js').Progress} progress which it will destroy
   * @param {import('./service.js').Service} service
   * @param {(status: import('./progress.js').ProgressStatus) => void} onStatus told several times a second
   */
  constructor(progress, service, onStatus) {
    this.#progress = progress;
    this.#service = service;
    this.#onStatus = onStatus;
    this.#timer = setInterval(() => this.update(), POLL_MS);
    this.#report();
  }

  /** Whether no more reports will be made. */
  get closed() {
    return this.#closed !== undefined;
  }

  /** Those that have arrived so far. */
  get receipts() {
    return this.#receipts ?? this.#progress.receipts;
  }

  /** Does now what it would do in a moment. */
  update() {
    if (this.closed) return;
    if (this.#report()) this.#onStatus(this.#progress.status);
    else this.close();
  }

  /** Returns false if the run has been destroyed. */
  #report() {
    let report;
    try {
      report = this.#progress.poll();
    } catch {
      return false;
    }
    if (report) {
      const sent = this.#service
        .receipt(report)
        .then(
          (answer) => this.#progress.addReceipt(answer),
          () => {},
        )
        .finally(() => this.#underWay.delete(sent));
      this.#underWay.add(sent);
    }
    return true;
  }

  /** Makes the last report, and resolves with all receipts once none is still on its way. */
  close() {
    if (!this.#closed) {
      clearInterval(this.#timer);
      this.#report();
      this.#closed = Promise.all(this.#underWay).then(() => {
        this.#receipts = this.#progress.receipts;
        this.#progress.destroy();
        return this.#receipts;
      });
    }
    return this.#closed;
  }
}
