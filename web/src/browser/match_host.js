import { Match } from '../match.js';
import { RoomLink } from '../room_link.js';
import { Devices } from './devices.js';
import { Show } from './show.js';

/**
 * Plays the matches of a room on a stage. It draws no lobby and no result: a page does that from
 * `match.info` and `match.room`, on each "change" event.
 */
export class MatchHost extends Show {
  /** @type {RoomLink | undefined} once `enter` has been called */
  link;

  #backdrop;
  #devices;
  #lastState = '';

  /**
   * @param {import('./stage.js').Stage} stage
   * @param {{ delayTicks?: number, runAhead?: boolean }} [options] see `Match` and `Play`
   */
  constructor(stage, options) {
    const match = new Match(stage.game, options);
    super(stage, options);
    this.match = match;
    this.#backdrop = stage.game.start();
    this.driver.follow(match, this.#backdrop);
    this.#devices = new Devices({
      canvas: stage.canvas,
      controls: this.driver.controls,
      list: () => stage.list,
      onPress: (control, timeMs) => {
        const starts = this.driver.press(control, timeMs) === 'starts';
        // A stray tap beside a card is no consent to a match that counts.
        if (starts && control !== 'Pointer') this.setReady(true);
      },
    });
  }

  /** "title" in the lobby, then "playing", "ending" and "over". */
  get phase() {
    return this.driver.phase;
  }

  /** The run on show. */
  get run() {
    return this.match.run ?? this.#backdrop;
  }

  /**
   * @param {import('../account.js').Account} account
   * @param {import('../room_link.js').RoomChoice} choice
   */
  enter(account, choice) {
    this.link = new RoomLink(account, this.match, choice);
    this.link.addEventListener('error', (event) =>
      this.fail(/** @type {CustomEvent} */ (event).detail),
    );
    // A hidden page gets no frames, and a player who falls silent has soon left.
    this.link.addEventListener('message', () => {
      if (document.hidden) this.guard(() => this.#advance(performance.now()));
    });
  }

  /** @param {boolean} ready */
  setReady(ready) {
    if (this.link) this.guard(() => this.match.setReady(ready));
  }

  /** Gives up the present match. */
  leave() {
    this.guard(() => {
      this.match.leave();
      this.link?.flush();
    });
  }

  /** @param {number} nowMs */
  #advance(nowMs) {
    const { match, link } = this;
    this.stage.advance(this.driver, this.run, nowMs);
    match.throwIfFailed();
    link?.flush();
    const { id, phase, standing, countdownMs, players } = match.info;
    const shown = [id, phase, standing, Math.ceil(countdownMs / 1000), players, match.room];
    const state = JSON.stringify([...shown, this.phase, link?.connected]);
    if (state === this.#lastState) return;
    this.#lastState = state;
    this.dispatchEvent(new Event('change'));
  }

  /**
   * @protected
   * @override
   */
  frame() {
    const resized = this.stage.fit();
    // A frame's own time is that of its start, which may be before a message that has been taken.
    this.#advance(performance.now());
    if (this.stopped) return;
    if (resized || this.driver.needsDrawing) this.stage.showLive(this.driver);
    this.#devices.follow(this.phase === 'playing');
  }

  /** @override */
  destroy() {
    if (this.stopped) return;
    this.link?.close();
    super.destroy();
    this.#devices.destroy();
    this.match.destroy();
    this.#backdrop.destroy();
  }
}
