/** In the order of `sr_touch_phase`. */
const PHASES = ['down', 'move', 'up'];
const LIST_HEADER_BYTES = 40;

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
   */
  constructor(game, sink) {
    this.#core = game.core;
    this.#c = game.core.c;
    this.#address = this.#core.check(this.#c.web_controls_create(game.address));
    this.#sink = sink;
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
   * Returns whether the game uses the key.
   * @param {string} code as in `KeyboardEvent.code`
   * @param {boolean} down
   * @param {number} timeMs
   */
  key(code, down, timeMs) {
    return this.#core.lend(code, (text) =>
      this.#send(this.#c.web_controls_key(this.#address, text, down), timeMs, true),
    );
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
    this.#send(this.#c.web_controls_pad(this.#address, player, buttons, ...sticks), timeMs);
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
        this.#c.web_controls_touch(this.#address, id, PHASES.indexOf(phase), x, y, bytes, size),
        timeMs,
      ),
    );
  }

  /**
   * Lets go of everything.
   * @param {number} timeMs
   */
  release(timeMs) {
    this.#send(this.#c.web_controls_release(this.#address), timeMs);
  }

  /**
   * Sends every input that is not at rest again, for a run that has just started.
   * @param {number} timeMs
   */
  resend(timeMs) {
    this.#send(this.#c.web_controls_resend(this.#address), timeMs);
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
