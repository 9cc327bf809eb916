import { Show } from '../browser/show.js';

const LOOK_MS = 100;

/** A show whose picture a frame paints. The page then need not wake for each of the screen's frames. */
export class FrameShow extends Show {
  /**
   * @param {import('./stage.js').FrameStage} stage
   * @param {import('../play.js').PlayOptions} [options]
   */
  constructor(stage, options) {
    super(/** @type {any} */ (stage), options);
  }

  /**
   * @protected
   * @override
   * @param {(nowMs: number) => void} act
   */
  beforeNextFrame(act) {
    setTimeout(() => act(performance.now()), LOOK_MS);
  }
}
