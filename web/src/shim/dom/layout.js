// Where elements are on the logical screen. No two browsers lay a page out alike, so a game is told
// this simple layout: a box has the size that its style or attributes give it, and starts at its
// parent's corner unless `left`, `top` or `transform` move it. The real page is still laid out by
// the browser, and dom/pointing.js carries positions from that to this.
import { DOMMatrix } from '../graphics/matrix.js';
import { index, words } from '../host.js';
import { CSSStyleDeclaration, cascade, withProperties } from './style.js';

const FONT_PX = 16;
const LINE_PX = 18;
const UNSHOWN_TAGS = /^(head|script|style|link|meta|title|template|audio|noscript)$/;
const INLINE_TAGS = /^(a|b|i|em|strong|span|small|label|img|canvas|button|input)$/;
const [WIDTH, HEIGHT] = [0, 1];
const NAMES = ['width', 'height'];

/** A length in pixels; NaN if it is none that can be worked out. */
function lengthOf(/** @type {string} */ text, /** @type {() => number} */ whole) {
  const [, number, unit] = /^(-?[\d.]+)(\D*)$/.exec(text) ?? [];
  const [width, height] = index.screen;
  if (unit === '%') return (Number(number) * whole()) / 100;
  const units = { '': 1, px: 1, em: FONT_PX, rem: FONT_PX, vmin: Math.min(width, height) / 100 };
  const scale = { ...units, vw: width / 100, vh: height / 100 }[unit?.replace(/^[dsl]v/, 'v')];
  return Number(number) * (scale ?? NaN);
}

function displayOf(/** @type {any} */ element) {
  const { localName, hidden } = element;
  if (hidden || UNSHOWN_TAGS.test(localName)) return 'none';
  return cascade(element, 'display') || (INLINE_TAGS.test(localName) ? 'inline' : 'block');
}

export function isShown(/** @type {any} */ element) {
  for (let node = element; node; node = node.parentElement) {
    if (displayOf(node) === 'none') return false;
  }
  return element.isConnected;
}

const isRoot = (/** @type {any} */ element) =>
  !element?.parentElement || element.localName === 'body';
const isPicture = (/** @type {any} */ { localName }) =>
  localName === 'canvas' || localName === 'img';

/** The room that an element's parent gives it. @returns {number} */
function roomFor(/** @type {any} */ { parentElement: parent }, /** @type {number} */ axis) {
  return isRoot(parent) ? index.screen[axis] : statedSize(parent, axis) || roomFor(parent, axis);
}

/** @type {(element: any, axis: number, prefix?: string) => number} */
const statedSize = (element, axis, prefix = '') =>
  lengthOf(cascade(element, prefix + NAMES[axis]), () => roomFor(element, axis));

/** @type {(element: any, axis: number) => number} */
function sizeOf(element, axis) {
  if (isRoot(element)) return index.screen[axis];
  let size = statedSize(element, axis);
  if (isNaN(size) && isPicture(element)) {
    const scale = statedSize(element, 1 - axis) / element[NAMES[1 - axis]];
    size = element[NAMES[axis]] * (isFinite(scale) ? scale : 1);
  } else if (isNaN(size)) {
    const shown = element.children.filter(
      (/** @type {any} */ child) => displayOf(child) !== 'none',
    );
    const text = shown.length === 0 ? element.textContent.trim().length : 0;
    const inner = Math.max(0, ...shown.map((/** @type {any} */ child) => sizeOf(child, axis)));
    if (axis === HEIGHT) size = inner || (text ? LINE_PX : 0);
    else if (displayOf(element) === 'inline') size = inner || (text * FONT_PX) / 2;
    else size = roomFor(element, axis);
  }
  const most = statedSize(element, axis, 'max-');
  return most < size ? most : size;
}

/** From the parent's corner. */
export function offsetOf(/** @type {any} */ element, /** @type {number} */ axis) {
  if (!/absolute|fixed|relative/.test(cascade(element, 'position'))) return 0;
  const room = () => roomFor(element, axis);
  const near = lengthOf(cascade(element, axis === WIDTH ? 'left' : 'top'), room);
  const far = lengthOf(cascade(element, axis === WIDTH ? 'right' : 'bottom'), room);
  return isNaN(near) ? room() - far - sizeOf(element, axis) || 0 : near;
}

/** An element's `transform`, without its skews and its third dimension. */
function transformOf(/** @type {any} */ element) {
  let matrix = new DOMMatrix();
  for (const [, name, list] of cascade(element, 'transform').matchAll(/(\w+)\(([^()]*)\)/g)) {
    const parts = String(list)
      .trim()
      .split(/\s*,\s*/);
    if (name.startsWith('translate') && name !== 'translateZ') {
      const texts = name === 'translateY' ? ['0', ...parts] : [...parts, '0'];
      const [x, y] = [WIDTH, HEIGHT].map((i) => lengthOf(texts[i], () => sizeOf(element, i)) || 0);
      matrix = matrix.translate(x, y);
    } else if (/^scale[XY]?$/.test(name)) {
      const [x, y = x] = parts.map(Number);
      matrix = matrix.scale(name === 'scaleY' ? 1 : x, name === 'scaleX' ? 1 : y);
    } else if (name === 'rotate') {
      const unit = list.includes('rad') ? 180 / Math.PI : list.includes('turn') ? 360 : 1;
      matrix = matrix.rotate(parseFloat(list) * unit || 0);
    } else if (name === 'matrix') matrix = matrix.multiply(new DOMMatrix(parts.map(Number)));
  }
  return matrix;
}

export class DOMRect {
  constructor(x = 0, y = 0, width = 0, height = 0) {
    Object.assign(this, { x, y, width, height, right: x + width, bottom: y + height });
    this.left = x;
    this.top = y;
  }
}

/** @type {(element: any) => any} */
export function boxOf(element) {
  if (!isShown(element)) return new DOMRect();
  let [x, y] = [0, 0];
  for (let node = element; !isRoot(node); node = node.parentElement) {
    const { e, f } = transformOf(node);
    x += offsetOf(node, WIDTH) + (e || 0);
    y += offsetOf(node, HEIGHT) + (f || 0);
  }
  return new DOMRect(x, y, sizeOf(element, WIDTH), sizeOf(element, HEIGHT));
}

/** @type {Record<string, string | undefined>} */
const INITIAL = {
  ...{ position: 'static', opacity: '1', visibility: 'visible', transform: 'none' },
  ...{ 'font-size': `${FONT_PX}px`, 'box-sizing': 'content-box', color: 'rgb(0, 0, 0)' },
  ...{ left: 'auto', top: 'auto', right: 'auto', bottom: 'auto', 'z-index': 'auto' },
};

/** The commonest names of colours. */
const COLORS = new Map(
  words(`black=#000 white=#fff red=#f00 lime=#0f0 blue=#00f yellow=#ff0 cyan=#0ff magenta=#f0f
    gray=#808080 grey=#808080 green=#008000 orange=#ffa500 purple=#800080 pink=#ffc0cb`).map(
    (pair) => /** @type {[string, string]} */ (pair.split('=')),
  ),
);

export function getComputedStyle(/** @type {any} */ element) {
  /** @type {(node: any, name: string) => string} */
  const valueOf = (node, name) => {
    if (name === 'display') return displayOf(node);
    if (NAMES.includes(name) && isShown(node)) return `${boxOf(node)[name]}px`;
    const stated = cascade(node, name);
    if (name === 'transform' && stated.includes('(')) {
      const { a, b, c, d, e, f } = transformOf(node);
      return `matrix(${[a, b, c, d, e, f].map((number) => +number.toFixed(6)).join(', ')})`;
    }
    if (/^(left|top)$/.test(name) && /absolute|fixed/.test(cascade(node, 'position'))) {
      return `${offsetOf(node, name === 'left' ? WIDTH : HEIGHT)}px`;
    }
    if (/^(background-)?color$/.test(name) && stated) return COLORS.get(stated) ?? stated;
    const inherits = name.startsWith('--') && node.parentElement;
    const initial = /^(margin|padding)|^border.*width$/.test(name) ? '0px' : (INITIAL[name] ?? '');
    return stated || (inherits ? valueOf(node.parentElement, name) : initial);
  };
  return withProperties(new CSSStyleDeclaration(null, (name) => valueOf(element, name)));
}
