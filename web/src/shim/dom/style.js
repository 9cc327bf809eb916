// Inline styles, and enough of the cascade to tell an element's size and whether it is shown.
import { drew, sumOfText } from '../digest.js';
import { index, mirror, words } from '../host.js';
import { realUrl } from '../media/files.js';
import { parseSelectors } from './selectors.js';

const PROPERTIES = new Set(
  words(`animation animationDelay animationDuration animationName background backgroundColor
    backgroundImage backgroundPosition backgroundSize border borderColor borderRadius bottom
    boxShadow boxSizing color cursor display filter float font fontFamily fontSize fontWeight height
    imageRendering left lineHeight margin marginBottom marginLeft marginRight marginTop maxHeight
    maxWidth minHeight minWidth opacity outline overflow padding paddingBottom paddingLeft
    paddingRight paddingTop perspective pointerEvents position right textAlign top touchAction
    transform transformOrigin transition userSelect visibility width zIndex`),
);

export const dashed = (/** @type {string} */ name) =>
  name.startsWith('--') ? name : name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** @type {(text: string) => [name: string, value: string, important: boolean][]} */
const parseDeclarations = (text) =>
  [...text.matchAll(/([\w-]+)\s*:((?:\([^)]*\)|[^;])*)/g)].map(([, name, value]) => [
    name,
    value.replace('!important', '').trim(),
    value.includes('!important'),
  ]);

/** A colour in hex or `rgb()` as a browser gives it back. Games compare these as text. */
function asRgb(/** @type {string} */ color) {
  const hex = /^#([\da-f]{3}|[\da-f]{6})$/i.exec(color)?.[1];
  const pairs = (hex?.length === 3 ? hex.replace(/./g, '$&$&') : hex)?.match(/../g);
  if (pairs) return `rgb(${pairs.map((pair) => parseInt(pair, 16)).join(', ')})`;
  return color.startsWith('rgb') ? color.replace(/\s*,\s*/g, ', ') : color;
}

/** A style sheet or a value for the real page, with the package's files in its `url()`s. */
export const realCss = (/** @type {string} */ css, /** @type {string=} */ base = undefined) =>
  css.replace(
    /url\(\s*(?:"([^"]*)"|'([^']*)'|([^)\s]*))\s*\)/g,
    (_, a, b, c) => `url("${realUrl(a ?? b ?? c, base).replaceAll('"', '%22')}")`,
  );

export class CSSStyleDeclaration {
  /** @type {Map<string, string>} */
  #values = new Map();
  #real;
  #fallBack;
  #onChange;

  /**
   * @param {any} realStyle
   * @param {(name: string) => string} [fallBack] the value of a property that is not set
   * @param {() => void} [onChange]
   */
  constructor(realStyle, fallBack = () => '', onChange = undefined) {
    this.#onChange = onChange;
    this.#real = realStyle;
    this.#fallBack = fallBack;
  }

  getPropertyValue(/** @type {string} */ name) {
    const value = this.#values.get(name) ?? this.#fallBack(name);
    return String(name).endsWith('color') && name[0] !== '-' ? asRgb(value) : value;
  }

  setProperty(/** @type {string} */ name, /** @type {any} */ given) {
    const value = String(given ?? '');
    if (value === (this.#values.get(name) ?? '')) return;
    if (value) this.#values.set(name, value);
    else this.#values.delete(name);
    drew('style', sumOfText(value));
    this.#onChange?.();
    if (this.#real) mirror(this.#real, 'setProperty', name, realCss(value));
  }

  removeProperty(/** @type {string} */ name) {
    this.setProperty(name, '');
  }

  get cssText() {
    return [...this.#values].map(([name, value]) => `${name}: ${value};`).join(' ');
  }

  set cssText(text) {
    for (const name of [...this.#values.keys()]) this.removeProperty(name);
    for (const [name, value] of parseDeclarations(String(text))) this.setProperty(name, value);
  }
}

/** Lets each property be read and set by its name in camel case. */
export const withProperties = (/** @type {any} */ style) =>
  new Proxy(style, {
    has: (_, key) => key in style || PROPERTIES.has(String(key)),
    get(_, key) {
      if (typeof key === 'symbol' || key in style) {
        return typeof style[key] === 'function' ? style[key].bind(style) : style[key];
      }
      return style.getPropertyValue(dashed(key)) || (PROPERTIES.has(key) ? '' : undefined);
    },
    set(_, key, value) {
      if (typeof key === 'symbol' || key === 'cssText') style[key] = value;
      else style.setProperty(dashed(key).replace(/^webkit-/, '-$&'), value);
      return true;
    },
  });

/** Answers a media query for the logical screen, with a mouse. */
export function matchesMedia(/** @type {string} */ query) {
  const [width, height] = index.screen;
  /** @type {Record<string, any>} */
  const facts = {
    width,
    height,
    orientation: width < height ? 'portrait' : 'landscape',
    hover: 'hover',
    pointer: 'fine',
  };
  const holds = (/** @type {string[]} */ [, bound, name, value]) => {
    const actual = facts[name.replace('device-', '')];
    const wanted = parseFloat(value) * (value.includes('em') ? 16 : 1);
    if (typeof actual !== 'number') return actual === value.trim();
    return bound === 'min-' ? actual >= wanted : bound ? actual <= wanted : actual === wanted;
  };
  return query.split(',').some((part) => {
    const features = [...part.matchAll(/\(\s*(min-|max-)?([\w-]+)\s*:([^)]*)\)/g)];
    return !/print|not /.test(part) && features.every(holds);
  });
}

/** @typedef {import('./selectors.js').Selector & { value: string, important: boolean }} Rule */

/** @type {Map<any, string>} by the element that brought each */
const sheets = new Map();
/** @type {Map<string, Rule[]> | undefined} by property, the strongest last */
let rules;
/** @type {Map<string, string>} the file of each family, from @font-face */
const fontFiles = new Map();

/** @type {(owner: any, css: string | undefined) => void} */
export function setSheet(owner, css) {
  if (css === undefined) sheets.delete(owner);
  else sheets.set(owner, css.replace(/\/\*[^]*?\*\//g, ''));
  rules = undefined;
}

function readSheets() {
  const found = new Map();
  const blocks = [...sheets.values()].join('\n').matchAll(/([^{};]*)\{(?:([^{}]*)\})?|\}/g);
  /** @type {boolean[]} whether each at-rule that is open applies */
  const open = [];
  for (const [, head, body] of blocks) {
    const selectors = head?.trim();
    if (head === undefined) open.pop();
    else if (body === undefined) open.push(/^@media/.test(selectors) && matchesMedia(selectors));
    else if (selectors === '@font-face') {
      const family = /font-family\s*:([^;]*)/.exec(body)?.[1];
      if (family) addFont(family, body);
    } else if (open.every(Boolean)) {
      for (const selector of validSelectors(selectors)) {
        for (const [name, value, important] of parseDeclarations(body)) {
          found.set(name, [...(found.get(name) ?? []), { ...selector, value, important }]);
        }
      }
    }
  }
  for (const list of found.values())
    list.sort(
      (/** @type {Rule} */ a, /** @type {Rule} */ b) =>
        +a.important - +b.important || a.specificity - b.specificity,
    );
  return found;
}

function validSelectors(/** @type {string} */ text) {
  try {
    return parseSelectors(text);
  } catch {
    return [];
  }
}

const familyKey = (/** @type {string} */ family) =>
  family.replace(/["']/g, '').trim().toLowerCase();

/** @type {(family: string, source: string) => void} `source` has its files' `url()`s */
export const addFont = (family, source) => void fontFiles.set(familyKey(family), source);

/** What the build measured of a family that the game brings. */
export function metricsOfFamily(/** @type {string} */ family) {
  rules ??= readSheets();
  const source = fontFiles.get(familyKey(family)) ?? '';
  const path = Object.keys(index.fonts).find((file) => source.includes(file.replace(/.*\//, '')));
  return path ? index.fonts[path] : undefined;
}

/** What an element's own style or the style sheets say of a property; '' if nothing. */
export function cascade(/** @type {any} */ element, /** @type {string} */ name) {
  rules ??= readSheets();
  const inline = element.style.getPropertyValue(name);
  const strongest = rules
    .get(name)
    ?.findLast((rule) => (!inline || rule.important) && rule.matches(element));
  return strongest?.value ?? inline;
}
