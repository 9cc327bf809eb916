// Events and their dispatch.
import { Platform, define, global, words } from '../host.js';
import { runJobs } from '../language/promise.js';
import { timeMs } from '../loop.js';

const LISTENERS = Symbol('listeners');
const STOPPED = Symbol('stopped');
const [CAPTURING, AT_TARGET, BUBBLING] = [1, 2, 3];

/** The types that any listener has ever been added for. */
export const typesHeard = new Set();

export class Event extends Platform {
  /** @type {any} */
  target = null;
  /** @type {any} */
  currentTarget = null;
  bubbles = false;
  cancelable = false;
  cancelBubble = false;
  defaultPrevented = false;
  isTrusted = false;
  eventPhase = 0;
  timeStamp = timeMs();

  constructor(/** @type {string} */ type, /** @type {object} */ fields = {}) {
    super();
    this.type = type;
    Object.assign(this, fields);
  }

  get srcElement() {
    return this.target;
  }

  preventDefault() {
    this.defaultPrevented = true;
  }

  stopPropagation() {
    this.cancelBubble = true;
  }

  stopImmediatePropagation() {
    this.cancelBubble = this[STOPPED] = true;
  }

  /** @type {(type: string, bubbles: any, cancelable: any) => void} */
  initEvent(type, bubbles, cancelable) {
    Object.assign(this, { type, bubbles, cancelable });
  }

  /** @type {(type: string, bubbles: any, cancelable: any, detail: any) => void} */
  initCustomEvent(type, bubbles, cancelable, detail) {
    Object.assign(this, { type, bubbles, cancelable, detail });
  }

  composedPath() {
    return pathOf(this.target);
  }

  getModifierState(/** @type {string} */ key) {
    return !!this[`${key === 'Control' ? 'ctrl' : key.toLowerCase()}Key`];
  }

  getCoalescedEvents() {
    return [this];
  }
}

export class UIEvent extends Event {}
export class MouseEvent extends UIEvent {}
export class PointerEvent extends MouseEvent {}
export class WheelEvent extends MouseEvent {}
export class KeyboardEvent extends UIEvent {}
export class TouchEvent extends UIEvent {}
define(WheelEvent, { DOM_DELTA_PIXEL: 0, DOM_DELTA_LINE: 1, DOM_DELTA_PAGE: 2 });

/** From a target up to the window. */
function pathOf(/** @type {any} */ target) {
  const path = [];
  for (let node = target; node; node = node.nodeType === 9 ? global : node.parentNode) {
    path.push(node);
    if (node === global) break;
  }
  return path;
}

/**
 * @param {any} target
 * @param {Event} event
 * @param {boolean} capturing
 */
function callListeners(target, event, capturing) {
  if (event.cancelBubble) return;
  event.currentTarget = target;
  event.eventPhase = target === event.target ? AT_TARGET : capturing ? CAPTURING : BUBBLING;
  const handler = capturing ? null : target[`on${event.type}`];
  if (typeof handler === 'function' && handler.call(target, event) === false)
    event.preventDefault();
  const list = target[LISTENERS]?.get(event.type);
  for (const entry of list ? [...list] : []) {
    if (entry.capture !== capturing || !list.includes(entry) || event[STOPPED]) continue;
    if (entry.once) list.splice(list.indexOf(entry), 1);
    if (typeof entry.listener === 'function') entry.listener.call(target, event);
    else entry.listener.handleEvent(event);
  }
}

const captures = (/** @type {any} */ options) =>
  typeof options === 'object' ? !!options?.capture : !!options;

export class EventTarget extends Platform {
  addEventListener(/** @type {string} */ type, /** @type {any} */ listener, options = undefined) {
    const target = this ?? global;
    /** @type {any} */
    const { once, signal } = Object(options);
    const capture = captures(options);
    if (!listener || signal?.aborted) return;
    if (!Object.hasOwn(target, LISTENERS)) define(target, { [LISTENERS]: new Map() });
    if (!target[LISTENERS].has(type)) target[LISTENERS].set(type, []);
    const list = target[LISTENERS].get(type);
    if (
      list.some(
        (/** @type {any} */ entry) => entry.listener === listener && entry.capture === capture,
      )
    )
      return;
    list.push({ listener, capture, once });
    typesHeard.add(type);
    signal?.addEventListener('abort', () => target.removeEventListener(type, listener, options));
  }

  removeEventListener(
    /** @type {string} */ type,
    /** @type {any} */ listener,
    options = undefined,
  ) {
    const list = (this ?? global)[LISTENERS]?.get(type) ?? [];
    const at = list.findIndex(
      (/** @type {any} */ e) => e.listener === listener && e.capture === captures(options),
    );
    if (at >= 0) list.splice(at, 1);
  }

  dispatchEvent(/** @type {Event} */ event) {
    const path = pathOf((event.target = this ?? global));
    const outer = global.event;
    global.event = event;
    for (let i = path.length - 1; i >= 0; i--) callListeners(path[i], event, true);
    for (const node of event.bubbles ? path : [path[0]]) callListeners(node, event, false);
    global.event = outer;
    event.cancelBubble = event[STOPPED] = false;
    return !event.defaultPrevented;
  }
}

/**
 * Sends an event as the browser itself would. Returns false if a listener prevented its default.
 * @param {any} target
 * @param {string} type
 * @param {object} [fields]
 */
export function fire(target, type, fields = {}, Kind = Event) {
  const allowed = target.dispatchEvent(new Kind(type, { isTrusted: true, ...fields }));
  runJobs();
  return allowed;
}

/** Scripts ask `'onwheel' in element`. There is no `ontouchstart`, so none takes a phone's path. */
export const handlerProperties = Object.fromEntries(
  words(`abort blur change click contextmenu dblclick ended error focus focusin focusout input keydown keypress keyup
    load mousedown mouseenter mouseleave mousemove mouseout mouseover mouseup pointercancel
    pointerdown pointerenter pointerleave pointermove pointerout pointerover pointerup resize scroll
    submit wheel`).map((type) => [`on${type}`, null]),
);

class AbortSignal extends EventTarget {
  aborted = false;
  throwIfAborted() {}
}

class AbortController {
  signal = new AbortSignal();

  abort(/** @type {any} */ reason) {
    Object.assign(this.signal, { aborted: true, reason }).dispatchEvent(new Event('abort'));
  }
}

export const eventGlobals = {
  ...{ Event, UIEvent, MouseEvent, PointerEvent, WheelEvent, KeyboardEvent, TouchEvent },
  ...{ EventTarget, AbortController, AbortSignal },
  ...Object.fromEntries(
    words('Custom Error Focus Gamepad Input Message Progress').map((kind) => [
      `${kind}Event`,
      class extends Event {},
    ]),
  ),
};
