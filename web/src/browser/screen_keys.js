import { keepTouches } from './gestures.js';

/** @type {Record<string, string | undefined>} */
const LABELS = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
  ControlLeft: 'Ctrl',
  ShiftLeft: 'Shift',
  AltLeft: 'Alt',
  Keyboard: '⌨',
};
/**
 * The keys that go under the left thumb, with their row and column there.
 * @type {Record<string, string | undefined>}
 */
const DIRECTIONS = { ArrowUp: '1/2', ArrowLeft: '2/1', ArrowRight: '2/3', ArrowDown: '3/2' };
const WASD = { KeyW: '1/2', KeyA: '2/1', KeyD: '2/3', KeyS: '3/2' };

const KEY_STYLE = `min-width:48px;height:48px;padding:0 6px;box-sizing:border-box;display:grid;
  place-items:center;border:1px solid #fff6;border-radius:12px;background:#0007;color:#fff;
  font:600 15px system-ui,sans-serif;pointer-events:auto`;
const GROUP_STYLE = `position:fixed;bottom:max(12px,env(safe-area-inset-bottom));gap:6px;
  pointer-events:none;user-select:none;-webkit-user-select:none;-webkit-touch-callout:none`;

/**
 * The keys of a game with raw input, on a touch screen. They appear where the main pointer is a
 * finger, or at the first touch. A finger may slide from one key to the next.
 */
export class ScreenKeys {
  #controls;
  #onPress;
  #root = document.createElement('div');
  /** @type {Map<number, HTMLElement | undefined>} the key under each finger */
  #fingers = new Map();
  #hasTouch = matchMedia('(pointer: coarse)').matches;
  #wanted = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import('../controls.js').Controls} controls
   * @param {(timeMs: number) => boolean | void} onPress returning true keeps a press from the game
   * @param {AbortSignal} signal removes them
   */
  constructor(canvas, controls, onPress, signal) {
    this.#controls = controls;
    this.#onPress = onPress;
    const root = this.#root;
    root.className = 'screen-keys';
    this.#build();
    this.show(false);
    canvas.after(root);
    signal.addEventListener('abort', () => root.remove());

    const until = { signal };
    addEventListener('pointerdown', (event) => this.#noteTouch(event), until);
    for (const type of /** @type {const} */ (['down', 'move', 'up', 'cancel'])) {
      root.addEventListener(`pointer${type}`, (event) => this.#follow(event, type), until);
    }
    keepTouches(root, signal);
  }

  /** @param {boolean} wanted whether the game is being played */
  show(wanted) {
    this.#wanted = wanted;
    this.#root.style.display = wanted && this.#hasTouch ? '' : 'none';
  }

  /** @param {PointerEvent} event */
  #noteTouch({ pointerType }) {
    this.#hasTouch ||= pointerType === 'touch';
    this.show(this.#wanted);
  }

  #build() {
    const keys = this.#controls.screenKeys.map((entry) => entry.split(/:(.*)/));
    /** @type {Record<string, string | undefined>} */
    const places = keys.some(([code]) => DIRECTIONS[code]) ? DIRECTIONS : WASD;
    const [left, right] = [document.createElement('div'), document.createElement('div')];
    left.style.cssText = `${GROUP_STYLE};left:max(12px,env(safe-area-inset-left));display:grid`;
    right.style.cssText = `${GROUP_STYLE};right:max(12px,env(safe-area-inset-right));display:flex;
      flex-flow:row-reverse wrap-reverse;max-width:min(220px,100vw - 196px)`;
    for (const [code, label] of keys) {
      const key = document.createElement('div');
      key.style.cssText = KEY_STYLE;
      key.style.gridArea = places[code] ?? '';
      key.role = 'button';
      key.dataset.code = code;
      key.textContent = label || (LABELS[code] ?? code.replace(/^(Key|Digit)/, ''));
      if (code === 'Keyboard') key.append(this.#textField());
      (places[code] ? left : right).append(key);
    }
    this.#root.append(left, right);
  }

  /** An unseen field over its key: a phone opens its own keyboard only for a field. */
  #textField() {
    const field = document.createElement('input');
    field.style.cssText = 'position:absolute;width:48px;height:48px;opacity:0;font-size:16px';
    field.autocapitalize = field.autocomplete = 'off';
    field.ariaLabel = 'Type text';
    const controls = this.#controls;
    let before = '';
    /** @type {(code: string, timeMs: number) => void} */
    const tap = (code, timeMs) => [true, false].forEach((down) => controls.key(code, down, timeMs));
    // Phones report edits, not keys, and rewrite a word as they correct it.
    field.addEventListener('input', ({ timeStamp }) => {
      const [was, now] = [[...before], [...field.value]];
      let same = 0;
      while (same < was.length && was[same] === now[same]) same++;
      was.slice(same).forEach(() => tap('Backspace', timeStamp));
      for (const character of now.slice(same)) {
        const code = /^[a-z]$/i.test(character) ? `Key${character.toUpperCase()}` : '';
        controls.type(code, character, timeStamp);
        controls.key(code, false, timeStamp);
      }
      before = field.value;
    });
    field.addEventListener('keydown', ({ key, timeStamp }) => {
      if (key === 'Enter' || (key === 'Backspace' && before === '')) tap(key, timeStamp);
    });
    field.addEventListener('blur', () => (field.value = before = ''));
    return field;
  }

  /**
   * @param {PointerEvent} event
   * @param {'down' | 'move' | 'up' | 'cancel'} type
   */
  #follow({ pointerId, clientX, clientY, timeStamp }, type) {
    if (type === 'down' ? this.#onPress(timeStamp) : !this.#fingers.has(pointerId)) return;
    const isDown = type === 'down' || type === 'move';
    const under = isDown ? document.elementFromPoint(clientX, clientY) : null;
    const key = under instanceof HTMLElement && under.dataset.code ? under : undefined;
    const last = this.#fingers.get(pointerId);
    if (isDown) this.#fingers.set(pointerId, key);
    else this.#fingers.delete(pointerId);
    if (key === last) return;
    for (const changed of [last, key]) {
      if (!changed?.dataset.code) continue;
      const held = [...this.#fingers.values()].includes(changed);
      changed.style.background = held ? '#fff6' : '#0007';
      this.#controls.key(changed.dataset.code, held, timeStamp);
    }
  }
}
