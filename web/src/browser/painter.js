import { SamerunError } from '../error.js';
import { Brush, RGB_BITS } from './brush.js';
import { ListReader, OP } from './list.js';
import { Sprites } from './sprites.js';

const REGION_BYTES = 24;
/** `SR_GHOST_ALPHA` */
const GHOST_ALPHA = 0.4;
const TAU = 2 * Math.PI;
const BAR_COLOR = 0x05060b;
/** A sprite that is shrunk further would shimmer without mipmaps, which cost over twice as much. */
const MAX_PLAIN_SHRINK = 2;

/** Text is set at one size and scaled: browsers round, and refuse, the sizes that units can have. */
const FONT_PX = 64;
const FONT = `700 ${FONT_PX}px system-ui, sans-serif`;
const HALF_CAPITAL_PX = 0.36 * FONT_PX;
/** @type {CanvasTextAlign[]} */
const ALIGNS = ['left', 'center', 'right'];

/** Paints draw lists with Canvas 2D. */
export class Painter {
  #context;
  #brush;
  #sprites;

  /** How many commands the last picture had. */
  commands = 0;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Sprites} [sprites]
   */
  constructor(context, sprites = new Sprites()) {
    this.#context = context;
    this.#brush = new Brush(context);
    this.#sprites = sprites;
  }

  /**
   * Covers the whole canvas, which must be as large as the screen that the list was drawn for.
   * @param {Uint8Array} list
   * @param {() => Uint8Array | undefined} [ghost] asked for only if the game shows one
   */
  paint(list, ghost) {
    const input = new ListReader(list);
    this.commands = 0;
    this.#brush.push();
    this.#brush.saveCanvas();
    try {
      this.#openView(input);
      this.#paintCommands(input, ghost);
    } finally {
      this.#brush.popTo(0);
    }
  }

  /** @param {ListReader} input */
  #openView({ scale, leftPx, topPx, background }) {
    const context = this.#context;
    const { width, height } = context.canvas;
    // Whole pixels keep the clip's edge sharp, and on the canvas's fast path.
    const [x, y] = [Math.round(leftPx), Math.round(topPx)];
    this.#brush.place();
    if (x > 0 || y > 0) {
      this.#brush.fillWith(BAR_COLOR);
      context.fillRect(0, 0, width, height);
      context.beginPath();
      context.rect(x, y, width - 2 * x, height - 2 * y);
      context.clip();
    }
    this.#brush.fillWith(background & RGB_BITS);
    context.fillRect(0, 0, width, height);

    this.#brush.transform(scale, 0, 0, scale, leftPx, topPx);
    context.lineCap = context.lineJoin = 'round';
    context.font = FONT;
  }

  /**
   * @param {ListReader} input
   * @param {() => Uint8Array | undefined} [ghost]
   */
  #paintCommands(input, ghost) {
    const brush = this.#brush;
    const floor = brush.depth;
    while (!input.done) {
      const op = input.byte();
      this.commands++;
      if (op >= OP.rect && op <= OP.polygon) this.#paintPlain(op, input);
      else if (op === OP.gradient || op === OP.radial) this.#paintShaded(input, op === OP.radial);
      else if (op === OP.text) this.#paintText(input);
      else if (op === OP.sprite) this.#paintSprite(input);
      else if (op === OP.ghost) this.#paintGhost(ghost?.());
      else if (op === OP.pop) brush.popTo(Math.max(floor, brush.depth - 1));
      else this.#changeState(op, input);
    }
  }

  /** @param {Uint8Array | undefined} list */
  #paintGhost(list) {
    if (!list) return;
    const { depth } = this.#brush;
    this.#brush.push();
    this.#brush.fade(GHOST_ALPHA);
    this.#paintCommands(new ListReader(list));
    this.#brush.popTo(depth);
  }

  /**
   * @param {number} op
   * @param {ListReader} input
   */
  #changeState(op, input) {
    const brush = this.#brush;
    switch (op) {
      case OP.push:
        return brush.push();
      case OP.transform:
        return brush.transform(...input.box(), input.number(), input.number());
      case OP.alpha:
        return brush.fade(input.number());
      case OP.additive:
        return brush.setAdditive(input.word() !== 0);
      case OP.mask:
      case OP.maskOut:
        return this.#mask(input, op === OP.maskOut);
      case OP.region:
        return input.skip(REGION_BYTES);
      default:
        throw new SamerunError('bad_game', `the game's picture has the unknown command ${op}`);
    }
  }

  /** @param {ListReader} input */
  #tracePoints(input) {
    const context = this.#context;
    const count = input.count();
    context.beginPath();
    context.moveTo(input.number(), input.number());
    for (let i = 1; i < count; i++) context.lineTo(input.number(), input.number());
  }

  /**
   * @param {ListReader} input
   * @param {boolean} outside
   */
  #mask(input, outside) {
    const context = this.#context;
    this.#brush.saveCanvas();
    this.#brush.place();
    this.#tracePoints(input);
    if (outside) {
      context.save();
      context.resetTransform();
      context.rect(0, 0, context.canvas.width, context.canvas.height);
      context.restore();
    }
    context.clip('evenodd');
  }

  /**
   * @param {number} thickness
   * @param {number} color
   */
  #stroke(thickness, color) {
    // A canvas ignores a width of zero, and would use the last one.
    if (thickness === 0) return;
    this.#brush.strokeWith(color);
    this.#context.lineWidth = thickness;
    this.#context.stroke();
  }

  /**
   * The shapes of one colour.
   * @param {number} op
   * @param {ListReader} input
   */
  #paintPlain(op, input) {
    const context = this.#context;
    const brush = this.#brush;
    brush.place();
    switch (op) {
      case OP.rect: {
        const box = input.box();
        brush.fillWith(input.word());
        return context.fillRect(box[0], box[1], box[2], box[3]);
      }
      case OP.roundRect:
        context.beginPath();
        context.roundRect(...input.box(), input.number());
        brush.fillWith(input.word());
        return context.fill();
      case OP.circle:
      case OP.ring:
        context.beginPath();
        context.arc(input.number(), input.number(), input.number(), 0, TAU);
        if (op === OP.ring) return this.#stroke(input.number(), input.word());
        brush.fillWith(input.word());
        return context.fill();
      case OP.polyline: {
        const [thickness, color] = [input.number(), input.word()];
        this.#tracePoints(input);
        return this.#stroke(thickness, color);
      }
      default:
        brush.fillWith(input.word());
        this.#tracePoints(input);
        return context.fill('evenodd');
    }
  }

  /**
   * Readies the canvas for one shape that has an origin and units of its own.
   * @param {number} x
   * @param {number} y
   * @param {number} unitWidth
   * @param {number} unitHeight
   */
  #placeScaled(x, y, unitWidth, unitHeight) {
    const brush = this.#brush;
    brush.push();
    brush.transform(unitWidth, 0, 0, unitHeight, x, y);
    brush.place();
    brush.popTo(brush.depth - 1);
  }

  /**
   * @param {ListReader} input
   * @param {boolean} round
   */
  #paintShaded(input, round) {
    const context = this.#context;
    const [x, y, width] = [input.number(), input.number(), input.number()];
    this.#placeScaled(x, y, width, round ? width : input.number());
    this.#brush.shadeWith(round, input.word(), input.word());
    if (round) {
      context.beginPath();
      context.arc(0, 0, 1, 0, TAU);
      context.fill();
    } else {
      context.fillRect(0, 0, 1, 1);
    }
  }

  /** @param {ListReader} input */
  #paintText(input) {
    const [x, y, scale] = [input.number(), input.number(), input.number() / FONT_PX];
    this.#placeScaled(x, y, scale, scale);
    this.#brush.fillWith(input.word());
    this.#context.textAlign = ALIGNS[input.word()];
    this.#context.fillText(input.text(), 0, HALF_CAPITAL_PX);
  }

  /** @param {ListReader} input */
  #paintSprite(input) {
    const [target, source, tint] = [input.box(), input.box(), input.word()];
    const image = this.#sprites.get(input.word(), tint & RGB_BITS);
    if (!image) return;
    if (source.every((number) => number === 0)) source.splice(2, 2, image.width, image.height);
    const shownPixels = target[2] * target[3] * this.#brush.pixelsAUnitSquare;
    const shrunk = source[2] * source[3] > MAX_PLAIN_SHRINK ** 2 * shownPixels;
    this.#context.imageSmoothingQuality = shrunk ? 'medium' : 'low';
    this.#brush.place();
    this.#brush.blend(tint);
    this.#context.drawImage(image, ...source, ...target);
  }
}
