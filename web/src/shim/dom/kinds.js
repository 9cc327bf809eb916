// The elements that have more than attributes: form fields, templates, tables and dialogs.
import { REAL, mirrorSet, words } from '../host.js';
import { HTMLElement, createElement, elementClasses, reflect } from './element.js';
import { CHILDREN_CHANGED, DocumentFragment } from './nodes.js';

class HTMLInputElement extends HTMLElement {
  /** @type {string | undefined} */
  #value;
  /** @type {boolean | undefined} */
  #checked;

  /** @returns {any} text, or for a progress bar a number */
  get value() {
    const text = this.#value ?? this.getAttribute('value') ?? this.textContent;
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
for (const tag of words('input textarea button progress')) {
  elementClasses.set(tag, HTMLInputElement);
}

class HTMLSelectElement extends HTMLElement {
  /** @type {any} the option that was chosen; null if none was */
  #chosen;

  get type() {
    return 'select-one';
  }
  get options() {
    return this.getElementsByTagName('option');
  }
  get selectedOptions() {
    return this.options.filter((option) => option.selected);
  }

  get selectedIndex() {
    if (this.#chosen === null || this.options.length === 0) return -1;
    const at = this.options.indexOf(this.#chosen);
    const preset = this.options.findLastIndex((option) => option.hasAttribute('selected'));
    return at < 0 ? Math.max(preset, 0) : at;
  }
  set selectedIndex(at) {
    this.#chosen = this.options[at] ?? null;
    mirrorSet(this[REAL], 'selectedIndex', at);
  }

  get value() {
    return this.options[this.selectedIndex]?.value ?? '';
  }
  set value(value) {
    this.selectedIndex = this.options.findIndex((option) => option.value === String(value));
  }

  [CHILDREN_CHANGED]() {
    if (this.#chosen === null) this.reset();
  }

  add(/** @type {any} */ option) {
    this.append(option);
  }

  reset() {
    this.#chosen = undefined;
    mirrorSet(this[REAL], 'selectedIndex', this.selectedIndex);
  }
}

class HTMLOptionElement extends HTMLElement {
  get text() {
    return this.textContent.trim();
  }
  set text(text) {
    this.textContent = text;
  }

  get selected() {
    const list = this.closest('select');
    return list ? list.options[list.selectedIndex] === this : this.hasAttribute('selected');
  }
  set selected(on) {
    const list = this.closest('select');
    if (!list) this.toggleAttribute('selected', !!on);
    else if (on) list.selectedIndex = list.options.indexOf(this);
    else if (this.selected) list.reset();
  }
}
reflect(HTMLOptionElement, 'value', (value, option) => value ?? option.text);
elementClasses.set('select', HTMLSelectElement).set('option', HTMLOptionElement);

function Option(text = '', value = text, preset = false, selected = preset) {
  return Object.assign(createElement('option'), { text, value, selected });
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
  ...{ HTMLInputElement, HTMLSelectElement, Option, HTMLTemplateElement, HTMLTableElement },
  HTMLIFrameElement: class extends HTMLElement {},
};
