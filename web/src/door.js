// Carries the runner's requests from samerun.wasm to games' own wasm instances, and their replies
// back, unread. docs/module-abi.md describes a module's exports.
import { SamerunError, messageOf } from './error.js';

/** A module's entry points, in the order of `sr_op`. */
const OPS = ['describe', 'init', 'step', 'hash', 'draw', 'save', 'load', 'values'].map(
  (op) => `sr_${op}`,
);

/** @typedef {{ memory: WebAssembly.Memory } & Record<string, (...args: number[]) => number>} ModuleExports */

export class Door {
  /** @type {Map<number, WebAssembly.Module>} */
  #modules = new Map();
  /** @type {Map<number, ModuleExports>} */
  #instances = new Map();
  #nextId = 1;
  /** @type {Uint8Array} a reply or a message, until `door_take` */
  #waiting = new Uint8Array();
  #core;

  /** @param {() => { memory: WebAssembly.Memory, web_abi_version(): number }} core its exports */
  constructor(core) {
    this.#core = core;
  }

  /** What samerun.wasm imports; wasm/game.c gives the contract. */
  imports = {
    door_open: this.#open.bind(this),
    door_close: (/** @type {number} */ id) => this.#instances.delete(id),
    door_call: this.#call.bind(this),
    door_take: (/** @type {number} */ address, /** @type {number} */ size) =>
      this.#coreBytes(address, size).set(this.#waiting.subarray(0, size)),
  };

  /**
   * Compiles a game's module, and returns the number by which the runner opens it.
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  async add(bytes) {
    const module = await WebAssembly.compile(bytes).catch(() => null);
    const exported = module ? WebAssembly.Module.exports(module).map(({ name }) => name) : [];
    if (!module || !exported.includes('sr_abi_version')) {
      throw new SamerunError('bad_game', 'this is not the .wasm that `samerun build` makes');
    }
    this.#modules.set(this.#nextId, module);
    return this.#nextId++;
  }

  /** @param {number} moduleId */
  remove(moduleId) {
    this.#modules.delete(moduleId);
  }

  /**
   * @param {number} address
   * @param {number} size
   */
  #coreBytes(address, size) {
    return new Uint8Array(this.#core().memory.buffer, address >>> 0, size);
  }

  /** @param {string} message */
  #fail(message) {
    this.#waiting = new TextEncoder().encode(message);
    return -this.#waiting.length;
  }

  /** @param {number} moduleId */
  #open(moduleId) {
    try {
      const module = /** @type {WebAssembly.Module} */ (this.#modules.get(moduleId));
      const game = /** @type {ModuleExports} */ (new WebAssembly.Instance(module).exports);
      if (game.sr_abi_version() > this.#core().web_abi_version()) {
        return this.#fail('the game was built by a newer Samerun; update the samerun package');
      }
      this.#instances.set(this.#nextId, game);
      return this.#nextId++;
    } catch (error) {
      return this.#fail(`the game cannot start: ${messageOf(error)}`);
    }
  }

  /**
   * Any call may grow the game's memory, which replaces its buffer.
   * @param {number} id
   * @param {number} op
   * @param {number} address
   * @param {number} size
   */
  #call(id, op, address, size) {
    try {
      const game = /** @type {ModuleExports} */ (this.#instances.get(id));
      if (size > 0) {
        const request = game.sr_request(size) >>> 0;
        if (request === 0) return this.#fail('the game is out of memory');
        new Uint8Array(game.memory.buffer, request, size).set(this.#coreBytes(address, size));
      }
      const place = game[OPS[op]](size) >>> 0;
      const { buffer } = game.memory;
      const reply = new DataView(buffer, place, 8);
      this.#waiting = new Uint8Array(buffer, reply.getUint32(0, true), reply.getUint32(4, true));
      return this.#waiting.length;
    } catch (error) {
      return this.#fail(`the game crashed: ${messageOf(error)}`);
    }
  }
}
