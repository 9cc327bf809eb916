// samerun.wasm, loaded before any module of this folder runs, so that their calls are synchronous.
import bytes from '../../samerun.wasm.js';
import { Core } from '../core.js';
import { replaceMath } from '../math.js';

export const core = Core.instantiate(new WebAssembly.Module(bytes));
export const { c } = core;
replaceMath(c);

const SLOT_COUNT = 8;
const slotsAddress = core.check(c.malloc(SLOT_COUNT * 8));
let view = new BigInt64Array(0);

/** The address of one of a few 64-bit slots, through which small structs go in and come out. */
export const slot = (/** @type {number} */ index) => slotsAddress + index * 8;

/** Those slots. A view is empty once the memory has grown. */
export function slots() {
  if (view.length === 0) view = new BigInt64Array(c.memory.buffer, slotsAddress, SLOT_COUNT);
  return view;
}

/** wasm has only signed integers. */
export const unsigned = (/** @type {bigint} */ bits) => BigInt.asUintN(64, bits);
