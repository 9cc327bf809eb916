// Keeping a page of lists up to date, and saying so when that fails.
import { Refusal } from '../src/service.js';
import { byId, showFailure } from './dom.js';

const REFRESH_MS = 15_000;
const RETRY_MS = 3000;
const SLOW_MS = 3000;

/**
 * Loads and shows something now, and again while the page is open. What was shown stays through an
 * outage, and the page's #freshness says how old it is.
 * @template T
 * @param {() => Promise<T>} load
 * @param {(loaded: T) => void} show
 * @param {(error: unknown) => void} [fail] for an error that waiting will not mend
 * @returns {() => Promise<void>} refreshes at once, in place of any refresh that is under way
 */
export function keepFresh(load, show, fail = showFailure) {
  /** @type {Date | undefined} */
  let shownAt;
  let latest = 0;
  let timer = 0;
  let isAway = false;

  /** @param {string} [trouble] */
  const say = (trouble) => {
    const time = shownAt?.toLocaleTimeString([], { timeStyle: 'short' });
    const text = trouble ? `${trouble} ${time ? `This is as of ${time}.` : 'Still trying…'}` : '';
    // A live region speaks at every change.
    if (byId('freshness').textContent !== text) byId('freshness').textContent = text;
  };

  /** @param {() => void} act @param {number} ms */
  const next = (act, ms) => {
    clearTimeout(timer);
    timer = window.setTimeout(act, ms);
  };
  const refreshIfSeen = () => document.hidden || refresh();

  async function refresh() {
    const turn = ++latest;
    next(() => isAway || say('The leaderboard is slow to answer.'), SLOW_MS);
    try {
      const loaded = await load();
      if (turn !== latest) return;
      show(loaded);
      shownAt = new Date();
      isAway = false;
      say();
      next(refreshIfSeen, REFRESH_MS);
    } catch (error) {
      if (turn !== latest) return;
      clearTimeout(timer);
      isAway = error instanceof Refusal && error.temporary;
      if (!(error instanceof Refusal && isAway)) {
        say();
        return fail(error);
      }
      say(error.message);
      next(refreshIfSeen, Math.max(RETRY_MS, error.retryAfterMs));
    }
  }

  // This also covers a page that comes back from the browser's back/forward cache.
  document.addEventListener('visibilitychange', refreshIfSeen);
  refresh();
  return refresh;
}
