// The global object that a game sees. It has the same names in every browser and in the module.
import { samerun } from './api.js';
import { document, documentGlobals } from './dom/document.js';
import { HTMLElement, elementGlobals } from './dom/element.js';
import { EventTarget, eventGlobals, fire, handlerProperties } from './dom/events.js';
import { kindGlobals } from './dom/kinds.js';
import { DOMRect, boxOf, getComputedStyle } from './dom/layout.js';
import { DocumentFragment, Node, NodeList, Text } from './dom/nodes.js';
import { CSSStyleDeclaration, matchesMedia } from './dom/style.js';
import { HTMLCanvasElement, OffscreenCanvas } from './graphics/canvas.js';
import { context2dGlobals } from './graphics/context2d.js';
import { webglGlobals } from './graphics/webgl.js';
import { Platform, define, global, host, index, nothing, real, words } from './host.js';
import { getGamepads } from './input.js';
import { replaceBuiltins } from './language/builtins.js';
import { EPOCH_MS, replaceLocale } from './language/locale.js';
import { Promise, queueMicrotask } from './language/promise.js';
import { crypto, random } from './language/random.js';
import { nextTick, readClock, setTimeout, timeGlobals } from './loop.js';
import { audioGlobals } from './media/audio.js';
import { HTMLImageElement, Image } from './media/images.js';
import { requestGlobals } from './media/requests.js';
import { URL, textGlobals } from './media/text.js';
import { replaceMath } from '../math.js';

/** The engine's own globals that are kept. */
const LANGUAGE = new Set(
  words(`AggregateError Array ArrayBuffer BigInt BigInt64Array BigUint64Array Boolean DataView Date
    Error EvalError Float32Array Float64Array Function Infinity Int16Array Int32Array Int8Array JSON
    Map Math NaN Number Object Proxy RangeError ReferenceError Reflect RegExp Set String Symbol
    SyntaxError TypeError URIError Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap
    WeakSet decodeURI decodeURIComponent encodeURI encodeURIComponent escape eval globalThis isFinite
    isNaN parseFloat parseInt undefined unescape`),
);

/** It starts empty, and lasts for the run. */
function createStorage() {
  const methods = {
    getItem: (/** @type {string} */ key) => (Object.hasOwn(storage, key) ? storage[key] : null),
    setItem: (/** @type {string} */ key, /** @type {any} */ value) => void (storage[key] = value),
    removeItem: (/** @type {string} */ key) => void delete storage[key],
    clear: () => Object.keys(storage).forEach(methods.removeItem),
    key: (/** @type {number} */ i) => Object.keys(storage)[i] ?? null,
    get length() {
      return Object.keys(storage).length;
    },
  };
  const inherited = {};
  define(inherited, methods);
  const storage = new Proxy(Object.create(inherited), {
    set: (items, key, value) => Reflect.set(items, key, String(value)),
  });
  return storage;
}

/** Nothing is ever resized, so an observer hears of each element once. */
const observer = (/** @type {boolean} */ reports) =>
  class {
    constructor(/** @type {Function} */ callback) {
      const entry = (/** @type {any} */ target) => ({
        target,
        contentRect: boxOf(target),
        isIntersecting: true,
      });
      this.observe = (/** @type {any} */ target) =>
        reports && nextTick(() => callback([entry(target)], this));
    }

    unobserve() {}
    disconnect() {}
  };

class MessageChannel extends Platform {
  constructor() {
    super();
    const port = (/** @type {string} */ other) =>
      Object.assign(new EventTarget(), {
        postMessage: (/** @type {any} */ data) =>
          void setTimeout(() => fire(this[other], 'message', { data }), 0),
        ...{ start: nothing, close: nothing },
      });
    this.port1 = port('port2');
    this.port2 = port('port1');
  }
}

const [width, height] = index.screen;
const listening = { addEventListener: nothing, removeEventListener: nothing };
const methodsOf = (
  /** @type {string} */ names,
  /** @type {(name: string) => unknown} */ make = () => nothing,
) => Object.fromEntries(words(names).map((name) => [name, make(name)]));

/** A game that loads its page again is starting over, so the run ends. */
const location = Object.assign(
  new URL(index.pagePath),
  methodsOf('reload assign replace', () => samerun.end),
);
Object.defineProperty(location, 'href', { get: () => document['URL'], set: samerun.end });

const windowGlobals = () => ({
  ...handlerProperties,
  ...{ ...eventGlobals, ...elementGlobals, ...documentGlobals, ...timeGlobals, ...textGlobals },
  ...{ ...requestGlobals, ...audioGlobals, ...context2dGlobals, ...webglGlobals, ...kindGlobals },
  ...{
    Node,
    Text,
    DocumentFragment,
    NodeList,
    HTMLCollection: NodeList,
    DOMRect,
    CSSStyleDeclaration,
  },
  ...{ HTMLCanvasElement, OffscreenCanvas, HTMLImageElement, Image, MessageChannel },
  ...methodsOf(
    'HTMLAnchorElement HTMLBodyElement HTMLButtonElement HTMLDivElement HTMLSpanElement',
    () => HTMLElement,
  ),
  ...methodsOf(
    'addEventListener removeEventListener dispatchEvent',
    (name) => EventTarget.prototype[name],
  ),
  ...methodsOf('alert focus blur scroll scrollTo scrollBy close'),
  open: () => ({ closed: true, ...methodsOf('focus blur close postMessage') }),
  ...{ samerun, Promise, queueMicrotask, crypto, getComputedStyle },
  ...{ self: global, parent: global, frames: global, opener: null, name: '', event: undefined },
  ...{ innerWidth: width, innerHeight: height, outerWidth: width, outerHeight: height },
  ...{ devicePixelRatio: 1, scrollX: 0, scrollY: 0, pageXOffset: 0, pageYOffset: 0 },
  ...{ localStorage: createStorage(), sessionStorage: createStorage(), Storage: class Storage {} },
  ...{
    ResizeObserver: observer(true),
    IntersectionObserver: observer(true),
    MutationObserver: observer(false),
  },
  // A browser lets no script replace these three, so the build renames them in the game.
  ...{ $document: document, $location: location, $top: global },
  DOMException: class DOMException extends Error {},
  confirm: () => true,
  prompt: (/** @type {string} */ _question, answer = '') => answer,
  postMessage: (/** @type {any} */ data) =>
    void setTimeout(() => fire(global, 'message', { data, source: global }), 0),
  matchMedia: (/** @type {string} */ media) => ({
    media,
    matches: matchesMedia(media),
    ...listening,
    ...methodsOf('addListener removeListener'),
  }),
  getSelection: () => methodsOf('removeAllRanges'),
  history: methodsOf('pushState replaceState back'),
  performance: {
    now: readClock,
    timeOrigin: EPOCH_MS,
    ...methodsOf('mark measure clearMarks clearMeasures'),
  },
  screen: {
    ...{ width, height, availWidth: width, availHeight: height, colorDepth: 24 },
    orientation: {
      type: `${width < height ? 'portrait' : 'landscape'}-primary`,
      angle: 0,
      ...listening,
    },
  },
  navigator: {
    ...{
      userAgent: 'Mozilla/5.0 (X11; Linux x86_64) Samerun',
      appVersion: '5.0 (X11)',
      vendor: '',
    },
    ...{
      appName: 'Netscape',
      platform: 'Linux',
      language: 'en-US',
      languages: ['en-US'],
      onLine: true,
    },
    ...{ maxTouchPoints: 0, hardwareConcurrency: 1, cookieEnabled: true, getGamepads },
    ...methodsOf('vibrate sendBeacon', () => () => true),
    clipboard: { writeText: () => Promise.resolve(), readText: () => Promise.resolve('') },
  },
  speechSynthesis: { getVoices: () => [], ...methodsOf('speak cancel pause resume'), ...listening },
  SpeechSynthesisUtterance: class SpeechSynthesisUtterance extends EventTarget {},
  console: methodsOf(
    'log info warn error debug trace assert dir table group groupCollapsed groupEnd time timeEnd clear count',
    (name) => (real ? (/** @type {any[]} */ ...args) => void real.console[name](...args) : nothing),
  ),
});

export function installWindow() {
  for (const name of Object.getOwnPropertyNames(global)) {
    if (!LANGUAGE.has(name) && !Reflect.deleteProperty(global, name) && name === 'chrome') {
      global.chrome = undefined;
    }
  }
  if (host.math) replaceMath(host.math);
  if (!real) {
    Object.setPrototypeOf(global, {});
    define(global, { document, location });
    for (const name of ['window', 'top']) Object.defineProperty(global, name, { value: global });
  }
  Math.random = random;
  replaceBuiltins();
  replaceLocale();
  define(global, windowGlobals());
  Object.defineProperty(global, '$location', { get: () => location, set: samerun.end });
}
