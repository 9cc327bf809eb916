import { Account } from './account.js';
import { fromBase64, toBase64 } from './bytes.js';
import { exclusively, pause, persist } from './retry.js';
import { Refusal, Service } from './service.js';
import { Shelf } from './shelf.js';

/** By then no board would take a run, whichever database comes back. */
const KEEP_MS = 7 * 24 * 3600_000;
/** A run without a stamp may have been held back, so as not to arrive sooner than it lasts. */
const LONGEST_HOLD_MS = 60_000;
/** What a service says when it does not know a run's player, ticket or board. */
const UNKNOWN_HERE = ['unauthorized', 'bad_ticket', 'not_your_ticket', 'no_board', 'no_run'];

/**
 * @typedef {object} TicketRequest how to get a run's ticket, at any time
 * @property {string} board
 * @property {Record<string, number | string>} params
 * @property {string} stamp
 * @property {string} key
 *
 * @typedef {object} Entry a run on its way to a board. It has a ticket and a token, or a request
 * @property {string} [ticket]
 * @property {string} [token] of the player who holds the ticket
 * @property {TicketRequest} [request]
 * @property {string} [database] the id of the one that it is played on
 * @property {number} [waitedMs] from asking for the board or the ticket until play began
 * @property {number} [stampDelayMs] how long that request took
 * @property {string} [receipts]
 *
 * @typedef {Entry & { digest: string, replay: string, notBeforeMs: number, id?: number }} Kept
 *   The replay is in base64. Once the service has the run, it has an `id` in place of that.
 *
 * @typedef {(refusal: Refusal) => void} OnDelay told of each attempt that must be made again
 * @typedef {(run: import('./service.js').StoredRun) => void} OnPending
 */

/** Keeps each finished run, across page loads, until it has its verdict or is refused for good. */
export class Outbox {
  #address;
  #account;
  #shelf;

  /**
   * @param {string} address the service's
   * @param {Account} [account] who takes the tickets that runs still lack
   */
  constructor(address, account = new Account(address, 'Player')) {
    this.#address = address;
    this.#account = account;
    this.#shelf = new Shelf(`unsent ${address}`);
  }

  /** Whether some run will be lost if the page is closed, since storage is full or forbidden. */
  get isVolatile() {
    return this.#shelf.hasUnsaved;
  }

  /**
   * Gives the entry its ticket and token, unless it has them.
   * @param {Entry} entry
   */
  async takeTicket(entry) {
    if (entry.ticket || !entry.request) return;
    const { board, ...request } = entry.request;
    const { service } = this.#account;
    const { ticket } = await this.#onOwnDatabase(entry, () =>
      this.#account.asPlayer(() => service.ticket(board, request)),
    );
    Object.assign(entry, { ticket, token: service.token });
  }

  /**
   * Keeps a run at once, and sends it, for as long as that takes. Resolves with its verdict, and
   * rejects only with a final refusal.
   * @param {Entry & { digest: string, replay: Uint8Array, lastReceipts?: Promise<string> }} run
   *   It is sent only once `lastReceipts`, which replace its receipts, have come.
   * @param {OnDelay} [onDelay]
   * @param {OnPending} [onPending]
   */
  send({ replay, lastReceipts, ...entry }, onDelay, onPending) {
    const key = String(entry.request?.key ?? entry.ticket);
    const kept = { ...entry, replay: toBase64(replay), notBeforeMs: Date.now() };
    this.#shelf.set(key, kept);
    return exclusively(`run ${key}`, async () => {
      if (lastReceipts) this.#shelf.set(key, Object.assign(kept, { receipts: await lastReceipts }));
      return this.#deliver(key, kept, onDelay, onPending);
    });
  }

  /**
   * Sends the runs that earlier pages left behind. Call it once, as a page loads. Each resolves as
   * for `send`, or with nothing if another tab has seen to it.
   */
  resume() {
    return this.#shelf.keys().map((key) =>
      exclusively(`run ${key}`, async () => {
        const kept = this.#shelf.get(key);
        return kept
          ? this.#deliver(key, kept.request ? kept : { ...kept, ticket: key })
          : undefined;
      }),
    );
  }

  /**
   * Another database, served by mistake, knows nothing of a run. Its refusal is not final.
   * @template T
   * @param {Entry & { notBeforeMs?: number }} entry
   * @param {() => Promise<T>} act
   */
  async #onOwnDatabase({ database, notBeforeMs = Date.now() }, act) {
    try {
      return await act();
    } catch (error) {
      const isUnknown = error instanceof Refusal && UNKNOWN_HERE.includes(error.reason);
      if (!isUnknown || Date.now() > notBeforeMs + KEEP_MS) throw error;
      if (database === (await this.#account.service.database())) throw error;
      throw new Refusal('other_database', 'The leaderboard is on another database for now.', true);
    }
  }

  /**
   * @param {string} key
   * @param {Kept} kept
   */
  async #upload(key, kept) {
    await this.takeTicket(kept);
    const { token, digest, receipts, waitedMs, stampDelayMs } = kept;
    const ticket = String(kept.ticket);
    const service = new Service(this.#address, token);
    this.#shelf.set(key, kept);
    return this.#onOwnDatabase(kept, async () => {
      // The run may have arrived already, with its answer lost. The upload has the last word.
      if (!receipts)
        await service
          .finish(ticket, digest)
          .catch((error) => error.temporary && Promise.reject(error));
      return service.submit(ticket, fromBase64(kept.replay), { receipts, waitedMs, stampDelayMs });
    });
  }

  /**
   * @param {string} key
   * @param {Kept} kept
   * @param {OnDelay} [onDelay]
   * @param {OnPending} [onPending]
   */
  async #deliver(key, kept, onDelay, onPending) {
    try {
      if (kept.id === undefined) {
        await pause(Math.min(kept.notBeforeMs - Date.now(), LONGEST_HOLD_MS));
        const stored = await persist(() => this.#upload(key, kept), onDelay);
        if (stored.status !== 'pending') return stored;
        this.#shelf.set(key, Object.assign(kept, { id: stored.id, replay: '', receipts: '' }));
        onPending?.(stored);
      }
      const service = new Service(this.#address, kept.token);
      return await persist(() => this.#onOwnDatabase(kept, () => service.verdict(Number(kept.id))));
    } finally {
      this.#shelf.remove(key);
    }
  }
}
