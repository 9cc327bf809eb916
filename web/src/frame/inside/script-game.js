// The door to a game that runs in this frame's own JavaScript engine, in place of its module.
import { openPackage } from '../../package.js';

const DESCRIBE = 0;
const [STEP, HASH, TOOL] = [2, 3, 255];
const MAX_REQUEST_BYTES = 1 << 17;
const PAGE_BYTES = 65536;
const ABI_VERSION = 1;
const OPS = ['describe', 'init', 'step', 'hash', 'draw', 'save', 'load', 'values', 'pilot'];

const decoder = new TextDecoder();

/**
 * Runs a script as a page does, so that its top-level names are globals, and throws what it threw.
 * @param {any} real
 * @param {string} code
 * @param {string} name in stack traces
 */
function evaluate(real, code, name) {
  /** @type {ErrorEvent[]} */
  const errors = [];
  const listening = new AbortController();
  real.addEventListener(
    'error',
    (/** @type {ErrorEvent} */ event) => errors.push(event),
    listening,
  );
  const script = real.document.createElement('script');
  script.textContent = `${code}\n//# sourceURL=${encodeURI(name)}`;
  real.document.head.appendChild(script).remove();
  listening.abort();
  if (errors.length > 0) throw errors[0].error;
}

/** The shim of a package, at work in this frame. A frame can hold only one run. */
export class ScriptGame {
  /** @type {Uint8Array} the request that is being served */
  #request = new Uint8Array();
  #description;
  /** @type {((op: number, request: Uint8Array, reply: Uint8Array) => void) | undefined} */
  observer;

  /**
   * @param {any} real the frame's globals, as they were
   * @param {Uint8Array} bytes the package
   */
  static async load(real, bytes) {
    const opened = openPackage(bytes);
    const { instance } = await WebAssembly.instantiate(
      opened.part(...opened.index.browserWasm).slice(),
    );
    const game = new ScriptGame(
      opened,
      instance.exports,
      (code, name) => evaluate(real, code, name),
      real,
    );
    await game.shim.page.decodePictures();
    return game;
  }

  /**
   * @param {ReturnType<typeof openPackage>} opened
   * @param {any} c the exports of browser.wasm
   * @param {(code: string, name: string) => void} runScript
   * @param {any} [real] without it nothing is shown, as in the module
   */
  constructor({ part, index, shim, description }, c, runScript, real) {
    const buffer = c.malloc(MAX_REQUEST_BYTES);
    const memory = new Uint8Array(c.memory.buffer);
    const textAt = (/** @type {number} */ at) =>
      memory[at] ? decoder.decode(memory.subarray(at, memory.indexOf(0, at))) : '';
    /** @type {import('../../shim/host.js').Host} */
    const host = {
      ...{ index, real, math: c },
      bytes: (offset, size) => part(offset, size).slice().buffer,
      text: (offset, size) => decoder.decode(part(offset, size)),
      evaluate: (offset, size, name) => runScript(host.text(offset, size), name),
      describeEvents: () => textAt(c.events_describe()),
      readEvents: (rate) => {
        memory.set(this.#request, buffer);
        return textAt(c.events_of_step(buffer, this.#request.length, rate));
      },
    };
    this.index = index;
    this.#description = description;
    /** @type {{ inputs: [string, number][], buttons: string[] }} */
    this.names = JSON.parse(host.describeEvents());
    /** @type {typeof import('../../shim/index.js')} */
    this.shim = (0, eval)(`${shim}\n//# sourceURL=samerun-shim`)(host);
  }

  /**
   * Answers a request of the module ABI.
   * @param {number} op
   * @param {Uint8Array<ArrayBuffer>} request
   */
  serve(op, request) {
    if (op === DESCRIBE) return this.#description;
    this.#request = request;
    let reply;
    try {
      reply = new Uint8Array(this.shim.serve(op, request.buffer));
    } catch (error) {
      console.error(error);
      reply = new TextEncoder().encode(`\x10${this.shim.explain(error, '')}`);
    }
    if (op === STEP || op === HASH) this.observer?.(op, request, reply);
    return reply;
  }

  /** Asks one of the shim's tools. */
  ask(/** @type {string} */ tool, /** @type {unknown} */ argument = null) {
    const reply = this.serve(TOOL, new TextEncoder().encode(JSON.stringify([tool, argument])));
    return JSON.parse(decoder.decode(reply.subarray(1)));
  }

  /** What a module would export, for the Door. */
  exports() {
    const memory = new WebAssembly.Memory({ initial: (2 * MAX_REQUEST_BYTES) / PAGE_BYTES });
    const answer = (/** @type {number} */ op) => (/** @type {number} */ size) => {
      const reply = this.serve(op, new Uint8Array(memory.buffer, 8, size).slice());
      const lacking = 8 + reply.length - memory.buffer.byteLength;
      if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
      new Uint32Array(memory.buffer, 0, 2).set([8, reply.length]);
      new Uint8Array(memory.buffer, 8).set(reply);
      return 0;
    };
    return {
      ...{ memory, sr_abi_version: () => ABI_VERSION, sr_request: () => 8 },
      ...Object.fromEntries(OPS.map((name, op) => [`sr_${name}`, answer(op)])),
    };
  }
}
