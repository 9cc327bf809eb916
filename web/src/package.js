// A JavaScript game's package: its shim, scripts and files, which the build adds to the engine as
// the last data segment of NAME.wasm. A custom section marks such a module.
//
// The package starts with seven u32: its size, then the offset and size of the description (the
// reply to `describe`), of the shim and of the index. A NUL follows each part.
import { Reader } from './wire.js';

export const MARKER = 'samerun.javascript';
export const HEADER_BYTES = 28;
export const SECTIONS = { custom: 0, memory: 5, data: 11, dataCount: 12 };
const WASM_HEADER_BYTES = 8;

/**
 * @typedef {[offset: number, size: number]} Span
 * @typedef {{ widths: number[], ascent: number, descent: number }} Font in thousandths of an em,
 *   with the widths from the space on
 * @typedef {import('./shim/dom/html.js').Tree} Tree
 *
 * @typedef {object} Index
 * @property {'page' | 'simulation'} kind the second is a game of `samerun/sim`, which draws nothing
 * @property {string} name
 * @property {string} title
 * @property {string} help
 * @property {string} keys those that a touch screen shows
 * @property {number} rules
 * @property {number} rate
 * @property {boolean} unranked
 * @property {boolean} development
 * @property {boolean} awaitsAnimations whether a script names the event at a CSS animation's end
 * @property {boolean} readsLastMatch whether a script names `RegExp.$1` or its kin
 * @property {[number, number]} screen
 * @property {string} pagePath
 * @property {{ head: Tree[], body: Tree[], htmlAttributes: Record<string, string>,
 *   bodyAttributes: Record<string, string> }} page
 * @property {Record<string, { code: Span, lines: Span }>} scripts
 * @property {Record<string, Span>} files
 * @property {Record<string, Font>} fonts
 * @property {Span} browserWasm
 */

/** @param {Uint8Array} wasm */
export function* sectionsOf(wasm) {
  const reader = new Reader(wasm);
  for (reader.raw(WASM_HEADER_BYTES); reader.left > 0;) {
    yield { id: reader.u8(), content: reader.blob() };
  }
}

/**
 * The package of a module, or nothing if it is not a JavaScript game's.
 * @param {Uint8Array} wasm
 */
export function findPackage(wasm) {
  try {
    const sections = [...sectionsOf(wasm)];
    const named = sections
      .filter(({ id }) => id === SECTIONS.custom)
      .map((s) => new Reader(s.content));
    const marker = named.find((reader) => reader.text() === MARKER);
    const data = sections.find(({ id }) => id === SECTIONS.data);
    const bytes = marker && data && data.content.subarray(-marker.u32());
    return bytes && { bytes, kind: openPackage(bytes).index.kind };
  } catch {
    // Whoever loads it as a module says what is wrong with it.
    return undefined;
  }
}

/** @param {Uint8Array} bytes a package */
export function openPackage(bytes) {
  const header = new Reader(bytes);
  const decoder = new TextDecoder();
  /** @type {(offset: number, size: number) => Uint8Array} */
  const part = (offset, size) => bytes.subarray(offset, offset + size);
  header.u32();
  const [description, shim, index] = [0, 1, 2].map(() => part(header.u32(), header.u32()));
  return {
    part,
    description,
    shim: decoder.decode(shim),
    /** @type {Index} */
    index: JSON.parse(decoder.decode(index)),
  };
}
