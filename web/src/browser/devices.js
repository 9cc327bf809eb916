/** Gamepads send no events, and a tap can be shorter than a frame. */
const PAD_POLL_MS = 4;
const PAD_A = 1 << 0;
const PAD_START = 1 << 9;

/** @type {Record<string, Intent | undefined>} */
const KEY_INTENTS = { Space: 'confirm', Enter: 'confirm', NumpadEnter: 'confirm', Escape: 'pause' };

/**
 * @typedef {'confirm' | 'pause'} Intent what a press means to a host, whatever the game
 *
 * @typedef {object} DeviceOptions
 * @property {HTMLCanvasElement} canvas
 * @property {import('../controls.js').Controls} controls
 * @property {() => Uint8Array} list the draw list on show
 * @property {(intent: Intent, timeMs: number) => boolean | void} [onIntent] comes before the game's
 *   controls; returning true keeps a key or a touch from them
 */

const isDialogOpen = () => document.querySelector('dialog[open]') !== null;

/**
 * Whether a key belongs to a part of the page: to a text field, or to the button that it presses.
 * @param {KeyboardEvent} event
 */
export function isForPage({ target, code, metaKey }) {
  if (metaKey || isDialogOpen()) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches('input:not([type=range]), select, textarea, [contenteditable]')) return true;
  return target.matches('a, button') && KEY_INTENTS[code] === 'confirm';
}

/** Hands the keyboard, pointers and gamepads to a game's controls, each event at its own time. */
export class Devices {
  #options;
  #listening = new AbortController();
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #padTimer;
  /** @type {number[]} each player's, as last seen */
  #padButtons = [];

  /** @param {DeviceOptions} options */
  constructor(options) {
    this.#options = options;
    const { canvas, controls } = options;
    const until = { signal: this.#listening.signal };

    addEventListener('keydown', (event) => this.#keyDown(event), until);
    addEventListener('keyup', (event) => controls.key(event.code, false, event.timeStamp), until);
    addEventListener('blur', (event) => controls.release(event.timeStamp), until);

    canvas.style.touchAction = 'none';
    canvas.addEventListener('contextmenu', (event) => event.preventDefault(), until);
    canvas.addEventListener('pointerdown', (event) => this.#pointerDown(event), until);
    canvas.addEventListener('pointermove', (event) => this.#pointerMove(event), until);
    canvas.addEventListener('pointerup', (event) => this.#touch(event, 'up'), until);
    canvas.addEventListener('pointercancel', (event) => this.#touch(event, 'up'), until);

    addEventListener('gamepadconnected', () => this.#pollPads(), until);
    this.#pollPads();
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (isForPage(event)) return;
    const { controls, onIntent } = this.#options;
    const intent = event.repeat ? undefined : KEY_INTENTS[event.code];
    const taken = intent && onIntent?.(intent, event.timeStamp);
    // A shortcut such as Ctrl+R stays the browser's, even where the game uses its key.
    const used = taken || controls.key(event.code, true, event.timeStamp);
    if (used && !event.ctrlKey) event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #pointerDown(event) {
    if (event.button !== 0 || this.#options.onIntent?.('confirm', event.timeStamp)) return;
    this.#options.canvas.setPointerCapture(event.pointerId);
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

  /**
   * @param {PointerEvent} event
   * @param {'down' | 'move' | 'up'} phase
   */
  #touch({ pointerId, clientX, clientY, timeStamp }, phase) {
    const { canvas, controls, list } = this.#options;
    const box = canvas.getBoundingClientRect();
    const x = ((clientX - box.left) * canvas.width) / box.width;
    const y = ((clientY - box.top) * canvas.height) / box.height;
    controls.touch({ id: pointerId, phase, x, y }, list(), timeStamp);
  }

  /** Players get the connected pads in order. Polling stops while there are none. */
  #pollPads() {
    const { controls, onIntent } = this.#options;
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    for (let player = pads.length; player < this.#padButtons.length; player++) {
      controls.pad(player, 0, [], performance.now());
    }
    this.#padButtons = pads.map((pad, player) => {
      const buttons = pad.buttons.reduce((bits, { pressed }, i) => bits | (+pressed << i), 0);
      const pressed = isDialogOpen() ? 0 : buttons & ~this.#padButtons[player];
      if (pressed & PAD_A) onIntent?.('confirm', pad.timestamp);
      if (pressed & PAD_START) onIntent?.('pause', pad.timestamp);
      controls.pad(player, buttons, pad.axes, pad.timestamp);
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
    this.#listening.abort();
    clearInterval(this.#padTimer);
  }
}
