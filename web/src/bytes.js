// Bytes from wherever they are, and as text for storage.
import { SamerunError, messageOf } from './error.js';

/** @typedef {string | URL | ArrayBuffer | Uint8Array} Source bytes, an address, or in Node a path */

/** @param {string | URL} source */
async function readOutside(source) {
  if (globalThis.process?.versions?.node && !/^(https?|data|blob):/.test(String(source))) {
    // Not a literal, so that bundlers leave it alone.
    const fileSystem = 'node:fs/promises';
    return (await import(fileSystem)).readFile(source);
  }
  const response = await fetch(source);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

/**
 * @param {Source} source
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function readBytes(source) {
  if (typeof source !== 'string' && !(source instanceof URL)) return new Uint8Array(source);
  try {
    return new Uint8Array(await readOutside(source));
  } catch (error) {
    throw new SamerunError('system', `cannot read ${source}: ${messageOf(error)}`);
  }
}

/** @param {Uint8Array} bytes */
export const toBase64 = (bytes) => btoa(Array.from(bytes, (b) => String.fromCharCode(b)).join(''));

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
