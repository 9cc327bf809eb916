// A client of the leaderboard service. docs/openapi.json describes each route and field.
import { toBase64 } from './bytes.js';
import { SamerunError } from './error.js';

const TIMEOUT_MS = 30_000;
/** A replay may be large, and its sender on a slow line. */
const UPLOAD_TIMEOUT_MS = 300_000;
const FIRST_POLL_MS = 150;
const SLOWEST_POLL_MS = 5000;

/**
 * @typedef {{ id: number, name: string, token: string }} Player
 * @typedef {{ game: string, title: string, help: string, rules: number, build: string }} ServedGame
 * @typedef {number | string} ParamValue a string where a JSON number might lose digits
 * @typedef {{ min: ParamValue, max: ParamValue, default: ParamValue }} Bounds
 *
 * @typedef {object} Board
 * @property {string} name
 * @property {string} title
 * @property {string} help
 * @property {string} game
 * @property {number} rules
 * @property {number} rate
 * @property {string | null} build
 * @property {'daily' | 'weekly' | 'all'} cycle
 * @property {string} period
 * @property {number | null} ends_ms
 * @property {number} now_ms
 * @property {string} seed
 * @property {'higher' | 'lower'} order
 * @property {boolean} timing
 * @property {'public' | 'after'} replays
 * @property {Record<string, Bounds>} params
 * @property {string} setup in base64
 * @property {number} max_pause_seconds
 *
 * @typedef {{ rank: number, name: string, score: number, run: number, player: number,
 *   ticks: number, stats: Record<string, number>, received_ms: number }} Entry
 * @typedef {Board & { total: number, entries: Entry[] }} BoardPage
 * @typedef {{ ticket: string, board: string, period: string, seed: string, rules: number,
 *   params: Record<string, ParamValue>, setup: string, build: string | null }} Ticket
 *
 * @typedef {object} StoredRun
 * @property {number} id
 * @property {'pending' | 'verified' | 'flagged' | 'rejected'} status
 * @property {string | null} reason
 * @property {string | null} message
 * @property {number | null} score
 * @property {number | null} rank
 * @property {boolean} best
 * @property {string} board
 * @property {string} period
 * @property {string} name
 * @property {number} ticks
 * @property {Record<string, number>} stats
 * @property {string | null} build
 */

/** The service said no, or nothing. Its message is a sentence that a player can read. */
export class Refusal extends SamerunError {
  /**
   * @param {string} reason
   * @param {string} message
   * @param {boolean} temporary whether trying again later may work
   * @param {number} [retryAfterMs]
   */
  constructor(reason, message, temporary, retryAfterMs = 0) {
    super(reason, message);
    this.name = 'Refusal';
    this.temporary = temporary;
    this.retryAfterMs = retryAfterMs;
  }
}

const unreachable = () => new Refusal('unreachable', 'The leaderboard cannot be reached.', true);

/** @param {Response} response */
async function refusalOf(response) {
  const body = await response.json().catch(() => null);
  // What a proxy or a captive portal says is not the service's verdict.
  if (typeof body?.reason !== 'string' || typeof body.message !== 'string') return unreachable();
  const temporary = response.status === 429 || response.status >= 500;
  const retryAfterMs = 1000 * (Number(response.headers.get('Retry-After')) || 0);
  return new Refusal(body.reason, body.message, temporary, retryAfterMs);
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Service {
  /**
   * @param {string | URL} address such as "https://scores.example.com"
   * @param {string} [token] a player's, from an earlier `join`
   */
  constructor(address, token) {
    this.address = String(address).replace(/\/+$/, '');
    this.token = token;
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {{ query?: object, body?: object | Uint8Array, raw?: boolean }} [options]
   * @returns {Promise<any>}
   */
  async #request(method, path, { query = {}, body, raw = false } = {}) {
    const search = new URLSearchParams(Object.entries(query).filter(([, v]) => v !== undefined));
    const upload = body instanceof Uint8Array;
    const headers = new Headers();
    if (this.token) headers.set('Authorization', `Bearer ${this.token}`);
    if (body) headers.set('Content-Type', upload ? 'application/octet-stream' : 'application/json');
    try {
      const response = await fetch(`${this.address}${path}${String(search) && `?${search}`}`, {
        method,
        headers,
        body: upload ? new Uint8Array(body) : JSON.stringify(body),
        signal: AbortSignal.timeout(upload || raw ? UPLOAD_TIMEOUT_MS : TIMEOUT_MS),
      });
      if (!response.ok) throw await refusalOf(response);
      return raw ? new Uint8Array(await response.arrayBuffer()) : await response.json();
    } catch (error) {
      throw error instanceof Refusal ? error : unreachable();
    }
  }

  /**
   * Makes a player, and acts as them from now on. Keep the token: it is shown once.
   * @param {string} name
   * @returns {Promise<Player>}
   */
  async join(name) {
    const player = await this.#request('POST', '/v1/players', { body: { name } });
    this.token = player.token;
    return player;
  }

  /**
   * @param {string} name
   * @returns {Promise<{ id: number, name: string }>}
   */
  rename(name) {
    return this.#request('PATCH', '/v1/me', { body: { name } });
  }

  /** @returns {Promise<Board[]>} */
  async boards() {
    return (await this.#request('GET', '/v1/boards')).boards;
  }

  /**
   * The games that are served without a board.
   * @returns {Promise<ServedGame[]>}
   */
  async games() {
    return (await this.#request('GET', '/v1/games')).games;
  }

  /**
   * @param {string} name
   * @param {{ period?: string, limit?: number, offset?: number, around?: number | 'me' }} [query]
   * @returns {Promise<BoardPage>}
   */
  board(name, query) {
    return this.#request('GET', `/v1/boards/${encodeURIComponent(name)}`, { query });
  }

  /**
   * The periods that have entries, newest first.
   * @param {string} name
   * @returns {Promise<{ period: string, total: number }[]>}
   */
  async periods(name) {
    return (await this.#request('GET', `/v1/boards/${encodeURIComponent(name)}/periods`)).periods;
  }

  /**
   * Takes a ticket for one run, which must use exactly its seed, parameters and setup.
   * @param {string} board
   * @param {{ params?: Record<string, number | string>, setup?: Uint8Array }} [proposal]
   * @returns {Promise<Ticket>}
   */
  ticket(board, { params, setup } = {}) {
    const body = { params, setup: setup && toBase64(setup) };
    return this.#request('POST', `/v1/boards/${encodeURIComponent(board)}/tickets`, { body });
  }

  /**
   * Stops a ticket's clock, so that a slow upload does not count as playing time.
   * @param {string} ticket
   * @param {string} digest
   */
  async finish(ticket, digest) {
    await this.#request('POST', '/v1/finishes', { query: { ticket }, body: { digest } });
  }

  /**
   * Sends a run. Sending it twice is safe.
   * @param {string} ticket
   * @param {Uint8Array} replay
   * @returns {Promise<StoredRun>}
   */
  submit(ticket, replay) {
    return this.#request('POST', '/v1/runs', { query: { ticket }, body: replay });
  }

  /**
   * @param {number | string} id
   * @returns {Promise<StoredRun>}
   */
  run(id) {
    return this.#request('GET', `/v1/runs/${encodeURIComponent(id)}`);
  }

  /**
   * Waits, through outages too, until a run is no longer pending.
   * @param {number} id
   * @param {AbortSignal} [signal]
   */
  async verdict(id, signal) {
    for (let waitMs = FIRST_POLL_MS; ; waitMs = Math.min(waitMs * 1.5, SLOWEST_POLL_MS)) {
      await sleep(waitMs);
      signal?.throwIfAborted();
      try {
        const run = await this.run(id);
        if (run.status !== 'pending') return run;
      } catch (error) {
        if (!(error instanceof Refusal && error.temporary)) throw error;
        await sleep(error.retryAfterMs);
      }
    }
  }

  /**
   * @param {number | string} id of a run
   * @returns {Promise<Uint8Array>}
   */
  replay(id) {
    return this.#request('GET', `/v1/runs/${encodeURIComponent(id)}/replay`, { raw: true });
  }

  /**
   * A game's .wasm, for `loadGame`.
   * @param {string} path the `build` of a board, a ticket or a run
   * @returns {Promise<Uint8Array>}
   */
  build(path) {
    return this.#request('GET', path, { raw: true });
  }
}
