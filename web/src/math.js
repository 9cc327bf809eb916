// The standard lets each engine approximate `Math.sin` and its kin in its own way, and they do
// differ. This puts one C library's functions in their place: those that QuickJS calls in a module.

const DIRECT = `acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 log log10 log1p log2
  sin sinh tan tanh`;

/** @param {any} libm the exports of a module that has those functions */
export function replaceMath(libm) {
  const math = /** @type {any} */ (Math);
  for (const name of DIRECT.split(/\s+/)) math[name] = libm[name];
  const { pow, hypot } = libm;
  // C gives 1 for a base of ±1 whatever the exponent; JavaScript does not.
  math.pow = (/** @type {number} */ base, /** @type {number} */ exponent) =>
    Math.abs(base) === 1 && !isFinite(exponent) ? NaN : pow(base, exponent);
  math.hypot = (/** @type {number[]} */ ...values) => {
    let length = values.length > 0 ? Math.abs(values[0]) : 0;
    for (let i = 1; i < values.length; i++) length = hypot(length, values[i]);
    return length;
  };
}
