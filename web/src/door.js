// Carries the runner's requests from samerun.wasm to games' own wasm instances, and their replies
// and pages back, unread. docs/module-abi.md describes a module's exports.
import { SamerunError, messageOf } from './error.js';

/** A module's entry points, in the order of `sr_op`. */
const OPS = ['describe', 'init', 'step', 'hash', 'draw', 'save', 'load', 'values', 'pilot'].map(
  (op) => `sr_${op}`,
);
const WASM_PAGE_BYTES = 65536;
const NOT_A_GAME = 'this is not the .wasm that `samerun build` makes';

/** @typedef {{ memory: WebAssembly.Memory } & Record<string, (...args: number[]) => number>} ModuleExports */

/** The bytes of a wasm memory. Growing it empties every view that was made before. */
class MemoryBytes {
  #bytes = new Uint8Array();

  /** @param {WebAssembly.Memory} memory */
  constructor(memory) {
    this.memory = memory;
  }

  get all() {
    if (this.#bytes.length === 0) this.#bytes = new Uint8Array(this.memory.buffer);
    return this.#bytes;
  }

  /**
   * @param {number} address
   * @param {number} size
   */
  at(address, size) {
    return this.all.subarray(address >>> 0, (address >>> 0) + (size >>> 0));
  }
}

/** @typedef {{ game: ModuleExports, bytes: MemoryBytes, shift: number }} Instance */

export class Door {
  /** @type {Map<number, WebAssembly.Module>} */
  #modules = new Map();
  /** @type {Map<number, Instance>} */
  #instances = new Map();
  #nextId = 1;
  /** @type {Uint8Array} a reply or a message, until `door_take` */
  #waiting = new Uint8Array();
  #core;
  /** @type {MemoryBytes | undefined} */
  #coreMemory;

  /** @param {import('./core.js').Core} core */
  constructor(core) {
    this.#core = core;
  }

  /** What samerun.wasm imports; wasm/door.c gives the contract. */
  imports = {
    door_open: this.#open.bind(this),
    door_close: (/** @type {number} */ id) => this.#instances.delete(id),
    door_call: this.#call.bind(this),
    door_take: (/** @type {number} */ address, /** @type {number} */ size) =>
      this.#coreBytes.all.set(this.#waiting.subarray(0, size), address >>> 0),
    door_read: this.#read.bind(this),
    door_write: this.#write.bind(this),
    door_grow: this.#grow.bind(this),
  };

  /**
   * Rewrites and compiles a game's module. Returns the addresses of its `sr_game` for runs and of
   * the one for verifying, and a function that frees it all.
   * @param {Uint8Array} file
   */
  async add(file) {
    const core = this.#core;
    const copy = core.c.malloc(file.length + 1) >>> 0;
    if (copy === 0) throw new SamerunError('no_memory', 'out of memory');
    this.#coreBytes.all.set(file, copy);
    const module = core.c.web_module_create(copy, file.length);
    if (!module) {
      const { reason, message } = core.error();
      throw new SamerunError(reason, reason === 'bad_game' ? `${NOT_A_GAME}: ${message}` : message);
    }
    const ids = [this.#nextId++, this.#nextId++];
    const remove = () => {
      core.c.web_module_destroy(module);
      ids.forEach((id) => this.#modules.delete(id));
    };
    try {
      const code = core.answer(core.c.web_module_take_code(module));
      await Promise.all(ids.map((id) => this.#compile(id, code.bytes())));
      const game = core.check(core.c.web_module_start(module, ...ids));
      return { game, gameToVerify: core.check(core.c.web_module_to_verify(module)), remove };
    } catch (error) {
      remove();
      throw error;
    }
  }

  /**
   * The same for a game that is no module: its one instance, which exports what a module does.
   * @param {object} exports
   */
  addInstance(exports) {
    this.#modules.set(this.#nextId, { exports });
    const game = this.#core.check(this.#core.c.web_game_of_instance(this.#nextId++));
    return { game, gameToVerify: game, remove() {} };
  }

  /**
   * @param {number} id
   * @param {Uint8Array<ArrayBuffer>} code
   */
  async #compile(id, code) {
    const module = await WebAssembly.compile(code).catch(() => null);
    const exported = module ? WebAssembly.Module.exports(module).map(({ name }) => name) : [];
    if (!module || !exported.includes('sr_abi_version') || !exported.includes('memory')) {
      throw new SamerunError('bad_game', NOT_A_GAME);
    }
    this.#modules.set(id, module);
  }

  get #coreBytes() {
    return (this.#coreMemory ??= new MemoryBytes(this.#core.c.memory));
  }

  /** @param {number} id */
  #instance(id) {
    return /** @type {Instance} */ (this.#instances.get(id));
  }

  /** @param {string} message */
  #fail(message) {
    this.#waiting = new TextEncoder().encode(message);
    return -this.#waiting.length;
  }

  /**
   * @param {number} moduleId
   * @param {number} shift where the game's address 0 is in the module's memory
   */
  #open(moduleId, shift) {
    try {
      const module = /** @type {WebAssembly.Module} */ (this.#modules.get(moduleId));
      const game = /** @type {ModuleExports} */ (
        'exports' in module ? module.exports : new WebAssembly.Instance(module).exports
      );
      if (game.sr_abi_version() > this.#core.c.web_abi_version()) {
        return this.#fail('the game was built by a newer Samerun; update the samerun package');
      }
      this.#instances.set(this.#nextId, { game, bytes: new MemoryBytes(game.memory), shift });
      return this.#nextId++;
    } catch (error) {
      return this.#fail(`the game cannot start: ${messageOf(error)}`);
    }
  }

  /**
   * @param {number} id
   * @param {number} op
   * @param {number} address
   * @param {number} size
   */
  #call(id, op, address, size) {
    try {
      const { game, shift } = this.#instance(id);
      if (size > 0) {
        const request = game.sr_request(size) >>> 0;
        if (request === 0) return this.#fail('the game is out of memory');
        this.#write(id, shift + request, address, size);
      }
      const place = game[OPS[op]](size) >>> 0;
      const { buffer } = game.memory;
      const reply = new DataView(buffer, shift + place, 8);
      const [start, length] = [reply.getUint32(0, true), reply.getUint32(4, true)];
      this.#waiting = new Uint8Array(buffer, shift + start, length);
      return length;
    } catch (error) {
      return this.#fail(`the game crashed: ${messageOf(error)}`);
    }
  }

  /**
   * @param {number} id
   * @param {number} place in the instance's memory
   * @param {number} address in that of samerun.wasm
   * @param {number} size
   */
  #read(id, place, address, size) {
    this.#coreBytes.all.set(this.#instance(id).bytes.at(place, size), address >>> 0);
  }

  /**
   * @param {number} id
   * @param {number} place in the instance's memory
   * @param {number} address in that of samerun.wasm
   * @param {number} size
   */
  #write(id, place, address, size) {
    this.#instance(id).bytes.all.set(this.#coreBytes.at(address, size), place >>> 0);
  }

  /**
   * @param {number} id
   * @param {number} pages
   */
  #grow(id, pages) {
    const { bytes } = this.#instance(id);
    try {
      return pages === 0 ? bytes.all.length / WASM_PAGE_BYTES : bytes.memory.grow(pages);
    } catch {
      return -1;
    }
  }
}
