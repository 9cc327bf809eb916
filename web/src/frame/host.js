import { Devices } from '../browser/devices.js';
import { parseSeed } from '../seed.js';
import { FrameShow } from './show.js';

/**
 * @typedef {import('./run.js').FrameRun} FrameRun
 * @typedef {import('../browser/host.js').Plan} Plan
 */

/**
 * What `Host.create` gives for a JavaScript game: the same `Play` and events, around runs that are in
 * frames. A frame holds one run, so the next is loaded while the result is on show.
 */
export class FrameHost extends FrameShow {
  /** @type {import('../play.js').Phase} */
  phase = 'title';
  /** @type {FrameRun} */
  run;
  /** @type {Uint8Array | undefined} */
  replay;

  #stage;
  #plan;
  #devices;
  /** @type {FrameRun} one that has not begun; on the title it is `run` too */
  #next;
  /** Whether the player waits for it to load. */
  #starting = false;

  /**
   * @param {import('./stage.js').FrameStage} stage
   * @param {() => Plan} plan
   */
  constructor(stage, plan) {
    super(stage, { sink: (...change) => this.run.input(...change) });
    this.#stage = stage;
    this.#plan = plan;
    this.run = this.#next = this.#load(plan());
    this.#devices = new Devices({
      canvas: stage.canvas,
      controls: this.driver.controls,
      list: () => stage.list,
      place: (pixel) => stage.place(pixel),
      onPress: (control, timeMs) => this.#onPress(control, timeMs),
    });
    const { signal } = this.listening;
    addEventListener('blur', (event) => this.pause(event.timeStamp), { signal });
  }

  /** Tells the page and the frame of a new phase. */
  #announce(/** @type {number} */ timeMs) {
    if (this.stopped || this.driver.phase === this.phase) return;
    const starts = this.driver.phase === 'playing' && this.phase !== 'paused';
    this.phase = this.driver.phase;
    this.#devices.follow(this.phase === 'playing');
    this.dispatchEvent(new Event('phase'));
    // Progress reports begin on this event, and must reach the frame before its first tick.
    if (starts) this.dispatchEvent(new Event('start'));
    if (this.phase === 'ending') this.dispatchEvent(new Event('end'));
    else if (this.phase === 'over') this.#prepare();
    else this.run.setClock(this.phase === 'playing', this.driver.speed, timeMs);
  }

  /** @type {(control: string, timeMs: number) => boolean} */
  #onPress(control, timeMs) {
    const press = this.driver.press(control, timeMs);
    if (press === 'starts') this.start(timeMs);
    this.#announce(timeMs);
    return press === 'taken' || this.stopped;
  }

  /** @param {Plan} plan */
  #load({ seed, params, setup }) {
    const run = this.#stage.start({ seed, params, setup });
    run.frame.onError = (error) => this.fail(error);
    run.frame.onState = (state) => {
      if (run !== this.run || run.over) return;
      this.#stage.update(run, state);
      if (!run.over) return;
      this.replay = run.finish();
      this.driver.end(performance.now());
      this.#announce(performance.now());
    };
    run.ready.then(() => {
      if (run === this.run) this.#stage.show(run);
      if (run === this.#next && this.#starting) this.start();
    }, run.frame.onError);
    return run;
  }

  /** Makes sure that the next run is the one that is planned. */
  #prepare() {
    const { speed = 1, ...plan } = this.#plan();
    const next = this.#next;
    this.driver.setSpeed(speed, 0);
    const isFresh = next !== this.run || this.phase === 'title';
    if (isFresh && next.header.seed === String(parseSeed(plan.seed ?? 0))) return;
    if (next !== this.run) next.destroy();
    this.#next = this.#load(plan);
  }

  #takeNext() {
    if (this.#next !== this.run) this.run.destroy();
    this.run = this.#next;
    this.#starting = false;
    this.driver.showTitle(undefined);
    this.phase = 'title';
    if (this.run.loaded) this.#stage.show(this.run);
  }

  showTitle() {
    this.guard(() => {
      this.#prepare();
      this.#takeNext();
      this.dispatchEvent(new Event('phase'));
    });
  }

  start(timeMs = performance.now()) {
    this.guard(() => {
      // A plan may have a new seed each time, and the run that is waited for must stay.
      if (!this.#starting) this.#prepare();
      this.#starting = true;
      if (!this.#next.loaded) return;
      this.#takeNext();
      this.driver.start(undefined, timeMs);
      this.#announce(timeMs);
    });
  }

  /** @override */
  pause(timeMs = performance.now()) {
    super.pause(timeMs);
    this.#announce(timeMs);
  }

  resume(timeMs = performance.now()) {
    this.guard(() => this.driver.resume(timeMs));
    this.#announce(timeMs);
  }

  /**
   * @protected
   * @override
   * @param {number} nowMs
   */
  frame(nowMs) {
    this.driver.advance(nowMs);
    this.#devices.follow(this.phase === 'playing');
    this.#announce(nowMs);
  }

  /** @override */
  destroy() {
    if (this.stopped) return;
    this.#devices.destroy();
    super.destroy();
    for (const run of new Set([this.run, this.#next])) run.destroy();
  }
}
