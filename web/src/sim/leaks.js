import { SamerunError } from '../error.js';
import { format } from './fx.js';
import { Rng } from './rng.js';

/**
 * @typedef {{ fps: number, width: number, height: number }} Device
 * @typedef {{ ms: number, input: string, value: number | boolean, player?: number }} InputEvent
 * @typedef {import('./digest.js').NamedValue} NamedValue
 *
 * @typedef {object} Leak where a run first differed from the one on the first device
 * @property {Device} device
 * @property {'earlier_run' | 'frame_rate' | 'screen'} cause the first is also what a clock or
 *   `Math.random` gives
 * @property {InputEvent[]} events the schedule that shows it
 * @property {number} tick counted from 0; −1 is the state before the first
 * @property {string} field
 * @property {string} expected
 * @property {string} actual
 * @property {string} message
 */

/**
 * @template {import('./game.js').Simulation} S
 * @typedef {object} LeakOptions
 * @property {InputEvent[]} [events] the schedule; an axis's value is in its steps. Default: a few
 *   random ones
 * @property {import('./game.js').Start} [start]
 * @property {number} [maxSeconds] default 60
 * @property {Device[]} [devices] the first is played again after each, to tell what a device
 *   changes from what a run leaves behind
 * @property {(device: Device) => void} [useDevice] called before each run: make your code believe
 *   in this device
 * @property {(state: S, device: Device, blend: number) => void} [draw] called after each frame: do
 *   what your frames do
 */

const USUAL = { fps: 60, width: 956, height: 440 };
const SCREENS = ['667x375', '844x390', '1024x768', '1280x800', '3440x1440'];
const DEVICES = [
  ...[60, 12, 30, 59.94, 90, 120, 144, 240].map((fps) => ({ ...USUAL, fps })),
  ...SCREENS.map((size) => size.split('x').map(Number)).map(([width, height]) => ({
    ...USUAL,
    width,
    height,
  })),
];
const NEVER_DROP_TICKS = 2 ** 31 - 1;
const USUAL_SECONDS = 60;
/** The mean time between two events of each random schedule. */
const GAPS_MS = [400, 60, 1500];

/** @typedef {ReturnType<typeof import('./game.js').defineGame<any>>} AnyGame */

/** The game among what a module exports. @returns {AnyGame} */
export function findGame(/** @type {object} */ exported) {
  const game = Object.values(exported).find((value) => value?.description?.create);
  if (game) return game;
  throw new SamerunError('bad_game', 'the entry must export the game that defineGame returns');
}

/**
 * A random schedule over all of a game's inputs. The same number gives the same one.
 * @param {{ description: import('./game.js').GameDesc<any> }} game
 * @param {number} seconds
 * @param {number} number
 * @returns {InputEvent[]}
 */
export function makeEvents({ description: { inputs, players = 1 } }, seconds, number) {
  const dice = Rng.stream(number, 'samerun.findLeak');
  const gapMs = GAPS_MS[number % GAPS_MS.length];
  const held = new Set();
  const events = [];
  for (let ms = 0; inputs.length > 0 && (ms += 2 * gapMs * dice.random()) < seconds * 1000;) {
    const [{ name: input, steps }, player] = [
      inputs[dice.below(inputs.length)],
      dice.below(players),
    ];
    const key = `${player} ${input}`;
    const value = steps ? dice.range(-steps, steps) : !held.delete(key) && !!held.add(key);
    events.push({ ms, input, value, player });
  }
  return events;
}

/**
 * Plays the schedule, and yields every value before the first tick and after each.
 * @template {import('./game.js').Simulation} S
 * @param {{ start: (start: object) => import('./game.js').SimulationRun<S> }} game
 * @param {LeakOptions<S>} options
 * @param {Device} device
 * @returns {Generator<NamedValue[]>}
 */
function* play(game, { events = [], start, maxSeconds = USUAL_SECONDS, useDevice, draw }, device) {
  useDevice?.(device);
  const run = game.start({ ...start, catchUpTicks: NEVER_DROP_TICKS });
  const schedule = [...events].sort((a, b) => a.ms - b.ms);
  const everything = () => [
    ...run.values(),
    { path: 'score', value: run.state.score, isFx: false },
    { path: 'ended', value: run.state.ended, isFx: false },
  ];
  try {
    yield everything();
    for (let frame = 0, next = 0, nowMs = 0; !run.over && nowMs < maxSeconds * 1000; frame++) {
      nowMs = Math.min((frame * 1000) / device.fps, maxSeconds * 1000);
      for (; next < schedule.length && schedule[next].ms <= nowMs; next++) {
        const { input, value, ms, player } = schedule[next];
        run.input(input, value, ms, player);
      }
      /** @type {NamedValue[][]} */
      const ticks = [];
      run.advance(nowMs, () => ticks.push(everything()));
      yield* ticks;
      draw?.(run.state, device, run.clock.blend);
    }
  } finally {
    run.destroy();
  }
}

/** @param {NamedValue} [named] */
function textOf(named) {
  if (!named) return 'missing';
  if (Object.is(named.value, -0)) return '-0';
  return named.isFx ? format(BigInt(named.value)) : String(named.value);
}

/**
 * @param {Iterable<NamedValue[]>} ticks
 * @param {NamedValue[][]} reference
 */
function firstDifference(ticks, reference) {
  let tick = -1;
  for (const values of ticks) {
    const wanted = reference[tick + 1] ?? [];
    const at = values.findIndex(({ value }, i) => !Object.is(value, wanted[i]?.value));
    if (at >= 0) {
      const { path: field } = wanted[at] ?? values[at];
      return { tick, field, expected: textOf(wanted[at]), actual: textOf(values[at]) };
    }
    tick++;
  }
  return undefined;
}

/**
 * Plays schedules at many frame rates and screen sizes, and compares every value of every tick.
 * @template {import('./game.js').Simulation} S
 * @param {ReturnType<typeof import('./game.js').defineGame<S>>} game
 * @param {LeakOptions<S>} [options]
 * @returns {Leak | null} the first difference
 */
export function findLeak(game, options = {}) {
  const { devices = DEVICES, maxSeconds = USUAL_SECONDS } = options;
  const [usual] = devices;
  const schedules = options.events
    ? [options.events]
    : GAPS_MS.map((_, i) => makeEvents(game, maxSeconds, i));
  for (const events of schedules) {
    const playOn = (/** @type {Device} */ device) => play(game, { ...options, events }, device);
    const reference = [...playOn(usual)];
    for (const tried of devices) {
      const found = firstDifference(playOn(tried), reference);
      if (!found) continue;
      // If the first device now differs from itself, this one is not to blame.
      const again = tried === usual ? found : firstDifference(playOn(usual), reference);
      const [device, difference] = again ? [usual, again] : [tried, found];
      const cause = again ? 'earlier_run' : device.fps === usual.fps ? 'screen' : 'frame_rate';
      const { tick, field, expected, actual } = difference;
      const where = `on ${device.width}x${device.height} at ${device.fps} fps`;
      const why = again
        ? '. The device is the same: an earlier run left state behind, or the game reads a clock or Math.random'
        : '';
      const message = `${where}, ${field} is ${actual} and not ${expected} after tick ${tick}${why}`;
      return { device, cause, events, ...difference, message };
    }
  }
  return null;
}
