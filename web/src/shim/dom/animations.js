// The ends of CSS animations and transitions, which games wait for. The real page shows them; when
// they end is worked out here from the style, on ticks.
import { setTimeout } from '../loop.js';
import { fire, typesHeard } from './events.js';
import { getComputedStyle } from './layout.js';
import { changes, findAll } from './nodes.js';
import { cascade } from './style.js';

const ANIMATION_TYPES = ['animationend', 'webkitAnimationEnd'];
const TRANSITION_TYPES = ['transitionend', 'webkitTransitionEnd'];
/** What `transition: all` is taken to cover. */
const USUAL_PROPERTIES = 'opacity transform left top width height color background-color'.split(
  ' ',
);
const KEYWORD =
  /^(ease|linear$|step|cubic|infinite$|both$|forwards$|backwards$|alternate|reverse$|normal$|running$|[\d.-])/;

/** @type {WeakMap<object, Record<string, string | undefined>>} an element's style, as last seen */
const seen = new WeakMap();

/** @type {(element: any, name: string) => string} */
const styleOf = (element, name) =>
  (cascade(element, name) || cascade(element, `-webkit-${name}`)).replace(
    /var\(\s*(--[\w-]+)\s*\)/g,
    (/** @type {string} */ _, /** @type {string} */ variable) =>
      getComputedStyle(element).getPropertyValue(variable),
  );

/**
 * The items of an element's `animation` or `transition`.
 * @param {any} element
 * @param {string} kind
 * @param {string} naming the longhand that names them
 */
function itemsOf(element, kind, naming) {
  const listOf = (/** @type {string} */ name) =>
    styleOf(element, name)
      .replace(/\([^)]*\)/g, '')
      .split(',');
  const longhands = [naming, 'duration', 'delay', 'iteration-count'].map((part) =>
    listOf(`${kind}-${part}`),
  );
  const shorthand = listOf(kind);
  return (shorthand[0] ? shorthand : longhands[0]).map((_, i) => {
    const parts = [...longhands, shorthand].flatMap((list) => list[i % list.length].split(' '));
    const [durationMs = 0, delayMs = 0] = parts
      .filter((part) => /^-?[\d.]+m?s$/.test(part))
      .map((part) => parseFloat(part) * (part.endsWith('ms') ? 1 : 1000));
    const count = parts.includes('infinite') ? Infinity : (parts.find(Number) ?? 1);
    const name = parts.find((part) => part && !KEYWORD.test(part)) ?? 'all';
    return { name, ms: durationMs * Number(count), delayMs };
  });
}

function follow(/** @type {any} */ element) {
  const before = seen.get(element);
  /** @type {Record<string, string | undefined>} */
  const now = {};
  seen.set(element, now);
  /** @type {(types: string[], key: string, value: string, item: any, fields: object) => void} */
  const endLater = (types, key, value, { ms, delayMs }, fields) => {
    now[key] = value;
    if (value === (before?.[key] ?? '') || !(ms > 0 && ms < Infinity)) return;
    setTimeout(() => {
      if (!element.isConnected || seen.get(element)?.[key] !== value) return;
      // A browser sends the old name only where nobody listens for the new one.
      const type = types.find((name) => typesHeard.has(name)) ?? types[0];
      fire(element, type, { bubbles: true, elapsedTime: ms / 1000, ...fields });
    }, ms + delayMs);
  };
  for (const item of itemsOf(element, 'animation', 'name')) {
    const { name } = item;
    if (name !== 'none') endLater(ANIMATION_TYPES, `@${name}`, name, item, { animationName: name });
  }
  for (const item of itemsOf(element, 'transition', 'property')) {
    for (const name of item.name === 'all' ? USUAL_PROPERTIES : [item.name]) {
      // An element starts with its first style, and makes no transition to it.
      const timing = before ? item : { ms: 0 };
      endLater(TRANSITION_TYPES, name, styleOf(element, name), timing, { propertyName: name });
    }
  }
}

/** Looks at the elements whose style may have changed in this tick. */
export function followAnimations() {
  const { restyled } = changes;
  if (restyled.size === 0) return;
  const roots = [...restyled].filter((element) => element.isConnected);
  restyled.clear();
  for (const element of new Set(roots.flatMap((root) => [root, ...findAll(root, () => true)]))) {
    follow(element);
  }
}
