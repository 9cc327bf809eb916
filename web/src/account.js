import { exclusively } from './retry.js';
import { Refusal, Service } from './service.js';
import { Shelf } from './shelf.js';

const MAX_OTHER_PLAYERS = 8;

/**
 * @typedef {import('./service.js').Player & { database?: string, code?: string }} KeptPlayer
 *   `database` is the id of the one that made the token
 */

/**
 * @param {unknown} error
 * @param {string} reason
 */
const isRefusal = (error, reason) => error instanceof Refusal && error.reason === reason;

/**
 * This browser's player on one service. It joins when first needed, and keeps its token in storage
 * and in a cookie. A token that another database does not know is set aside, and comes back with its
 * own. Events: "change", of the player or the name; "notice", whose `detail` is for the player to read.
 */
export class Account extends EventTarget {
  /** @type {Shelf} */
  #shelf;
  #suggestName;
  /** Changes wait for each other, so that one player is made, and not two. */
  #queue = Promise.resolve();
  /** @type {Promise<void> | undefined} */
  #ready;
  /** @type {string | undefined} as of the last search for a player, which comes before any join */
  #database;

  /**
   * @param {string} address the service's
   * @param {string | (() => string)} firstName for a player who has not chosen one
   */
  constructor(address, firstName) {
    super();
    this.#shelf = new Shelf(`account ${address}`);
    this.#suggestName = typeof firstName === 'string' ? () => firstName : firstName;
    // A name that is drawn at random should not change with each visit.
    if (typeof firstName !== 'string' && !this.#shelf.get('suggested')) {
      this.#shelf.set('suggested', firstName());
    }
    this.service = new Service(address, this.player?.token);
  }

  /** @returns {KeptPlayer | null} null before joining */
  get player() {
    return this.#shelf.get('player');
  }

  /** @returns {string} which may be one that the service has not been told yet */
  get name() {
    return (
      this.#shelf.get('wanted') ??
      this.player?.name ??
      this.#shelf.get('suggested') ??
      this.#suggestName()
    );
  }

  /** Resolves once the service has said who the player is, or has failed to. It makes no player. */
  get ready() {
    this.#ready ??= this.#inTurn(() => this.#check()).catch(() => {});
    return this.#ready;
  }

  /**
   * Does something that needs a token. One that the service does not know is replaced.
   * @template T
   * @param {() => Promise<T>} act
   * @returns {Promise<T>}
   */
  async asPlayer(act) {
    await this.#inTurn(() => this.#signIn());
    const { token } = this.service;
    try {
      return await act();
    } catch (error) {
      if (!isRefusal(error, 'unauthorized')) throw error;
      await this.#inTurn(() => this.#signIn(token));
      return act();
    }
  }

  /**
   * If the service is away this rejects, but the name is kept and given when next it answers.
   * @param {string} name
   */
  async rename(name) {
    this.#shelf.set('wanted', name);
    await this.#inTurn(async () => {
      if (!(await this.#findPlayer())) return this.#join();
      try {
        await this.#giveName();
      } catch (error) {
        if (!isRefusal(error, 'unauthorized')) throw error;
        await ((await this.#findPlayer(this.service.token)) ? this.#giveName() : this.#join());
      }
    });
  }

  /** A code with which `recover` makes this the player on another device. */
  async recoveryCode() {
    if (!this.player?.code) {
      const code = await this.asPlayer(() => this.service.makeCode());
      this.#shelf.set('player', { ...this.player, code });
    }
    return String(this.player?.code);
  }

  /** @param {string} code */
  recover(code) {
    return this.#inTurn(async () => {
      const database = await this.service.database();
      const found = await this.service.recover(code);
      this.#setAside();
      this.#shelf.remove('wanted');
      this.#become({ ...found, database });
    });
  }

  /** @param {() => Promise<void>} change */
  #inTurn(change) {
    const done = this.#queue.then(() => exclusively(`account ${this.service.address}`, change));
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {string} detail */
  #notify(detail) {
    this.dispatchEvent(new CustomEvent('notice', { detail }));
  }

  /** @param {KeptPlayer} player */
  #become(player) {
    this.service.token = player.token;
    this.#shelf.set('player', player);
    this.service.setCookie().catch(() => {});
    this.dispatchEvent(new Event('change'));
  }

  /** @returns {KeptPlayer[]} */
  get #others() {
    return this.#shelf.get('others') ?? [];
  }

  #setAside() {
    const { player } = this;
    if (!player) return;
    const others = this.#others.filter(({ token }) => token !== player.token);
    this.#shelf.set('others', [player, ...others].slice(0, MAX_OTHER_PLAYERS));
    this.#shelf.remove('player');
  }

  /**
   * Returns the player as the service has them, or null if it does not know the token.
   * @param {KeptPlayer} player
   */
  async #confirm(player) {
    try {
      return { ...player, ...(await new Service(this.service.address, player.token).me()) };
    } catch (error) {
      if (isRefusal(error, 'unauthorized')) return null;
      if (isRefusal(error, 'banned')) return player;
      throw error;
    }
  }

  async #check() {
    const { player } = this;
    const known = player && (await this.#confirm(player));
    if (known)
      this.#become({ ...known, database: known.database ?? (await this.service.database()) });
    if (known || (await this.#findPlayer(player?.token))) await this.#giveNameQuietly();
  }

  /**
   * Whether there is a player without making one: the stored one, one that was set aside, or the
   * cookie's.
   * @param {string} [staleToken] which the service has just refused
   */
  async #findPlayer(staleToken) {
    // Another tab may have joined meanwhile.
    const { player } = this;
    this.service.token = player?.token;
    if (player && player.token !== staleToken) return true;

    const database = (this.#database = await this.service.database());
    const isErased = player !== null && (player.database ?? database) === database;
    // Those set aside on the same database were left by choice.
    const candidates = player?.database === database ? [] : this.#others;
    let found = null;
    for (const other of candidates.filter((each) => (each.database ?? database) === database)) {
      found ??= await this.#confirm(other);
    }
    found ??= await this.service.readCookie();

    if (player?.database === database) {
      this.#shelf.remove('player');
      this.#shelf.set(
        'others',
        this.#others.filter((each) => each.database !== database),
      );
    } else {
      this.#setAside();
    }
    this.service.token = undefined;
    if (found) {
      this.#become({ ...found, database });
    } else if (player) {
      this.#shelf.set('suggested', isErased ? this.#suggestName() : player.name);
      this.dispatchEvent(new Event('change'));
      if (isErased)
        this.#notify(`Your player is no longer on this leaderboard. You now play as ${this.name}.`);
    }
    return found !== null;
  }

  /**
   * A wanted name is forgotten once the service has taken or refused it.
   * @param {(name: string) => Promise<void>} give
   */
  async #withName(give) {
    const { name } = this;
    const settle = () => this.#shelf.get('wanted') === name && this.#shelf.remove('wanted');
    try {
      await give(name);
      settle();
    } catch (error) {
      if (error instanceof Refusal && !error.temporary && error.reason !== 'unauthorized') settle();
      throw error;
    } finally {
      this.dispatchEvent(new Event('change'));
    }
  }

  #join() {
    return this.#withName(async (name) => {
      this.#become({ ...(await this.service.join(name)), database: this.#database });
    });
  }

  async #giveName() {
    if (this.#shelf.get('wanted') === null) return;
    await this.#withName(async (name) => {
      const renamed = await this.service.rename(name);
      this.#shelf.set('player', { ...this.player, ...renamed });
    });
  }

  /** A name is no reason to hold a run up. */
  #giveNameQuietly() {
    return this.#giveName().catch((error) => void this.#noteBadName(error));
  }

  /** @param {unknown} error */
  #noteBadName(error) {
    const isBad = error instanceof Refusal && error.reason === 'bad_name';
    if (isBad) this.#notify(`${error.message} You play as ${this.name}.`);
    return isBad;
  }

  /** @param {string} [staleToken] */
  async #signIn(staleToken) {
    if (await this.#findPlayer(staleToken)) return this.#giveNameQuietly();
    await this.#join().catch((error) =>
      this.#noteBadName(error) ? this.#join() : Promise.reject(error),
    );
  }
}
