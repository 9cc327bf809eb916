/** Effects have played out by then, and the picture is left as it is. */
const MAX_AFTER_SECONDS = 10;

/**
 * What a host and a viewer share: a frame loop, sound, and pausing when the page is hidden.
 * A failure, such as a crash of the game, stops it and is sent as an "error" event.
 */
export class Show extends EventTarget {
  #frameRequest = 0;
  #latestMs = 0;
  /** @type {number | undefined} */
  #overAtMs;

  /** @protected Aborted by `destroy`. */
  listening = new AbortController();

  /** @param {import('./stage.js').Stage} stage */
  constructor(stage) {
    super();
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

  #requestFrame() {
    this.#frameRequest = requestAnimationFrame((nowMs) => {
      this.#requestFrame();
      this.guard(() => this.frame(this.steady(nowMs)));
    });
  }

  /**
   * @protected
   * @param {() => void} act
   */
  guard(act) {
    try {
      act();
    } catch (error) {
      this.destroy();
      this.dispatchEvent(new ErrorEvent('error', { error }));
    }
  }

  /**
   * A frame's time can be earlier than that of an event before it; a clock's must not go back.
   * @protected
   * @param {number} timeMs
   */
  steady(timeMs) {
    this.#latestMs = Math.max(this.#latestMs, timeMs);
    return this.#latestMs;
  }

  /**
   * The game time since the run was over, and whether its picture may still be changing.
   * @protected
   * @param {import('../run.js').Run} run
   * @param {number} nowMs
   * @param {number} speed
   */
  aftermath(run, nowMs, speed) {
    this.#overAtMs = run.over ? (this.#overAtMs ?? nowMs) : undefined;
    const afterSeconds = ((nowMs - (this.#overAtMs ?? nowMs)) / 1000) * speed;
    return { afterSeconds, moving: run.over && afterSeconds < MAX_AFTER_SECONDS };
  }

  /**
   * @protected
   * @abstract
   * @param {number} nowMs
   */
  frame(nowMs) {
    void nowMs;
  }

  /**
   * @abstract
   * @param {number} [timeMs]
   */
  pause(timeMs) {
    void timeMs;
  }

  /** Stops for good. The stage is left to its owner. */
  destroy() {
    cancelAnimationFrame(this.#frameRequest);
    this.listening.abort();
  }
}
