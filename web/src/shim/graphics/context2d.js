// The 2D context. A game may make thousands of these calls in a tick, so each is kept short.
import { drew, readOutside, sumOfText } from '../digest.js';
import { Platform, REAL, define, mirror, real, words } from '../host.js';
import { unwrap } from '../media/images.js';
import { measure, wasMeasured } from './fonts.js';
import { DOMMatrix, DOMPoint } from './matrix.js';

/** Puts a context back as it was made, as resizing its canvas does. */
export const RESET = Symbol('reset');
const STATE = Symbol('state');
/** What has changed since each `save`, as names and former values. A null name marks a `save`. */
const JOURNAL = Symbol('journal');

const INITIAL = {
  ...{ fillStyle: '#000000', strokeStyle: '#000000', globalAlpha: 1, filter: 'none' },
  ...{ globalCompositeOperation: 'source-over', imageSmoothingEnabled: true },
  ...{ imageSmoothingQuality: 'low', lineWidth: 1, lineCap: 'butt', lineJoin: 'miter' },
  ...{ miterLimit: 10, lineDashOffset: 0, shadowBlur: 0, shadowColor: 'rgba(0, 0, 0, 0)' },
  ...{ shadowOffsetX: 0, shadowOffsetY: 0, font: '10px sans-serif', textAlign: 'start' },
  ...{ textBaseline: 'alphabetic', direction: 'ltr' },
};
const PATH_METHODS = words(`moveTo lineTo rect roundRect arc arcTo ellipse quadraticCurveTo
  bezierCurveTo closePath`);

export class ImageData {
  constructor(/** @type {any[]} */ ...args) {
    const data = typeof args[0] === 'object' ? args.shift() : undefined;
    this.width = Math.abs(Math.trunc(args[0]));
    this.height = Math.abs(Math.trunc(args[1] ?? data.length / 4 / this.width));
    this.data = data ?? new Uint8ClampedArray(this.width * this.height * 4);
  }
}

export const realImageData = (/** @type {any} */ { data, width, height }) =>
  new real.ImageData(data, width, height);

/** A gradient or a pattern. */
class Paint extends Platform {
  constructor(/** @type {any} */ counterpart) {
    super();
    define(this, { [REAL]: counterpart });
  }

  addColorStop(/** @type {number} */ offset, /** @type {string} */ color) {
    mirror(this[REAL], 'addColorStop', offset, color);
  }

  setTransform(/** @type {any} */ matrix) {
    mirror(this[REAL], 'setTransform', matrix);
  }
}

class Path2D extends Platform {
  constructor(/** @type {any} */ from) {
    super();
    define(this, { [REAL]: real ? new real.Path2D(unwrap(from)) : null });
  }

  addPath(/** @type {any} */ path, /** @type {any} */ matrix) {
    mirror(this[REAL], 'addPath', unwrap(path), matrix);
  }
}

export class CanvasRenderingContext2D {
  /** @type {any} */
  [REAL] = null;
  /** @type {any} */
  [STATE];
  /** @type {any[]} */
  [JOURNAL] = [];

  constructor(/** @type {any} */ canvas, /** @type {any} */ counterpart) {
    this.canvas = canvas;
    this[REAL] = counterpart;
    this[RESET]();
  }

  [RESET]() {
    this[STATE] = { ...INITIAL, dash: [], steps: null };
    this[JOURNAL].length = 0;
  }

  reset() {
    this[RESET]();
    mirror(this[REAL], 'reset');
  }

  save() {
    this[JOURNAL].push(null, this[STATE].steps);
    this[REAL]?.save();
  }

  restore() {
    const journal = this[JOURNAL];
    while (journal.length > 0) {
      const value = journal.pop();
      const name = journal.pop();
      this[STATE][name ?? 'steps'] = value;
      if (name === null) break;
    }
    this[REAL]?.restore();
  }

  getTransform() {
    return transformOf(this[STATE].steps);
  }

  setTransform(a = 1, b = 0, c = 0, d = 1, e = 0, f = 0) {
    if (typeof a === 'object') ({ a, b, c, d, e, f } = a);
    this[STATE].steps = null;
    addStep(this, 'setTransform', a, b, c, d, e, f);
    this[REAL]?.setTransform(a, b, c, d, e, f);
  }

  resetTransform() {
    this.setTransform();
  }

  /** @type {(a: number, b: number, c: number, d: number, e: number, f: number) => void} */
  transform(a, b, c, d, e, f) {
    addStep(this, 'transform', a, b, c, d, e, f);
    this[REAL]?.transform(a, b, c, d, e, f);
  }

  translate(/** @type {number} */ x, /** @type {number} */ y) {
    addStep(this, 'translate', 1, 0, 0, 1, x, y);
    this[REAL]?.translate(x, y);
  }

  scale(/** @type {number} */ x, /** @type {number} */ y) {
    addStep(this, 'scale', x, 0, 0, y, 0, 0);
    this[REAL]?.scale(x, y);
  }

  rotate(/** @type {number} */ angle) {
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    addStep(this, 'rotate', cos, sin, -sin, cos, 0, 0);
    this[REAL]?.rotate(angle);
  }

  setLineDash(/** @type {number[]} */ dash) {
    change(this, 'dash', [...dash]);
    mirror(this[REAL], 'setLineDash', dash);
  }

  getLineDash() {
    return [...this[STATE].dash];
  }

  /** @type {(image: any, ...place: number[]) => void} */
  drawImage(image, a, b, c, d, e, f, g, h) {
    drew('drawImage', a * 1.1 + b * 1.3 + (h === undefined ? 0 : e * 1.7 + f * 1.9));
    const context = this[REAL];
    try {
      if (c === undefined) context?.drawImage(unwrap(image), a, b);
      else if (e === undefined) context?.drawImage(unwrap(image), a, b, c, d);
      else context?.drawImage(unwrap(image), a, b, c, d, e, f, g, h);
    } catch {
      // The module would not have thrown.
    }
  }

  measureText(/** @type {any} */ text) {
    const { font, textAlign } = this[STATE];
    const { width, ascent, descent } = measure(String(text), font);
    const left = textAlign === 'center' ? width / 2 : /^(right|end)$/.test(textAlign) ? width : 0;
    return {
      width,
      ...{ actualBoundingBoxLeft: left, actualBoundingBoxRight: width - left },
      ...{ actualBoundingBoxAscent: ascent, actualBoundingBoxDescent: descent },
      ...{ fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent },
    };
  }

  createImageData(/** @type {any} */ width, /** @type {number} */ height) {
    return new ImageData(width.width ?? width, width.height ?? height);
  }

  /** The module has no pixels, and reads zeros. `check` names a call on which a run depends. */
  getImageData(
    /** @type {number} */ x,
    /** @type {number} */ y,
    /** @type {number} */ width,
    /** @type {number} */ height,
  ) {
    const image = new ImageData(width, height);
    const seen = mirror(this[REAL], 'getImageData', x, y, width, height);
    if (seen?.data.length === image.data.length) image.data = seen.data;
    readOutside('getImageData', image.data);
    return image;
  }

  putImageData(/** @type {ImageData} */ image, /** @type {number[]} */ ...place) {
    if (this[REAL] && image.data.length > 0) {
      mirror(this[REAL], 'putImageData', realImageData(image), ...place);
    }
  }

  getContextAttributes() {
    return { alpha: true };
  }

  isContextLost() {
    return false;
  }
}

/** @type {(context: any, name: string, value: any) => void} */
function change(context, name, value) {
  const state = context[STATE];
  if (context[JOURNAL].length > 0 && state[name] !== value)
    context[JOURNAL].push(name, state[name]);
  state[name] = value;
}

/** Few games ask for the transform, so its steps are only listed, and multiplied now and then. */
const MAX_STEPS = 32;

/** @type {(context: any, call: string, a: number, b: number, c: number, d: number, e: number, f: number) => void} */
function addStep(context, call, a, b, c, d, e, f) {
  drew(call, a * 1.1 + b * 1.3 + d * 1.7 + e * 1.9 + f * 2.3);
  const state = context[STATE];
  let before = state.steps;
  if (before?.count === MAX_STEPS) before = { ...transformOf(before), before: null, count: 1 };
  state.steps = { a, b, c, d, e, f, before, count: before ? before.count + 1 : 1 };
}

/** @type {(step: any) => DOMMatrix} */
const transformOf = (step) => (step ? transformOf(step.before).multiply(step) : new DOMMatrix());

/** @type {any} */
const prototype = CanvasRenderingContext2D.prototype;

for (const name of Object.keys(INITIAL)) {
  Object.defineProperty(prototype, name, {
    configurable: true,
    get() {
      return this[STATE][name];
    },
    set(value) {
      change(this, name, value);
      if (real && this[REAL]) this[REAL][name] = typeof value === 'object' ? unwrap(value) : value;
    },
  });
}

for (const name of [...PATH_METHODS, 'fillRect', 'strokeRect', 'clearRect', 'beginPath']) {
  prototype[name] = function (x = 0, y = 0, size = 0) {
    drew(name, x * 1.1 + y * 1.3 + size * 1.7);
    if (!real) return;
    try {
      this[REAL]?.[name].apply(this[REAL], arguments);
    } catch {
      // The module would not have thrown.
    }
  };
  if (PATH_METHODS.includes(name)) Path2D.prototype[name] = prototype[name];
}

for (const name of ['fill', 'stroke', 'clip']) {
  prototype[name] = function (/** @type {any} */ first) {
    if (!real) return;
    if (first === undefined) this[REAL]?.[name]();
    else mirror(this[REAL], name, ...[...arguments].map(unwrap));
  };
}

for (const name of ['fillText', 'strokeText']) {
  prototype[name] = function (
    /** @type {any} */ given,
    /** @type {number} */ x,
    /** @type {number} */ y,
    /** @type {number} */ maxWidth,
  ) {
    const text = String(given);
    drew(name, sumOfText(text) + x * 1.1 + y * 1.3);
    if (!this[REAL]) return;
    const { font } = this[STATE];
    const limit = maxWidth ?? (wasMeasured(font) ? measure(text, font).width : undefined);
    this[REAL][name](text, x, y, limit);
  };
}

for (const name of words('LinearGradient RadialGradient ConicGradient Pattern')) {
  prototype[`create${name}`] = function (/** @type {any[]} */ ...args) {
    return new Paint(real ? mirror(this[REAL], `create${name}`, ...args.map(unwrap)) : null);
  };
}

for (const name of ['isPointInPath', 'isPointInStroke']) {
  prototype[name] = function (/** @type {any[]} */ ...args) {
    const inside = !!mirror(this[REAL], name, ...args.map(unwrap));
    readOutside(name, [+inside]);
    return inside;
  };
}

export const context2dGlobals = {
  ...{ CanvasRenderingContext2D, ImageData, Path2D, DOMMatrix, DOMPoint },
  ...{ CanvasGradient: Paint, CanvasPattern: class CanvasPattern extends Paint {} },
};
