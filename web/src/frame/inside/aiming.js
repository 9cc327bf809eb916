import { Controls } from '../../controls.js';

/** @typedef {[channel: number, value: number, timeMs: number]} Change */

/** Passes a player's input on to a run, adding which element each pointer is on. */
export class Aiming {
  #game;
  #send;
  #controls;
  /** @type {Record<string, number | undefined>} */
  #positions = {};
  /** @type {number | undefined} */
  #character;
  #latestMs = -Infinity;
  /** What the mouse should look like. */
  cursor = '';

  /**
   * @param {import('./script-game.js').ScriptGame} scriptGame
   * @param {import('../../run.js').Run} run
   */
  constructor(scriptGame, run) {
    this.#game = scriptGame;
    this.#send = run.input.bind(run);
    this.#controls = new Controls(run.game, this.#send);
  }

  /** @type {(pointer: string, timeMs: number) => void} */
  #aim(pointer, timeMs) {
    const [x, y] = ['X', 'Y'].map((axis) => this.#positions[pointer + axis] ?? 0);
    const { character, cursor } = this.#game.shim.page.aimAt(x, y);
    if (character !== this.#character)
      this.#controls.type('', String.fromCodePoint(character), timeMs);
    this.#character = character;
    this.cursor = cursor;
  }

  /** @param {Change[]} changes */
  take(changes) {
    const { inputs, buttons } = this.#game.names;
    /** @type {number | undefined} */
    let movedMs;
    for (const [channel, value, givenMs] of changes) {
      // Times come from the page with a delay that varies, and a release must not pass its press.
      const timeMs = (this.#latestMs = Math.max(this.#latestMs, givenMs));
      const name = channel === 0 ? buttons[value >> 1] : inputs[channel][0];
      const pointer = /^(Mouse|Touch\d)/.exec(name)?.[1];
      if (pointer && channel === 0) this.#aim(pointer, timeMs);
      else if (pointer) this.#positions[name] = value;
      if (pointer === 'Mouse') movedMs = channel === 0 ? undefined : timeMs;
      this.#send(channel, value, timeMs);
    }
    if (movedMs !== undefined) this.#aim('Mouse', movedMs);
  }
}
