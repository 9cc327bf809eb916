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
  const notice = notices.appendChild(element('p', {}, text));
  setTimeout(() => notice.remove(), NOTICE_MS);
}

/**
 * Covers the page with what went wrong.
 * @param {unknown} error
 */
export function showFailure(error) {
  const again = element('button', { class: 'primary' }, 'Try again');
  again.onclick = () => location.reload();
  const parts = [element('h1', {}, 'That did not work'), element('p', {}, messageOf(error)), again];
  document.body.append(element('section', { class: 'failure', role: 'alert' }, ...parts));
}
