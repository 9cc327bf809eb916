import { nanoseconds } from './core.js';
import { Run } from './run.js';

/** In the order of `sr_match_phase` and `sr_match_standing`. */
const PHASES = /** @type {const} */ (['lobby', 'countdown', 'playing', 'over', 'failed']);
const STANDINGS = /** @type {const} */ (['pending', 'verified', 'void']);

/** @param {Uint8Array} bytes */
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/**
 * Checks that all the server's chance in a replay is one hash chain, and returns the commitment that
 * it leads to, in hex. Throws if it is not.
 * @param {import('./game.js').Game} game
 * @param {Uint8Array} replay
 */
export const checkChance = ({ core }, replay) =>
  core.lend(replay, (bytes, size) =>
    toHex(core.answer(core.c.web_check_chance(bytes, size)).bytes()),
  );

/**
 * The library's `sr_match`, which samerun/match.h describes: one machine's side of the matches of a
 * room. It has no socket; a `RoomLink` gives it one.
 */
export class Match {
  #core;
  #c;
  #address;
  /** @type {Run | undefined} */
  #run;
  #runKey = '';

  /**
   * @param {import('./game.js').Game} game
   * @param {{ delayTicks?: number }} [options] how late this player's own inputs take effect
   */
  constructor(game, { delayTicks = 0 } = {}) {
    this.game = game;
    this.#core = game.core;
    this.#c = game.core.c;
    this.#address = this.#core.check(this.#c.web_match_create(game.address, delayTicks));
  }

  /** Of the `sr_match` in samerun.wasm. */
  get address() {
    return this.#address;
  }

  /** The present match's run, which the next match destroys; undefined in the lobby. */
  get run() {
    return this.#run;
  }

  /** `sr_match_info` as it stands. `player` is -1 for a spectator. */
  get info() {
    const answer = this.#core.answer(this.#c.web_match_info(this.#address));
    return {
      phase: PHASES[answer.number()],
      standing: STANDINGS[answer.number()],
      id: answer.number(),
      player: answer.number(),
      countdownMs: answer.number(),
      pingMs: answer.number(),
      silentMs: answer.number(),
      rollbacks: answer.number(),
      rolledBackTicks: answer.number(),
      inputsSent: answer.number(),
      inputsLate: answer.number(),
      commitment: toHex(answer.bytes()),
      players: answer.list(() => ({
        name: answer.text(),
        rating: answer.number(),
        ratingChange: answer.number(),
        away: answer.flag(),
        score: answer.number(),
        place: answer.number(),
        left: answer.flag(),
      })),
    };
  }

  /** `sr_room_info` as it stands. `member` is -1 for a spectator. */
  get room() {
    const answer = this.#core.answer(this.#c.web_match_room(this.#address));
    return {
      code: answer.text(),
      minPlayers: answer.number(),
      maxPlayers: answer.number(),
      spectators: answer.number(),
      member: answer.number(),
      members: answer.list(() => ({
        name: answer.text(),
        rating: answer.number(),
        ready: answer.flag(),
      })),
    };
  }

  /**
   * Takes one message from the server. Throws if the match has failed.
   * @param {Uint8Array | ArrayBuffer} message
   * @param {number} nowMs
   */
  receive(message, nowMs) {
    this.#core.lend(message, (bytes, size) =>
      this.#c.sr_match_receive(this.#address, nanoseconds(nowMs), bytes, size),
    );
    const { id, player } = this.info;
    if (id && `${id} ${player}` !== this.#runKey) {
      this.#runKey = `${id} ${player}`;
      this.#run?.destroy();
      this.#run = new Run(this.game, this.#c.sr_match_run(this.#address), { borrowed: true });
    }
    this.throwIfFailed();
  }

  /** The messages that wait to be sent. */
  takeMessages() {
    const answer = this.#core.answer(this.#c.web_match_messages(this.#address));
    return answer.list(() => answer.bytes());
  }

  /**
   * Call once a frame, unless a `Play` follows the match.
   * @param {number} nowMs
   */
  advance(nowMs) {
    this.#c.sr_match_advance(this.#address, nanoseconds(nowMs));
    this.throwIfFailed();
  }

  throwIfFailed() {
    if (this.#c.web_match_failed(this.#address)) throw this.#core.error();
  }

  /** @param {boolean} ready for the room's next match */
  setReady(ready) {
    this.#c.sr_match_set_ready(this.#address, ready);
  }

  /** Gives up the present match, which counts as a loss. */
  leave() {
    this.#c.sr_match_leave(this.#address);
  }

  destroy() {
    this.#run?.destroy();
    this.#c.sr_match_destroy(this.#address);
    this.#address = 0;
  }
}
