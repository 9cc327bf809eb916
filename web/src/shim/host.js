// What the shim stands on. The shim is the whole world of a JavaScript game: the same source runs
// in the player's browser and in QuickJS inside the game's module. Every answer that a game gets
// comes from the shim's own state. In a browser the shim also passes what the game draws and plays
// on to the real page, and never the other way round.

/**
 * @typedef {[offset: number, size: number]} Span a part of the package
 *
 * @typedef {object} Host
 * @property {import('../package.js').Index} index
 * @property {(offset: number, size: number) => ArrayBuffer} bytes a copy
 * @property {(offset: number, size: number) => string} text
 * @property {(offset: number, size: number, name: string) => unknown} evaluate as a global script
 * @property {(rate: number) => string} readEvents of the step that is being served, as
 *   guest/javascript/events.h gives them
 * @property {() => string} describeEvents
 * @property {any} [library] in the module: guest/javascript/library.h
 * @property {any} [real] in a browser: its globals, as they were before the shim replaced them
 * @property {any} [math] in a browser: the exports of browser.wasm
 */

/* global samerunHost */
/** @type {Host} */
// @ts-expect-error The build wraps the shim in a function with this parameter.
export const host = samerunHost;

export const { real, index } = host;

/** @type {any} */
export const global = globalThis;

/** The key under which an object keeps its counterpart in the real page; null in the module. */
export const REAL = Symbol('real');

/**
 * The base of what a page offers a script, which may hang any property on it, as the shim does.
 * @type {new () => Record<PropertyKey, any>}
 */
export const Platform = class {};

/** The address that a game believes it was loaded from. */
export const ORIGIN = 'https://game.invalid';

/**
 * Calls a method of a real object, if there is one. What it throws is dropped, as the module would
 * not have thrown it.
 * @param {any} object
 * @param {string} method
 * @param {...any} args
 */
export function mirror(object, method, ...args) {
  try {
    return object ? object[method](...args) : null;
  } catch {
    return null;
  }
}

/**
 * Sets a property of a real object, likewise.
 * @param {any} object
 * @param {string} key
 * @param {any} value
 */
export function mirrorSet(object, key, value) {
  try {
    if (object) object[key] = value;
  } catch {
    // As for `mirror`.
  }
}

/**
 * Defines properties as the platform does: writable, and not enumerable.
 * @param {any} target
 * @param {any} members
 */
export function define(target, members) {
  for (const key of Reflect.ownKeys(members)) {
    const member = Object.getOwnPropertyDescriptor(members, key);
    Object.defineProperty(target, key, { ...member, enumerable: false });
  }
}

export const words = (/** @type {string} */ text) => text.split(/\s+/).filter(Boolean);

export function nothing() {}
