import { fromBase64, toBase64 } from './bytes.js';
import { Refusal, Service } from './service.js';
import { Shelf } from './shelf.js';

const FIRST_RETRY_MS = 1000;
const SLOWEST_RETRY_MS = 60_000;

/**
 * @typedef {object} Unsent
 * @property {string} token of the player who holds the ticket
 * @property {string} digest
 * @property {string} replay in base64
 * @property {number} notBeforeMs in Unix time
 *
 * @typedef {(refusal: Refusal) => void} OnDelay told of each attempt that must be made again
 */

/**
 * Waits that long, or until the browser is back online.
 * @param {number} ms
 */
function pause(ms) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      globalThis.removeEventListener?.('online', wake);
      resolve(undefined);
    };
    const timer = setTimeout(wake, ms);
    globalThis.addEventListener?.('online', wake);
  });
}

/** Keeps each finished run, across page loads, until the service has stored or refused it. */
export class Outbox {
  #address;
  #shelf;

  /** @param {string} address the service's */
  constructor(address) {
    this.#address = address;
    this.#shelf = new Shelf(`unsent ${address}`);
  }

  /**
   * Reports the digest, then sends the replay, for as long as that takes. Rejects only with a final
   * refusal.
   * @param {{ ticket: string, token: string, digest: string, replay: Uint8Array, holdMs?: number }} run
   *   `holdMs` delays the first attempt
   * @param {OnDelay} [onDelay]
   */
  send({ ticket, token, digest, replay, holdMs = 0 }, onDelay) {
    const unsent = { token, digest, replay: toBase64(replay), notBeforeMs: Date.now() + holdMs };
    this.#shelf.set(ticket, unsent);
    return this.#deliver(ticket, unsent, onDelay);
  }

  /** Sends the runs that earlier pages left behind. Call it once, as a page loads. */
  resume() {
    return this.#shelf.keys().flatMap((ticket) => {
      const unsent = this.#shelf.get(ticket);
      return unsent ? [this.#deliver(ticket, unsent)] : [];
    });
  }

  /**
   * @param {string} ticket
   * @param {Unsent} unsent
   * @param {OnDelay} [onDelay]
   */
  async #deliver(ticket, unsent, onDelay) {
    const service = new Service(this.#address, unsent.token);
    const holdMs = Math.min(unsent.notBeforeMs - Date.now(), SLOWEST_RETRY_MS);
    if (holdMs > 0) await pause(holdMs);

    for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(waitMs * 2, SLOWEST_RETRY_MS)) {
      try {
        // The run may have arrived already, with its answer lost. The upload has the last word.
        await service.finish(ticket, unsent.digest).catch((refusal) => {
          if (refusal.temporary) throw refusal;
        });
        const stored = await service.submit(ticket, fromBase64(unsent.replay));
        this.#shelf.remove(ticket);
        return stored;
      } catch (error) {
        if (!(error instanceof Refusal && error.temporary)) {
          this.#shelf.remove(ticket);
          throw error;
        }
        onDelay?.(error);
        // At random, so that an outage does not end with every player at the door at once.
        await pause(Math.max(error.retryAfterMs, waitMs * (0.5 + Math.random())));
      }
    }
  }
}
