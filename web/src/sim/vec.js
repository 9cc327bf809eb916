// 2D vectors of fixed point, with the bits of samerun/vec.h.
import * as fx from './fx.js';
import { c, slot, slots } from './library.js';

/**
 * @typedef {import('./fx.js').Fx} Fx
 * @typedef {{ x: Fx, y: Fx }} Vec
 */

/** Puts a vector into two slots from `index`, and returns their address. */
function lent(/** @type {Vec} */ v, /** @type {number} */ index) {
  slots()[index] = v.x;
  slots()[index + 1] = v.y;
  return slot(index);
}

/** @type {(call: Function, v: Vec, ...rest: unknown[]) => Vec} C returns one through a pointer */
function vectorFrom(call, v, ...rest) {
  call(slot(4), lent(v, 0), ...rest);
  return { x: slots()[4], y: slots()[5] };
}

/** @type {(a: Vec, b: Vec) => Vec} */
export const add = (a, b) => ({ x: fx.add(a.x, b.x), y: fx.add(a.y, b.y) });
/** @type {(a: Vec, b: Vec) => Vec} */
export const sub = (a, b) => ({ x: fx.sub(a.x, b.x), y: fx.sub(a.y, b.y) });
/** @type {(v: Vec) => Vec} */
export const neg = (v) => ({ x: fx.neg(v.x), y: fx.neg(v.y) });
/** @type {(v: Vec, factor: Fx) => Vec} */
export const scale = (v, factor) => ({ x: fx.mul(v.x, factor), y: fx.mul(v.y, factor) });
/** @type {(v: Vec) => Vec} a quarter turn from +x towards +y */
export const perp = (v) => ({ x: fx.neg(v.y), y: v.x });
/** @type {(a: Vec, b: Vec, t: Fx) => Vec} */
export const lerp = (a, b, t) => ({ x: fx.lerp(a.x, b.x, t), y: fx.lerp(a.y, b.y, t) });
/** @type {(a: Vec, b: Vec) => Fx} */
export const dot = (a, b) => c.sr_vec_dot(lent(a, 0), lent(b, 2));
/** @type {(a: Vec, b: Vec) => Fx} */
export const cross = (a, b) => c.sr_vec_cross(lent(a, 0), lent(b, 2));
/** @type {(v: Vec) => Fx} */
export const length = (v) => fx.hypot(v.x, v.y);
/** @type {(a: Vec, b: Vec) => Fx} */
export const distance = (a, b) => length(sub(a, b));
/** @type {(v: Vec) => Fx} */
export const angle = (v) => fx.atan2(v.y, v.x);
/** @type {(angle: Fx) => Vec} */
export const fromAngle = (angle) => ({ x: fx.cos(angle), y: fx.sin(angle) });
/** @type {(v: Vec) => Vec} the zero vector stays zero */
export const normalize = (v) => vectorFrom(c.sr_vec_normalize, v);
/** @type {(v: Vec, maxLength: Fx) => Vec} */
export const limit = (v, maxLength) => vectorFrom(c.sr_vec_limit, v, maxLength);
/** @type {(v: Vec, direction: Vec) => Vec} v turned by its angle, and scaled by its length */
export const rotateBy = (v, direction) => vectorFrom(c.sr_vec_rotate_by, v, lent(direction, 2));
/** @type {(v: Vec, angle: Fx) => Vec} */
export const rotate = (v, angle) => rotateBy(v, fromAngle(angle));
