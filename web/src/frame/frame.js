// A sandboxed frame that holds one run of a JavaScript game. It has no origin, so the game cannot
// reach the page, its storage or the player's token, and its policy lets it load nothing.
import { SamerunError } from '../error.js';

const POLICY = `default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline';
  img-src blob: data:; media-src blob: data:; font-src blob: data:; base-uri 'none'; form-action 'none'`;

/** Waits for inside/main.js, and runs it with the real globals that it names as its parameters. */
const LOADER = `onmessage = ({ source, data, ports }) => {
  if (source !== parent) return;
  onmessage = null;
  document.scripts[0].remove();
  const named = new Set(data.match(/\\w+/g).concat('Image', 'Blob', 'URL', 'FontFace', 'ImageData',
    'Path2D', 'AudioContext', 'Promise', 'console', 'getComputedStyle'));
  const real = {};
  for (const name of Object.getOwnPropertyNames(window)) {
    try {
      if (named.has(name) && name !== 'eval') real[name] = window[name];
    } catch {}
  }
  real.addEventListener = addEventListener.bind(window);
  real.getComputedStyle = getComputedStyle.bind(window);
  new Function('real', 'port', ...Object.keys(real), data)(real, ports[0], ...Object.values(real));
};`;

const PAGE = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<style>:where(html) { overflow: hidden !important }</style><script>${LOADER}</script><body>`;

/** @typedef {typeof import('./inside/main.js').calls} Calls */

/** @type {Promise<typeof import('../../frame.js')> | undefined} */
let program;

export class Frame {
  element = document.createElement('iframe');
  /** @type {(state: import('./inside/main.js').State) => void} */
  onState = () => {};
  /** @type {(error: SamerunError) => void} */
  onError = () => {};

  /** @type {(news: import('./inside/reports.js').News) => void} */
  onProgress = () => {};

  #channel = new MessageChannel();
  /** @type {Map<number, { resolve: (value: any) => void, reject: (error: Error) => void }>} */
  #waiting = new Map();
  #lastId = 0;

  /**
   * @param {HTMLElement} parent
   * @param {[number, number]} screen the size that the game is laid out at
   */
  constructor(parent, [width, height]) {
    const { element } = this;
    /** @type {[number, number]} */
    this.screen = [width, height];
    element.setAttribute('sandbox', 'allow-scripts');
    Object.assign(element, { allow: 'autoplay *', srcdoc: PAGE, title: 'The game', tabIndex: -1 });
    element.style.cssText = `position: absolute; left: 0; top: 0; border: 0; transform-origin: 0 0;
      width: ${width}px; height: ${height}px; max-width: none; background: white; color-scheme: light`;
    const start = async () => {
      const { default: code } = await (program ??= import('../../frame.js'));
      element.contentWindow?.postMessage(code, '*', [this.#channel.port2]);
    };
    element.addEventListener('load', () => start().catch((error) => this.onError(error)), {
      once: true,
    });
    this.#channel.port1.onmessage = ({ data }) => this.#receive(data);
    parent.prepend(element);
  }

  /** @param {any} message */
  #receive({ id, value, state, progress, error }) {
    const failure = error && new SamerunError(String(error.reason), String(error.message));
    const waiting = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (failure) (waiting?.reject ?? this.onError)(failure);
    else if (waiting) waiting.resolve(value);
    else if (state) this.onState(state);
    else if (progress) this.onProgress(progress);
  }

  /**
   * Asks the frame to do something, and waits for its answer. A destroyed frame never answers.
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>[0]} argument
   * @returns {Promise<Awaited<ReturnType<Calls[Name]>>>}
   */
  call(name, argument) {
    return new Promise((resolve, reject) => {
      this.#waiting.set(++this.#lastId, { resolve, reject });
      this.#channel.port1.postMessage({ id: this.#lastId, name, argument });
    });
  }

  /**
   * The same without an answer; a failure goes to `onError`.
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>[0]} argument
   */
  send(name, argument) {
    this.#channel.port1.postMessage({ name, argument });
  }

  destroy() {
    this.#channel.port1.close();
    this.element.remove();
  }
}
