// The settings dialog of the play page.
import { messageOf } from '../src/error.js';
import { Shelf } from '../src/shelf.js';
import { openDialog } from './dialog.js';
import { byId, element } from './dom.js';
import { formatLabel } from './format.js';
import { aspectOf } from './planner.js';

const SPEEDS = [0.25, 0.5, 0.75, 1, 1.5, 2, 4];
const ASPECTS = ['9:21', '9:16', '3:4', '1:1', '4:3', '16:9', '21:9', '32:9'];
const SHOWN_DIGITS = 8;

/**
 * @typedef {object} Choices
 * @property {boolean} sound
 * @property {boolean} ghost
 * @property {boolean} diagnostics
 * @property {string} aspect a ratio, or "" for the screen's
 * @property {number} speed
 * @property {string} seed "" for the usual one
 * @property {Record<string, string>} params only those that the player has set
 */

/** @type {Choices} */
const DEFAULTS = {
  sound: true,
  ghost: true,
  diagnostics: false,
  aspect: '',
  speed: 1,
  seed: '',
  params: {},
};

/** @param {number} number */
const rounded = (number) =>
  String(Number.isInteger(number) ? number : +number.toPrecision(SHOWN_DIGITS));

export class Settings {
  #game;
  #shelf = new Shelf('settings');
  #form = byId('settings-form', 'form');
  #dialog = byId('settings', 'dialog');

  /** @type {Choices} replaced, never changed, so that a run can keep those that it began with */
  choices;

  /**
   * @param {import('../src/game.js').Game} game
   * @param {() => void} onChange
   * @param {() => boolean} hasGhost whether the game has been seen to draw one
   */
  constructor(game, onChange, hasGhost) {
    this.#game = game;
    const stored = { ...DEFAULTS, ...this.#shelf.get(game.name) };
    // A newer build of the game may have other parameters.
    this.choices = this.#problemWith(stored) ? { ...stored, seed: '', params: {} } : stored;
    this.#build();

    byId('open-settings').onclick = () => {
      this.#fill(this.choices);
      byId('ghost-setting').hidden = !hasGhost();
      openDialog('settings');
    };
    byId('close-settings').onclick = () => this.#dialog.close();
    byId('reset-settings').onclick = () => this.#fill(DEFAULTS);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      const choices = this.#read();
      const problem = this.#problemWith(choices);
      byId('settings-problem').textContent = problem;
      if (problem) return;
      this.choices = choices;
      this.#shelf.set(game.name, choices);
      this.#dialog.close();
      onChange();
    };
  }

  get #params() {
    return this.#game.params.filter((param) => param !== aspectOf(this.#game));
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  #build() {
    byId('aspect-setting').hidden = !aspectOf(this.#game);
    this.#field('aspect').replaceChildren(
      new Option('As the screen', ''),
      ...ASPECTS.map((ratio) => new Option(ratio)),
    );
    this.#field('speed').replaceChildren(...SPEEDS.map((s) => new Option(`${s}×`, String(s))));
    byId('params').replaceChildren(
      ...this.#params.map((param) => {
        const range = element('small', {}, `${rounded(param.min)} to ${rounded(param.max)}`);
        const input = element('input', {
          name: `param:${param.name}`,
          placeholder: rounded(param.default),
          autocomplete: 'off',
        });
        return element('label', {}, element('span', {}, formatLabel(param.name), range), input);
      }),
    );
  }

  /** @param {Choices} choices */
  #fill(choices) {
    this.#field('sound').checked = choices.sound;
    this.#field('ghost').checked = choices.ghost;
    this.#field('diagnostics').checked = choices.diagnostics;
    this.#field('aspect').value = choices.aspect;
    this.#field('speed').value = String(choices.speed);
    this.#field('seed').value = choices.seed;
    for (const { name } of this.#params) {
      this.#field(`param:${name}`).value = choices.params[name] ?? '';
    }
    byId('settings-problem').textContent = '';
  }

  /** @returns {Choices} */
  #read() {
    const typed = this.#params.map(({ name }) => [name, this.#field(`param:${name}`).value.trim()]);
    return {
      sound: this.#field('sound').checked,
      ghost: this.#field('ghost').checked,
      diagnostics: this.#field('diagnostics').checked,
      aspect: this.#field('aspect').value,
      speed: Number(this.#field('speed').value),
      seed: this.#field('seed').value.trim(),
      params: Object.fromEntries(typed.filter(([, text]) => text !== '')),
    };
  }

  /**
   * The runner is the judge of a seed and of parameters.
   * @param {Choices} choices
   */
  #problemWith({ seed, params }) {
    if (seed === '' && Object.keys(params).length === 0) return '';
    try {
      this.#game.start({ seed: seed || 0, params }).destroy();
      return '';
    } catch (error) {
      return messageOf(error);
    }
  }
}
