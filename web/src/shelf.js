/**
 * JSON values under a prefix in `localStorage`. Where that is missing, forbidden or full, they last
 * as long as this object.
 */
export class Shelf {
  #prefix;
  /** @type {Map<string, unknown>} */
  #unsaved = new Map();

  #kind;

  /**
   * @param {string} name
   * @param {'localStorage' | 'sessionStorage'} [kind] the second is each tab's own
   */
  constructor(name, kind = 'localStorage') {
    this.#kind = kind;
    this.#prefix = `samerun ${name} `;
  }

  /** Whether some value will not outlast the page. */
  get hasUnsaved() {
    return this.#unsaved.size > 0;
  }

  /**
   * @param {string} key
   * @returns {any} null if there is none
   */
  get(key) {
    try {
      return (
        this.#unsaved.get(key) ??
        JSON.parse(globalThis[this.#kind].getItem(this.#prefix + key) ?? '')
      );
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
      globalThis[this.#kind].setItem(this.#prefix + key, JSON.stringify(value));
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
    if (this.#savedKeys().includes(key)) globalThis[this.#kind].removeItem(this.#prefix + key);
  }

  keys() {
    return [...new Set([...this.#savedKeys(), ...this.#unsaved.keys()])];
  }

  #savedKeys() {
    try {
      return Object.keys(globalThis[this.#kind])
        .filter((key) => key.startsWith(this.#prefix))
        .map((key) => key.slice(this.#prefix.length));
    } catch {
      return [];
    }
  }
}
