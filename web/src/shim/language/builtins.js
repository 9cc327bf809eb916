// The corners of the language that the standard leaves to each engine.
import { define, global, index, nothing } from '../host.js';

const INSERTION_RUN = 8;
const FRACTION_DIGITS_BITS = 52;

/**
 * A stable merge sort. With a comparator that contradicts itself, as in the common shuffle
 * `sort(() => Math.random() - 0.5)`, the order and the number of calls depend on the algorithm.
 * @param {any[]} items
 * @param {(a: any, b: any) => number} compare
 */
function mergeSort(items, compare) {
  const { length } = items;
  for (let i = 1; i < length; i++) {
    const item = items[i];
    let j = i;
    for (const first = i - (i % INSERTION_RUN); j > first && compare(item, items[j - 1]) < 0; j--) {
      items[j] = items[j - 1];
    }
    items[j] = item;
  }
  for (let width = INSERTION_RUN; width < length; width *= 2) {
    for (let middle = width; middle < length; middle += 2 * width) {
      if (!(compare(items[middle], items[middle - 1]) < 0)) continue;
      const left = items.slice(middle - width, middle);
      const end = Math.min(middle + width, length);
      for (let i = 0, j = middle, to = middle - width; i < width; to++) {
        items[to] = j < end && compare(items[j], left[i]) < 0 ? items[j++] : left[i++];
      }
    }
  }
}

/** @param {any} prototype of arrays, or of typed arrays */
function replaceSort(prototype) {
  const { sort, slice } = prototype;
  define(prototype, {
    sort(/** @type {any} */ compare) {
      if (typeof compare !== 'function') return sort.call(this, compare);
      const list = /** @type {any} */ (this);
      const items = [];
      let undefineds = 0;
      const { length } = list;
      for (let i = 0; i < length; i++) {
        if (list[i] !== undefined) items.push(list[i]);
        else if (i in list) undefineds++;
      }
      mergeSort(items, compare);
      for (let i = 0; i < length; i++) {
        if (i < items.length + undefineds) list[i] = items[i];
        else delete list[i];
      }
      return list;
    },
    toSorted(/** @type {any} */ compare) {
      return slice.call(this).sort(compare);
    },
  });
}

/** Engines give different digits for a fraction in another base, as in `random().toString(36)`. */
function replaceToString() {
  const { toString, valueOf } = Number.prototype;
  define(Number.prototype, {
    toString(/** @type {any} */ radix) {
      const number = valueOf.call(this);
      if (radix === undefined || Number(radix) === 10 || !isFinite(number)) return `${number}`;
      if (Number.isSafeInteger(number)) return toString.call(number, radix);
      const whole = Math.floor(Math.abs(number));
      let digits = '';
      let rest = Math.abs(number) - whole;
      for (let scale = 1; rest > 0 && scale < 2 ** FRACTION_DIGITS_BITS; scale *= radix) {
        rest *= radix;
        digits += toString.call(Math.floor(rest), radix);
        rest -= Math.floor(rest);
      }
      return `${number < 0 ? '-' : ''}${BigInt(whole).toString(radix)}${digits && '.'}${digits}`;
    },
  });
}

/** @type {(value: any, seen?: any) => any} */
function clone(value, seen) {
  if (typeof value !== 'object' || value === null) return value;
  if (seen.has(value)) return seen.get(value);
  if (value instanceof Date) return new Date(value);
  if (value instanceof RegExp) return new RegExp(value);
  if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) {
    return /** @type {any} */ (value).slice(0);
  }
  const Kind = [Map, Set, Array].find((kind) => value instanceof kind) ?? Object;
  const copy = new /** @type {any} */ (Kind)();
  seen.set(value, copy);
  if (Kind === Map)
    value.forEach((/** @type {any} */ item, /** @type {string} */ key) =>
      copy.set(clone(key, seen), clone(item, seen)),
    );
  else if (Kind === Set) value.forEach((/** @type {any} */ item) => copy.add(clone(item, seen)));
  else for (const key of Object.keys(value)) copy[key] = clone(value[key], seen);
  return copy;
}

/** `RegExp.$1` and its kin, which browsers have and QuickJS lacks. This slows every match. */
function keepLastMatch() {
  const { exec } = RegExp.prototype;
  /** @type {string[]} */
  let last = [];
  define(RegExp.prototype, {
    exec(/** @type {string} */ text) {
      const found = exec.call(this, text);
      last = found ?? last;
      return found;
    },
  });
  for (let i = 0; i <= 9; i++) {
    Object.defineProperty(RegExp, i ? `$${i}` : 'lastMatch', { get: () => last[i] ?? '' });
  }
}

export function replaceBuiltins() {
  if (index.readsLastMatch && !('$1' in RegExp)) keepLastMatch();
  Error.captureStackTrace ??= nothing;
  replaceSort(Array.prototype);
  replaceSort(Object.getPrototypeOf(Int8Array.prototype));
  replaceToString();
  // The build turns `**` into calls of Math.pow, for bigints too, on which it is exact.
  const { pow } = Math;
  Math.pow = (base, exponent) =>
    typeof base === 'bigint' ? base ** exponent : pow(base, exponent);
  // QuickJS's own gives a negative number where the highest bit is set.
  BigInt.asUintN = (bits, value) => {
    const signed = BigInt.asIntN(bits, value);
    return signed < 0n ? signed + (1n << BigInt(bits)) : signed;
  };
  define(global, {
    structuredClone: (/** @type {any} */ value) => clone(value, new Map()),
    // When garbage is collected must not show, so these never let go.
    WeakRef: class WeakRef {
      constructor(/** @type {object} */ target) {
        this.deref = () => target;
      }
    },
    FinalizationRegistry: class FinalizationRegistry {
      register() {}
      unregister() {}
    },
  });
}
