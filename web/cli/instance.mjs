// One run of a JavaScript game's module, driven request by request.
import { SamerunError, messageOf } from '../src/error.js';
import { Writer } from '../src/wire.js';

export class Instance {
  /** @type {any} */
  #exports;

  constructor(/** @type {WebAssembly.Module} */ module) {
    this.#exports = new WebAssembly.Instance(module).exports;
  }

  /** @type {(op: string, request: Uint8Array) => Uint8Array} */
  #send(op, request) {
    const { memory, sr_request } = this.#exports;
    new Uint8Array(memory.buffer, sr_request(request.length)).set(request);
    let place;
    try {
      place = this.#exports[`sr_${op}`](request.length);
    } catch (error) {
      throw new SamerunError('trap', `the game crashed: ${messageOf(error)}`);
    }
    const [address, size] = new Uint32Array(memory.buffer, place, 2);
    return new Uint8Array(memory.buffer, address, size).slice();
  }

  /** Returns the answer, and throws a refusal. */
  call(/** @type {string} */ op, /** @type {Uint8Array} */ request = new Uint8Array()) {
    const reply = this.#send(op, request);
    if (reply[0] !== 0) throw new SamerunError('trap', new TextDecoder().decode(reply.subarray(1)));
    return reply.subarray(1);
  }

  /** Starts a run of a game with no parameters. */
  start(/** @type {bigint} */ seed) {
    this.call('init', new Writer().u64(seed).u32(0).varint(0).finish());
  }

  /** Asks one of the shim's tools (src/shim/index.js). */
  ask(/** @type {string} */ tool, /** @type {unknown} */ argument = null) {
    const answer = this.call('tool', new TextEncoder().encode(JSON.stringify([tool, argument])));
    return JSON.parse(new TextDecoder().decode(answer));
  }
}
