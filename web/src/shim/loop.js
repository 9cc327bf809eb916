// Time, which passes only as ticks run: the clocks, timers, animation frames and queued tasks.
import { global, index } from './host.js';
import { runJobs } from './language/promise.js';

/**
 * Rounded up to a binary fraction, so that differences of timestamps are exact, and a game that
 * waits for `elapsed >= 1000 / 60` never skips a tick.
 */
const TICK_MS = Math.ceil((1000 / index.rate) * 1024) / 1024;
/** A game that reads the clock this often in a tick is waiting on it, so the clock then creeps. */
const FREE_READS = 20000;
const CREEP_MS = 1 / 64;
/** As in browsers. */
const MIN_NESTED_DELAY_MS = 4;
const FREE_NESTING = 5;

/**
 * @typedef {{ id: number, dueMs: number, everyMs?: number, depth: number, run(): void }} Timer
 */

let ticks = 0;
let nowMs = 0;
let reads = 0;
let lastId = 0;
let nesting = 0;
/** @type {Timer[]} the next one last */
const timers = [];
/** @type {Map<number, Timer>} */
const liveTimers = new Map();
/** @type {Map<number, (timeMs: number) => void>} */
let frames = new Map();
let runningFrames = frames;
/** @type {(() => void)[]} */
let tasks = [];

/** The game's time, for the shim's own use. */
export const timeMs = () => nowMs;

/** The same, for a game. */
export function readClock() {
  if (++reads > FREE_READS) nowMs += CREEP_MS;
  return nowMs;
}

/** Runs something at the start of the next tick, as whatever a game loads arrives. */
export function nextTick(/** @type {() => void} */ task) {
  tasks.push(task);
}

export const isLoading = () => tasks.length > 0;

/** @param {Timer} timer */
function schedule(timer) {
  let low = 0;
  for (let high = timers.length; low < high;) {
    const middle = (low + high) >> 1;
    if (timers[middle].dueMs > timer.dueMs) low = middle + 1;
    else high = middle;
  }
  timers.splice(low, 0, timer);
}

/**
 * Makes a function of a string of code, with what the build would have done to it.
 * @param {string} code
 */
export const compile = (code) =>
  new Function(
    'event',
    code.replace(/(?<![\w$.])(?:window\.)?(document|location)\b(?=[.[])/g, '$$$1'),
  );

/** @param {boolean} repeats */
const timerSetter =
  (repeats) =>
  (/** @type {any} */ handler, /** @type {any} */ delay, /** @type {any[]} */ ...args) => {
    const act = typeof handler === 'function' ? handler : compile(String(handler));
    const least = repeats || nesting > FREE_NESTING ? MIN_NESTED_DELAY_MS : 0;
    const delayMs = Math.max(delay | 0, least);
    const timer = {
      id: ++lastId,
      dueMs: nowMs + delayMs,
      everyMs: repeats ? delayMs : undefined,
      depth: nesting + 1,
      run: () => act.apply(global, args),
    };
    liveTimers.set(timer.id, timer);
    schedule(timer);
    return timer.id;
  };

export const setTimeout = timerSetter(false);
export const clearTimeout = (/** @type {any} */ id) => void liveTimers.delete(id);

/** @param {number} untilMs */
function runTimers(untilMs) {
  while (timers.length > 0 && timers[timers.length - 1].dueMs <= untilMs) {
    const timer = /** @type {Timer} */ (timers.pop());
    if (!liveTimers.has(timer.id)) continue;
    nowMs = Math.max(nowMs, timer.dueMs);
    if (timer.everyMs === undefined) liveTimers.delete(timer.id);
    else {
      timer.dueMs = nowMs + timer.everyMs;
      schedule(timer);
    }
    nesting = timer.depth;
    timer.run();
    runJobs();
  }
  nesting = 0;
}

/** One tick of the event loop: what has arrived, the timers that are due, and a frame. */
export function runTick() {
  reads = 0;
  if (tasks.length > 0) {
    const arrived = tasks;
    tasks = [];
    for (const task of arrived) {
      task();
      runJobs();
    }
  }
  const endMs = ++ticks * TICK_MS;
  runTimers(endMs);
  nowMs = Math.max(nowMs, endMs);
  runningFrames = frames;
  frames = new Map();
  runningFrames.forEach((callback) => {
    callback(nowMs);
    runJobs();
  });
}

export const timeGlobals = {
  setTimeout,
  clearTimeout,
  setInterval: timerSetter(true),
  clearInterval: clearTimeout,
  requestAnimationFrame(/** @type {(timeMs: number) => void} */ callback) {
    if (typeof callback !== 'function') throw new TypeError('a frame callback must be a function');
    frames.set(++lastId, callback);
    return lastId;
  },
  cancelAnimationFrame(/** @type {number} */ id) {
    frames.delete(id);
    runningFrames.delete(id);
  },
  requestIdleCallback: (/** @type {Function} */ callback) =>
    setTimeout(callback, 1, { didTimeout: false, timeRemaining: () => 0 }),
  cancelIdleCallback: clearTimeout,
};
