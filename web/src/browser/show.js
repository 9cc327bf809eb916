import { Play } from '../play.js';

/**
 * What a host and a viewer share: a `Play`, a frame loop, sound, and pausing when the page is hidden.
 * A failure, such as a crash of the game, stops it and is sent as an "error" event.
 */
export class Show extends EventTarget {
  /** @protected Aborted by `destroy`. */
  listening = new AbortController();

  /**
   * @param {import('./stage.js').Stage} stage
   * @param {import('../play.js').PlayOptions} [options]
   */
  constructor(stage, options) {
    super();
    /** @protected */
    this.driver = new Play(stage.game, options);
    this.stage = stage;
    const until = { signal: this.listening.signal };
    // A touch counts as a gesture only once it is lifted.
    for (const gesture of ['keydown', 'mousedown', 'pointerup']) {
      addEventListener(gesture, () => stage.speaker.unlock(), until);
    }
    document.addEventListener(
      'visibilitychange',
      (event) => document.hidden && this.pause(event.timeStamp),
      until,
    );
    this.#requestFrame();
  }

  /** Whether it has failed or been destroyed. */
  get stopped() {
    return this.listening.signal.aborted;
  }

  /**
   * @protected
   * @param {(nowMs: number) => void} act
   */
  beforeNextFrame(act) {
    requestAnimationFrame(act);
  }

  #requestFrame() {
    this.beforeNextFrame((nowMs) => {
      if (!this.stopped) this.#requestFrame();
      this.guard(() => this.frame(nowMs));
    });
  }

  /**
   * @protected
   * @param {() => void} act
   */
  guard(act) {
    if (this.stopped) return;
    try {
      act();
    } catch (error) {
      this.fail(error);
    }
  }

  /**
   * @protected
   * @param {unknown} error
   */
  fail(error) {
    this.destroy();
    this.dispatchEvent(new ErrorEvent('error', { error }));
  }

  /**
   * @protected
   * @abstract
   * @param {number} nowMs
   */
  frame(nowMs) {
    void nowMs;
  }

  pause(timeMs = performance.now()) {
    this.guard(() => this.driver.pause(timeMs));
  }

  /** Stops for good. The stage is left to its owner. */
  destroy() {
    this.listening.abort();
    this.driver.destroy();
  }
}
