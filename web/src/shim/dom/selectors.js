// CSS selectors. What depends on the real page, such as :hover, never matches.

/**
 * @typedef {(element: any) => boolean} Test
 * @typedef {{ matches: Test, specificity: number }} Selector
 */

const PART =
  /\s*([>+~])\s*|(\s+)|([#.]?)((?:[\w\u00a0-\uffff-]|\\.)+|\*)|\[\s*([\w:-]+)\s*(?:([~|^$*]?)=\s*(?:"([^"]*)"|'([^']*)'|([^\]\s]*))\s*i?\s*)?\]|(::?[\w-]+)(?:\(((?:[^()]|\([^()]*\))*)\))?/y;

/** @type {Record<string, (value: string, wanted: string) => boolean>} */
const COMPARE = {
  '': (value, wanted) => value === wanted,
  '~': (value, wanted) => value.split(/\s+/).includes(wanted),
  '|': (value, wanted) => value === wanted || value.startsWith(`${wanted}-`),
  '^': (value, wanted) => value.startsWith(wanted),
  $: (value, wanted) => value.endsWith(wanted),
  '*': (value, wanted) => value.includes(wanted),
};

/** @type {(formula: string, among: (element: any) => any[]) => Test} */
function nth(formula, among) {
  const text = formula.replace(/\s/g, '').replace('odd', '2n+1').replace('even', '2n');
  const [, sign, factor, offset] = /^(?:([+-]?)(\d*)n)?([+-]?\d+)?/.exec(text) ?? [];
  const step = factor === undefined ? 0 : Number(`${sign}${factor || 1}`);
  return (element) => {
    const rest = among(element).indexOf(element) + 1 - Number(offset ?? 0);
    return step === 0 ? rest === 0 : rest % step === 0 && rest / step >= 0;
  };
}

const siblings = (/** @type {any} */ element) => element.parentNode?.children ?? [element];
const ofType = (/** @type {any} */ element) =>
  siblings(element).filter((/** @type {any} */ e) => e.localName === element.localName);
const backwards = (/** @type {any} */ among) => (/** @type {any} */ element) =>
  [...among(element)].reverse();

/** @type {Record<string, ((argument: string) => Test) | undefined>} */
const PSEUDO = {
  ':not': (list) => (element) => !matches(element, list),
  ':is': (list) => (element) => matches(element, list),
  ':where': (list) => (element) => matches(element, list),
  ':has': (list) => (element) => !!element.querySelector(list),
  ':first-child': () => nth('1', siblings),
  ':last-child': () => nth('1', backwards(siblings)),
  ':nth-child': (formula) => nth(formula, siblings),
  ':nth-last-child': (formula) => nth(formula, backwards(siblings)),
  ':first-of-type': () => nth('1', ofType),
  ':last-of-type': () => nth('1', backwards(ofType)),
  ':nth-of-type': (formula) => nth(formula, ofType),
  ':root': () => (element) => element.localName === 'html',
  ':scope': () => (element) => element === scope,
  ':empty': () => (element) => element.childNodes.length === 0,
  ':checked': () => (element) => !!(element.checked || element.selected),
  ':disabled': () => (element) => element.disabled,
  ':enabled': () => (element) => !element.disabled,
  ':focus': () => (element) => element === element.ownerDocument.activeElement,
};

/** jQuery answers these itself, but only after the page has refused them. */
const JQUERY_PSEUDO =
  /^:(animated|button|checkbox|contains|eq|even|first|gt|header|hidden|image|input|last|lt|odd|parent|radio|selected|submit|text|visible)$/;

/** @type {(combinator: string, left: Test) => Test} */
function related(combinator, left) {
  const key = combinator === '+' || combinator === '~' ? 'previousElementSibling' : 'parentElement';
  const adjacent = combinator === '+' || combinator === '>';
  return (element) => {
    for (let other = element[key]; other; other = adjacent ? null : other[key]) {
      if (left(other)) return true;
    }
    return false;
  };
}

/** @type {(text: string) => Selector} */
function compile(text) {
  /** @type {Test[]} */
  let tests = [];
  let specificity = 0;
  const all = (/** @type {Test[]} */ list) => (/** @type {any} */ element) =>
    list.every((test) => test(element));
  for (PART.lastIndex = 0; PART.lastIndex < text.length;) {
    const part = PART.exec(text);
    if (!part || JQUERY_PSEUDO.test(part[10]))
      throw new SyntaxError(`'${text}' is not a valid selector`);
    const [, combinator, space, prefix, word, attribute, operator, a, b, c, pseudo, argument] =
      part;
    const name = word?.replace(/\\(.)/g, '$1');
    if (combinator || space) tests = [related(combinator ?? ' ', all(tests))];
    else if (prefix === '#') tests.unshift((element) => element.id === name);
    else if (prefix === '.') tests.unshift((element) => element.classList.contains(name));
    else if (pseudo) tests.unshift(PSEUDO[pseudo]?.(argument) ?? (() => false));
    else if (attribute) {
      tests.unshift((element) => {
        const value = element.getAttribute(attribute);
        return value !== null && (operator === undefined || COMPARE[operator](value, a ?? b ?? c));
      });
    } else if (name !== '*') tests.unshift((element) => element.localName === name.toLowerCase());
    specificity += prefix === '#' ? 10000 : prefix || attribute || pseudo ? 100 : name ? 1 : 0;
  }
  return { matches: all(tests), specificity };
}

/** @type {Map<string, Selector[]>} */
const compiled = new Map();
const MAX_COMPILED = 2000;
/** @type {any} */
let scope;

/** Reads a list of selectors with commas between them. */
export function parseSelectors(/** @type {string} */ list) {
  let selectors = compiled.get(list);
  if (!selectors) {
    const texts = String(list).match(/(?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]|[^,])+/g) ?? [];
    if (compiled.size === MAX_COMPILED) compiled.clear();
    compiled.set(list, (selectors = texts.map((text) => compile(text.trim()))));
  }
  return selectors;
}

/** @type {(element: any, list: string, root?: any) => boolean} */
export function matches(element, list, root = scope) {
  scope = root;
  return parseSelectors(list).some((selector) => selector.matches(element));
}
