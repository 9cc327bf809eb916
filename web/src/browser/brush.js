export const RGB_BITS = 0xffffff;
const MAX_CACHED_STYLES = 4096;

/**
 * @typedef {object} State
 * @property {number[]} matrix as for `setTransform`; replaced, never changed
 * @property {number} alpha
 * @property {boolean} additive
 * @property {boolean} saved whether the canvas was saved at this depth, for a mask
 */

/** @param {number} color */
const opacityOf = (color) => 1 - (color >>> 24) / 255;

/** @param {number} color */
const cssOf = (color) =>
  `rgba(${(color >> 16) & 0xff},${(color >> 8) & 0xff},${color & 0xff},${opacityOf(color)})`;

/**
 * The state under which shapes are painted. Changing a canvas's state costs more than a small shape
 * does, so the stack is kept here, and the canvas is told only what differs for the next shape.
 */
export class Brush {
  #context;
  /** @type {State} */
  #state = { matrix: [1, 0, 0, 1, 0, 0], alpha: 1, additive: false, saved: false };
  /** @type {State[]} */
  #pushed = [];
  /** @type {{ matrix?: number[], alpha?: number, additive?: boolean, fill?: unknown }} */
  #told = {};
  /** @type {Map<number | string, string | CanvasGradient>} */
  #styles = new Map();

  /** @param {CanvasRenderingContext2D} context */
  constructor(context) {
    this.#context = context;
  }

  get depth() {
    return this.#pushed.length;
  }

  /** @returns {Readonly<State>} */
  get state() {
    return this.#state;
  }

  get pixelsAUnitSquare() {
    const m = this.#state.matrix;
    return Math.abs(m[0] * m[3] - m[1] * m[2]);
  }

  push() {
    const { matrix, alpha, additive } = this.#state;
    this.#pushed.push(this.#state);
    this.#state = { matrix, alpha, additive, saved: false };
  }

  /** @param {number} depth */
  popTo(depth) {
    while (this.#pushed.length > depth) {
      if (this.#state.saved) {
        this.#context.restore();
        this.#told = {};
      }
      this.#state = /** @type {State} */ (this.#pushed.pop());
    }
  }

  /** Makes the next pop undo whatever is done to the canvas from here on, such as a clip. */
  saveCanvas() {
    if (!this.#state.saved) this.#context.save();
    this.#state.saved = true;
  }

  /**
   * @param {number} a
   * @param {number} b
   * @param {number} c
   * @param {number} d
   * @param {number} x
   * @param {number} y
   */
  transform(a, b, c, d, x, y) {
    const m = this.#state.matrix;
    this.#state.matrix = [
      m[0] * a + m[2] * b,
      m[1] * a + m[3] * b,
      m[0] * c + m[2] * d,
      m[1] * c + m[3] * d,
      m[0] * x + m[2] * y + m[4],
      m[1] * x + m[3] * y + m[5],
    ];
  }

  /** @param {number} alpha */
  fade(alpha) {
    this.#state.alpha *= alpha;
  }

  /** @param {boolean} additive */
  setAdditive(additive) {
    this.#state.additive = additive;
  }

  /** Readies the canvas for a path. */
  place() {
    const m = this.#state.matrix;
    if (m === this.#told.matrix) return;
    this.#told.matrix = m;
    this.#context.setTransform(m[0], m[1], m[2], m[3], m[4], m[5]);
  }

  /**
   * Readies the canvas for one shape that has a transform of its own.
   * @param {number} a
   * @param {number} b
   * @param {number} c
   * @param {number} d
   * @param {number} x
   * @param {number} y
   */
  placeWithin(a, b, c, d, x, y) {
    const { matrix } = this.#state;
    this.transform(a, b, c, d, x, y);
    this.place();
    this.#state.matrix = matrix;
  }

  /** Readies the canvas for an image of its own pixels, to which the alpha is already applied. */
  placeLayer() {
    this.#context.resetTransform();
    this.#told.matrix = undefined;
    this.#blendWith(1);
  }

  /**
   * Readies the canvas for painting with a colour's opacity.
   * @param {number} color
   */
  blend(color) {
    this.#blendWith(this.#state.alpha * opacityOf(color));
  }

  /** @param {number} alpha */
  #blendWith(alpha) {
    const told = this.#told;
    const { additive } = this.#state;
    if (alpha !== told.alpha) this.#context.globalAlpha = told.alpha = alpha;
    if (additive !== told.additive) {
      told.additive = additive;
      this.#context.globalCompositeOperation = additive ? 'lighter' : 'source-over';
    }
  }

  /** @param {number} color */
  fillWith(color) {
    this.blend(color);
    this.#setFill(this.#solid(color));
  }

  /** @param {number} color */
  strokeWith(color) {
    this.blend(color);
    this.#context.strokeStyle = this.#solid(color);
  }

  /**
   * A gradient of unit size, which serves every shape of its colours.
   * @param {boolean} round
   * @param {number} from
   * @param {number} to
   */
  shadeWith(round, from, to) {
    const key = `${round} ${from} ${to}`;
    let style = this.#styles.get(key);
    if (!style) {
      const gradient = round
        ? this.#context.createRadialGradient(0, 0, 0, 0, 0, 1)
        : this.#context.createLinearGradient(0, 0, 0, 1);
      gradient.addColorStop(0, cssOf(from));
      gradient.addColorStop(1, cssOf(to));
      style = this.#keep(key, gradient);
    }
    this.blend(0);
    this.#setFill(style);
  }

  /** @param {string | CanvasGradient} style */
  #setFill(style) {
    if (style !== this.#told.fill) this.#context.fillStyle = this.#told.fill = style;
  }

  /**
   * Without its opacity, so that a colour that fades stays one style.
   * @param {number} color
   */
  #solid(color) {
    const rgb = color & RGB_BITS;
    return this.#styles.get(rgb) ?? this.#keep(rgb, `#${rgb.toString(16).padStart(6, '0')}`);
  }

  /**
   * @param {number | string} key
   * @param {string | CanvasGradient} style
   */
  #keep(key, style) {
    if (this.#styles.size >= MAX_CACHED_STYLES) this.#styles.clear();
    this.#styles.set(key, style);
    return style;
  }
}
