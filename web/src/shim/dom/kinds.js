// The elements that have more than attributes: form fields, templates, tables and dialogs.
import { REAL, mirrorSet, words } from '../host.js';
import { HTMLElement, createElement, elementClasses } from './element.js';
import { DocumentFragment } from './nodes.js';

class HTMLInputElement extends HTMLElement {
  /** @type {string | undefined} */
  #value;
  /** @type {boolean | undefined} */
  #checked;

  get options() {
    return this.getElementsByTagName('option');
  }

  get selectedIndex() {
    return this.options.findIndex((option) => option.value === this.value);
  }

  /** @returns {any} text, or for a progress bar a number */
  get value() {
    const option = this.querySelector('option[selected]') ?? this.options[0];
    const text = this.#value ?? this.getAttribute('value') ?? option?.value ?? this.textContent;
    return this.localName === 'progress' ? Number(text) || 0 : text;
  }
  set value(value) {
    mirrorSet(this[REAL], 'value', (this.#value = String(value)));
  }

  reset() {
    this.#value = this.#checked = undefined;
    mirrorSet(this[REAL], 'value', this.value);
    mirrorSet(this[REAL], 'checked', this.checked);
  }

  get checked() {
    return this.#checked ?? this.hasAttribute('checked');
  }
  set checked(checked) {
    mirrorSet(this[REAL], 'checked', (this.#checked = !!checked));
  }
}
for (const tag of words('input select textarea option button progress')) {
  elementClasses.set(tag, HTMLInputElement);
}

elementClasses.set(
  'form',
  class extends HTMLElement {
    get elements() {
      const fields = this.querySelectorAll('input, select, textarea, button');
      for (const field of fields) fields[field.name || field.id] ??= field;
      return fields;
    }
    reset() {
      for (const field of this.elements) field.reset();
    }
  },
);

/** What is put into a template stays out of the page. */
class HTMLTemplateElement extends HTMLElement {
  content = new DocumentFragment();

  insertBefore(/** @type {any} */ node, /** @type {any} */ before) {
    return this.content.insertBefore(node, before);
  }

  replaceChildren(/** @type {any[]} */ ...items) {
    this.content.replaceChildren(...items);
  }
}
elementClasses.set('template', HTMLTemplateElement);

/** @type {(parent: any, tag: string, others: any[], at: number) => any} */
function insertAmong(parent, tag, others, at) {
  const before = others[at] ?? null;
  return (before?.parentNode ?? parent).insertBefore(createElement(tag), before);
}

/** A table, or any part of one. */
class HTMLTableElement extends HTMLElement {
  get rows() {
    return this.getElementsByTagName('tr');
  }
  get cells() {
    return this.children;
  }
  get rowIndex() {
    return this.closest('table')?.rows.indexOf(this) ?? -1;
  }
  get cellIndex() {
    return this.parentElement?.children.indexOf(this) ?? -1;
  }

  insertRow(at = -1) {
    return insertAmong(this.rows.at(-1)?.parentNode ?? this, 'tr', this.rows, at);
  }
  insertCell(at = -1) {
    return insertAmong(this, 'td', this.cells, at);
  }
  deleteRow(/** @type {number} */ at) {
    this.rows.at(at).remove();
  }
}
for (const tag of words('table thead tbody tfoot tr td th')) {
  elementClasses.set(tag, HTMLTableElement);
}

elementClasses.set(
  'dialog',
  class extends HTMLElement {
    show = () => this.setAttribute('open', '');
    showModal = this.show;
    close = () => this.removeAttribute('open');
  },
);

export const kindGlobals = {
  ...{ HTMLInputElement, HTMLTemplateElement, HTMLTableElement },
  HTMLIFrameElement: class extends HTMLElement {},
};
