import { fromBase64 } from './bytes.js';
import { messageOf } from './error.js';
import { Outbox } from './outbox.js';
import { Refusal } from './service.js';

/** A service lets a run arrive a little sooner after its ticket than it lasts. */
const FREE_LATENESS_MS = 1000;

/**
 * Where a finished run stands. The last two are final, as are a stored run's verdicts.
 * @typedef {{ status: 'sending' }
 *   | { status: 'delayed', message: string }
 *   | import('./service.js').StoredRun
 *   | { status: 'unranked', message: string }
 *   | { status: 'refused', message: string }} Standing
 *
 * @typedef {Promise<{ ticket: string, token: string, lateMs: number } | { problem: string }>} Entrance
 */

/**
 * Enters runs on one board without making a player wait: a run starts at once from the period's
 * seed, and its ticket is fetched while it is played.
 */
export class Ranking {
  #account;
  #outbox;
  #endsAtMs = Infinity;

  /**
   * @param {import('./account.js').Account} account
   * @param {import('./service.js').Board} board
   */
  constructor(account, board) {
    this.#account = account;
    this.#outbox = new Outbox(account.service.address);
    this.board = board;
    this.#noteEnd();
  }

  /** By this device's clock, which may be set wrong. */
  #noteEnd() {
    this.#endsAtMs = Date.now() + (this.board.ends_ms ?? Infinity) - this.board.now_ms;
  }

  /** How long the period has left; Infinity if it has no end. */
  get remainingMs() {
    return this.#endsAtMs - Date.now();
  }

  /** Reads the board again, for when its period has ended. */
  async refresh() {
    this.board = await this.#account.service.board(this.board.name, { limit: 1 });
    this.#noteEnd();
  }

  /** The seed, setup and default parameters of a ranked run. */
  get runOptions() {
    const defaults = Object.entries(this.board.params).map(([name, p]) => [name, p.default]);
    return {
      seed: this.board.seed,
      setup: fromBase64(this.board.setup),
      params: /** @type {Record<string, number | string>} */ (Object.fromEntries(defaults)),
    };
  }

  /**
   * Call as play starts. It never rejects: a run without a ticket is unranked.
   * @param {import('./core.js').Header} header the run's
   * @returns {Entrance}
   */
  async enter(header) {
    const startMs = performance.now();
    const { service } = this.#account;
    try {
      const { ticket, seed, rules } = await this.#account.asPlayer(() =>
        service.ticket(this.board.name, { params: header.params }),
      );
      if (seed === header.seed && (!rules || rules === header.rules)) {
        return { ticket, token: String(service.token), lateMs: performance.now() - startMs };
      }
      await this.refresh();
      return { problem: 'A new period had begun. Your next run counts.' };
    } catch (error) {
      return { problem: messageOf(error) };
    }
  }

  /**
   * Call as the run ends. Resolves with its final standing.
   * @param {Entrance} entrance
   * @param {{ replay: Uint8Array, digest: string }} run
   * @param {(standing: Standing) => void} [onProgress]
   * @returns {Promise<Standing>}
   */
  async submit(entrance, { replay, digest }, onProgress) {
    onProgress?.({ status: 'sending' });
    const entered = await entrance;
    if ('problem' in entered) return { status: 'unranked', message: entered.problem };

    // The ticket's clock started late by as long as it took to come, so it must stop late too, or
    // an honest run would look faster than it can be played.
    const holdMs = this.board.timing ? entered.lateMs - FREE_LATENESS_MS : 0;
    try {
      const stored = await this.#outbox.send({ ...entered, digest, replay, holdMs }, (refusal) =>
        onProgress?.({ status: 'delayed', message: refusal.message }),
      );
      if (stored.status !== 'pending') return stored;
      onProgress?.(stored);
      return await this.#account.service.verdict(stored.id);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { status: 'refused', message: error.message };
    }
  }
}
