// Turns a tick's raw input into the events that a browser would send.
import { document } from './dom/document.js';
import { activate, captors, focus, isFocusable } from './dom/element.js';
import {
  KeyboardEvent,
  MouseEvent,
  PointerEvent,
  TouchEvent,
  WheelEvent,
  fire,
  typesHeard,
} from './dom/events.js';
import { boxOf, isShown } from './dom/layout.js';
import { NodeList } from './dom/nodes.js';
import { aimedAt, isAim } from './dom/pointing.js';
import { global, host, index, words } from './host.js';
import { runJobs } from './language/promise.js';
import { timeMs } from './loop.js';

/** Of `sr_raw_kind`. */
const [KEY, TEXT, MOUSE_BUTTON, WHEEL, TOUCH, MOVE, MOTION, PAD_BUTTON] = [0, 1, 2, 3, 4, 5, 6, 7];
const STICK_STEPS = 32;
const WHEEL_NOTCH_PX = 100;
const DOUBLE_CLICK_MS = 400;
/** A finger that moves further is no tap. */
const TAP_PX = 12;
/** The bit of each `MouseEvent.button` in `buttons`. */
const BUTTON_BITS = [1, 4, 2, 8, 16];
const BUBBLING = { bubbles: true, cancelable: true };

const KEY_CODES = Object.fromEntries(
  words(`Backspace=8 Tab=9 Enter=13 NumpadEnter=13 Shift=16 Control=17 Alt=18 Pause=19 CapsLock=20
    Escape=27 Space=32 PageUp=33 PageDown=34 End=35 Home=36 ArrowLeft=37 ArrowUp=38 ArrowRight=39
    ArrowDown=40 Insert=45 Delete=46 Meta=91 ContextMenu=93 NumpadMultiply=106 NumpadAdd=107
    NumpadSubtract=109 NumpadDecimal=110 NumpadDivide=111 NumLock=144 Semicolon=186 Equal=187
    Comma=188 Minus=189 Period=190 Slash=191 Backquote=192 BracketLeft=219 Backslash=220
    BracketRight=221 Quote=222`).map((pair) => pair.split('=')),
);

/** @type {Set<string>} */
const held = new Set();
const modifiers = () =>
  Object.fromEntries(
    Object.entries({ shiftKey: 'Shift', ctrlKey: 'Control', altKey: 'Alt', metaKey: 'Meta' }).map(
      ([field, key]) => [field, held.has(`${key}Left`) || held.has(`${key}Right`)],
    ),
  );

/** The old `keyCode`, which most games still go by. */
function keyCodeOf(/** @type {string} */ name, /** @type {string} */ typed) {
  if (/^[a-z]$/i.test(typed)) return typed.toUpperCase().charCodeAt(0);
  const [, kind, rest] = /^(Key|Digit|Numpad|F)(.|\d\d)$/.exec(name) ?? [];
  if (kind === 'Key' || kind === 'Digit') return rest.charCodeAt(0);
  return kind ? (kind === 'F' ? 111 : 96) + Number(rest) : Number(KEY_CODES[name] ?? 0);
}

/** @type {(slider: any, steps: number) => void} */
function slide(slider, steps) {
  const [min, max, step] = Object.entries({ min: 0, max: 100, step: 1 }).map(([name, usual]) => {
    const given = parseFloat(slider.getAttribute(name));
    return Number.isNaN(given) ? usual : given;
  });
  const before = slider.value === '' ? (min + max) / 2 : Number(slider.value);
  const after = Math.min(max, Math.max(min, Number((before + steps * step).toPrecision(12))));
  if (after === before) return;
  slider.value = after;
  for (const type of ['input', 'change']) fire(slider, type, BUBBLING);
}

/** What a key does to the field or the button that has the focus. */
function edit(/** @type {string} */ key) {
  const { element } = focus;
  if (element && !isShown(element)) return element.blur();
  if (element?.matches('button, [type=button], [type=submit], [type=checkbox]')) {
    if (key === 'Enter' || key === ' ') element.click();
  } else if (element?.matches('[type=range]')) {
    slide(element, Number(/^Arrow(Right|Up)$/.test(key)) - Number(/^Arrow(Left|Down)$/.test(key)));
  } else if (element?.matches('input:not([type=radio], [type=color]), textarea')) {
    if (key === 'Enter')
      fire(
        element.closest('form') ?? element,
        element.closest('form') ? 'submit' : 'change',
        BUBBLING,
      );
    if (key !== 'Backspace' && [...key].length > 1) return;
    element.value = key === 'Backspace' ? element.value.slice(0, -1) : element.value + key;
    fire(element, 'input', BUBBLING);
  }
}

/** @type {(code: string, down: boolean, repeat: boolean, character: number) => void} */
function pressKey(code, down, repeat, character) {
  held[down ? 'add' : 'delete'](code);
  const name = code.replace(/^(Shift|Control|Alt|Meta)(Left|Right)$/, '$1');
  const typed = character ? String.fromCodePoint(character) : '';
  const key = typed || name.replace('NumpadEnter', 'Enter');
  const keyCode = keyCodeOf(name, typed);
  const fields = {
    ...BUBBLING,
    ...modifiers(),
    code,
    key,
    repeat,
    keyCode,
    which: keyCode,
    charCode: 0,
    location: 0,
  };
  const send = (/** @type {string} */ type, more = {}) =>
    fire(document.activeElement, type, { ...fields, ...more }, KeyboardEvent);
  if (!send(down ? 'keydown' : 'keyup') || !down) return;
  const charCode = key === 'Enter' ? 13 : character;
  if (!charCode || send('keypress', { charCode, keyCode: charCode, which: charCode })) edit(key);
}

/** @typedef {{ id: number, x: number, y: number, buttons: number, over: any, pressed: any }} Pointer */

/** @type {Pointer[]} the mouse, then the fingers */
const pointers = [0, 1, 2, 3, 4, 5].map((id) => ({
  id,
  x: 0,
  y: 0,
  buttons: 0,
  over: null,
  pressed: null,
}));
/** @type {Map<Pointer, { x: number, y: number, primary: boolean, asMouse: boolean, tap: boolean }>} */
const fingers = new Map();
/** @type {any} the element that the player is known to point at */
let aim;
let lastClickMs = -Infinity;

const targetOf = (/** @type {Pointer} */ { id, x, y }) =>
  document.pointerLockElement ??
  [captors.get(id + 1), aim].find((element) => element?.isConnected) ??
  document.elementFromPoint(x, y);

/** @type {(pointer: Pointer) => object} */
const placeOf = ({ x, y }) => ({
  clientX: x,
  clientY: y,
  pageX: x,
  pageY: y,
  screenX: x,
  screenY: y,
});

/** @type {(pointer: Pointer, target: any, more?: any) => object} */
function fieldsOf(pointer, target, more = {}) {
  const { id, x, y, buttons } = pointer;
  const { left, top } = boxOf(target);
  return {
    ...BUBBLING,
    ...modifiers(),
    ...placeOf(pointer),
    ...{
      x,
      y,
      offsetX: x - left,
      offsetY: y - top,
      layerX: x - left,
      layerY: y - top,
      view: global,
    },
    ...{
      button: 0,
      buttons,
      which: (more.button ?? (buttons ? 0 : -1)) + 1,
      movementX: 0,
      movementY: 0,
    },
    ...{ pointerId: id + 1, pointerType: id === 0 ? 'mouse' : 'touch', width: 1, height: 1 },
    ...{
      isPrimary: fingers.get(pointer)?.primary ?? true,
      pressure: buttons ? 0.5 : 0,
      relatedTarget: null,
    },
    ...more,
  };
}

/** Sends "pointerdown" and "mousedown", say. Returns false if the second was prevented. */
function point(
  /** @type {Pointer} */ pointer,
  /** @type {string} */ what,
  /** @type {any} */ target,
  more = {},
) {
  const fields = fieldsOf(pointer, target, more);
  fire(target, `pointer${what}`, fields, PointerEvent);
  const asMouse = fingers.get(pointer)?.asMouse ?? true;
  return !asMouse || fire(target, `mouse${what}`, fields, MouseEvent);
}

function hover(/** @type {Pointer} */ pointer, /** @type {any} */ target) {
  const left = pointer.over;
  if (left === target) return;
  pointer.over = target;
  for (const [from, to, what, each] of [
    [left, target, 'out', 'leave'],
    [target, left, 'over', 'enter'],
  ]) {
    if (from) point(pointer, what, from, { relatedTarget: to });
    for (let node = from; node && !node.contains(to); node = node.parentElement) {
      point(pointer, each, node, { relatedTarget: to, bubbles: false });
    }
  }
}

function click(/** @type {Pointer} */ pointer, /** @type {any} */ released) {
  let target = pointer.pressed;
  while (target && !target.contains(released)) target = target.parentElement;
  if (!target) return;
  const fields = { ...fieldsOf(pointer, target, { button: 0 }), isTrusted: true, detail: 1 };
  activate(target, new PointerEvent('click', fields));
  runJobs();
  const double = timeMs() - lastClickMs < DOUBLE_CLICK_MS;
  lastClickMs = double ? -Infinity : timeMs();
  if (double) fire(target, 'dblclick', fields, MouseEvent);
}

function press(/** @type {Pointer} */ pointer, /** @type {number} */ button) {
  pointer.buttons |= BUTTON_BITS[button];
  hover(pointer, (pointer.pressed = targetOf(pointer)));
  if (!point(pointer, 'down', pointer.pressed, { button })) return;
  let node = pointer.pressed;
  while (node && !isFocusable(node)) node = node.parentElement;
  if (node) node.focus();
  else focus.element?.blur();
}

function pressMouse(/** @type {number} */ button, /** @type {boolean} */ down) {
  const [mouse] = pointers;
  if (down) press(mouse, button);
  else mouse.buttons &= ~BUTTON_BITS[button];
  const target = targetOf(mouse);
  if (!down) point(mouse, 'up', target, { button });
  if (!mouse.buttons) captors.delete(mouse.id + 1);
  if (!down && button === 0) click(mouse, target);
  if (down && button === 2)
    fire(target, 'contextmenu', fieldsOf(mouse, target, { button }), MouseEvent);
}

/** Returns false if a listener prevented the event's default. */
function sendTouch(/** @type {Pointer} */ finger, /** @type {string} */ type) {
  const listOf = (/** @type {Pointer[]} */ some) =>
    NodeList.from(some, (one) => ({
      identifier: one.id - 1,
      target: one.pressed,
      force: 1,
      ...placeOf(one),
    }));
  const down = [...fingers.keys()].filter(({ buttons }) => buttons);
  const lists = {
    touches: listOf(down),
    targetTouches: listOf(down.filter(({ pressed }) => pressed === finger.pressed)),
    changedTouches: listOf([finger]),
  };
  return fire(finger.pressed, type, { ...BUBBLING, ...modifiers(), ...lists }, TouchEvent);
}

/** In a game that listens for no touches, the first finger is the mouse. */
function touch(/** @type {Pointer} */ finger, /** @type {boolean} */ down) {
  const state = fingers.get(finger);
  if (down) {
    const primary = fingers.size === 0;
    const hears =
      typesHeard.has('touchstart') || targetOf(finger).ontouchstart || document['ontouchstart'];
    const begun = { x: finger.x, y: finger.y, primary, asMouse: primary && !hears, tap: primary };
    fingers.set(finger, begun);
    if (begun.asMouse)
      fire(targetOf(finger), 'mousemove', fieldsOf(finger, targetOf(finger)), MouseEvent);
    press(finger, 0);
    if (!sendTouch(finger, 'touchstart')) begun.tap = false;
  } else if (state) {
    finger.buttons = 0;
    point(finger, 'up', finger.pressed, { button: 0 });
    captors.delete(finger.id + 1);
    const tapped = sendTouch(finger, 'touchend') && state.tap;
    for (const type of tapped && !state.asMouse ? ['mousemove', 'mousedown', 'mouseup'] : []) {
      fire(finger.pressed, type, fieldsOf(finger, finger.pressed, { button: 0 }), MouseEvent);
    }
    if (tapped) click(finger, finger.pressed);
    hover(finger, null);
    fingers.delete(finger);
  }
}

/** @type {(pointer: Pointer, x: number, y: number, movement?: object) => void} */
function move(pointer, x, y, movement = { movementX: x - pointer.x, movementY: y - pointer.y }) {
  Object.assign(pointer, { x, y });
  const state = fingers.get(pointer);
  hover(pointer, state ? pointer.pressed : targetOf(pointer));
  point(pointer, 'move', pointer.over, movement);
  if (!state) return;
  state.tap &&= Math.abs(x - state.x) + Math.abs(y - state.y) <= TAP_PX;
  sendTouch(pointer, 'touchmove');
}

/** @type {any} it is connected by its first input, as in a browser */
let gamepad = null;
export const getGamepads = () => [gamepad, null, null, null];

function usePad() {
  if (!gamepad) {
    const buttons = Array.from({ length: 17 }, () => ({
      pressed: false,
      touched: false,
      value: 0,
    }));
    gamepad = {
      id: 'Gamepad',
      index: 0,
      connected: true,
      mapping: 'standard',
      axes: [0, 0, 0, 0],
      buttons,
    };
    fire(global, 'gamepadconnected', { gamepad });
  }
  return Object.assign(gamepad, { timestamp: timeMs() });
}

/** Sends the events of the step that is being served. */
export function deliverInput() {
  const text = host.readEvents(index.rate);
  if (!text) return;
  /** @type {[number, string, number, number, number, number, number, number][]} */
  const events = JSON.parse(text);
  events.forEach(([kind, name, i, down, repeat, character, x, y], at) => {
    // An aim is recorded after the move that it belongs to.
    const next = events[at + (kind === MOVE ? 1 : 0)];
    if (next?.[0] === TEXT && isAim(next[5])) aim = aimedAt(next[5]);
    const [mouse] = pointers;
    if (kind === KEY) pressKey(name, !!down, !!repeat, character);
    else if (kind === TEXT) isAim(character) || edit(String.fromCodePoint(character));
    else if (kind === MOUSE_BUTTON) pressMouse(i, !!down);
    else if (kind === TOUCH) touch(Object.assign(pointers[i], { x, y }), !!down);
    else if (kind === MOVE) move(pointers[i], x, y);
    else if (kind === MOTION) move(mouse, mouse.x, mouse.y, { movementX: x, movementY: y });
    else if (kind === PAD_BUTTON)
      usePad().buttons[i] = { pressed: !!down, touched: !!down, value: down };
    else if (kind !== WHEEL) usePad().axes[i] = x / STICK_STEPS;
    else {
      const deltas = {
        deltaX: x * WHEEL_NOTCH_PX,
        deltaY: y * WHEEL_NOTCH_PX,
        deltaZ: 0,
        deltaMode: 0,
      };
      fire(targetOf(mouse), 'wheel', fieldsOf(mouse, targetOf(mouse), deltas), WheelEvent);
    }
  });
}
