import { SamerunError } from './error.js';
import { Refusal, sleep } from './service.js';

const RETRY_MS = 500;
/** The first outlasts the lease of a server that has died. */
const FIRST_PATIENCE_MS = 15_000;
const PATIENCE_MS = 45_000;
const MAX_SILENCE_MS = 5000;
const CONNECT_MS = 10_000;

/**
 * @typedef {object} RoomChoice without `room`, `private` or `match`, it is a quick match
 * @property {string} board
 * @property {string} [room] its code; the room is made if there is none
 * @property {boolean} [private] a new room, with a code of the server's choosing
 * @property {boolean} [watch] as a spectator, of `room` or of `match`
 * @property {number} [match]
 */

/**
 * Keeps a match connected to its room on a service, and connects again when the connection is lost.
 * Events: "message", once the match has taken one; "error", when it has stopped for good.
 */
export class RoomLink extends EventTarget {
  #account;
  #match;
  #choice;
  /** @type {WebSocket | undefined} */
  #socket;
  #openedMs = 0;
  #closed = false;

  /**
   * @param {import('./account.js').Account} account
   * @param {import('./match.js').Match} match
   * @param {RoomChoice} choice
   */
  constructor(account, match, choice) {
    super();
    this.#account = account;
    this.#match = match;
    this.#choice = choice;
    this.#connect(FIRST_PATIENCE_MS);
  }

  get connected() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** It goes back to the match that it has not seen to its end, or else to its room. */
  #askForPass() {
    const { board, watch, ...wanted } = this.#choice;
    const { game, info, room } = this.#match;
    const returns = info.id && info.standing === 'pending' && (watch || info.player >= 0);
    const where = returns ? { match: info.id } : room.code ? { room: room.code } : wanted;
    const request = { game: game.name, rules: game.rules, ...where };
    const { service } = this.#account;
    return watch
      ? service.watchRoom(board, request)
      : this.#account.asPlayer(() => service.enterRoom(board, request));
  }

  /** @param {string} address a path on the service, or a URL */
  #open(address) {
    const base = address.startsWith('/') ? this.#account.service.address : '';
    const socket = new WebSocket(`${base}${address}`.replace(/^http/, 'ws'));
    this.#socket = socket;
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }) => this.#receive(data);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => socket.close(), CONNECT_MS);
      socket.onclose = socket.onerror = () => {
        clearTimeout(timer);
        reject(new Refusal('unreachable', 'The room cannot be reached.', true));
      };
      socket.onopen = () => {
        clearTimeout(timer);
        this.#openedMs = performance.now();
        socket.onclose = () => this.#reconnect();
        resolve(undefined);
      };
    });
  }

  /** @param {number} patienceMs */
  async #connect(patienceMs) {
    const untilMs = performance.now() + patienceMs;
    while (!this.#closed) {
      try {
        const { socket } = await this.#askForPass();
        if (!this.#closed) await this.#open(socket);
        return;
      } catch (error) {
        const mayPass = error instanceof Refusal && error.temporary;
        if (!mayPass || performance.now() > untilMs) return this.#fail(error);
        await sleep(RETRY_MS);
      }
    }
  }

  #hangUp() {
    if (this.#socket) this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket?.close();
    this.#socket = undefined;
  }

  async #reconnect() {
    this.#hangUp();
    do {
      await sleep(RETRY_MS);
      // One who is watching the end of a match that is decided needs no server for that.
    } while (!this.#closed && this.#playsOut());
    this.#connect(PATIENCE_MS);
  }

  #playsOut() {
    const { standing, phase } = this.#match.info;
    return standing !== 'pending' && phase !== 'over';
  }

  /** @param {ArrayBuffer} message */
  #receive(message) {
    try {
      this.#match.receive(message, performance.now());
    } catch (error) {
      this.#fail(error);
      return;
    }
    this.dispatchEvent(new Event('message'));
    this.flush();
  }

  /** @param {unknown} cause */
  #fail(cause) {
    if (this.#closed) return;
    this.close();
    const error = cause instanceof Error ? cause : new SamerunError('system', String(cause));
    this.dispatchEvent(new CustomEvent('error', { detail: error }));
  }

  /** Sends what the match has to say. Call it after each advance. */
  flush() {
    if (this.#closed) return;
    const messages = this.#match.takeMessages();
    if (!this.connected) return;
    for (const message of messages) this.#socket?.send(message);
    const silentMs = Math.min(this.#match.info.silentMs, performance.now() - this.#openedMs);
    if (silentMs > MAX_SILENCE_MS) this.#reconnect();
  }

  close() {
    this.flush();
    this.#closed = true;
    this.#hangUp();
  }
}
