/**
 * JSON values under a prefix in `localStorage`. Where that is missing, forbidden or full, they last
 * as long as this object.
 */
export class Shelf {
  #prefix;
  /** @type {Map<string, unknown>} */
  #unsaved = new Map();

  /** @param {string} name */
  constructor(name) {
    this.#prefix = `samerun ${name} `;
  }

  /**
   * @param {string} key
   * @returns {any} null if there is none
   */
  get(key) {
    try {
      return this.#unsaved.get(key) ?? JSON.parse(localStorage.getItem(this.#prefix + key) ?? '');
    } catch {
      return null;
    }
  }

  /**
   * Returns whether the value will outlast the page.
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    try {
      localStorage.setItem(this.#prefix + key, JSON.stringify(value));
      this.#unsaved.delete(key);
      return true;
    } catch {
      this.#unsaved.set(key, value);
      return false;
    }
  }

  /** @param {string} key */
  remove(key) {
    this.#unsaved.delete(key);
    if (this.#savedKeys().includes(key)) localStorage.removeItem(this.#prefix + key);
  }

  keys() {
    return [...new Set([...this.#savedKeys(), ...this.#unsaved.keys()])];
  }

  #savedKeys() {
    try {
      return Object.keys(localStorage)
        .filter((key) => key.startsWith(this.#prefix))
        .map((key) => key.slice(this.#prefix.length));
    } catch {
      return [];
    }
  }
}
