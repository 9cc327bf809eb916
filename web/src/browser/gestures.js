/**
 * Keeps the browser's own gestures off an element that takes a game's input.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 */
export function keepTouches(element, signal) {
  const refuse = (/** @type {Event} */ event) => event.cancelable && event.preventDefault();
  element.style.touchAction = 'none';
  element.addEventListener('contextmenu', refuse, { signal });
  // Chromium starts an unseen fling after a flick all the same, and drops the tap that would stop it.
  element.addEventListener('touchmove', refuse, { signal, passive: false });
}
