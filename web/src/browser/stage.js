import { FrameStage } from '../frame/stage.js';
import { sizeOf } from './box.js';
import { Meter } from './meter.js';
import { Painter } from './painter.js';
import { Speaker } from './speaker.js';
import { Sprites } from './sprites.js';

/** A longer gap between frames is a pause, not a slow frame. */
const MAX_FRAME_MS = 1000;
/** A long seek is spread over frames, so that the page stays alive. */
const SEEK_BUDGET_MS = 25;

/**
 * @typedef {import('../play.js').Play} Play
 * @typedef {import('../run.js').Run} Run
 */

/** A canvas and a speaker on which a game's runs are shown. */
export class Stage {
  #context;
  #painter;
  #lastFrameMs = -Infinity;

  /** @type {Uint8Array} the draw list on show */
  list = new Uint8Array();
  /** Whether the game has been seen to draw a ghost, or the place for one. */
  hasGhost = false;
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
    if (game.package) return /** @type {Stage & FrameStage} */ (new FrameStage(canvas, game));
    return new Stage(canvas, game, await Sprites.load(game));
  }

  /** How many commands the picture on show has. */
  get commands() {
    return this.#painter.commands;
  }

  /** Gives the canvas one pixel for each of the screen's. Returns whether that changed it. */
  fit() {
    const { canvas } = this;
    const box = sizeOf(canvas);
    const width = Math.max(1, Math.round(box.width * devicePixelRatio));
    const height = Math.max(1, Math.round(box.height * devicePixelRatio));
    if (width === canvas.width && height === canvas.height) return false;
    Object.assign(canvas, { width, height });
    return true;
  }

  /**
   * Advances a play, and sounds the cues of its run. Throws if the game has crashed.
   * @param {Play} play
   * @param {Run} run
   * @param {number} nowMs
   */
  advance(play, run, nowMs) {
    const gapMs = nowMs - this.#lastFrameMs;
    if (gapMs > 0 && gapMs < MAX_FRAME_MS) this.meters.frame.add(gapMs);
    this.#lastFrameMs = nowMs;

    const startMs = performance.now();
    const ticks = play.advance(nowMs);
    if (ticks > 0) this.meters.tick.add((performance.now() - startMs) / ticks);
    while (play.seeking && performance.now() - startMs < SEEK_BUDGET_MS) play.advance(nowMs);
    run.throwIfFailed();
    this.speaker.play(run.takeCues());
    this.speaker.playSamples(run);
  }

  /**
   * Paints a run as it stands.
   * @param {Run} run
   */
  show(run) {
    this.#paint((width, height) => ({ list: run.draw({ width, height, blend: 1 }) }));
  }

  /**
   * Paints a play, with the stick that a finger is dragging.
   * @param {Play} play
   */
  showLive(play) {
    this.showPlay(play);
    const stick = play.phase === 'playing' && play.controls.dragStick;
    if (stick) this.showStick(stick);
  }

  /** @param {Play} play */
  showPlay(play) {
    this.#paint((width, height) => play.draw(width, height));
  }

  /** @param {(width: number, height: number) => { list: Uint8Array, ghost?: Uint8Array }} draw */
  #paint(draw) {
    this.fit();
    const startMs = performance.now();
    const { list, ghost } = draw(this.canvas.width, this.canvas.height);
    const drawnMs = performance.now();
    this.list = list;
    this.#painter.paint(list, () => {
      this.hasGhost = true;
      return ghost?.length ? ghost : undefined;
    });
    this.speaker.playMusic(this.#painter.music);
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
