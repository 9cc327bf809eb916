import { FrameShow } from './show.js';

/** @typedef {import('./run.js').FrameRun} FrameRun */

/**
 * What `Viewer.create` gives for a JavaScript game. A page cannot be saved and restored, so to seek
 * back it plays the replay from its start in another frame, which then takes the first one's place.
 */
export class FrameViewer extends FrameShow {
  playing = false;
  speed = 1;
  /** @type {import('../core.js').Verdict | undefined} */
  verdict;

  #stage;
  #replay;
  /** @type {number | undefined} */
  #target;
  /** @type {FrameRun | undefined} the run that is being moved there */
  #seeker;

  /**
   * @param {import('./stage.js').FrameStage} stage
   * @param {Uint8Array} replay
   */
  constructor(stage, replay) {
    const run = stage.playBack(replay);
    super(stage);
    this.#stage = stage;
    this.#replay = replay;
    this.run = run;
    this.ticks = run.claim?.ticks ?? 0;
    this.seek(0);
  }

  get tick() {
    return this.#target ?? this.run.tick;
  }

  #changed() {
    if (this.run.over && this.#target === undefined) {
      this.verdict ??= this.run.verdict;
      this.playing = false;
    }
    this.dispatchEvent(new Event('change'));
  }

  #setClock() {
    this.run.setClock(this.playing && this.#target === undefined, this.speed);
    this.#changed();
  }

  play() {
    if (this.run.over && this.#target === undefined) this.seek(0);
    this.playing = true;
    this.#setClock();
  }

  /** @override */
  pause() {
    this.playing = false;
    this.#setClock();
  }

  setSpeed(/** @type {number} */ speed) {
    this.speed = speed;
    this.#setClock();
  }

  seek(/** @type {number} */ tick) {
    this.#target = Math.max(0, Math.min(Math.round(tick), this.ticks));
    this.#setClock();
    if (!this.#seeker) this.#travel().catch((error) => this.fail(error));
  }

  /** The target may change at each wait. */
  async #travel() {
    let run = (this.#seeker = this.run);
    for (;;) {
      await run.ready;
      // This also brings word of any ticks that ran before the clock was stopped.
      run.update(await run.frame.call('seekSome', this.tick));
      if (run.tick > this.tick) {
        if (run !== this.run) run.destroy();
        run = this.#seeker = this.#stage.playBack(this.#replay);
      } else if (run.tick === this.tick || run.over) break;
    }
    if (run !== this.run) this.run.destroy();
    this.run = run;
    this.#target = this.#seeker = undefined;
    run.frame.onError = (error) => this.fail(error);
    run.frame.onState = (state) => {
      this.#stage.update(run, state);
      this.#changed();
    };
    this.#stage.show(run);
    this.#setClock();
  }

  /** @override */
  destroy() {
    if (this.stopped) return;
    super.destroy();
    this.run.destroy();
    this.#seeker?.destroy();
  }
}
