// The document, and the page's scripts and style sheets.
import { ORIGIN, REAL, define, global, host, index, mirrorSet, nothing, real } from '../host.js';
import { Promise, runJobs } from '../language/promise.js';
import { compile, nextTick } from '../loop.js';
import { findFile, pathOf } from '../media/files.js';
import {
  ATTRIBUTE_CHANGED,
  HTMLElement,
  MODEL,
  build,
  createElement,
  elementClasses,
  focus,
  lockPointer,
  nodesOfHtml,
  reflect,
} from './element.js';
import { Event, fire, handlerProperties } from './events.js';
import { boxOf } from './layout.js';
import {
  CHILDREN_CHANGED,
  CONNECTED,
  DocumentFragment,
  Node,
  Text,
  createComment,
  findAll,
  findAlways,
} from './nodes.js';
import { addFont, realCss, setSheet } from './style.js';

/** The build puts this on each script of the page: the script's name in the package. */
const SCRIPT_NAME = 'data-samerun';
const COOKIE_JAR = new Map();

/** @type {any} the script that is running, and after which `document.write` writes */
let currentScript = null;
/** @type {(() => void)[]} */
const deferred = [];

/** Both <style> and <link rel=stylesheet> are a <style> in the real page. */
class HTMLStyleElement extends HTMLElement {
  constructor(/** @type {string} */ tag, /** @type {string} */ namespace) {
    super(tag, namespace, null);
  }

  #real = real?.document.createElement('style');

  /** The rules that a script adds. Those of the sheet's own text cannot be read. */
  sheet = {
    /** @type {{ cssText: string }[]} */
    cssRules: [],
    insertRule: (/** @type {string} */ cssText, at = 0) => {
      this.sheet.cssRules.splice(at, 0, { cssText });
      this.#update();
      return at;
    },
    deleteRule: (/** @type {number} */ at) => {
      this.sheet.cssRules.splice(at, 1);
      this.#update();
    },
  };

  #update() {
    const href = this.localName === 'link' ? (this.getAttribute('href') ?? '') : undefined;
    const linked = href && this.getAttribute('rel') === 'stylesheet' ? findFile(href) : undefined;
    const added = this.sheet.cssRules.map(({ cssText }) => cssText).join('\n');
    const css = this.isConnected ? (linked?.text() ?? this.textContent) + added : undefined;
    setSheet(this, css);
    if (!this.#real) return;
    this.#real.textContent = realCss(css ?? '', href && ORIGIN + pathOf(href));
    if (!this.#real.isConnected) real.document.head.append(this.#real);
  }

  [CONNECTED](/** @type {boolean} */ connected) {
    this.#update();
    if (connected) nextTick(() => fire(this, 'load'));
  }
  [CHILDREN_CHANGED]() {
    this.#update();
  }
  [ATTRIBUTE_CHANGED]() {
    this.#update();
  }
}

class HTMLScriptElement extends HTMLElement {
  #started = false;

  #run(/** @type {string} */ name) {
    currentScript = this;
    host.evaluate(...index.scripts[name].code, name);
    currentScript = null;
    runJobs();
  }

  [CONNECTED](/** @type {boolean} */ connected) {
    const [name, src] = [this.getAttribute(SCRIPT_NAME), this.getAttribute('src')];
    const type = this.getAttribute('type') ?? '';
    if (!connected || this.#started || !/^$|script$|^module$/i.test(type)) return;
    this.#started = true;
    // A copy of it, as `innerHTML +=` makes, must not run.
    this.removeAttribute(SCRIPT_NAME);
    if (name) this.setAttribute('type', 'text/plain');
    if (name && (type === 'module' || this.hasAttribute('defer'))) {
      deferred.push(() => this.#run(name));
    } else if (name) this.#run(name);
    else if (!src) compile(this.textContent)();
    else {
      nextTick(() => {
        const known = Object.hasOwn(index.scripts, pathOf(src));
        if (known) this.#run(pathOf(src));
        fire(this, known ? 'load' : 'error');
      });
    }
  }
}
reflect(HTMLScriptElement, 'src', (value) => (value ? ORIGIN + pathOf(value) : ''));
elementClasses.set('style', HTMLStyleElement).set('link', HTMLStyleElement);
elementClasses.set('script', HTMLScriptElement);

export class FontFace {
  status = 'loaded';
  loaded = Promise.resolve(this);

  constructor(/** @type {string} */ family, /** @type {any} */ source, descriptors = {}) {
    this.family = family;
    const isText = typeof source === 'string';
    if (isText) addFont(family, source);
    try {
      const face =
        real && new real.FontFace(family, isText ? realCss(source) : source, descriptors);
      real?.document.fonts.add(face);
      face?.load().catch(nothing);
    } catch {
      // The text is then shown in another font.
    }
  }

  load() {
    return this.loaded;
  }
}

export class Document extends Node {
  constructor() {
    super(9, null);
  }

  get documentElement() {
    return this.firstElementChild;
  }
  get head() {
    return (
      this.documentElement?.children.find(
        (/** @type {any} */ child) => child.localName === 'head',
      ) ?? null
    );
  }
  get body() {
    return (
      this.documentElement?.children.find(
        (/** @type {any} */ child) => child.localName === 'body',
      ) ?? null
    );
  }
  get activeElement() {
    return focus.element?.isConnected ? focus.element : this.body;
  }
  get currentScript() {
    return currentScript;
  }
  get location() {
    return global.$location;
  }
  set location(address) {
    global.$location = address;
  }
  get styleSheets() {
    return this.querySelectorAll('style, link[rel=stylesheet]').map(({ sheet }) => sheet);
  }
  get forms() {
    return this.getElementsByTagName('form');
  }
  get scripts() {
    return this.getElementsByTagName('script');
  }
  get images() {
    return this.getElementsByTagName('img');
  }

  get cookie() {
    return [...COOKIE_JAR.values()].join('; ');
  }
  set cookie(text) {
    COOKIE_JAR.set(text.split('=')[0].trim(), text.split(';')[0].trim());
  }

  getElementsByName(/** @type {string} */ name) {
    return findAlways(this, (element) => element.getAttribute('name') === name);
  }

  /** The canvas that is on top there, or else the body. */
  elementFromPoint(/** @type {number} */ x, /** @type {number} */ y) {
    const covers = (/** @type {any} */ { left, right, top, bottom }) =>
      x >= left && x < right && y >= top && y < bottom;
    const canvases = findAll(this, ({ localName }) => localName === 'canvas');
    return canvases.findLast((canvas) => covers(boxOf(canvas))) ?? this.body;
  }

  write(/** @type {string[]} */ ...html) {
    const inBody = this.body.contains(currentScript);
    (inBody ? currentScript.parentNode : this.body).append(...nodesOfHtml(html.join('')));
  }
}

/** A document of its own, as jQuery and XML readers make. */
export function createDocument(/** @type {any[]} */ nodes) {
  const made = new Document();
  made.append(...nodes.filter((node) => node.nodeType === 1));
  return made;
}

define(Document.prototype, {
  ...handlerProperties,
  ...{ nodeName: '#document', title: index.title, compatMode: 'CSS1Compat', referrer: '' },
  ...{ readyState: 'loading', hidden: false, visibilityState: 'visible', defaultView: global },
  ...{ fullscreenElement: null, fullscreenEnabled: false, pointerLockElement: null },
  ...{ URL: ORIGIN + index.pagePath, baseURI: ORIGIN + index.pagePath, domain: 'game.invalid' },
  createElement: (/** @type {string} */ tag) => createElement(tag),
  createElementNS: (/** @type {string} */ namespace, /** @type {string} */ tag) =>
    createElement(tag, namespace),
  createTextNode: (/** @type {string} */ text) => new Text(text),
  createComment,
  createDocumentFragment: () => new DocumentFragment(),
  createEvent: () => new Event(''),
  importNode: (/** @type {any} */ node, /** @type {any} */ deep) => node.cloneNode(deep),
  hasFocus: () => true,
  exitPointerLock: () => lockPointer(null),
  exitFullscreen: () => Promise.resolve(),
  writeln: Document.prototype.write,
  implementation: {
    hasFeature: () => true,
    createHTMLDocument: () =>
      createDocument(nodesOfHtml('<html><head></head><body></body></html>')),
  },
  fonts: Object.assign(new Set(), {
    ready: Promise.resolve(),
    status: 'loaded',
    load: () => Promise.resolve([{}]),
    check: () => true,
    addEventListener: nothing,
  }),
});

export const document = new Document();

/**
 * Adds a part of the page one node at a time, so that a script sees only what stands before it.
 * @param {any} parent
 * @param {import('./html.js').Tree} tree
 */
function parseInto(parent, tree) {
  if (typeof tree === 'string' || tree.tag === 'script' || tree.tag === 'style') {
    parent.append(build(tree, parent.namespaceURI));
    return;
  }
  const element = parent.appendChild(build({ ...tree, children: [] }, parent.namespaceURI));
  for (const child of tree.children) parseInto(element, child);
}

/** Builds the page and runs its scripts. `load` follows once what they asked for has arrived. */
export function loadPage() {
  const [html, head, body] = ['html', 'head', 'body'].map((tag) => createElement(tag));
  if (real) {
    html[REAL] = real.document.documentElement;
    head[REAL] = real.document.head;
    body[REAL] = real.document.body;
    for (const element of [html, body])
      mirrorSet(element[REAL], /** @type {any} */ (MODEL), element);
  }
  html.append(head, body);
  document.append(html);
  const { page } = index;
  for (const [name, value] of Object.entries(page.htmlAttributes)) html.setAttribute(name, value);
  for (const [name, value] of Object.entries(page.bodyAttributes)) body.setAttribute(name, value);
  for (const tree of page.head) parseInto(head, tree);
  for (const tree of page.body) parseInto(body, tree);

  const enter = (/** @type {string} */ readyState) =>
    fire(Object.assign(document, { readyState }), 'readystatechange');
  enter('interactive');
  for (const run of deferred) run();
  fire(document, 'DOMContentLoaded', { bubbles: true });
  nextTick(() => {
    enter('complete');
    global.onload ??= body.onload;
    fire(global, 'load');
    fire(global, 'pageshow');
  });
}

export const documentGlobals = {
  ...{ Document, HTMLDocument: Document, FontFace, HTMLScriptElement, HTMLStyleElement },
  DOMParser: class DOMParser {
    parseFromString(/** @type {string} */ text, /** @type {string} */ type) {
      const isHtml = type === 'text/html';
      // Inside <svg>, a tag may close itself and an attribute keeps its case, as in XML.
      const [root] = nodesOfHtml(isHtml ? `<html><body>${text}` : `<svg>${text}`);
      return createDocument(isHtml ? [root] : root.children);
    }
  },
};
