// Building pages. Text only ever becomes text nodes, so no name can become markup.
import { messageOf } from '../src/error.js';

const NOTICE_MS = 7000;

/**
 * The page's element of that id.
 * @template {keyof HTMLElementTagNameMap} [Tag='div']
 * @param {string} id
 * @param {Tag} [tag] what it must be, for its type
 */
export function byId(id, tag) {
  const found = document.getElementById(id);
  if (!found || (tag && found.localName !== tag)) throw new Error(`the page has no #${id}`);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Points a link somewhere, or hides it.
 * @param {string} id
 * @param {string | undefined} href
 */
export function setLink(id, href) {
  const link = byId(id, 'a');
  link.hidden = href === undefined;
  if (href !== undefined) link.href = href;
}

/**
 * Shows a line for a few seconds.
 * @param {string} text
 */
export function notify(text) {
  const notices =
    document.querySelector('.notices') ??
    document.body.appendChild(element('div', { class: 'notices', role: 'status' }));
  // After an outage, each run that was kept may have the same news.
  [...notices.children].find(({ textContent }) => textContent === text)?.remove();
  const notice = notices.appendChild(element('p', {}, text));
  setTimeout(() => notice.remove(), NOTICE_MS);
}

/**
 * Gives an element new children, unless they look like those it has. The keyboard's focus stays on
 * the control with the same id.
 * @param {string} id
 * @param {Element[]} children
 * @param {string} [fallbackId] takes the focus if that control is gone
 */
export function fill(id, children, fallbackId) {
  const parent = byId(id);
  const old = parent.children;
  if (old.length === children.length && children.every((one, i) => one.isEqualNode(old[i]))) return;
  const focused = document.activeElement;
  parent.replaceChildren(...children);
  if (focused && !focused.isConnected) {
    const next = document.getElementById(focused.id) ?? (fallbackId ? byId(fallbackId) : null);
    next?.focus({ preventScroll: true });
  }
}

/** Takes away what `showFailure` put over the page. */
export function hideFailure() {
  document.querySelector('.failure')?.remove();
  for (const covered of document.body.children) covered.removeAttribute('inert');
}

/**
 * Covers the page with what went wrong, and the ways out.
 * @param {unknown} error
 * @param {Record<string, string>} [links] more ways out: addresses by their labels
 */
export function showFailure(error, links = {}) {
  /** @type {(label: string, act: () => void) => HTMLElement} */
  const button = (label, act) => Object.assign(element('button', {}, label), { onclick: act });
  const ways = [
    ...Object.entries({ ...links, Home: './' }).map(([label, href]) =>
      element('a', { class: 'button', href }, label),
    ),
    ...(history.length > 1 ? [button('Back', () => history.back())] : []),
  ];
  // The service's final word would only be repeated.
  if (Object(error).temporary !== false) ways.unshift(button('Try again', () => location.reload()));
  ways[0].classList.add('primary');

  const failure = element(
    'section',
    { class: 'failure', role: 'alert' },
    element('h1', {}, 'That did not work'),
    element('p', {}, messageOf(error)),
    element('div', { class: 'row' }, ...ways),
  );
  hideFailure();
  for (const covered of document.body.children) covered.setAttribute('inert', '');
  document.body.append(failure);
  ways[0].focus();
  addEventListener('popstate', () => location.reload());
}
