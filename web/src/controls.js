import { nanoseconds } from './core.js';

/** In the order of `sr_touch_phase`. */
const PHASES = ['down', 'move', 'up'];
const LIST_HEADER_BYTES = 40;

/** The id of the mouse in a `Touch`. */
export const MOUSE_ID = -1;

/**
 * @typedef {object} Touch an event of a finger, a pen or the mouse
 * @property {number} id
 * @property {'down' | 'move' | 'up'} phase
 * @property {number} x in the pixels of the draw list's screen
 * @property {number} y
 *
 * @typedef {{ x: number, y: number, knobX: number, knobY: number, radius: number }} DragStick
 */

/** Turns keys, pointers and gamepads into a game's inputs, as its descriptor binds them. */
export class Controls {
  #core;
  #c;
  #address;
  #sink;

  /**
   * @param {import('./game.js').Game} game
   * @param {(channel: number, value: number, timeMs: number) => void} sink gets each change
   * @param {number} [address] of the controls of a `Play`, which frees them
   */
  constructor(game, sink, address) {
    this.#core = game.core;
    this.#c = game.core.c;
    this.#address = address ?? this.#core.check(this.#c.web_controls_create(game.address));
    this.#sink = sink;
    /** Whether the game takes every event of every device, Escape too. */
    this.raw = Boolean(this.#c.sr_controls_are_raw(this.#address));
    const keys = this.raw ? this.#core.textAt(this.#c.web_controls_screen_keys(game.address)) : '';
    /** The keys that such a game wants on a touch screen, each a code or `code:label`. */
    this.screenKeys = keys.split(' ').filter(Boolean);
  }

  /**
   * The first arguments of a call about an event of that time.
   * @param {number} timeMs
   */
  #at(timeMs) {
    return [this.#address, nanoseconds(timeMs)];
  }

  /**
   * The sink may call into samerun.wasm, so the answer is read to its end first.
   * @param {number} address
   * @param {number} timeMs
   * @param {boolean} [hasFlag] whether a flag follows the changes; it is returned
   */
  #send(address, timeMs, hasFlag = false) {
    const answer = this.#core.answer(address);
    const changes = answer.list(() => [answer.number(), answer.number()]);
    const flag = hasFlag && answer.flag();
    for (const [channel, value] of changes) this.#sink(channel, value, timeMs);
    return flag;
  }

  /**
   * Makes a call that can change inputs, sends those on, and returns what the call did.
   * @template T
   * @param {number} timeMs
   * @param {() => T} call
   */
  during(timeMs, call) {
    this.#c.web_changes_begin();
    const result = call();
    this.#send(this.#c.web_changes_end(), timeMs);
    return result;
  }

  /**
   * Returns whether the game uses the key.
   * @param {string} code as in `KeyboardEvent.code`
   * @param {boolean} down
   * @param {number} timeMs
   */
  key(code, down, timeMs) {
    return this.#core.lend(code, (text) =>
      this.#send(this.#c.web_controls_key(...this.#at(timeMs), text, down), timeMs, true),
    );
  }

  /**
   * Presses a key that types a character. Returns whether the game uses the key.
   * @param {string} code empty for text that no key stands for
   * @param {string} character empty if the key types nothing
   * @param {number} timeMs
   */
  type(code, character, timeMs) {
    const number = character.codePointAt(0) ?? 0;
    return this.#core.lend(code, (text) =>
      this.#send(this.#c.web_controls_type(...this.#at(timeMs), text, number), timeMs, true),
    );
  }

  /**
   * How far a captured mouse has moved.
   * @param {number} x
   * @param {number} y
   * @param {number} timeMs
   */
  motion(x, y, timeMs) {
    this.#send(this.#c.web_controls_motion(...this.#at(timeMs), x, y), timeMs);
  }

  /**
   * Takes the whole state of a player's gamepad, in the standard layout.
   * @param {number} player
   * @param {number} buttons a bit for each
   * @param {readonly number[]} axes
   * @param {number} timeMs
   */
  pad(player, buttons, axes, timeMs) {
    const sticks = [0, 1, 2, 3].map((index) => axes[index] ?? 0);
    this.#send(this.#c.web_controls_pad(...this.#at(timeMs), player, buttons, ...sticks), timeMs);
  }

  /**
   * @param {Touch} touch
   * @param {Uint8Array} list the draw list that the player sees
   * @param {number} timeMs
   */
  touch({ id, phase, x, y }, list, timeMs) {
    // Only a touch that begins looks for regions; the others need just the viewport.
    const needed = phase === 'down' ? list : list.subarray(0, LIST_HEADER_BYTES);
    this.#core.lend(needed, (bytes, size) =>
      this.#send(
        this.#c.web_controls_touch(
          ...this.#at(timeMs),
          id,
          PHASES.indexOf(phase),
          x,
          y,
          bytes,
          size,
        ),
        timeMs,
      ),
    );
  }

  /**
   * Lets go of everything.
   * @param {number} timeMs
   */
  release(timeMs) {
    this.#send(this.#c.web_controls_release(...this.#at(timeMs)), timeMs);
  }

  /**
   * Sends every input that is not at rest again, for a run that has just started.
   * @param {number} timeMs
   */
  resend(timeMs) {
    this.#send(this.#c.web_controls_resend(...this.#at(timeMs)), timeMs);
  }

  /**
   * The stick under a finger, if one is in use.
   * @returns {DragStick | undefined}
   */
  get dragStick() {
    const answer = this.#core.answer(this.#c.web_controls_stick(this.#address));
    const next = () => answer.number();
    return answer.list(() => ({
      x: next(),
      y: next(),
      knobX: next(),
      knobY: next(),
      radius: next(),
    }))[0];
  }

  /** Frees them. They must not be used again. */
  destroy() {
    this.#c.sr_controls_destroy(this.#address);
    this.#address = 0;
  }
}
