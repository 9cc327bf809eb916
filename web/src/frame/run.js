import { SamerunError } from '../error.js';
import { Writer } from '../wire.js';

const LIST_VERSION = 1;

/** @typedef {import('./frame.js').Frame} Frame */
/** @typedef {{ width: number, height: number }} Size */

/** The draw list of a view on a screen, with no commands. @type {(view: Size, screen: Size) => Uint8Array} */
export function emptyList(view, screen) {
  const scale = Math.min(screen.width / view.width, screen.height / view.height);
  const bars = [screen.width - scale * view.width, screen.height - scale * view.height];
  const numbers = Float32Array.of(view.width, view.height, scale, bars[0] / 2, bars[1] / 2, 0);
  return new Writer()
    .raw(new TextEncoder().encode('SRDL'))
    .u32(LIST_VERSION)
    .u32(screen.width)
    .u32(screen.height)
    .raw(new Uint8Array(numbers.buffer))
    .finish();
}

/** The page's end of a run's progress reports, which the frame makes. It is used as `Progress` is. */
class FrameProgress {
  #run;
  #onDestroy;
  /** @type {string | null} */
  #report = null;
  receipts = '';
  /** @type {import('../progress.js').ProgressStatus} */
  status = { warning: '', pausesLeft: 0, pauseLeftMs: 0 };

  /**
   * @param {FrameRun} run
   * @param {() => void} onDestroy
   */
  constructor(run, onDestroy) {
    this.#run = run;
    this.#onDestroy = onDestroy;
    run.frame.onProgress = ({ report, status }) => {
      this.#report = report ?? this.#report;
      this.status = status;
    };
  }

  poll() {
    if (this.#run.destroyed) throw new SamerunError('invalid', 'the run has been destroyed');
    const report = this.#report;
    this.#report = null;
    return report;
  }

  async addReceipt(/** @type {string} */ answer) {
    this.receipts = await this.#run.frame.call('addReceipt', answer);
  }

  destroy() {
    this.#onDestroy();
  }
}

/** A run in its frame, as the page sees it: what `Run` has to read, as of the frame's last word. */
export class FrameRun {
  tick = 0;
  score = 0;
  digest = '';
  over = false;
  loaded = false;
  destroyed = false;
  /** @type {import('../core.js').Result} */
  result = { score: 0, finished: false, stats: {} };
  clock = { blend: 1, timing: { pausedMs: 0, pauses: 0, droppedTicks: 0 } };
  /** @type {import('./inside/layout.js').Layout | undefined} */
  layout;
  /** @type {import('../core.js').Claim | null} */
  claim = null;
  /** @type {import('../core.js').Verdict | undefined} */
  verdict;

  /** @type {Uint8Array | undefined} */
  #replay;
  /** @type {import('./inside/aiming.js').Change[]} */
  #changes = [];
  #screen;
  /** The frame is kept for the last receipts, which may arrive after the next run has begun. */
  #awaitsReceipts = false;

  /**
   * Use `FrameStage.open`.
   * @param {import('../game.js').Game} game
   * @param {Frame} frame
   * @param {import('../core.js').Header} header
   * @param {Promise<import('./inside/main.js').State>} opening
   */
  constructor(game, frame, header, opening) {
    this.game = game;
    this.frame = frame;
    this.header = header;
    this.#screen = frame.screen;
    /** Resolves once the game has loaded. */
    this.ready = opening.then((state) => this.update(state));
  }

  /** @param {import('./inside/main.js').State} state */
  update({ tick, score, digest, over, timing, replay, verdict, ...rest }) {
    const { layout = this.layout, result = this.result } = rest;
    Object.assign(this, { tick, score, digest, over, layout, result, verdict, loaded: true });
    this.clock.timing = timing;
    this.#replay = replay;
  }

  /**
   * Events of one task go in one message. Times go as ages, since the frame's clock has another origin.
   * @param {import('./inside/aiming.js').Change} change
   */
  input(...change) {
    if (this.#changes.push(change) === 1) queueMicrotask(() => this.#sendInput());
  }

  #sendInput() {
    const nowMs = performance.now();
    const changes = this.#changes.splice(0);
    for (const change of changes) change[2] = nowMs - change[2];
    if (changes.length > 0) this.frame.send('input', changes);
  }

  /** Lets the run's clock go, or stops it. */
  setClock(/** @type {boolean} */ on, speed = 1, timeMs = performance.now()) {
    if (!this.loaded) return;
    // Keys are let go before a pause, and pressed again after it.
    if (!on) this.#sendInput();
    this.frame.send('setClock', { on, speed, ageMs: performance.now() - timeMs });
  }

  /** The replay of a live run, once it is over. */
  finish() {
    return this.#replay;
  }

  /** @param {import('../progress.js').PaceLimits} [limits] */
  progress(limits = {}) {
    const { late_percent, late_seconds, max_pause_seconds, pauses_per_minute } = limits;
    this.frame.send('report', { late_percent, late_seconds, max_pause_seconds, pauses_per_minute });
    this.#awaitsReceipts = true;
    return new FrameProgress(this, () => {
      this.#awaitsReceipts = false;
      if (this.destroyed) this.frame.destroy();
    });
  }

  /**
   * Where the frame goes, for the game's content to fill a screen.
   * @param {Size} screen
   */
  fit({ width, height }) {
    const [right, bottom] = this.#screen;
    const content = this.layout?.content ?? { left: 0, top: 0, right, bottom };
    const scale = Math.min(
      width / (content.right - content.left),
      height / (content.bottom - content.top),
    );
    const left = (width - scale * (content.left + content.right)) / 2;
    const top = (height - scale * (content.top + content.bottom)) / 2;
    return { content, scale, left, top };
  }

  /** A draw list with no commands, which tells what shape the game has. @param {Size} screen */
  draw(screen) {
    const { left, top, right, bottom } = this.fit(screen).content;
    return emptyList({ width: right - left, height: bottom - top }, screen);
  }

  destroy() {
    this.destroyed = true;
    if (!this.#awaitsReceipts) return this.frame.destroy();
    this.frame.onState = this.frame.onError = () => {};
    this.frame.element.hidden = true;
    this.setClock(false);
  }
}
