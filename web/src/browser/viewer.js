import { FrameStage } from '../frame/stage.js';
import { FrameViewer } from '../frame/viewer.js';
import { Show } from './show.js';

/** Plays a replay on a stage. It sends "change" whenever its place or state has changed. */
export class Viewer extends Show {
  /** @type {import('../core.js').Verdict | undefined} known once the end has been reached */
  verdict;

  /**
   * The viewer for any kind of game.
   * @param {import('./stage.js').Stage} stage
   * @param {Uint8Array} replay
   * @returns {Viewer}
   */
  static create(stage, replay) {
    if (stage instanceof FrameStage) return /** @type {any} */ (new FrameViewer(stage, replay));
    return new Viewer(stage, replay);
  }

  /**
   * @param {import('./stage.js').Stage} stage
   * @param {Uint8Array} replay
   */
  constructor(stage, replay) {
    const run = stage.game.open(replay);
    super(stage);
    this.run = run;
    this.ticks = run.claim?.ticks ?? 0;
    this.driver.watch(run, performance.now());
  }

  get playing() {
    return this.driver.phase === 'playing';
  }

  get speed() {
    return this.driver.speed;
  }

  /** Where it is, or is seeking to. */
  get tick() {
    return this.driver.tick;
  }

  /** From the end, it starts again, with all its sounds. */
  play() {
    this.guard(() => this.driver.resume(performance.now()));
  }

  /** @param {number} speed from 0.25 to 16 */
  setSpeed(speed) {
    this.guard(() => this.driver.setSpeed(speed, performance.now()));
  }

  /** @param {number} tick */
  seek(tick) {
    this.guard(() => this.driver.seek(tick, performance.now()));
  }

  /**
   * @protected
   * @override
   * @param {number} nowMs
   */
  frame(nowMs) {
    const { driver, stage } = this;
    stage.advance(driver, this.run, nowMs);
    if (driver.phase === 'over') this.verdict ??= this.run.judge();
    if (stage.fit() || driver.needsDrawing) {
      stage.showPlay(driver);
      this.dispatchEvent(new Event('change'));
    }
  }

  /** @override */
  destroy() {
    super.destroy();
    this.run.destroy();
  }
}
