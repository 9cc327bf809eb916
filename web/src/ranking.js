import { fromBase64 } from './bytes.js';
import { Outbox } from './outbox.js';
import { Reporter } from './reporter.js';
import { persist } from './retry.js';
import { Refusal } from './service.js';

/**
 * Where a finished run stands. The last two are final, as are a stored run's verdicts. A delayed run
 * that is not `kept` is lost if the page is closed.
 * @typedef {{ status: 'sending' }
 *   | { status: 'delayed', message: string, kept: boolean }
 *   | import('./service.js').StoredRun
 *   | { status: 'unranked', message: string }
 *   | { status: 'refused', message: string }} Standing
 *
 * @typedef {import('./progress.js').ProgressStatus} ProgressStatus
 * @typedef {import('./core.js').Header} Header
 * @typedef {{ header: Header,
 *   progress(limits: import('./progress.js').PaceLimits): import('./progress.js').Progress }} LiveRun
 *
 * @typedef {object} Entrance a run that is being played for a board
 * @property {import('./outbox.js').Entry} entry
 * @property {Reporter} [reporter]
 * @property {string} [problem] why it cannot rank
 * @property {boolean} [submitted]
 */

const randomKey = () => crypto.getRandomValues(new BigUint64Array(2)).join('-');

/**
 * Enters runs on one board without making a player wait: a run starts at once from the period's
 * seed, and its ticket and receipts are fetched while it is played.
 */
export class Ranking {
  #account;
  #outbox;
  /** When the board was asked for, by this device's clock, which may be set wrong. */
  #askedMs;
  /** @type {number | undefined} the player's ranked score in this period, as of the last `refresh` */
  best;
  /** @type {number | undefined} likewise, on a board that limits them */
  attemptsLeft;

  /**
   * @param {import('./account.js').Account} account
   * @param {import('./service.js').Board} board
   */
  constructor(account, board) {
    this.#account = account;
    this.#outbox = new Outbox(account.service.address, account);
    this.board = board;
    this.attemptsLeft = board.attempts || undefined;
    this.#askedMs = board.asked_ms ?? Date.now();
  }

  /** How long ago the board was read. */
  get ageMs() {
    return Math.max(0, Date.now() - this.#askedMs);
  }

  /** How long the period has left; Infinity if it has no end. */
  get remainingMs() {
    return (this.board.ends_ms ?? Infinity) - this.board.now_ms - this.ageMs;
  }

  /** Reads the board again, for its new period or the player's best. Call it between runs. */
  async refresh() {
    await this.#account.ready;
    const around = this.#account.player?.id;
    const page = await this.#account.service.board(this.board.name, { limit: 1, around });
    this.best = page.entries.find(({ player }) => player === around)?.score;
    const used = page.me?.attempts_used ?? 0;
    this.attemptsLeft = page.attempts ? Math.max(0, page.attempts - used) : undefined;
    this.board = page;
    this.#askedMs = Number(page.asked_ms);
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
   * Call as play starts, before the first tick. To give the run up, destroy it.
   * @param {LiveRun | Header} run With only a header there are no progress reports, so that any delay
   *   at the end counts as slow play.
   * @param {(status: ProgressStatus) => void} [onStatus] told several times a second, on a timed board
   *   or of a run that cannot rank
   * @returns {Entrance}
   */
  enter(run, onStatus) {
    const { board } = this;
    const { params } = 'header' in run ? run.header : run;
    const request = { board: board.name, params, stamp: board.stamp, key: randomKey() };
    /** @type {Entrance} */
    const entrance = {
      entry: {
        request,
        database: board.database,
        waitedMs: this.ageMs,
        stampDelayMs: board.delay_ms,
      },
    };
    // This device's clock may be changed meanwhile, so it only warns, and the run is still sent.
    const closesMs = Date.now() + this.remainingMs + 1000 * board.grace_seconds;
    if ('header' in run) {
      entrance.reporter = new Reporter(run.progress(board), this.#account.service, (status) => {
        const problem = entrance.problem ?? (Date.now() > closesMs && "This run's period is over.");
        if (problem) onStatus?.({ ...status, pauseLeftMs: 0, warning: `Unranked. ${problem}` });
        else if (board.timing) onStatus?.(status);
      });
    }
    const isPlaying = () => !entrance.submitted && entrance.reporter?.closed === false;
    persist(() => this.#outbox.takeTicket(entrance.entry), isPlaying).catch((error) => {
      if (error instanceof Refusal && !error.temporary) entrance.problem = error.message;
    });
    return entrance;
  }

  /**
   * Call as the run ends. It is kept from then on, also across page loads: see `Outbox.resume`.
   * Resolves with its final standing.
   * @param {Entrance} entrance
   * @param {{ replay: Uint8Array, digest: string }} run
   * @param {(standing: Standing) => void} [onProgress]
   * @returns {Promise<Standing>}
   */
  async submit(entrance, { replay, digest }, onProgress) {
    const { entry, reporter, problem } = entrance;
    const lastReceipts = reporter?.close();
    entrance.submitted = true;
    if (problem) return { status: 'unranked', message: problem };
    onProgress?.({ status: 'sending' });
    try {
      return await this.#outbox.send(
        { ...entry, digest, replay, receipts: reporter?.receipts, lastReceipts },
        ({ message }) =>
          onProgress?.({ status: 'delayed', message, kept: !this.#outbox.isVolatile }),
        onProgress,
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { status: 'refused', message: error.message };
    }
  }
}
