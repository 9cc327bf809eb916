// Elements: attributes, classes, markup, focus and form fields.
import { drew, sumOfText } from '../digest.js';
import { REAL, define, global, index, mirror, mirrorSet, nothing, real, words } from '../host.js';
import { Promise } from '../language/promise.js';
import { compile, nextTick, setTimeout } from '../loop.js';
import { realUrl } from '../media/files.js';
import { followAnimations } from './animations.js';
import { Event, MouseEvent, fire, handlerProperties } from './events.js';
import { VOID_TAGS, parseHtml } from './html.js';
import { boxOf, isShown, offsetOf } from './layout.js';
import { Node, Text, changes } from './nodes.js';
import { matches } from './selectors.js';
import { CSSStyleDeclaration, dashed, withProperties } from './style.js';

export const SVG = 'http://www.w3.org/2000/svg';
const HTML = 'http://www.w3.org/1999/xhtml';
/** These would load or run something, so they are kept from the real page. */
const UNMIRRORED_TAGS = /^(script|iframe|frame|object|embed|base|meta|title|source|noscript)$/;
const UNMIRRORED_ATTRIBUTES = /^(name|action|formaction|srcset|autoplay|autofocus|target|ping)$/;
const FOCUSABLE_TAGS = /^(button|input|select|textarea|a)$/;

/** Called on an element with an attribute's name, after it has changed. */
export const ATTRIBUTE_CHANGED = Symbol('attribute changed');
/** An element's number, in the order of their making. A replay names a click's target by it. */
export const SERIAL = Symbol('serial');
/** On a real element: the shim's. */
export const MODEL = Symbol('model');

/** @type {Map<string, any>} the class of each tag that has its own */
export const elementClasses = new Map();
let elementCount = 0;
/** @type {{ element: any }} */
export const focus = { element: null };
/** @type {Map<number, any>} the element that has captured each pointer, by its `pointerId` */
export const captors = new Map();

/** @type {(tag: string, namespace?: string) => any} */
export function createElement(tag, namespace = HTML) {
  const name = String(tag).toLowerCase();
  const Kind = namespace === SVG ? SVGElement : (elementClasses.get(name) ?? HTMLElement);
  return new Kind(name, namespace);
}

/** @type {(tree: import('./html.js').Tree, namespace?: string) => any} */
export function build(tree, namespace) {
  if (typeof tree === 'string') return new Text(tree);
  const element = createElement(tree.tag, tree.tag === 'svg' ? SVG : namespace);
  for (const [name, value] of Object.entries(tree.attributes)) element.setAttribute(name, value);
  element.append(...tree.children.map((child) => build(child, element.namespaceURI)));
  return element;
}

/** @type {(html: any, namespace?: string) => any[]} */
export const nodesOfHtml = (html, namespace) =>
  parseHtml(String(html ?? '')).map((tree) => build(tree, namespace));

const escape = (/** @type {string} */ text) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

const markupOf = (/** @type {any} */ node) =>
  // eslint-disable-next-line no-restricted-properties -- This is the shim's own node, and a read.
  node.nodeType === 3 ? escape(node.data) : (node.outerHTML ?? '');

/** A page's script may call an element by its id alone. */
function exposeId(/** @type {string} */ id) {
  if (id in Object.prototype) return;
  Object.defineProperty(Object.getPrototypeOf(global), id, {
    configurable: true,
    get: () => global.$document.getElementById(id) ?? undefined,
    set(value) {
      define(global, { [id]: value });
    },
  });
}

const INDEXED_CLASSES = 16;

class DOMTokenList {
  #element;

  constructor(/** @type {Element} */ element) {
    this.#element = element;
  }

  get #names() {
    return words(this.#element.getAttribute('class') ?? '');
  }

  set #names(names) {
    this.#element.setAttribute('class', [...new Set(names)].join(' '));
  }

  get length() {
    return this.#names.length;
  }

  get value() {
    return this.toString();
  }

  static {
    for (let i = 0; i < INDEXED_CLASSES; i++) {
      Object.defineProperty(this.prototype, i, {
        get() {
          return this.item(i);
        },
      });
    }
  }

  item = (/** @type {number} */ i) => this.#names[i] ?? null;
  contains = (/** @type {string} */ name) => this.#names.includes(name);
  add = (/** @type {string[]} */ ...names) => void (this.#names = [...this.#names, ...names]);
  remove = (/** @type {string[]} */ ...names) =>
    void (this.#names = this.#names.filter((n) => !names.includes(n)));
  replace = (/** @type {string} */ old, /** @type {string} */ name) =>
    void (this.#names = this.#names.map((n) => (n === old ? name : n)));
  forEach = (/** @type {any} */ visit) => this.#names.forEach(visit);
  toString = () => this.#names.join(' ');
  [Symbol.iterator] = () => this.#names.values();

  toggle(/** @type {string} */ name, on = !this.contains(name)) {
    (on ? this.add : this.remove)(name);
    return !!on;
  }
}

export class Element extends Node {
  /** @type {Map<string, string>} */
  #attributes = new Map();
  #tag;
  #namespace;
  /** @type {any} */
  #style;
  /** @type {DOMTokenList | undefined} */
  #classList;

  /** @param {string | null} [realTag] what stands for it in the real page */
  constructor(tag = 'div', namespace = HTML, realTag = UNMIRRORED_TAGS.test(tag) ? null : tag) {
    super(1, realTag && mirror(real?.document, 'createElementNS', namespace, realTag));
    this.#tag = tag;
    this.#namespace = namespace;
    define(this, { [SERIAL]: ++elementCount });
    mirrorSet(this[REAL], /** @type {any} */ (MODEL), this);
  }

  get localName() {
    return this.#tag;
  }
  get tagName() {
    return this.#namespace === HTML ? this.#tag.toUpperCase() : this.#tag;
  }
  get nodeName() {
    return this.tagName;
  }
  get namespaceURI() {
    return this.#namespace;
  }
  get classList() {
    return (this.#classList ??= new DOMTokenList(this));
  }
  set classList(names) {
    this.setAttribute('class', names);
  }
  get attributes() {
    const list = this.getAttributeNames().map((name) => ({
      name,
      value: this.getAttribute(name),
      specified: true,
    }));
    for (const attribute of list)
      if (!(attribute.name in list)) define(list, { [attribute.name]: attribute });
    return list;
  }

  get style() {
    return (this.#style ??= withProperties(
      new CSSStyleDeclaration(this[REAL]?.style, undefined, () => this.#restyle()),
    ));
  }
  set style(text) {
    this.style.cssText = text;
  }

  get dataset() {
    const attribute = (/** @type {any} */ key) => `data-${dashed(String(key))}`;
    return new Proxy(
      {},
      {
        get: (plain, key) => this.getAttribute(attribute(key)) ?? Reflect.get(plain, key),
        ownKeys: () =>
          this.getAttributeNames()
            .filter((name) => name.startsWith('data-'))
            .map((name) => name.slice(5).replace(/-([a-z])/g, (_, first) => first.toUpperCase())),
        getOwnPropertyDescriptor: (_, key) => {
          const value = this.getAttribute(attribute(key));
          return value === null ? undefined : { value, enumerable: true, configurable: true };
        },
        has: (_, key) => this.hasAttribute(attribute(key)),
        set: (_, key, value) => (this.setAttribute(attribute(key), value), true),
        deleteProperty: (_, key) => (this.removeAttribute(attribute(key)), true),
      },
    );
  }

  #restyle() {
    if (index.awaitsAnimations) changes.restyled.add(this);
  }

  #key(/** @type {string} */ name) {
    return this.#namespace === HTML ? String(name).toLowerCase() : name;
  }

  getAttributeNames() {
    return [...new Set([...this.#attributes.keys(), 'style'])].filter((n) => this.hasAttribute(n));
  }

  getAttribute(/** @type {string} */ name) {
    if (name === 'style') return this.#style?.cssText || null;
    return this.#attributes.get(this.#key(name)) ?? null;
  }

  hasAttribute(/** @type {string} */ name) {
    return this.getAttribute(name) !== null;
  }

  setAttribute(/** @type {string} */ given, /** @type {any} */ content) {
    const [name, value] = [this.#key(given), String(content)];
    this.#attributes.set(name, value);
    changes.count++;
    this.#restyle();
    drew('setAttribute', sumOfText(value));
    if (name === 'id') exposeId(value);
    if (name === 'style') this.style = value;
    else if (name.startsWith('on')) this[name] = compile(value);
    else if (this[REAL] && /^(src|href|xlink:href)$/.test(name)) {
      mirror(this[REAL], 'setAttribute', name, value.startsWith('#') ? value : realUrl(value));
    } else if (!UNMIRRORED_ATTRIBUTES.test(name)) mirror(this[REAL], 'setAttribute', name, value);
    this[ATTRIBUTE_CHANGED]?.(name);
  }

  removeAttribute(/** @type {string} */ name) {
    if (name === 'style') this.style = '';
    this.#attributes.delete(this.#key(name));
    changes.count++;
    this.#restyle();
    mirror(this[REAL], 'removeAttribute', name);
  }

  toggleAttribute(/** @type {string} */ name, on = !this.hasAttribute(name)) {
    if (on) this.setAttribute(name, '');
    else this.removeAttribute(name);
    return !!on;
  }

  /** @type {(_namespace: string, name: string, value: any) => void} */
  setAttributeNS(_namespace, name, value) {
    this.setAttribute(name, value);
  }

  getAttributeNode(/** @type {string} */ name) {
    return this.attributes.find((attribute) => attribute.name === name) ?? null;
  }

  cloneAlone() {
    const copy = createElement(this.#tag, this.#namespace);
    for (const [name, value] of this.#attributes) copy.setAttribute(name, value);
    copy.style = this.style.cssText;
    return copy;
  }

  get innerHTML() {
    return this.childNodes.map(markupOf).join('');
  }
  set innerHTML(html) {
    if (/[<&]/.test(html)) this.replaceChildren(...nodesOfHtml(html, this.#namespace));
    else this.textContent = html;
  }

  get outerHTML() {
    const quoted = this.attributes.map((a) => ` ${a.name}="${a.value?.replaceAll('"', '&quot;')}"`);
    const rest = `${this.childNodes.map(markupOf).join('')}</${this.#tag}>`;
    return `<${this.#tag}${quoted.join('')}>${VOID_TAGS.test(this.#tag) ? '' : rest}`;
  }
  set outerHTML(html) {
    this.replaceWith(...nodesOfHtml(html));
  }

  get innerText() {
    return this.textContent;
  }
  set innerText(text) {
    const lines = String(text).split('\n');
    if (lines.length === 1) this.textContent = lines[0];
    else this.replaceChildren(...lines.flatMap((line) => [createElement('br'), line]).slice(1));
  }

  insertAdjacentElement(/** @type {string} */ where, /** @type {any[]} */ ...nodes) {
    /** @type {Record<string, string | undefined>} */
    const places = { beforebegin: 'before', afterbegin: 'prepend', afterend: 'after' };
    this[places[where.toLowerCase()] ?? 'append'](...nodes);
    return nodes[0];
  }

  insertAdjacentHTML(/** @type {string} */ where, /** @type {string} */ html) {
    this.insertAdjacentElement(where, ...nodesOfHtml(html));
  }

  matches(/** @type {string} */ selectors) {
    return matches(this, selectors);
  }

  closest(/** @type {string} */ selectors) {
    return this.matches(selectors) ? this : (this.parentElement?.closest(selectors) ?? null);
  }

  getBoundingClientRect() {
    return boxOf(this);
  }

  getClientRects() {
    return isShown(this) ? [boxOf(this)] : [];
  }

  get offsetLeft() {
    return Math.round(offsetOf(this, 0));
  }
  get offsetTop() {
    return Math.round(offsetOf(this, 1));
  }
  get offsetParent() {
    return this.#tag !== 'body' && isShown(this) ? this.parentElement : null;
  }

  focus() {
    if (focus.element === this || !isFocusable(this)) return;
    focus.element?.blur();
    focus.element = this;
    this.dispatchEvent(new Event('focus'));
  }

  blur() {
    if (focus.element !== this) return;
    focus.element = null;
    this.dispatchEvent(new Event('blur'));
  }

  setPointerCapture(/** @type {number} */ id) {
    captors.set(id, this);
  }

  hasPointerCapture(/** @type {number} */ id) {
    return captors.get(id) === this;
  }

  releasePointerCapture(/** @type {number} */ id) {
    if (this.hasPointerCapture(id)) captors.delete(id);
  }

  click() {
    activate(this, new MouseEvent('click', { bubbles: true, cancelable: true, button: 0 }));
  }

  animate(/** @type {any} */ frames, /** @type {any} */ timing) {
    const played = mirror(this[REAL], 'animate', frames, timing);
    const { duration = Number(timing) || 0, delay = 0, iterations = 1 } = Object(timing);
    /** @type {any} */
    const animation = new global.EventTarget();
    for (const method of words('cancel finish pause play reverse')) {
      animation[method] = () => void mirror(played, method);
    }
    animation.finished = new Promise((resolve) => {
      const finish = () => resolve(animation.dispatchEvent(new Event('finish')) && undefined);
      if (isFinite(iterations)) setTimeout(finish, delay + duration * iterations);
    });
    return animation;
  }
}

/** A game always gets the lock that it asks for. The page outside captures the real mouse. */
export function lockPointer(/** @type {any} */ element) {
  const document = global.$document;
  if (document.pointerLockElement === element) return;
  document.pointerLockElement = element;
  nextTick(() => fire(document, 'pointerlockchange'));
}

export const isFocusable = (/** @type {any} */ element) =>
  FOCUSABLE_TAGS.test(element.localName) || element.hasAttribute('tabindex');

/** Sends a click, and does what the element does on one. */
export function activate(/** @type {any} */ element, /** @type {Event} */ click) {
  const control = element.closest('button, input, label, select');
  if (control?.disabled) return;
  const checks = /^(checkbox|radio)$/.test(control?.type);
  if (control?.type === 'radio') {
    for (const other of global.$document.getElementsByName(control.name)) other.checked = false;
  }
  if (checks) control.checked = !control.checked;
  if (!element.dispatchEvent(click)) return;
  const bubbles = { bubbles: true };
  // The page takes no input of its own, so a list cannot open.
  const cycles = control?.localName === 'select' && control.options.length > 0;
  if (cycles) control.selectedIndex = (control.selectedIndex + 1) % control.options.length;
  if (checks || cycles)
    for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, bubbles));
  else if (control?.type === 'submit') {
    control.closest('form')?.dispatchEvent(new Event('submit', bubbles));
  } else if (control?.localName === 'label') {
    const id = control.getAttribute('for');
    (id ? global.$document.getElementById(id) : control.querySelector('input'))?.click();
  }
}

/**
 * Gives a class properties that stand for attributes.
 * @param {any} Kind
 * @param {string} names each "property" or "property=attribute"
 * @param {(value: string | null, element: any) => any} [read]
 */
export function reflect(Kind, names, read = (value) => value ?? '') {
  for (const [name, attribute = name.toLowerCase()] of words(names).map((w) => w.split('='))) {
    Object.defineProperty(Kind.prototype, name, {
      configurable: true,
      get() {
        return read(this.getAttribute(attribute), this);
      },
      set(value) {
        if (read === isPresent) this.toggleAttribute(attribute, !!value);
        else this.setAttribute(attribute, value);
      },
    });
  }
}

export const isPresent = (/** @type {string | null} */ value) => value !== null;

export class HTMLElement extends Element {}
export class SVGElement extends Element {}

reflect(Element, 'id className=class');
reflect(HTMLElement, 'title lang dir name alt href rel placeholder htmlFor=for min max step');
reflect(HTMLElement, 'hidden disabled readOnly open', isPresent);
reflect(HTMLElement, 'tabIndex', (value) => Number(value ?? -1));
reflect(HTMLElement, 'type', (value, { localName }) => {
  return value ?? (localName === 'button' ? 'submit' : localName === 'input' ? 'text' : '');
});
for (const kind of ['client', 'offset', 'scroll']) {
  for (const side of ['Width', 'Height']) {
    Object.defineProperty(Element.prototype, kind + side, {
      get() {
        followAnimations(); // Games read a size to make an animation start again.
        return Math.round(boxOf(this)[side.toLowerCase()]);
      },
      set: nothing,
    });
  }
}
define(Element.prototype, {
  ...handlerProperties,
  ...{ scrollLeft: 0, scrollTop: 0, clientLeft: 0, clientTop: 0 },
  insertAdjacentText: Element.prototype.insertAdjacentElement,
  requestPointerLock() {
    lockPointer(this);
    return Promise.resolve();
  },
  requestFullscreen: () => Promise.resolve(),
  ...Object.fromEntries(
    words('scrollIntoView scrollTo select setSelectionRange').map((name) => [name, nothing]),
  ),
});

export const elementGlobals = { Element, HTMLElement, SVGElement, DOMTokenList };
