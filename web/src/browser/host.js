import { FrameHost } from '../frame/host.js';
import { FrameStage } from '../frame/stage.js';
import { Devices } from './devices.js';
import { Show } from './show.js';

/**
 * @typedef {import('../run.js').Run} Run
 * @typedef {import('../play.js').Phase} Phase
 * @typedef {import('../game.js').RunOptions & { speed?: number, ghost?: Uint8Array }} Plan
 *   `ghost` is a replay
 */

/**
 * Plays a game on a stage, from title to retry. It draws no menus: a page does that on its events.
 * "phase": `phase` has changed. "start": `run` has begun. "end": it is over, and `replay` is set.
 */
export class Host extends Show {
  /** @type {Phase} as of the last "phase" event */
  phase = 'title';
  /** @type {Run} on the title, one that has not begun */
  run;
  /** @type {Uint8Array | undefined} of the last run that ended */
  replay;

  #plan;
  #devices;

  /**
   * The host for any kind of game. It takes what the constructor takes.
   * @param {import('./stage.js').Stage} stage
   * @param {() => Plan} [plan]
   * @param {{ runAhead?: boolean }} [options]
   * @returns {Host}
   */
  static create(stage, plan = () => ({}), options) {
    if (stage instanceof FrameStage) return /** @type {any} */ (new FrameHost(stage, plan));
    return new Host(stage, plan, options);
  }

  /**
   * @param {import('./stage.js').Stage} stage
   * @param {() => Plan} [plan] asked before each run, and for the picture behind the title
   * @param {{ runAhead?: boolean }} [options] see `Play`
   */
  constructor(stage, plan = () => ({}), options) {
    const run = stage.game.start(plan());
    super(stage, options);
    this.#plan = plan;
    this.run = run;
    this.driver.showTitle(run);
    this.#devices = new Devices({
      canvas: stage.canvas,
      controls: this.driver.controls,
      list: () => stage.list,
      onPress: (control, timeMs) => this.#onPress(control, timeMs),
    });
    const { signal } = this.listening;
    addEventListener('blur', (event) => this.pause(event.timeStamp), { signal });
  }

  /** Tells the page of a new phase, or with `always` of a new run in the same one. */
  #announce(always = false) {
    if (this.stopped || (this.driver.phase === this.phase && !always)) return;
    this.phase = this.driver.phase;
    const ends = this.phase === 'ending';
    if (ends) this.replay = this.run.finish();
    this.dispatchEvent(new Event('phase'));
    if (ends) this.dispatchEvent(new Event('end'));
  }

  /**
   * @param {string} control
   * @param {number} timeMs
   */
  #onPress(control, timeMs) {
    const press = this.driver.press(control, timeMs);
    if (press === 'starts') this.start(timeMs);
    this.#announce();
    return press === 'taken' || this.stopped;
  }

  /**
   * Puts a new run, behind the title, in the place of the present one. Returns its ghost.
   * @param {Plan} [overrides]
   */
  #replaceRun(overrides) {
    const { speed = 1, ghost, ...options } = { ...this.#plan(), ...overrides };
    const run = this.stage.game.start(options);
    this.driver.showTitle(run);
    this.driver.setSpeed(speed, 0);
    this.run.destroy();
    this.run = run;
    return ghost;
  }

  /** Gives up any run, and shows the title over the next one. */
  showTitle() {
    this.guard(() => {
      this.#replaceRun();
      this.#announce(true);
    });
  }

  /**
   * Starts a new run.
   * @param {number} [timeMs] of the event that asked for it
   */
  start(timeMs = performance.now()) {
    this.guard(() => {
      const ghost = this.#replaceRun();
      this.driver.start(this.run, timeMs, ghost);
      // The touch that started it looks for regions in this run's picture, not the last one's.
      this.stage.showPlay(this.driver);
      this.#announce(true);
      this.dispatchEvent(new Event('start'));
    });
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
      this.driver.takeOver(this.run, replay, performance.now());
      if (paused) this.driver.pause(performance.now());
      this.#announce(true);
    });
  }

  /** @override */
  pause(timeMs = performance.now()) {
    super.pause(timeMs);
    // Losing the focus also frees a captured mouse, which must not count as a second pause key.
    if (!this.stopped) this.#devices.follow(this.driver.phase === 'playing');
    this.#announce();
  }

  resume(timeMs = performance.now()) {
    this.guard(() => this.driver.resume(timeMs));
    this.#announce();
  }

  /**
   * @protected
   * @override
   * @param {number} nowMs
   */
  frame(nowMs) {
    const { driver, stage } = this;
    const resized = stage.fit();
    // The next run's view may depend on the screen's shape.
    if (resized && this.phase === 'title') this.#replaceRun();
    stage.advance(driver, this.run, nowMs);
    if (resized || driver.needsDrawing) stage.showLive(driver);
    this.#devices.follow(driver.phase === 'playing');
    this.#announce();
  }

  /** @override */
  destroy() {
    if (this.stopped) return;
    super.destroy();
    this.#devices.destroy();
    this.run.destroy();
  }
}
