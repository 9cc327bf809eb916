// The tree of nodes. Each change is repeated in the real page, where there is one.
import { drew, sumOfText } from '../digest.js';
import { REAL, define, global, index, mirror, mirrorSet, real } from '../host.js';
import { EventTarget } from './events.js';
import { matches } from './selectors.js';

const [ELEMENT, TEXT, COMMENT, DOCUMENT, FRAGMENT] = [1, 3, 8, 9, 11];

/** Called on an element as it enters the document, and as it leaves. */
export const CONNECTED = Symbol('connected');
/** Called on a node after its children have changed. */
export const CHILDREN_CHANGED = Symbol('children changed');

export class NodeList extends Array {
  item(/** @type {number} */ i) {
    return this[i] ?? null;
  }
}

/**
 * The elements below a node that pass a test, in document order.
 * @param {any} root
 * @param {(element: any) => boolean} test
 * @returns {any[]}
 */
export function findAll(root, test, limit = Infinity, found = new NodeList()) {
  for (const child of root.childNodes) {
    if (found.length === limit) break;
    if (child.nodeType !== ELEMENT) continue;
    if (test(child)) found.push(child);
    findAll(child, test, limit, found);
  }
  return found;
}

/** What has happened to the tree and its attributes. */
export const changes = {
  count: 0,
  /** @type {Set<any>} elements whose style may be new, for dom/animations.js */
  restyled: new Set(),
};

/**
 * As `findAll`, but a list that stays up to date, as a page's collections do.
 * @type {(root: any, test: (element: any) => boolean) => any[]}
 */
export function findAlways(root, test) {
  const found = new NodeList();
  let count = -1;
  const current = () => {
    if (count !== changes.count) {
      count = changes.count;
      found.length = 0;
      findAll(root, test, Infinity, found);
    }
    return found;
  };
  return new Proxy(found, {
    get: (_, key) => Reflect.get(current(), key),
    has: (_, key) => key in current(),
    ownKeys: () => Reflect.ownKeys(current()),
  });
}

function announce(/** @type {any} */ node, /** @type {boolean} */ connected) {
  node[CONNECTED]?.(connected);
  for (const child of [...node.childNodes]) announce(child, connected);
}

const nodeOf = (/** @type {any} */ item) => (item instanceof Node ? item : new Text(item));

/** @type {(node: any, step: number, type?: number) => any} */
function sibling(node, step, type) {
  const nodes = node.parentNode?.childNodes ?? [];
  let at = nodes.indexOf(node) + step;
  while (type && nodes[at] && nodes[at].nodeType !== type) at += step;
  return nodes[at] ?? null;
}

export class Node extends EventTarget {
  /** @type {any} */
  #parent = null;
  /** @type {any[]} */
  #children = new NodeList();
  /** @type {any[]} */
  #elements = new NodeList();
  #type;

  constructor(/** @type {number} */ type, /** @type {any} */ counterpart) {
    super();
    this.#type = type;
    define(this, { [REAL]: counterpart ?? null });
  }

  get nodeType() {
    return this.#type;
  }
  get parentNode() {
    return this.#parent;
  }
  get parentElement() {
    return this.#parent?.nodeType === ELEMENT ? this.#parent : null;
  }
  get childNodes() {
    return this.#children;
  }
  get children() {
    return this.#elements;
  }
  get childElementCount() {
    return this.children.length;
  }
  get firstChild() {
    return this.#children[0] ?? null;
  }
  get lastChild() {
    return this.#children.at(-1) ?? null;
  }
  get firstElementChild() {
    return this.children[0] ?? null;
  }
  get lastElementChild() {
    return this.children.at(-1) ?? null;
  }
  get nextSibling() {
    return sibling(this, 1);
  }
  get previousSibling() {
    return sibling(this, -1);
  }
  get nextElementSibling() {
    return sibling(this, 1, ELEMENT);
  }
  get previousElementSibling() {
    return sibling(this, -1, ELEMENT);
  }
  get ownerDocument() {
    return this.#type === DOCUMENT ? null : global.$document;
  }
  get isConnected() {
    return this.getRootNode().nodeType === DOCUMENT;
  }

  /** @returns {string} */
  get textContent() {
    return this.#children
      .map((node) => (node.nodeType === COMMENT ? '' : node.textContent))
      .join('');
  }

  set textContent(given) {
    const text = String(given ?? '');
    const [first] = this.#children;
    if (text && this.#children.length === 1 && first.nodeType === TEXT) first.data = text;
    else this.replaceChildren(...(text ? [text] : []));
  }

  getRootNode() {
    return this.#parent?.getRootNode() ?? this;
  }

  hasChildNodes() {
    return this.#children.length > 0;
  }

  contains(/** @type {any} */ other) {
    while (other && other !== this) other = other.parentNode;
    return other === this;
  }

  compareDocumentPosition(/** @type {any} */ other) {
    const root = this.getRootNode();
    if (other === this || root !== other.getRootNode()) return other === this ? 0 : 1;
    if (this.contains(other) || other.contains(this)) return this.contains(other) ? 20 : 10;
    return findAll(root, (element) => element === this || element === other, 1)[0] === this ? 4 : 2;
  }

  insertBefore(/** @type {any} */ node, /** @type {any} */ before) {
    if (!(node instanceof Node) || node.contains(this) || (before && before.parentNode !== this)) {
      throw new TypeError('that node cannot be inserted here');
    }
    if (node.#type === FRAGMENT) {
      for (const child of [...node.#children]) this.insertBefore(child, before);
      return node;
    }
    if (before === node) return node;
    node.remove();
    const at = before ? this.#children.indexOf(before) : this.#children.length;
    this.#children.splice(at, 0, node);
    node.#parent = this;
    if (node.#type === ELEMENT) {
      const next = before && node.nextElementSibling;
      this.#elements.splice(next ? this.#elements.indexOf(next) : Infinity, 0, node);
    }
    changes.count++;
    if (index.awaitsAnimations && node.#type === ELEMENT) changes.restyled.add(node);
    if (node[REAL]) {
      const next = before && this.#children.slice(at + 1).find((child) => child[REAL]);
      mirror(this[REAL], 'insertBefore', node[REAL], next?.[REAL] ?? null);
    }
    drew('insertBefore', at);
    this[CHILDREN_CHANGED]?.();
    if (this.isConnected) announce(node, true);
    return node;
  }

  appendChild(/** @type {any} */ node) {
    return this.insertBefore(node, null);
  }

  removeChild(/** @type {any} */ node) {
    if (node?.parentNode !== this) throw new TypeError('that node is not a child of this one');
    this.#children.splice(this.#children.indexOf(node), 1);
    if (node.#type === ELEMENT) this.#elements.splice(this.#elements.indexOf(node), 1);
    node.#parent = null;
    changes.count++;
    mirror(node[REAL], 'remove');
    this[CHILDREN_CHANGED]?.();
    if (this.isConnected) announce(node, false);
    return node;
  }

  replaceChild(/** @type {any} */ node, /** @type {any} */ old) {
    this.insertBefore(node, old);
    return node === old ? old : this.removeChild(old);
  }

  remove() {
    this.#parent?.removeChild(this);
  }

  append(/** @type {any[]} */ ...items) {
    for (const item of items) this.insertBefore(nodeOf(item), null);
  }

  prepend(/** @type {any[]} */ ...items) {
    for (const item of items.reverse()) this.insertBefore(nodeOf(item), this.firstChild);
  }

  before(/** @type {any[]} */ ...items) {
    for (const item of items) this.#parent?.insertBefore(nodeOf(item), this);
  }

  after(/** @type {any[]} */ ...items) {
    for (const item of items.reverse()) this.#parent?.insertBefore(nodeOf(item), this.nextSibling);
  }

  replaceWith(/** @type {any[]} */ ...items) {
    this.before(...items);
    this.remove();
  }

  replaceChildren(/** @type {any[]} */ ...items) {
    while (this.lastChild) this.removeChild(this.lastChild);
    this.append(...items);
  }

  cloneNode(/** @type {boolean} */ deep) {
    const copy = /** @type {any} */ (this).cloneAlone();
    if (deep) copy.append(...this.#children.map((child) => child.cloneNode(true)));
    return copy;
  }

  querySelector(/** @type {string} */ selectors) {
    return findAll(this, (element) => matches(element, selectors, this), 1)[0] ?? null;
  }

  querySelectorAll(/** @type {string} */ selectors) {
    return findAll(this, (element) => matches(element, selectors, this));
  }

  getElementById(/** @type {string} */ id) {
    return findAll(this, (element) => element.getAttribute('id') === String(id), 1)[0] ?? null;
  }

  getElementsByTagName(/** @type {string} */ tag) {
    return findAlways(this, (element) => tag === '*' || element.localName === tag.toLowerCase());
  }

  getElementsByClassName(/** @type {string} */ names) {
    const wanted = String(names).trim().split(/\s+/);
    return findAlways(this, (element) => wanted.every((name) => element.classList.contains(name)));
  }
}
define(Node, { ELEMENT_NODE: ELEMENT, TEXT_NODE: TEXT, COMMENT_NODE: COMMENT });
define(Node, { DOCUMENT_NODE: DOCUMENT, DOCUMENT_FRAGMENT_NODE: FRAGMENT });

export class Text extends Node {
  #data = '';

  constructor(data = '', type = TEXT) {
    super(type, type === TEXT ? real?.document.createTextNode('') : null);
    this.data = data;
  }

  get data() {
    return this.#data;
  }

  set data(given) {
    const text = String(given);
    if (text === this.#data) return;
    this.#data = text;
    drew('textContent', sumOfText(text));
    mirrorSet(this[REAL], 'data', text);
    this.parentNode?.[CHILDREN_CHANGED]?.();
  }

  get nodeName() {
    return this.nodeType === TEXT ? '#text' : '#comment';
  }

  cloneAlone() {
    return new Text(this.#data, this.nodeType);
  }
}
for (const alias of ['textContent', 'nodeValue']) {
  Object.defineProperty(Text.prototype, alias, {
    ...Object.getOwnPropertyDescriptor(Text.prototype, 'data'),
  });
}

export const createComment = (data = '') => new Text(data, COMMENT);

export class DocumentFragment extends Node {
  constructor() {
    super(FRAGMENT, null);
  }

  cloneAlone() {
    return new DocumentFragment();
  }
}
