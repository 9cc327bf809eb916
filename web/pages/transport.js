// The viewer's controls: its buttons, its keys, and its place in the page's address.
import { isForPage } from '../src/browser/devices.js';
import { byId } from './dom.js';
import { formatNumber, formatTicks } from './format.js';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
const SKIP_SECONDS = 5;
/** Browsers limit how often a page may change its address. */
const ADDRESS_DELAY_MS = 300;

/** @typedef {import('../src/browser/viewer.js').Viewer} Viewer */

/** @type {ReturnType<typeof setTimeout> | undefined} */
let addressTimer;

/**
 * The address of a paused viewer names its tick, so that a moment can be linked to.
 * @param {Viewer} viewer
 */
function noteTickInAddress(viewer) {
  addressTimer ??= setTimeout(() => {
    addressTimer = undefined;
    if (viewer.stopped) return;
    const address = new URL(location.href);
    if (viewer.playing || viewer.tick === viewer.ticks) address.searchParams.delete('tick');
    else address.searchParams.set('tick', String(viewer.tick));
    if (address.href !== location.href) history.replaceState(null, '', address);
  }, ADDRESS_DELAY_MS);
}

/** @param {Viewer} viewer */
function showPlace(viewer) {
  const { playing, tick, ticks } = viewer;
  const { rate } = viewer.run.game;
  const toggle = byId('toggle');
  toggle.className = `icon ${playing ? 'pause' : 'play'}`;
  toggle.setAttribute('aria-label', playing ? 'Pause' : 'Play');
  byId('scrubber', 'input').value = String(tick);
  byId('time').textContent = `${formatTicks(tick, rate)} / ${formatTicks(ticks, rate)}`;
  byId('tick').textContent = `Tick ${formatNumber(tick)}`;
  noteTickInAddress(viewer);
}

/** @param {Viewer} viewer which takes the place of any earlier one */
export function setUpTransport(viewer) {
  const toggle = () => (viewer.playing ? viewer.pause() : viewer.play());
  const skip = (/** @type {number} */ ticks) => viewer.seek(viewer.tick + ticks);
  const step = (/** @type {number} */ ticks) => {
    viewer.pause();
    skip(ticks);
  };
  byId('toggle').onclick = byId('stage').onclick = toggle;
  byId('step-back').onclick = () => step(-1);
  byId('step-on').onclick = () => step(1);
  // A button that was clicked would otherwise keep the focus, and take the next Space.
  byId('transport').onclick = ({ target, detail }) => {
    if (detail > 0 && target instanceof HTMLButtonElement) target.blur();
  };

  const scrubber = byId('scrubber', 'input');
  scrubber.max = String(viewer.ticks);
  scrubber.oninput = () => viewer.seek(scrubber.valueAsNumber);

  const speed = byId('speed', 'select');
  speed.replaceChildren(...SPEEDS.map((s) => new Option(`${s}×`, String(s), false, s === 1)));
  speed.onchange = () => viewer.setSpeed(Number(speed.value));

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    Space: toggle,
    ArrowLeft: () => skip(-SKIP_SECONDS * viewer.run.game.rate),
    ArrowRight: () => skip(SKIP_SECONDS * viewer.run.game.rate),
    Comma: () => step(-1),
    Period: () => step(1),
    Home: () => viewer.seek(0),
    End: () => viewer.seek(viewer.ticks),
  };
  window.onkeydown = (event) => {
    const act = keys[event.code];
    // The list of speeds needs only the up and down arrows.
    const isTaken = event.altKey || (event.target === speed ? event.metaKey : isForPage(event));
    if (!act || isTaken || viewer.stopped) return;
    event.preventDefault();
    act();
  };
  viewer.addEventListener('change', () => showPlace(viewer));
}
