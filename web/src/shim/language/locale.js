// One calendar and one language for every player: UTC, a fixed date, and American English.
import { define, global, words } from '../host.js';
import { readClock } from '../loop.js';

/** Noon on 1 January 2024. */
export const EPOCH_MS = 1704110400000;

const MONTHS = words('jan feb mar apr may jun jul aug sep oct nov dec');
const ISO_DATE = /^(\d{4})-(\d\d)(?:-(\d\d))?(?:[T ](\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))?)?(.*)$/;

/**
 * Reads ISO dates, "2024/1/31", "1/31/2024" and dates with a month's name.
 * @param {any} given
 */
function parseDate(given) {
  const text = String(given).trim();
  const iso = ISO_DATE.exec(text);
  const time = iso ? iso.slice(4, 7) : (/(\d+):(\d+)(?::([\d.]+))?/.exec(text) ?? []).slice(1);
  const zone = /(?:^|GMT|UTC|\s)([+-])(\d\d):?(\d\d)/.exec(iso ? iso[7] : text);
  const numbers = text.replace(/\d+:\d+(:[\d.]+)?|[+-]\d{4}\b/g, '').match(/\d+/g) ?? [];
  const named = MONTHS.findIndex((month) => text.toLowerCase().includes(month));
  /** @type {unknown[]} */
  let day = iso ? [iso[1], iso[2], iso[3] ?? 1] : numbers;
  if (!iso && named >= 0) day = [numbers[1], named + 1, numbers[0]];
  else if (!iso && numbers[0]?.length !== 4) day = [numbers[2], numbers[0], numbers[1]];
  const [hours, minutes, seconds] = [0, 1, 2].map((i) => Number(time[i] ?? 0));
  const afternoon = /\bpm\b/i.test(text) && hours < 12 ? 12 : 0;
  const offset = zone ? Number(`${zone[1]}1`) * (Number(zone[2]) * 60 + Number(zone[3])) : 0;
  const midnight = Date.UTC(Number(day[0]), Number(day[1]) - 1, Number(day[2]));
  return (
    midnight + Math.round((((hours + afternoon) * 60 + minutes - offset) * 60 + seconds) * 1e3)
  );
}

const two = (/** @type {number} */ number) => String(number).padStart(2, '0');
const localDate = (/** @type {Date} */ date) =>
  `${date.getMonth() + 1}/${date.getDate()}/${date.getFullYear()}`;
const localTime = (/** @type {Date} */ date) =>
  `${date.getHours() % 12 || 12}:${two(date.getMinutes())}:${two(date.getSeconds())} ` +
  (date.getHours() < 12 ? 'AM' : 'PM');

function replaceDate() {
  /** @type {any} */
  const Native = Date;
  const { prototype } = Native;
  const now = () => EPOCH_MS + Math.floor(readClock());
  /** @this {any} */
  function FixedDate(/** @type {any[]} */ ...args) {
    if (!new.target) return new Native(now()).toString();
    let value = args.length === 0 ? now() : args.length > 1 ? Native.UTC(...args) : args[0];
    if (typeof value === 'string') value = parseDate(value);
    return Reflect.construct(Native, [value], new.target);
  }
  FixedDate.prototype = prototype;
  define(FixedDate, { now, parse: parseDate, UTC: Native.UTC });
  for (const part of words('FullYear Month Date Day Hours Minutes Seconds Milliseconds')) {
    prototype[`get${part}`] = prototype[`getUTC${part}`];
    if (part !== 'Day') prototype[`set${part}`] = prototype[`setUTC${part}`];
  }
  /** @type {(format: (date: any) => string) => (this: any) => string} */
  const text = (format) =>
    function () {
      return isNaN(this.getTime()) ? 'Invalid Date' : format(this);
    };
  const parts = (/** @type {Date} */ date) => date.toUTCString().replace(',', '').split(' ');
  const dateText = (/** @type {Date} */ date) => [0, 2, 1, 3].map((i) => parts(date)[i]).join(' ');
  const timeText = (/** @type {Date} */ date) =>
    `${parts(date)[4]} GMT+0000 (Coordinated Universal Time)`;
  define(prototype, {
    constructor: FixedDate,
    getTimezoneOffset: () => 0,
    getYear() {
      return /** @type {any} */ (this).getFullYear() - 1900;
    },
    toDateString: text(dateText),
    toTimeString: text(timeText),
    toString: text((date) => `${dateText(date)} ${timeText(date)}`),
    toLocaleDateString: text(localDate),
    toLocaleTimeString: text(localTime),
    toLocaleString: text((date) => `${localDate(date)}, ${localTime(date)}`),
  });
  define(global, { Date: FixedDate });
}

function formatNumber(/** @type {any} */ value, /** @type {any} */ options = {}) {
  const { style, minimumIntegerDigits = 1, useGrouping = true } = options;
  const number = Number(value) * (style === 'percent' ? 100 : 1);
  if (!isFinite(number)) return String(number).replace('Infinity', '∞');
  const most = options.maximumFractionDigits;
  const least = options.minimumFractionDigits ?? Math.min(style === 'currency' ? 2 : 0, most ?? 2);
  const digits = most ?? Math.max(least, style === 'percent' || style === 'currency' ? 0 : 3);
  const [whole, fraction = ''] = Math.abs(number).toFixed(digits).split('.');
  const padded = whole.padStart(minimumIntegerDigits, '0');
  const kept = fraction.replace(/0+$/, '').padEnd(least, '0');
  return [
    number < 0 ? '-' : '',
    style === 'currency' ? '$' : '',
    useGrouping ? padded.replace(/\B(?=(\d{3})+$)/g, ',') : padded,
    kept && `.${kept}`,
    style === 'percent' ? '%' : '',
  ].join('');
}

/** By letters without their case and accents, and then with lower case first. */
function collate(/** @type {any} */ a, /** @type {any} */ b, /** @type {any} */ options = {}) {
  const keyOf = (/** @type {any} */ text) =>
    String(text)
      .normalize('NFD')
      .replace(/[\u0300-\u036f]/g, '')
      .toLowerCase()
      .replace(/\d+/g, (digits) => (options.numeric ? digits.padStart(20, '0') : digits));
  const order = (/** @type {string} */ x, /** @type {string} */ y) => (x < y ? -1 : x > y ? 1 : 0);
  return order(keyOf(a), keyOf(b)) || (options.sensitivity === 'base' ? 0 : order(`${b}`, `${a}`));
}

/** A constructor of Intl, which also works without `new`. */
const formatter = (/** @type {(options: any) => object} */ methodsFor) =>
  function (/** @type {any} */ _locale, /** @type {any} */ options) {
    const resolvedOptions = () => ({ locale: 'en-US', timeZone: 'UTC', ...options });
    return { resolvedOptions, ...methodsFor(options) };
  };

export function replaceLocale() {
  replaceDate();
  for (const { prototype } of [Number, BigInt]) {
    define(prototype, {
      toLocaleString(/** @type {any} */ _locale, /** @type {any} */ options) {
        return formatNumber(this, options);
      },
    });
  }
  define(String.prototype, {
    localeCompare(
      /** @type {any} */ other,
      /** @type {any} */ _locale,
      /** @type {any} */ options,
    ) {
      return collate(this, other, options);
    },
    toLocaleLowerCase: String.prototype.toLowerCase,
    toLocaleUpperCase: String.prototype.toUpperCase,
  });
  const Intl = {
    NumberFormat: formatter((options) => ({
      format: (/** @type {any} */ value) => formatNumber(value, options),
    })),
    DateTimeFormat: formatter(() => ({
      format: (/** @type {Date} */ date) => localDate(new Date(date ?? Date.now())),
    })),
    Collator: formatter((options) => ({
      compare: (/** @type {any} */ a, /** @type {any} */ b) => collate(a, b, options),
    })),
  };
  define(global, { Intl });
}
