// Waiting for a service that is away, and for the browser's other tabs.
import { Refusal } from './service.js';

const FIRST_RETRY_MS = 250;
/** Short, so that a run is sent as soon as the service is back, until an outage has lasted long. */
const EAGER_RETRY_MS = 1500;
const EAGER_FOR_MS = 15 * 60_000;
const SLOWEST_RETRY_MS = 30_000;

/**
 * Waits that long, or until the browser is back online.
 * @param {number} ms
 */
export function pause(ms) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      globalThis.removeEventListener?.('online', wake);
      resolve(undefined);
    };
    const timer = setTimeout(wake, ms);
    globalThis.addEventListener?.('online', wake);
  });
}

/**
 * Makes an attempt again after each temporary refusal.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {(refusal: Refusal) => boolean | void} [onDelay] returning false gives up
 * @returns {Promise<T>}
 */
export async function persist(attempt, onDelay) {
  const eagerUntilMs = Date.now() + EAGER_FOR_MS;
  for (let waitMs = FIRST_RETRY_MS; ;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Refusal && error.temporary) || onDelay?.(error) === false) throw error;
      // At random, so that an outage does not end with every player's request at once.
      await pause(Math.max(error.retryAfterMs, waitMs * (0.5 + Math.random())));
      waitMs = Math.min(2 * waitMs, Date.now() < eagerUntilMs ? EAGER_RETRY_MS : SLOWEST_RETRY_MS);
    }
  }
}

/**
 * Does something while no other tab does the same. Locks are missing over plain HTTP and refused in a
 * sandboxed frame, so it must be safe to do twice.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} act
 * @returns {Promise<T>}
 */
export async function exclusively(name, act) {
  const locks = globalThis.navigator?.locks;
  if (!locks) return act();
  let begun = false;
  const begin = () => {
    begun = true;
    return act();
  };
  try {
    return await locks.request(`samerun ${name}`, begin);
  } catch (error) {
    if (begun) throw error;
    return act();
  }
}
