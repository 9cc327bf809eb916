import { Controls } from '../controls.js';
import { Devices } from './devices.js';
import { Show } from './show.js';

/** In game time. A crash is seen before the result, and a late tap does not start another run. */
const ENDING_SECONDS = 0.7;

/**
 * @typedef {import('../run.js').Run} Run
 * @typedef {'title' | 'playing' | 'paused' | 'ending' | 'over'} Phase
 * @typedef {import('../game.js').RunOptions & { speed?: number, ghost?: Uint8Array }} Plan
 *   `ghost` is a replay
 */

/**
 * Plays a game on a stage, from title to retry. It draws no menus: a page does that on its events.
 * "phase": `phase` has changed. "start": `run` has begun. "end": it is over, and `replay` is set.
 */
export class Host extends Show {
  /** @type {Phase} */
  phase = 'title';
  /** @type {Run} on the title, one that has not begun */
  run;
  /** @type {Uint8Array | undefined} of the last run that ended */
  replay;

  #plan;
  #controls;
  #devices;
  /** @type {Run | undefined} */
  #ghost;
  #speed = 1;
  #stale = true;

  /**
   * @param {import('./stage.js').Stage} stage
   * @param {() => Plan} [plan] asked before each run, and for the picture behind the title
   */
  constructor(stage, plan = () => ({})) {
    const controls = new Controls(stage.game, (channel, value, timeMs) => {
      if (this.phase === 'playing') this.run.input(channel, value, timeMs);
    });
    const run = stage.game.start(plan());
    super(stage);
    this.#plan = plan;
    this.#controls = controls;
    this.run = run;
    this.#devices = new Devices({
      canvas: stage.canvas,
      controls,
      list: () => stage.list,
      onIntent: (intent, timeMs) => this.#onIntent(intent, timeMs),
    });
    const { signal } = this.listening;
    addEventListener('blur', (event) => this.pause(event.timeStamp), { signal });
  }

  /** @param {Phase} phase */
  #enter(phase) {
    this.phase = phase;
    this.#stale = true;
    this.dispatchEvent(new Event('phase'));
  }

  /**
   * The press that starts a run goes on to the game. One that ends a pause does not.
   * @param {import('./devices.js').Intent} intent
   * @param {number} timeMs
   */
  #onIntent(intent, timeMs) {
    if (this.phase === 'paused') {
      this.resume(timeMs);
      return true;
    }
    if (intent === 'pause') this.pause(timeMs);
    else if (this.phase === 'title' || this.phase === 'over') this.start(timeMs);
    return false;
  }

  /** @param {Plan} [overrides] */
  #replaceRun(overrides) {
    const { speed = 1, ghost, ...options } = { ...this.#plan(), ...overrides };
    const run = this.stage.game.start(options);
    this.#dropRuns();
    this.run = run;
    this.#speed = speed;
    try {
      this.#ghost = ghost && this.stage.game.open(ghost);
    } catch {
      // A stored replay that no longer opens is no reason not to play.
    }
  }

  #dropRuns() {
    this.run.destroy();
    this.#ghost?.destroy();
    this.#ghost = undefined;
  }

  /** Gives up any run, and shows the title over the next one. */
  showTitle() {
    this.guard(() => {
      this.#replaceRun();
      this.#enter('title');
    });
  }

  /**
   * Starts a new run.
   * @param {number} [timeMs] of the event that asked for it
   */
  start(timeMs = performance.now()) {
    this.guard(() => {
      this.#replaceRun();
      this.#startClock(this.steady(timeMs));
      this.#enter('playing');
      this.#controls.resend(timeMs);
      // The touch that started it looks for regions in this run's picture, not the last one's.
      this.stage.show(this.run);
      this.dispatchEvent(new Event('start'));
    });
  }

  /** @param {number} nowMs */
  #startClock(nowMs) {
    this.run.advance(nowMs);
    if (this.#speed !== 1) this.run.clock.setSpeed(this.#speed, nowMs);
  }

  /**
   * Takes up an unranked run where a replay leaves off, as after the game was built again.
   * @param {import('../core.js').Header} header the replay's
   * @param {Uint8Array} replay
   * @param {boolean} paused
   */
  takeOver({ seed, params, setup }, replay, paused) {
    this.guard(() => {
      const known = this.stage.game.params.filter(({ name }) => name in params);
      const kept = Object.fromEntries(known.map(({ name }) => [name, params[name]]));
      this.#replaceRun({ seed, params: kept, setup });
      this.run.follow(replay);
      this.run.takeCues();
      // The old build's last inputs still hold, and their keys may have been let go since.
      for (let player = 0; player < this.stage.game.players; player++) {
        this.stage.game.inputs.forEach((_, input) => this.run.input(input, 0, undefined, player));
      }
      this.#startClock(this.steady(performance.now()));
      this.#enter('playing');
      if (paused) this.pause();
    });
  }

  /** @override */
  pause(timeMs = performance.now()) {
    if (this.phase !== 'playing') return;
    const nowMs = this.steady(timeMs);
    this.#controls.release(nowMs);
    this.run.clock.pause(nowMs);
    this.#enter('paused');
  }

  resume(timeMs = performance.now()) {
    if (this.phase !== 'paused') return;
    const nowMs = this.steady(timeMs);
    this.run.clock.resume(nowMs);
    this.#enter('playing');
    this.#controls.resend(nowMs);
  }

  /**
   * @protected
   * @override
   * @param {number} nowMs
   */
  frame(nowMs) {
    if (this.stage.fit()) {
      this.#stale = true;
      // The next run's view may depend on the screen's shape.
      if (this.phase === 'title') this.#replaceRun();
    }
    if (this.phase === 'playing') this.#play(nowMs);

    const { afterSeconds, moving } = this.aftermath(this.run, nowMs, this.#speed);
    if (this.phase === 'ending' && afterSeconds >= ENDING_SECONDS) this.#enter('over');
    if (this.phase !== 'playing' && !moving && !this.#stale) return;

    this.#stale = false;
    const ghost = this.phase === 'title' ? undefined : this.#ghost;
    this.stage.show(this.run, { afterSeconds, ghost });
    const stick = this.phase === 'playing' && this.#controls.dragStick;
    if (stick) this.stage.showStick(stick);
  }

  /** @param {number} nowMs */
  #play(nowMs) {
    this.stage.advance(this.run, nowMs);
    if (!this.run.over) return;
    this.replay = this.run.finish();
    this.#enter('ending');
    this.dispatchEvent(new Event('end'));
  }

  /** @override */
  destroy() {
    if (this.stopped) return;
    super.destroy();
    this.#devices.destroy();
    this.#controls.destroy();
    this.#dropRuns();
  }
}
