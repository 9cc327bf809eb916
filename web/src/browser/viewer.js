import { Show } from './show.js';

/** A long seek is spread over frames, so that the page stays alive. */
const SEEK_BUDGET_MS = 25;
const SEEK_STRIDE_TICKS = 60;

/** Plays a replay on a stage. It sends "change" whenever its place or state has changed. */
export class Viewer extends Show {
  playing = false;
  speed = 1;
  /** @type {import('../core.js').Verdict | undefined} known once the end has been reached */
  verdict;

  #replay;
  /** @type {number | undefined} where a seek is heading */
  #target;
  #stale = true;

  /**
   * @param {import('./stage.js').Stage} stage
   * @param {Uint8Array} replay
   */
  constructor(stage, replay) {
    const run = stage.game.open(replay);
    super(stage);
    this.#replay = replay;
    this.run = run;
    this.ticks = run.claim?.ticks ?? 0;
    this.#setClock();
  }

  /** Where it is, or is seeking to. */
  get tick() {
    return this.#target ?? this.run.tick;
  }

  /** Makes the run's clock agree with this viewer. */
  #setClock(timeMs = performance.now()) {
    const nowMs = this.steady(timeMs);
    const { clock } = this.run;
    clock.setSpeed(this.speed, nowMs);
    if (this.playing && this.#target === undefined) clock.resume(nowMs);
    else clock.pause(nowMs);
    this.#stale = true;
  }

  /** From the end, it starts again as a new showing, with all its sounds. */
  play() {
    if (this.run.over && this.#target === undefined) {
      this.run.destroy();
      this.run = this.stage.game.open(this.#replay);
    }
    this.playing = true;
    this.#setClock();
  }

  /** @override */
  pause(timeMs = performance.now()) {
    this.playing = false;
    this.#setClock(timeMs);
  }

  /** @param {number} speed from 0.25 to 16 */
  setSpeed(speed) {
    this.speed = speed;
    this.#setClock();
  }

  /** @param {number} tick */
  seek(tick) {
    this.#target = Math.max(0, Math.min(Math.round(tick), this.ticks));
    this.#setClock();
  }

  /** @param {number} target */
  #seekSome(target) {
    const deadlineMs = performance.now() + SEEK_BUDGET_MS;
    do {
      this.run.seek(Math.min(target, this.run.tick + SEEK_STRIDE_TICKS));
      if (this.run.tick === target || this.run.over) {
        this.#target = undefined;
        break;
      }
    } while (performance.now() < deadlineMs);
    this.#setClock();
  }

  /**
   * @protected
   * @override
   * @param {number} nowMs
   */
  frame(nowMs) {
    const advancing = this.playing && this.#target === undefined;
    if (advancing) this.stage.advance(this.run, nowMs);
    else if (this.#target !== undefined) this.#seekSome(this.#target);

    if (this.run.over && this.#target === undefined) {
      this.verdict ??= this.run.judge();
      if (this.playing) this.pause();
    }
    const { afterSeconds, moving } = this.aftermath(this.run, nowMs, this.speed);
    if (this.stage.fit() || advancing || moving || this.#stale) {
      this.#stale = false;
      this.stage.show(this.run, { blend: advancing ? undefined : 1, afterSeconds });
      this.dispatchEvent(new Event('change'));
    }
  }

  /** @override */
  destroy() {
    super.destroy();
    this.run.destroy();
  }
}
