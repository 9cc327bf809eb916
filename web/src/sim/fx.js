// Q32.32 fixed point with the bits of samerun/fx.h, which defines each function. A value is a
// bigint, the number times 2³²: compare, add and subtract values, and multiply one by an integer,
// with JavaScript's own operators. Angles are in radians.
import { SamerunError } from '../error.js';
import { c, core, slot, slots } from './library.js';

/** @typedef {bigint} Fx */

export const ONE = 1n << 32n;
export const MAX = (1n << 63n) - 1n;
export const MIN = -MAX;
export const PI = 13493037705n;
export const HALF_PI = 6746518852n;
export const TAU = 26986075409n;

/** @type {(whole: number | bigint) => Fx} */
export const fromInt = (whole) => c.sr_fx_from_int(BigInt(whole));

/** @type {(x: Fx) => number} the greatest integer that is not above x */
export const toInt = c.sr_fx_to_int;

/** @type {(x: number) => Fx} the nearest value; only as portable as the arithmetic that made x */
export const fromNumber = c.sr_fx_from_double;

/** @type {(x: Fx) => number} */
export const toNumber = c.sr_fx_to_double;

/** @type {(a: number, b: number) => Fx} the quotient of two integers */
export const ratio = (a, b) => c.sr_fx_div(BigInt(a), BigInt(b));

/**
 * Reads a decimal such as "-9.81" exactly.
 * @param {string} text
 * @returns {Fx}
 */
export function parse(text) {
  if (text.includes('\0') || !core.lend(text, (address) => c.sr_fx_parse(address, slot(0)))) {
    throw new SamerunError('invalid', `"${text}" is no decimal number within ±2,147,483,648`);
  }
  return slots()[0];
}

/** @type {(x: Fx) => string} the shortest decimal that parses back to x */
export function format(x) {
  c.sr_fx_format(x, slot(0));
  return core.textAt(slot(0));
}

/** @type {(angle: Fx) => { sin: Fx, cos: Fx }} */
export function sincos(angle) {
  c.sr_fx_sincos(angle, slot(0), slot(1));
  return { sin: slots()[0], cos: slots()[1] };
}

/** @type {(a: Fx, b: Fx) => Fx} a + b, saturating. */
export const add = c.sr_fx_add;
/** @type {(a: Fx, b: Fx) => Fx} a − b, saturating. */
export const sub = c.sr_fx_sub;
/** @type {(x: Fx) => Fx} −x, saturating. */
export const neg = c.sr_fx_neg;
/** @type {(x: Fx) => Fx} |x|, saturating. */
export const abs = c.sr_fx_abs;
/** @type {(a: Fx, b: Fx) => Fx} a × b. */
export const mul = c.sr_fx_mul;
/** @type {(a: Fx, b: Fx) => Fx} a / b. Division by zero saturates, and 0 / 0 is 0. */
export const div = c.sr_fx_div;
/** @type {(a: Fx, b: Fx, c: Fx) => Fx} a × b / c with one rounding. */
export const muldiv = c.sr_fx_muldiv;
/** @type {(a: Fx, b: Fx) => Fx} Has the sign of b: mod(−1, 3) is 2. */
export const mod = c.sr_fx_mod;
/** @type {(x: Fx) => Fx} */
export const floor = c.sr_fx_floor;
/** @type {(x: Fx) => Fx} */
export const ceil = c.sr_fx_ceil;
/** @type {(x: Fx) => Fx} Halves round away from zero. */
export const round = c.sr_fx_round;
/** @type {(a: Fx, b: Fx) => Fx} */
export const min = c.sr_fx_min;
/** @type {(a: Fx, b: Fx) => Fx} */
export const max = c.sr_fx_max;
/** @type {(x: Fx, low: Fx, high: Fx) => Fx} */
export const clamp = c.sr_fx_clamp;
/** @type {(a: Fx, b: Fx, t: Fx) => Fx} */
export const lerp = c.sr_fx_lerp;
/** @type {(from: Fx, to: Fx, x: Fx) => Fx} */
export const smoothstep = c.sr_fx_smoothstep;
/** @type {(x: Fx) => Fx} */
export const sqrt = c.sr_fx_sqrt;
/** @type {(x: Fx, y: Fx) => Fx} */
export const hypot = c.sr_fx_hypot;
/** @type {(x: Fx) => Fx} */
export const sin = c.sr_fx_sin;
/** @type {(x: Fx) => Fx} */
export const cos = c.sr_fx_cos;
/** @type {(x: Fx) => Fx} */
export const tan = c.sr_fx_tan;
/** @type {(x: Fx) => Fx} */
export const asin = c.sr_fx_asin;
/** @type {(x: Fx) => Fx} */
export const acos = c.sr_fx_acos;
/** @type {(y: Fx, x: Fx) => Fx} */
export const atan2 = c.sr_fx_atan2;
/** @type {(x: Fx) => Fx} */
export const exp = c.sr_fx_exp;
/** @type {(x: Fx) => Fx} */
export const log = c.sr_fx_log;
/** @type {(x: Fx, y: Fx) => Fx} */
export const pow = c.sr_fx_pow;
