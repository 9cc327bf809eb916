import { Refusal, Service } from './service.js';
import { Shelf } from './shelf.js';

/** This browser's player on one service. It joins when first needed, and keeps its token. */
export class Account {
  #shelf;
  #firstName;
  /** Changes wait for each other, so that one player is made, and not two. */
  #queue = Promise.resolve();

  /**
   * @param {string} address the service's
   * @param {string} firstName for a player who has not chosen one
   */
  constructor(address, firstName) {
    this.#shelf = new Shelf(`account ${address}`);
    this.#firstName = firstName;
    this.service = new Service(address, this.player?.token);
  }

  /** @returns {import('./service.js').Player | null} null before joining */
  get player() {
    return this.#shelf.get('player');
  }

  get name() {
    return this.player?.name ?? this.#firstName;
  }

  /**
   * Does something that needs a token. One that the service has forgotten is replaced.
   * @template T
   * @param {() => Promise<T>} act
   * @param {string} [name] to join under
   * @returns {Promise<T>}
   */
  async asPlayer(act, name) {
    await this.#join(name);
    const { token } = this.service;
    try {
      return await act();
    } catch (error) {
      if (!(error instanceof Refusal && error.reason === 'unauthorized')) throw error;
      await this.#join(name, token);
      return act();
    }
  }

  /** @param {string} name */
  async rename(name) {
    const renamed = await this.asPlayer(() => this.service.rename(name), name);
    this.#shelf.set('player', { ...this.player, ...renamed });
  }

  /**
   * @param {string} [name]
   * @param {string} [staleToken]
   */
  #join(name, staleToken) {
    const joined = this.#queue.then(async () => {
      // Another tab may have joined meanwhile.
      this.service.token = this.player?.token;
      if (this.service.token && this.service.token !== staleToken) return;
      this.#shelf.set('player', await this.service.join(name ?? this.name));
    });
    this.#queue = joined.catch(() => {});
    return joined;
  }
}
