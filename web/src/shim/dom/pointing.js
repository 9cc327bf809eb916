// From the real page's layout to the shim's. Which element a player points at depends on the real
// layout, so it is an input: it is recorded beside the position, as a character of private use.
import { REAL, real } from '../host.js';
import { document } from './document.js';
import { MODEL, SERIAL } from './element.js';
import { boxOf } from './layout.js';
import { findAll } from './nodes.js';

/** Plus an element's serial number. Plus 0, it is whatever the shim's own layout has there. */
const AIM = 0xf0000;
const SERIALS = 0x1ffff;

const numberOf = (/** @type {any} */ element) => 1 + (element[SERIAL] % SERIALS);

export const isAim = (/** @type {number} */ character) => character >= AIM;

/** The element that a recorded character names, unless a player could not have pointed at it. */
export function aimedAt(/** @type {number} */ character) {
  const [element] = findAll(document, (found) => AIM + numberOf(found) === character, 1);
  for (let node = element; node; node = node.parentElement) {
    if (node.style.display === 'none') return undefined;
  }
  return element;
}

/**
 * In a browser: where the shim's screen lies in the real page, judged by the largest canvas.
 * @returns {{ left: number, top: number, scale: number }}
 */
export function realPlacement() {
  let best = { left: 0, top: 0, scale: 1, area: 0 };
  for (const canvas of findAll(document, ({ localName }) => localName === 'canvas')) {
    const actual = canvas[REAL].getBoundingClientRect();
    const believed = boxOf(canvas);
    const scale = canvas[REAL].clientWidth / believed.width;
    const area = actual.width * actual.height;
    if (area <= best.area || !(scale > 0 && isFinite(scale))) continue;
    const left = actual.left + canvas[REAL].clientLeft - believed.x * scale;
    best = { left, top: actual.top + canvas[REAL].clientTop - believed.y * scale, scale, area };
  }
  return best;
}

/** In a browser: the character to record for a position on the shim's screen, and the cursor. */
export function aimAt(/** @type {number} */ x, /** @type {number} */ y) {
  const { left, top, scale } = realPlacement();
  const actual = real.document.elementFromPoint(left + (x + 0.5) * scale, top + (y + 0.5) * scale);
  const element = actual?.[MODEL];
  const isUsual = !element || element === document.elementFromPoint(x, y);
  return {
    character: AIM + (isUsual ? 0 : numberOf(element)),
    cursor: actual ? String(real.getComputedStyle(actual).cursor) : '',
  };
}
