import { SamerunError } from '../error.js';
import { Brush, RGB_BITS } from './brush.js';
import { CommandReader, ListReader, OP } from './list.js';
import { Sprites } from './sprites.js';
import { Stamps } from './stamps.js';

const REGION_BYTES = 24;
/** `SR_GHOST_ALPHA` */
const GHOST_ALPHA = 0.4;
const TAU = 2 * Math.PI;
const BAR_COLOR = 0x05060b;
/** A sprite that is shrunk further would shimmer without mipmaps, which cost over twice as much. */
const MAX_PLAIN_SHRINK = 2;

/** `SR_MIN_SHARP_SCALE` */
const MIN_SHARP_SCALE = 2;

/** Text is set at one size and scaled: browsers round, and refuse, the sizes that units can have. */
const FONT_PX = 64;
const FONT = `700 ${FONT_PX}px system-ui, sans-serif`;
const HALF_CAPITAL_PX = 0.36 * FONT_PX;
/** @type {CanvasTextAlign[]} */
const ALIGNS = ['left', 'center', 'right'];

/** Paints draw lists with Canvas 2D, and large batches of stamps with WebGL2 if there is a GPU. */
export class Painter {
  #context;
  #brush;
  #sprites;
  /** @type {OffscreenCanvasRenderingContext2D | undefined} through which pixels reach the canvas */
  #buffer;
  /** @type {Stamps | undefined} */
  #stamps;
  /** Whether this one paints looks for another. A look has no stamps. */
  #isOfLooks = false;

  /** How many commands the last picture had. */
  commands = 0;
  /** @type {import('./speaker.js').Music | undefined} what the last picture asked for */
  music;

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
    this.music = undefined;
    this.#paintWithin(() => this.#openView(input), input, ghost);
  }

  /**
   * Leaves the canvas's state as it was.
   * @param {() => void} open
   * @param {CommandReader} input
   * @param {() => Uint8Array | undefined} [ghost]
   */
  #paintWithin(open, input, ghost) {
    this.#brush.push();
    this.#brush.saveCanvas();
    try {
      open();
      this.#context.lineCap = this.#context.lineJoin = 'round';
      this.#context.font = FONT;
      this.#paintCommands(input, ghost);
    } finally {
      this.#brush.popTo(0);
    }
  }

  #getStamps() {
    return (this.#stamps ??= new Stamps(this.#context, this.#brush, (scratch) => {
      const inner = new Painter(scratch, this.#sprites);
      inner.#isOfLooks = true;
      return (commands, matrix) =>
        inner.#paintWithin(() => inner.#brush.transform(...matrix), new CommandReader(commands));
    }));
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
  }

  /**
   * @param {CommandReader} input
   * @param {() => Uint8Array | undefined} [ghost]
   */
  #paintCommands(input, ghost) {
    const brush = this.#brush;
    const floor = brush.depth;
    /** @type {import('./stamps.js').Look[]} */
    const looks = [];
    while (!input.done) {
      const op = input.byte();
      this.commands++;
      if (op >= OP.rect && op <= OP.polygon) this.#paintPlain(op, input);
      else if (op === OP.gradient || op === OP.radial) this.#paintShaded(input, op === OP.radial);
      else if (op === OP.text) this.#paintText(input);
      else if (op === OP.sprite) this.#paintSprite(input);
      else if (op === OP.pixels) this.#paintPixels(input);
      else if (op === OP.look) looks.push(this.#getStamps().readLook(input));
      else if (op === OP.stamps) this.#paintStamps(input.bytes(input.word()), looks);
      else if (op === OP.ghost) this.#paintGhost(ghost?.());
      else if (op === OP.pop) brush.popTo(Math.max(floor, brush.depth - 1));
      else this.#changeState(op, input);
    }
  }

  /**
   * @param {Uint8Array} batch
   * @param {import('./stamps.js').Look[]} looks
   */
  #paintStamps(batch, looks) {
    if (!this.#isOfLooks) this.#getStamps().paint(batch, looks);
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
   * @param {CommandReader} input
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
      case OP.music: {
        const music = { volume: input.number(), seconds: input.number(), asset: input.word() };
        this.music ??= music;
        return;
      }
      case OP.region:
        return input.skip(REGION_BYTES);
      default:
        throw new SamerunError('bad_game', `the game's picture has the unknown command ${op}`);
    }
  }

  /** @param {CommandReader} input */
  #tracePoints(input) {
    const context = this.#context;
    const count = input.count();
    context.beginPath();
    context.moveTo(input.number(), input.number());
    for (let i = 1; i < count; i++) context.lineTo(input.number(), input.number());
  }

  /**
   * @param {CommandReader} input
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
   * @param {CommandReader} input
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
   * @param {CommandReader} input
   * @param {boolean} round
   */
  #paintShaded(input, round) {
    const context = this.#context;
    const [x, y, width] = [input.number(), input.number(), input.number()];
    this.#brush.placeWithin(width, 0, 0, round ? width : input.number(), x, y);
    this.#brush.shadeWith(round, input.word(), input.word());
    if (round) {
      context.beginPath();
      context.arc(0, 0, 1, 0, TAU);
      context.fill();
    } else {
      context.fillRect(0, 0, 1, 1);
    }
  }

  /** @param {CommandReader} input */
  #paintText(input) {
    const [x, y, scale] = [input.number(), input.number(), input.number() / FONT_PX];
    this.#brush.placeWithin(scale, 0, 0, scale, x, y);
    this.#brush.fillWith(input.word());
    this.#context.textAlign = ALIGNS[input.word()];
    this.#context.fillText(input.text(), 0, HALF_CAPITAL_PX);
  }

  /** @param {CommandReader} input */
  #paintPixels(input) {
    const [target, columns, rows, smooth] = [
      input.box(),
      input.count(),
      input.count(),
      input.word(),
    ];
    const { buffer, byteOffset, length } = input.bytes(4 * columns * rows);
    const rgba = new Uint8ClampedArray(/** @type {ArrayBuffer} */ (buffer), byteOffset, length);
    if (this.#buffer?.canvas.width !== columns || this.#buffer.canvas.height !== rows) {
      const canvas = new OffscreenCanvas(columns, rows);
      this.#buffer = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
    }
    this.#buffer.putImageData(new ImageData(rgba, columns, rows), 0, 0);
    const scale = (target[2] * Math.sqrt(this.#brush.pixelsAUnitSquare)) / columns;
    const context = this.#context;
    context.imageSmoothingEnabled = smooth !== 0 || scale < MIN_SHARP_SCALE;
    context.imageSmoothingQuality = 'low';
    this.#brush.place();
    this.#brush.blend(0);
    context.drawImage(this.#buffer.canvas, ...target);
    context.imageSmoothingEnabled = true;
  }

  /** @param {CommandReader} input */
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
