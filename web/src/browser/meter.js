const WINDOW = 120;

/** The mean and the worst of the latest measurements. */
export class Meter {
  /** @type {number[]} */
  #samples = [];
  #count = 0;

  /** @param {number} sample */
  add(sample) {
    this.#samples[this.#count++ % WINDOW] = sample;
  }

  get mean() {
    return this.#samples.reduce((sum, sample) => sum + sample, 0) / (this.#samples.length || 1);
  }

  get worst() {
    return Math.max(0, ...this.#samples);
  }
}
