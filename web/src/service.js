// A client of the leaderboard service. docs/openapi.json describes each route and field.
import { toBase64 } from './bytes.js';
import { SamerunError } from './error.js';

const TIMEOUT_MS = 20_000;
/** A player who has lost the link must get a second try before the seat is given up. */
const ROOM_TIMEOUT_MS = 6000;
/** A replay or a build may be large, and on a slow line. */
const SLOWEST_BYTES_PER_MS = 5;
const DOWNLOAD_TIMEOUT_MS = 300_000;
/** `SR_REPORT_TIMEOUT_MS` */
const REPORT_TIMEOUT_MS = 10_000;
const FIRST_POLL_MS = 150;
const SLOWEST_POLL_MS = 5000;

/**
 * @typedef {{ id: number, name: string, token: string }} Player
 * @typedef {{ game: string, title: string, help: string, rules: number, build: string }} ServedGame
 * @typedef {number | string} ParamValue a string where a JSON number might lose digits
 * @typedef {{ min: ParamValue, max: ParamValue, default: ParamValue }} Bounds
 *
 * @typedef {{ room?: string, private?: boolean, match?: number, game?: string, rules?: number }}
 *   RoomRequest
 *
 * @typedef {{ rank: number, player: number, name: string, rating?: number, score?: number,
 *   matches: number, wins: number }} Rating on a board for one player it has the best `score`
 * @typedef {{ total: number, entries: Rating[], me: Rating | null }} Ratings
 *
 * @typedef {object} StoredMatch
 * @property {number} id
 * @property {string} board
 * @property {string} build
 * @property {number} started_ms
 * @property {'playing' | 'verified' | 'void'} status
 * @property {string} commitment
 * @property {number} ticks
 * @property {string} digest
 * @property {{ player: number, name: string, score: number, place: number, left: boolean,
 *   rating: number, rating_change: number }[]} players
 *
 * @typedef {object} Board
 * @property {{ min_players: number, max_players: number, chance: boolean } | null} matches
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
 * @property {boolean} replays_open whether anyone may have this period's replays now
 * @property {number} grace_seconds
 * @property {Record<string, Bounds>} params
 * @property {string} setup in base64
 * @property {number} max_pause_seconds
 * @property {string} database
 * @property {string} stamp
 * @property {number} attempts in a period; 0 for any number
 * @property {number} [asked_ms] when it was asked for, by this device's clock
 * @property {number} [delay_ms] how long it then took to arrive
 *
 * @typedef {{ rank: number, name: string, score: number, run: number, player: number,
 *   ticks: number, stats: Record<string, number>, received_ms: number }} Entry
 * @typedef {Board & { total: number, entries: Entry[],
 *   me: { attempts_used: number, banned: boolean, withheld: StoredRun | null } | null }} BoardPage
 * @typedef {{ ticket: string, board: string, period: string, seed: string, rules: number,
 *   params: Record<string, ParamValue>, setup: string, build: string | null }} Ticket
 *
 * @typedef {{ original: number, shift_ticks: number, within_ticks: number }} CopyEvidence
 * @typedef {{ days: number, best_days: number, today: boolean }} Streak
 *
 * @typedef {object} StoredRun
 * @property {number} id
 * @property {'pending' | 'verified' | 'flagged' | 'rejected'} status
 * @property {string | null} reason
 * @property {string | null} message
 * @property {number | null} score
 * @property {number | null} rank
 * @property {boolean} best
 * @property {number} player
 * @property {number} received_ms
 * @property {boolean} has_replay
 * @property {CopyEvidence | null} copy
 * @property {boolean} banned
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

const hasCookies = 'document' in globalThis;

const unreachable = () => new Refusal('unreachable', 'The leaderboard cannot be reached.', true);

/**
 * What a proxy or a captive portal says may pass, unless it finds fault with the request itself.
 * @param {number} status
 */
function refusalOfProxy(status) {
  if ([413, 414, 431].includes(status)) {
    return new Refusal('too_large', 'That is more than the server takes at once.', false);
  }
  if (status !== 400) return unreachable();
  return new Refusal('bad_request', 'The server did not understand this request.', false);
}

/** @param {Response} response */
async function refusalOf(response) {
  const body = await response.json().catch(() => null);
  if (typeof body?.reason !== 'string' || typeof body.message !== 'string') {
    return refusalOfProxy(response.status);
  }
  const temporary = response.status === 429 || response.status >= 500;
  const retryAfterMs = 1000 * (Number(response.headers.get('Retry-After')) || 0);
  return new Refusal(body.reason, body.message, temporary, retryAfterMs);
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {number} asked_ms */
const timesSince = (asked_ms) => ({ asked_ms, delay_ms: Math.max(0, Date.now() - asked_ms) });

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
   * @param {{ query?: object, body?: object | Uint8Array, raw?: boolean,
   *   credentials?: RequestCredentials, patienceMs?: number }} [options]
   * @returns {Promise<any>}
   */
  async #request(
    method,
    path,
    { query = {}, body, raw = false, credentials, patienceMs = TIMEOUT_MS } = {},
  ) {
    const search = new URLSearchParams(Object.entries(query).filter(([, v]) => v !== undefined));
    const upload = body instanceof Uint8Array;
    const headers = new Headers();
    if (this.token) headers.set('Authorization', `Bearer ${this.token}`);
    if (body) headers.set('Content-Type', upload ? 'application/octet-stream' : 'application/json');
    const timeoutMs = raw
      ? DOWNLOAD_TIMEOUT_MS
      : patienceMs + Math.ceil(upload ? body.length / SLOWEST_BYTES_PER_MS : 0);
    try {
      const response = await fetch(`${this.address}${path}${String(search) && `?${search}`}`, {
        method,
        headers,
        body: upload ? new Uint8Array(body) : JSON.stringify(body),
        signal: AbortSignal.timeout(timeoutMs),
        credentials,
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

  /** @returns {Promise<{ id: number, name: string }>} */
  me() {
    return this.#request('GET', '/v1/me');
  }

  /**
   * The id of the database that the service runs on.
   * @returns {Promise<string>}
   */
  async database() {
    return (await this.#request('GET', '/v1/database')).id;
  }

  /** Has the service keep the token in a cookie. */
  async setCookie() {
    const query = { secure: this.address.startsWith('https:') ? 1 : undefined };
    if (hasCookies) await this.#request('PUT', '/v1/me/cookie', { query, credentials: 'include' });
  }

  /** @returns {Promise<Player | null>} */
  async readCookie() {
    if (!hasCookies) return null;
    try {
      return (await this.#request('GET', '/v1/me/cookie', { credentials: 'include' })).player;
    } catch (error) {
      // A service that is open to any origin shows its cookie to none, which looks like no answer.
      const isElsewhere = new URL(this.address, location.href).origin !== location.origin;
      if (isElsewhere && error instanceof Refusal && error.reason === 'unreachable') return null;
      throw error;
    }
  }

  /** @returns {Promise<string>} a code for `recover` */
  async makeCode() {
    return (await this.#request('POST', '/v1/me/codes')).code;
  }

  /**
   * Acts from now on as the player of a recovery code, with a new token.
   * @param {string} code
   * @returns {Promise<Player>}
   */
  async recover(code) {
    const player = await this.#request('POST', '/v1/recoveries', { body: { code } });
    this.token = player.token;
    return player;
  }

  /** @returns {Promise<Board[]>} */
  async boards() {
    const asked_ms = Date.now();
    const { boards } = await this.#request('GET', '/v1/boards');
    return boards.map((/** @type {Board} */ board) => ({ ...board, ...timesSince(asked_ms) }));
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
  async board(name, query) {
    const asked_ms = Date.now();
    const page = await this.#request('GET', `/v1/boards/${encodeURIComponent(name)}`, { query });
    return { ...page, ...timesSince(asked_ms) };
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
   * @param {{ params?: Record<string, number | string>, setup?: Uint8Array, stamp?: string,
   *   key?: string }} [proposal]
   * @returns {Promise<Ticket>}
   */
  ticket(board, { params, setup, stamp, key } = {}) {
    const body = { params, setup: setup && toBase64(setup), stamp, key };
    return this.#request('POST', `/v1/boards/${encodeURIComponent(board)}/tickets`, { body });
  }

  /**
   * Sends a progress report. As plain text with no token, it needs no preflight from another origin.
   * @param {string} report
   */
  async receipt(report) {
    const signal = AbortSignal.timeout(REPORT_TIMEOUT_MS);
    const response = await fetch(`${this.address}/v1/receipts`, {
      method: 'POST',
      body: report,
      signal,
    });
    if (!response.ok) throw await refusalOf(response);
    return response.text();
  }

  /**
   * For a run without receipts: stops its ticket's clock, so that a slow upload does not count as playing time.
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
   * @param {{ receipts?: string, waitedMs?: number, stampDelayMs?: number }} [timing]
   * @returns {Promise<StoredRun>}
   */
  submit(ticket, replay, { receipts = '', waitedMs, stampDelayMs } = {}) {
    const before = new TextEncoder().encode(receipts);
    const body = new Uint8Array(before.length + replay.length);
    body.set(before);
    body.set(replay, before.length);
    const query = {
      ticket,
      receipts_bytes: before.length,
      waited_ms: waitedMs && Math.ceil(waitedMs),
      stamp_delay_ms: stampDelayMs && Math.ceil(stampDelayMs),
    };
    return this.#request('POST', '/v1/runs', { query, body });
  }

  /**
   * @param {number | string} id
   * @returns {Promise<StoredRun>}
   */
  run(id) {
    return this.#request('GET', `/v1/runs/${encodeURIComponent(id)}`);
  }

  /**
   * The player's own runs, newest first, and their streak.
   * @param {{ before?: number | string }} [query] the id of the last run of the page before
   * @returns {Promise<{ name: string, streak: Streak, runs: StoredRun[], more: boolean }>}
   */
  myRuns(query) {
    return this.#request('GET', '/v1/me/runs', { query });
  }

  /**
   * Calls a route under /v1/operator, for which the token must be an operator's key.
   * @param {'GET' | 'POST'} method
   * @param {string} path
   * @param {object} [query]
   */
  operate(method, path, query) {
    return this.#request(method, `/v1/operator/${path}`, { query });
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
   * The path of the build that plays replays of that game and rules version, past ones too.
   * @param {string} game
   * @param {number} rules
   * @returns {Promise<string | null>}
   */
  async findBuild(game, rules) {
    return (await this.#request('GET', '/v1/builds', { query: { game, rules } })).build;
  }

  /**
   * Finds or makes a room, and gives the address of its WebSocket. `RoomLink` calls this.
   * @param {string} board
   * @param {RoomRequest} body
   * @returns {Promise<{ room: string, socket: string }>}
   */
  enterRoom(board, body) {
    return this.#request('POST', `/v1/boards/${encodeURIComponent(board)}/rooms`, {
      body,
      patienceMs: ROOM_TIMEOUT_MS,
    });
  }

  /**
   * The same for a spectator, who needs no token.
   * @param {string} board
   * @param {RoomRequest} body
   * @returns {Promise<{ socket: string }>}
   */
  watchRoom(board, body) {
    return this.#request('POST', `/v1/boards/${encodeURIComponent(board)}/spectators`, { body });
  }

  /**
   * @param {string} board
   * @param {{ limit?: number, offset?: number }} [query]
   * @returns {Promise<Ratings>}
   */
  ratings(board, query) {
    return this.#request('GET', `/v1/boards/${encodeURIComponent(board)}/ratings`, { query });
  }

  /**
   * A board's matches, newest first.
   * @param {string} board
   * @param {{ limit?: number, before?: number | string, player?: number }} [query]
   * @returns {Promise<StoredMatch[]>}
   */
  async matches(board, query) {
    const path = `/v1/boards/${encodeURIComponent(board)}/matches`;
    return (await this.#request('GET', path, { query })).matches;
  }

  /**
   * @param {number | string} id
   * @returns {Promise<StoredMatch>}
   */
  match(id) {
    return this.#request('GET', `/v1/matches/${encodeURIComponent(id)}`);
  }

  /**
   * @param {number | string} id of a match
   * @returns {Promise<Uint8Array>}
   */
  matchReplay(id) {
    return this.#request('GET', `/v1/matches/${encodeURIComponent(id)}/replay`, { raw: true });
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
