import { Meter } from './meter.js';
import { Painter } from './painter.js';
import { Speaker } from './speaker.js';
import { Sprites } from './sprites.js';

/** A longer gap between frames is a pause, not a slow frame. */
const MAX_FRAME_MS = 1000;

/** @typedef {import('../run.js').Run} Run */

/** A canvas and a speaker on which a game's runs are shown. */
export class Stage {
  #context;
  #painter;
  #lastFrameMs = -Infinity;

  /** The draw list on show. */
  list = new Uint8Array();
  /** In milliseconds: between frames, a tick, the game's `draw`, and painting its list. */
  meters = { frame: new Meter(), tick: new Meter(), draw: new Meter(), paint: new Meter() };

  /**
   * Use `Stage.create`.
   * @param {HTMLCanvasElement} canvas
   * @param {import('../game.js').Game} game
   * @param {Sprites} sprites
   */
  constructor(canvas, game, sprites) {
    this.canvas = canvas;
    this.game = game;
    this.speaker = new Speaker(game);
    const context = canvas.getContext('2d', { alpha: false });
    this.#context = /** @type {CanvasRenderingContext2D} */ (context);
    this.#painter = new Painter(this.#context, sprites);
  }

  /**
   * @param {HTMLCanvasElement} canvas which CSS gives its size; its pixels follow the screen's
   * @param {import('../game.js').Game} game
   */
  static async create(canvas, game) {
    return new Stage(canvas, game, await Sprites.load(game));
  }

  /** How many commands the picture on show has. */
  get commands() {
    return this.#painter.commands;
  }

  /** Gives the canvas one pixel for each of the screen's. Returns whether that changed it. */
  fit() {
    const { canvas } = this;
    const box = canvas.getBoundingClientRect();
    const width = Math.max(1, Math.round(box.width * devicePixelRatio));
    const height = Math.max(1, Math.round(box.height * devicePixelRatio));
    if (width === canvas.width && height === canvas.height) return false;
    Object.assign(canvas, { width, height });
    return true;
  }

  /**
   * Runs the ticks that are due, and sounds their cues.
   * @param {Run} run
   * @param {number} nowMs
   */
  advance(run, nowMs) {
    const gapMs = nowMs - this.#lastFrameMs;
    if (gapMs > 0 && gapMs < MAX_FRAME_MS) this.meters.frame.add(gapMs);
    this.#lastFrameMs = nowMs;

    const startMs = performance.now();
    const ticks = run.advance(nowMs);
    if (ticks > 0) this.meters.tick.add((performance.now() - startMs) / ticks);
    this.speaker.play(run.takeCues());
  }

  /**
   * @param {Run} run
   * @param {{ blend?: number, afterSeconds?: number, ghost?: Run }} [options] `ghost` is a
   *   playback, which is kept level with the run if the game shows it
   */
  show(run, { blend = run.over ? 1 : run.clock.blend, afterSeconds = 0, ghost } = {}) {
    this.fit();
    const screen = { width: this.canvas.width, height: this.canvas.height, blend, afterSeconds };
    const startMs = performance.now();
    this.list = run.draw(screen);
    const drawnMs = performance.now();
    this.#painter.paint(this.list, ghost && (() => drawGhost(ghost, run, screen)));
    this.meters.draw.add(drawnMs - startMs);
    this.meters.paint.add(performance.now() - drawnMs);
  }

  /** @param {import('../controls.js').DragStick} stick */
  showStick({ x, y, knobX, knobY, radius }) {
    const context = this.#context;
    context.save();
    context.strokeStyle = '#ffffff55';
    context.lineWidth = radius / 25;
    for (const disc of [
      { x, y, radius, fill: '#ffffff14' },
      { x: knobX, y: knobY, radius: radius * 0.42, fill: '#ffffff55' },
    ]) {
      context.beginPath();
      context.arc(disc.x, disc.y, disc.radius, 0, 2 * Math.PI);
      context.fillStyle = disc.fill;
      context.fill();
      context.stroke();
    }
    context.restore();
  }

  destroy() {
    this.speaker.destroy();
  }
}

/**
 * @param {Run} ghost
 * @param {Run} run
 * @param {Required<Omit<import('../run.js').Screen, 'ghost'>>} screen the run's
 */
function drawGhost(ghost, run, screen) {
  while (ghost.tick < run.tick && !ghost.over) ghost.step();
  const ticksBehind = run.tick - ghost.tick;
  if (ticksBehind === 0) return ghost.draw({ ...screen, ghost: true });
  const afterSeconds = screen.afterSeconds + (ticksBehind - 1 + screen.blend) / run.game.rate;
  return ghost.draw({ ...screen, blend: 1, afterSeconds, ghost: true });
}
