import { byId } from './dom.js';

/**
 * Opens a dialog over the game. When it closes, the focus does not go back to the button that opened
 * it, which would take the Space that is meant for the game.
 * @param {string} id
 */
export function openDialog(id) {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  byId(id, 'dialog').showModal();
}
