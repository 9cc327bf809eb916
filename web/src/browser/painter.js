// Paints a draw list with Canvas 2D. docs/draw-list.md gives the bytes.
import { SamerunError } from '../error.js';
import { Sprites } from './sprites.js';

const OP = {
  rect: 1,
  roundRect: 2,
  circle: 3,
  ring: 4,
  polyline: 5,
  polygon: 6,
  gradient: 7,
  radial: 8,
  text: 9,
  sprite: 10,
  mask: 11,
  maskOut: 12,
  region: 13,
  ghost: 14,
  push: 15,
  pop: 16,
  transform: 17,
  alpha: 18,
  additive: 19,
};
const HEADER_BYTES = 40;
const SCALE_OFFSET = 24;
const REGION_BYTES = 24;
const GHOST_ALPHA = 0.4;
const RGB_BITS = 0xffffff;
const TAU = 2 * Math.PI;
const BAR_COLOR = '#05060b';
const MAX_CACHED_STYLES = 4096;

/** Text is set at one size and scaled: browsers round, and refuse, the sizes that units can have. */
const FONT_PX = 64;
const FONT = `700 ${FONT_PX}px system-ui, sans-serif`;
const HALF_CAPITAL_PX = 0.36 * FONT_PX;
/** @type {CanvasTextAlign[]} */
const ALIGNS = ['left', 'center', 'right'];

const decoder = new TextDecoder();

/** @param {number} color */
const opacityOf = (color) => 1 - (color >>> 24) / 255;

/** @param {number} color */
const cssOf = (color) =>
  `rgba(${(color >> 16) & 0xff},${(color >> 8) & 0xff},${color & 0xff},${opacityOf(color)})`;

class ListReader {
  /** @param {Uint8Array} list */
  constructor(list) {
    this.list = list;
    this.view = new DataView(list.buffer, list.byteOffset, list.length);
    this.at = HEADER_BYTES;
  }

  byte() {
    return this.view.getUint8(this.at++);
  }

  count() {
    return this.byte() | (this.byte() << 8);
  }

  number() {
    return this.view.getFloat32((this.at += 4) - 4, true);
  }

  word() {
    return this.view.getUint32((this.at += 4) - 4, true);
  }

  text() {
    const length = this.byte();
    return decoder.decode(this.list.subarray(this.at, (this.at += length)));
  }

  /** @returns {[number, number, number, number]} */
  box() {
    return [this.number(), this.number(), this.number(), this.number()];
  }
}

export class Painter {
  #context;
  #sprites;
  /** @type {Map<number | string, string | CanvasGradient>} */
  #styles = new Map();

  #alpha = 1;
  /** @type {number[]} the alpha under each push */
  #pushed = [];
  /** What the canvas has been told, since telling it again is the dearest part of a small shape. */
  #fillRgb = -1;
  #canvasAlpha = -1;

  /** How many commands the last picture had. */
  commands = 0;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Sprites} [sprites]
   */
  constructor(context, sprites = new Sprites()) {
    this.#context = context;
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
    this.#alpha = 1;
    this.#push();
    try {
      this.#openView(input);
      this.#paintCommands(input, ghost);
    } finally {
      this.#popTo(0);
    }
  }

  /** @param {ListReader} input */
  #openView(input) {
    const context = this.#context;
    input.at = SCALE_OFFSET;
    const [scale, left, top] = [input.number(), input.number(), input.number()];
    // Whole pixels keep the clip's edge sharp, and on the canvas's fast path.
    const [x, y] = [Math.round(left), Math.round(top)];
    const [widthPx, heightPx] = [context.canvas.width - 2 * x, context.canvas.height - 2 * y];
    if (x > 0 || y > 0) {
      context.fillStyle = BAR_COLOR;
      context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    }
    context.beginPath();
    context.rect(x, y, widthPx, heightPx);
    context.clip();
    this.#setFill(input.word() & RGB_BITS);
    context.fillRect(x, y, widthPx, heightPx);

    context.transform(scale, 0, 0, scale, left, top);
    context.lineCap = context.lineJoin = 'round';
    context.font = FONT;
    context.imageSmoothingQuality = 'medium';
  }

  #push() {
    this.#pushed.push(this.#alpha);
    this.#context.save();
  }

  /** @param {number} depth */
  #popTo(depth) {
    while (this.#pushed.length > depth) {
      this.#alpha = /** @type {number} */ (this.#pushed.pop());
      this.#context.restore();
    }
    this.#fillRgb = this.#canvasAlpha = -1;
  }

  /**
   * @template {string | CanvasGradient} T
   * @param {number | string} key
   * @param {T} style
   */
  #keep(key, style) {
    if (this.#styles.size >= MAX_CACHED_STYLES) this.#styles.clear();
    this.#styles.set(key, style);
    return style;
  }

  /** @param {number} rgb */
  #solid(rgb) {
    return this.#styles.get(rgb) ?? this.#keep(rgb, cssOf(rgb));
  }

  /** @param {number} opacity */
  #setOpacity(opacity) {
    const alpha = this.#alpha * opacity;
    if (alpha !== this.#canvasAlpha) this.#context.globalAlpha = this.#canvasAlpha = alpha;
  }

  /** @param {number} color */
  #setFill(color) {
    this.#setOpacity(opacityOf(color));
    if ((color & RGB_BITS) !== this.#fillRgb) {
      this.#fillRgb = color & RGB_BITS;
      this.#context.fillStyle = this.#solid(this.#fillRgb);
    }
  }

  /**
   * @param {number} thickness
   * @param {number} color
   */
  #stroke(thickness, color) {
    // A canvas ignores a width of zero, and would use the last one.
    if (thickness === 0) return;
    this.#setOpacity(opacityOf(color));
    this.#context.strokeStyle = this.#solid(color & RGB_BITS);
    this.#context.lineWidth = thickness;
    this.#context.stroke();
  }

  /** @param {ListReader} input */
  #tracePoints(input) {
    this.#context.beginPath();
    for (let left = input.count(); left > 0; left--) {
      this.#context.lineTo(input.number(), input.number());
    }
  }

  /**
   * @param {ListReader} input
   * @param {() => Uint8Array | undefined} [ghost]
   */
  #paintCommands(input, ghost) {
    const floor = this.#pushed.length;
    while (input.at < input.list.length) {
      const op = input.byte();
      this.commands++;
      if (op < OP.mask) this.#paintShape(op, input);
      else if (op === OP.ghost) this.#paintGhost(ghost?.());
      else if (op === OP.pop) this.#popTo(Math.max(floor, this.#pushed.length - 1));
      else this.#changeState(op, input);
    }
  }

  /** @param {Uint8Array | undefined} list */
  #paintGhost(list) {
    if (!list) return;
    const depth = this.#pushed.length;
    this.#push();
    this.#alpha *= GHOST_ALPHA;
    this.#paintCommands(new ListReader(list));
    this.#popTo(depth);
  }

  /**
   * @param {number} op
   * @param {ListReader} input
   */
  #changeState(op, input) {
    const context = this.#context;
    switch (op) {
      case OP.push:
        return this.#push();
      case OP.transform:
        return context.transform(...input.box(), input.number(), input.number());
      case OP.alpha:
        this.#alpha *= input.number();
        return;
      case OP.additive:
        context.globalCompositeOperation = input.word() ? 'lighter' : 'source-over';
        return;
      case OP.mask:
      case OP.maskOut:
        return this.#mask(input, op === OP.maskOut);
      case OP.region:
        input.at += REGION_BYTES;
        return;
      default:
        throw new SamerunError('bad_game', `the game's picture has the unknown command ${op}`);
    }
  }

  /**
   * @param {ListReader} input
   * @param {boolean} outside
   */
  #mask(input, outside) {
    const context = this.#context;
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
   * @param {number} op
   * @param {ListReader} input
   */
  #paintShape(op, input) {
    const context = this.#context;
    switch (op) {
      case OP.rect: {
        const box = input.box();
        this.#setFill(input.word());
        return context.fillRect(...box);
      }
      case OP.roundRect:
        context.beginPath();
        context.roundRect(...input.box(), input.number());
        this.#setFill(input.word());
        return context.fill();
      case OP.circle:
      case OP.ring:
        context.beginPath();
        context.arc(input.number(), input.number(), input.number(), 0, TAU);
        if (op === OP.ring) return this.#stroke(input.number(), input.word());
        this.#setFill(input.word());
        return context.fill();
      case OP.polyline: {
        const [thickness, color] = [input.number(), input.word()];
        this.#tracePoints(input);
        return this.#stroke(thickness, color);
      }
      case OP.polygon:
        this.#setFill(input.word());
        this.#tracePoints(input);
        return context.fill('evenodd');
      case OP.gradient:
      case OP.radial:
        return this.#paintShaded(input, op === OP.radial);
      case OP.text:
        return this.#paintText(input);
      case OP.sprite:
        return this.#paintSprite(input);
      default:
        return this.#changeState(op, input);
    }
  }

  /**
   * A gradient of unit size, which serves every shape of its colours.
   * @param {boolean} round
   * @param {number} from
   * @param {number} to
   */
  #gradient(round, from, to) {
    const key = `${round} ${from} ${to}`;
    const known = this.#styles.get(key);
    if (known) return known;
    const gradient = round
      ? this.#context.createRadialGradient(0, 0, 0, 0, 0, 1)
      : this.#context.createLinearGradient(0, 0, 0, 1);
    gradient.addColorStop(0, cssOf(from));
    gradient.addColorStop(1, cssOf(to));
    return this.#keep(key, gradient);
  }

  /**
   * @param {ListReader} input
   * @param {boolean} round
   */
  #paintShaded(input, round) {
    const context = this.#context;
    const [x, y, width] = [input.number(), input.number(), input.number()];
    const height = round ? width : input.number();
    this.#setOpacity(1);
    context.save();
    context.fillStyle = this.#gradient(round, input.word(), input.word());
    context.transform(width, 0, 0, height, x, y);
    if (round) {
      context.beginPath();
      context.arc(0, 0, 1, 0, TAU);
      context.fill();
    } else {
      context.fillRect(0, 0, 1, 1);
    }
    context.restore();
  }

  /** @param {ListReader} input */
  #paintText(input) {
    const context = this.#context;
    const [x, y, scale] = [input.number(), input.number(), input.number() / FONT_PX];
    this.#setFill(input.word());
    context.save();
    context.textAlign = ALIGNS[input.word()];
    context.transform(scale, 0, 0, scale, x, y);
    context.fillText(input.text(), 0, HALF_CAPITAL_PX);
    context.restore();
  }

  /** @param {ListReader} input */
  #paintSprite(input) {
    const [target, source, tint] = [input.box(), input.box(), input.word()];
    const image = this.#sprites.get(input.word(), tint & RGB_BITS);
    if (!image) return;
    this.#setOpacity(opacityOf(tint));
    if (source.some((number) => number !== 0)) this.#context.drawImage(image, ...source, ...target);
    else this.#context.drawImage(image, ...target);
  }
}
