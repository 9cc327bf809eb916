import { MOUSE_ID } from '../controls.js';
import { pointOn } from './box.js';
import { keepTouches } from './gestures.js';
import { mouseModeOf } from './list.js';
import { ScreenKeys } from './screen_keys.js';

/** Gamepads send no events, and a tap can be shorter than a frame. */
const PAD_POLL_MS = 4;
const PAD_A = 1 << 0;
const PAD_START = 1 << 9;
/** By their bit in `MouseEvent.buttons`. */
const MOUSE_BUTTONS = ['MouseLeft', 'MouseRight', 'MouseMiddle', 'MouseBack', 'MouseForward'];
/** A wheel's notch in each `deltaMode`: pixels, lines and pages. */
const WHEEL_NOTCH = [100, 3, 1];
/** With Ctrl, a game with raw input leaves these to the browser: reload, zoom, the address. */
const BROWSER_KEYS = ['KeyR', 'KeyL', 'Equal', 'Minus', 'Digit0'];

/** The keys that press a link or a button that has the focus. */
const BUTTON_KEYS = ['Space', 'Enter', 'NumpadEnter'];

/**
 * @typedef {object} DeviceOptions
 * @property {HTMLCanvasElement} canvas
 * @property {import('../controls.js').Controls} controls
 * @property {() => Uint8Array} list the draw list on show
 * @property {(pixel: { x: number, y: number }) => { x: number, y: number }} [place] where a pixel
 *   of the canvas lies on that list's screen, if the two differ
 * @property {(control: string, timeMs: number) => boolean | void} [onPress] hears of a key's code,
 *   "Pointer", "PadA" or "PadStart" before the game does; returning true keeps a key or a touch
 *   from it
 */

const isDialogOpen = () => document.querySelector('dialog[open]') !== null;

function connectedPads() {
  try {
    return (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
  } catch {
    // The policy of a frame can deny gamepads. Its game is played without.
    return [];
  }
}

/**
 * Whether a key belongs to a part of the page: to a text field, or to the button that it presses.
 * @param {KeyboardEvent} event
 */
export function isForPage({ target, code, metaKey }) {
  if (metaKey || isDialogOpen()) return true;
  // A dialog that has closed keeps the focus until the next frame.
  if (!(target instanceof Element) || target.closest('dialog')) return false;
  if (target.matches('input:not([type=range]), select, textarea, [contenteditable]')) return true;
  return target.matches('a, button') && BUTTON_KEYS.includes(code);
}

/** Hands the keyboard, pointers and gamepads to a game's controls, each event at its own time. */
export class Devices {
  #options;
  #listening = new AbortController();
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #padTimer;
  /** @type {number[]} each player's, as last seen */
  #padButtons = [];
  /** Notches that a touchpad has begun. */
  #wheel = { x: 0, y: 0 };
  /** @type {ScreenKeys | undefined} */
  #screenKeys;
  #mouseMode = 'shown';

  /** @param {DeviceOptions} options */
  constructor(options) {
    this.#options = options;
    const { canvas, controls } = options;
    const until = { signal: this.#listening.signal };

    addEventListener('keydown', (event) => this.#keyDown(event), until);
    addEventListener('keyup', (event) => controls.key(event.code, false, event.timeStamp), until);
    addEventListener('blur', (event) => controls.release(event.timeStamp), until);

    keepTouches(canvas, until.signal);
    canvas.addEventListener('pointerdown', (event) => this.#pointerDown(event), until);
    canvas.addEventListener('pointermove', (event) => this.#pointerMove(event), until);
    canvas.addEventListener('pointerup', (event) => this.#touch(event, 'up'), until);
    canvas.addEventListener('pointercancel', (event) => this.#touch(event, 'up'), until);
    if (controls.raw) {
      canvas.addEventListener('wheel', (event) => this.#turnWheel(event), {
        ...until,
        passive: false,
      });
    }

    if (controls.screenKeys.length > 0) {
      const onPress = (/** @type {number} */ timeMs) => options.onPress?.('Pointer', timeMs);
      this.#screenKeys = new ScreenKeys(canvas, controls, onPress, until.signal);
    }
    // Escape frees a captured mouse, and never reaches the page.
    document.addEventListener(
      'pointerlockchange',
      ({ timeStamp }) => {
        if (this.#mouseMode === 'captured' && !document.pointerLockElement) {
          options.onPress?.('Pause', timeStamp);
        }
      },
      until,
    );

    addEventListener('gamepadconnected', () => this.#pollPads(), until);
    this.#pollPads();
  }

  /**
   * Call once a frame: shows a touch screen's keys, and does with the mouse what the game wants.
   * @param {boolean} playing
   */
  follow(playing) {
    const { canvas, list } = this.#options;
    const mode = playing ? mouseModeOf(list()) : 'shown';
    this.#screenKeys?.show(playing);
    if (mode !== this.#mouseMode) canvas.style.cursor = mode === 'hidden' ? 'none' : '';
    this.#mouseMode = mode;
    if (mode !== 'captured' && document.pointerLockElement === canvas) document.exitPointerLock();
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (isForPage(event)) return;
    const { controls, onPress } = this.#options;
    const taken = !event.repeat && onPress?.(event.code, event.timeStamp);
    // Keys that type nothing have names such as "Enter" and "Dead".
    const character = [...event.key].length === 1 ? event.key : '';
    const used = taken || controls.type(event.code, character, event.timeStamp);
    // A shortcut such as Ctrl+R stays the browser's, even where the game uses its key.
    const isShortcut = event.ctrlKey && (!controls.raw || BROWSER_KEYS.includes(event.code));
    if (used && !isShortcut) event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #pointerDown(event) {
    const { canvas, controls, onPress } = this.#options;
    if (event.button === 0 ? onPress?.('Pointer', event.timeStamp) : !controls.raw) return;
    if (!document.pointerLockElement) {
      canvas.setPointerCapture(event.pointerId);
      if (this.#mouseMode === 'captured' && event.pointerType === 'mouse') {
        // A frame's policy may refuse. The game then gets the mouse's moves over the canvas.
        Promise.resolve(canvas.requestPointerLock()).catch(() => {});
      }
    }
    this.#touch(event, 'down');
  }

  /**
   * Browsers deliver one move a frame, with those that it stands for inside.
   * @param {PointerEvent} event
   */
  #pointerMove(event) {
    const moves = event.getCoalescedEvents?.() ?? [];
    for (const move of moves.length > 0 ? moves : [event]) this.#touch(move, 'move');
  }

  /** @param {WheelEvent} event */
  #turnWheel(event) {
    if (event.ctrlKey) return;
    event.preventDefault();
    for (const [axis, delta, names] of /** @type {const} */ ([
      ['x', event.deltaX, ['WheelLeft', 'WheelRight']],
      ['y', event.deltaY, ['WheelUp', 'WheelDown']],
    ])) {
      const sum = this.#wheel[axis] + delta / WHEEL_NOTCH[event.deltaMode];
      this.#wheel[axis] = sum % 1;
      for (let left = Math.abs(sum); left >= 1; left--) {
        this.#options.controls.key(names[+(sum > 0)], true, event.timeStamp);
      }
    }
  }

  /**
   * While one button is held, the others come as moves, so each event is read for all of them.
   * @param {PointerEvent} event
   * @param {{ x: number, y: number }} at
   */
  #rawMouse({ buttons, movementX, movementY, timeStamp }, at) {
    const { canvas, controls, list } = this.#options;
    if (document.pointerLockElement === canvas) controls.motion(movementX, movementY, timeStamp);
    else controls.touch({ id: MOUSE_ID, phase: 'move', ...at }, list(), timeStamp);
    MOUSE_BUTTONS.forEach((name, bit) =>
      controls.key(name, (buttons & (1 << bit)) !== 0, timeStamp),
    );
  }

  /**
   * @param {PointerEvent} event
   * @param {'down' | 'move' | 'up'} phase
   */
  #touch(event, phase) {
    const { pointerId, pointerType, timeStamp } = event;
    const { canvas, controls, list, place = (pixel) => pixel } = this.#options;
    const { x, y } = place(pointOn(canvas, event));
    if (controls.raw && pointerType !== 'touch') this.#rawMouse(event, { x, y });
    else controls.touch({ id: pointerId, phase, x, y }, list(), timeStamp);
  }

  /** Players get the connected pads in order. Polling stops while there are none. */
  #pollPads() {
    const { controls, onPress } = this.#options;
    const pads = connectedPads();
    for (let player = pads.length; player < this.#padButtons.length; player++) {
      controls.pad(player, 0, [], performance.now());
    }
    this.#padButtons = pads.map((pad, player) => {
      const buttons = pad.buttons.reduce((bits, { pressed }, i) => bits | (+pressed << i), 0);
      const pressed = isDialogOpen() ? 0 : buttons & ~this.#padButtons[player];
      if (pressed & PAD_A) onPress?.('PadA', pad.timestamp);
      if (pressed & PAD_START) onPress?.('PadStart', pad.timestamp);
      // A press may have ended the show, whose controls are then gone.
      if (!this.#listening.signal.aborted) controls.pad(player, buttons, pad.axes, pad.timestamp);
      return buttons;
    });

    if (pads.length > 0) {
      this.#padTimer ??= setInterval(() => this.#pollPads(), PAD_POLL_MS);
    } else {
      clearInterval(this.#padTimer);
      this.#padTimer = undefined;
    }
  }

  destroy() {
    this.follow(false);
    this.#listening.abort();
    clearInterval(this.#padTimer);
  }
}
