// Stands in for library.js inside a game's module, where the engine itself has the library.
import { SamerunError } from '../error.js';

const SLOT_COUNT = 8;
const MAX_TEXT_BYTES = 64;

/** @type {any} guest/javascript/library.h */
export const c = /** @type {any} */ (globalThis).$library;

/** @type {(address: number, size: number) => Uint8Array} */
const view = (address, size) => new Uint8Array(c.view(address, size));

export const core = {
  check(/** @type {number} */ result) {
    if (result === 0) throw new SamerunError('no_memory', 'out of memory');
    return result;
  },

  textAt(/** @type {number} */ address) {
    const bytes = view(address, MAX_TEXT_BYTES);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  },

  /** @type {import('../core.js').Core['lend']} */
  lend(content, use) {
    const bytes =
      typeof content === 'string' ? new TextEncoder().encode(content) : new Uint8Array(content);
    const address = core.check(c.malloc(bytes.length + 1));
    view(address, bytes.length + 1)
      .fill(0)
      .set(bytes);
    try {
      return use(address, bytes.length);
    } finally {
      c.free(address);
    }
  },
};

const slotsAddress = c.malloc(SLOT_COUNT * 8);
const slotsView = new BigInt64Array(c.view(slotsAddress, SLOT_COUNT * 8));
export const slot = (/** @type {number} */ index) => slotsAddress + index * 8;
export const slots = () => slotsView;
export const unsigned = (/** @type {bigint} */ bits) => BigInt.asUintN(64, bits);
