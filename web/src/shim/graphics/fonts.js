// The size of text. Real fonts differ from device to device, so a game is told the widths of the
// font that it brings, or else those of Helvetica, and text is drawn no wider than it was told.
import { metricsOfFamily } from '../dom/style.js';

/** In thousandths of an em, from the space to the tilde. */
// prettier-ignore
const HELVETICA = [
  278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
  556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
  611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
  667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
  222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];
const FIRST_CHARACTER = 32;
/** From here on are symbols, emoji and the scripts of East Asia, which take a whole em. */
const FIRST_WIDE_CHARACTER = 0x2190;
const USUAL_WIDTH = 600;
const BOLD = 1.07;
/** @type {Record<string, number | undefined>} */
const UNITS = { pt: 4 / 3, em: 16, rem: 16, '%': 0.16 };

/** @type {Map<string, { px: number, scale: number } & import('../../package.js').Font>} */
const measured = new Map();

/** @param {string} font */
function parseFont(font) {
  const [, before, size, unit, families] =
    /^(.*?)([\d.]+)(px|pt|r?em|%)\S*\s*(.*)$/.exec(font) ?? [];
  const own = families?.split(',').map(metricsOfFamily).find(Boolean);
  const fixed = /^\W*(courier|consolas|menlo|monaco)|mono/i.test(families);
  return {
    px: Number(size ?? 10) * (UNITS[unit] ?? 1),
    scale: !own && !fixed && /bold|[6-9]00/.test(before) ? BOLD : 1,
    ...(own ?? { widths: fixed ? [] : HELVETICA, ascent: 930, descent: 240 }),
  };
}

/** Whether a game lays text of this font out by `measure`. */
export const wasMeasured = (/** @type {string} */ font) => measured.has(font);

/** @type {(text: string, font: string) => { width: number, ascent: number, descent: number }} */
export function measure(text, font) {
  let metrics = measured.get(font);
  if (!metrics) measured.set(font, (metrics = parseFont(font)));
  const { widths, px, scale, ascent, descent } = metrics;
  let sum = 0;
  for (const character of text) {
    const code = character.charCodeAt(0);
    sum += widths[code - FIRST_CHARACTER] ?? (code < FIRST_WIDE_CHARACTER ? USUAL_WIDTH : 1000);
  }
  return {
    width: (sum * scale * px) / 1000,
    ascent: (ascent * px) / 1000,
    descent: (descent * px) / 1000,
  };
}
