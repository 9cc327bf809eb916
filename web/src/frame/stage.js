import { setMouseMode } from '../browser/list.js';
import { Meter } from '../browser/meter.js';
import { openPackage } from '../package.js';
import { readReplay } from '../replay.js';
import { parseSeed } from '../seed.js';
import { Frame } from './frame.js';
import { FrameRun, emptyList } from './run.js';

const POSTER_SECONDS = 2;

/**
 * The stage of a JavaScript game. Each run gets a frame, which lies under the canvas and is scaled
 * to fit it. The canvas stays clear, and takes the player's input as it does for any game.
 */
export class FrameStage {
  #holder = document.createElement('div');
  #index;
  #resizing = new ResizeObserver(() => this.fit());
  #muted = false;
  /** @type {FrameRun | undefined} */
  #shown;

  meters = { frame: new Meter(), tick: new Meter(), draw: new Meter(), paint: new Meter() };
  commands = 0;

  /**
   * Use `Stage.create`.
   * @param {HTMLCanvasElement} canvas
   * @param {import('../game.js').Game} game
   */
  constructor(canvas, game) {
    this.canvas = canvas;
    this.game = game;
    this.#index = openPackage(/** @type {Uint8Array} */ (game.package)).index;
    const [width, height] = this.#index.screen;
    /** The game's own screen, on which `place` gives positions. */
    this.list = emptyList({ width, height }, { width, height });
    this.#holder.style.cssText = 'position: absolute; overflow: hidden; pointer-events: none';
    canvas.before(this.#holder);
    if (getComputedStyle(canvas).position === 'static') canvas.style.position = 'relative';
    // It may have shown another game, in a context that cannot be made clear.
    canvas.style.opacity = '0';
    this.#resizing.observe(canvas);
    this.speaker = { latency: undefined, muted: false, unlock() {} };
    Object.defineProperty(this.speaker, 'muted', {
      get: () => this.#muted,
      set: (muted) => {
        this.#muted = muted;
        this.#shown?.frame.send('mute', muted);
      },
    });
  }

  /**
   * Loads a run in a new frame, behind the one on show.
   * @param {import('../core.js').Header} header
   * @param {Omit<Parameters<import('./frame.js').Calls['open']>[0], 'package'>} what
   */
  #open(header, what) {
    const frame = new Frame(this.#holder, this.#index.screen);
    frame.element.style.opacity = '0';
    const bytes = /** @type {Uint8Array} */ (this.game.package);
    return new FrameRun(this.game, frame, header, frame.call('open', { ...what, package: bytes }));
  }

  /**
   * @param {import('../game.js').RunOptions} start
   * @param {boolean} [traced] whether the frame keeps each tick's request and hash, for `check`
   */
  start(start, traced) {
    const { name: game, rules, rate } = this.game;
    const { seed = 0, setup = new Uint8Array() } = start;
    const header = { game, rules, rate, seed: String(parseSeed(seed)), params: {}, setup };
    return this.#open(header, { start, traced });
  }

  /** @param {Uint8Array} replay */
  playBack(replay) {
    const { header, claim } = readReplay(this.game.core, replay);
    return Object.assign(this.#open(header, { replay }), { claim });
  }

  /** @param {FrameRun} run which has loaded */
  show(run) {
    if (this.#shown && this.#shown !== run) this.#shown.frame.element.style.opacity = '0';
    this.#shown = run;
    run.frame.element.style.opacity = '';
    run.frame.send('mute', this.#muted);
    this.fit();
  }

  /** Shows a run that has been left to itself for a moment. @param {string} seed */
  async showPoster(seed) {
    const run = this.start({ seed });
    const tick = POSTER_SECONDS * this.game.rate;
    await run.ready;
    while (run.tick < tick && !run.over) run.update(await run.frame.call('seekSome', tick));
    this.show(run);
  }

  /**
   * Takes what a run's frame has reported.
   * @param {FrameRun} run
   * @param {import('./inside/main.js').State} state
   */
  update(run, state) {
    run.update(state);
    if (state.times) {
      this.meters.frame.add(state.times.frameMs);
      this.meters.tick.add(state.times.tickMs);
    }
    // Only keywords: a cursor with an address would be loaded by this page.
    this.canvas.style.cursor = /^[a-z-]+$/.test(state.cursor) ? state.cursor : '';
    setMouseMode(this.list, state.capturesMouse ? 'captured' : 'shown');
    if (state.layout) this.fit();
  }

  /** Where a pixel of the canvas lies for the game. @param {{ x: number, y: number }} pixel */
  place({ x, y }) {
    if (!this.#shown?.layout) return { x, y };
    const { scale, left, top } = this.#shown.fit(this.canvas);
    const inner = this.#shown.layout.placement;
    return {
      x: ((x - left) / scale - inner.left) / inner.scale,
      y: ((y - top) / scale - inner.top) / inner.scale,
    };
  }

  /** Scales the game's content to the canvas. */
  fit() {
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const place = { left: canvas.offsetLeft, top: canvas.offsetTop, width, height };
    for (const [name, px] of Object.entries(place)) this.#holder.style.setProperty(name, `${px}px`);
    if (!this.#shown?.layout) return false;

    const { content, scale, left, top } = this.#shown.fit({ width, height });
    const [screenWidth, screenHeight] = this.#index.screen;
    const size = [Math.max(screenWidth, content.right), Math.max(screenHeight, content.bottom)];
    Object.assign(this.#shown.frame.element.style, {
      ...{ width: `${size[0]}px`, height: `${size[1]}px` },
      transform: `translate(${left}px, ${top}px) scale(${scale})`,
      clipPath: `inset(${content.top}px ${size[0] - content.right}px ${size[1] - content.bottom}px ${content.left}px)`,
    });
    this.#holder.style.backgroundColor = this.#shown.layout.background;
    return false;
  }

  destroy() {
    this.#resizing.disconnect();
    this.#holder.remove();
    this.canvas.style.opacity = this.canvas.style.cursor = '';
  }
}
