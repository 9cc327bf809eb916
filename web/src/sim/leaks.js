import { format } from './fx.js';

/**
 * @typedef {{ fps: number, width: number, height: number }} Device
 * @typedef {{ ms: number, input: string, value: number | boolean, player?: number }} InputEvent
 * @typedef {import('./digest.js').NamedValue} NamedValue
 *
 * @typedef {object} Leak where a run first differed from the one on the first device
 * @property {Device} device
 * @property {number} tick counted from 0; −1 is the state before the first
 * @property {string} field
 * @property {string} expected
 * @property {string} actual
 * @property {string} message
 */

/**
 * @template {import('./game.js').Simulation} S
 * @typedef {object} LeakOptions
 * @property {InputEvent[]} [events] the schedule; an axis's value is in its steps
 * @property {import('./game.js').Start} [start]
 * @property {number} [maxSeconds] default 60
 * @property {Device[]} [devices] the first is played twice, which finds what depends on none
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

/**
 * Plays the schedule, and yields every value before the first tick and after each.
 * @template {import('./game.js').Simulation} S
 * @param {{ start: (start: object) => import('./game.js').SimulationRun<S> }} game
 * @param {LeakOptions<S>} options
 * @param {Device} device
 * @returns {Generator<NamedValue[]>}
 */
function* play(game, { events = [], start, maxSeconds = 60, useDevice, draw }, device) {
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
 * Plays one schedule at many frame rates and screen sizes, and compares every value of every tick.
 * @template {import('./game.js').Simulation} S
 * @param {{ start: (start: object) => import('./game.js').SimulationRun<S> }} game
 * @param {LeakOptions<S>} [options]
 * @returns {Leak | null} the first difference
 */
export function findLeak(game, options = {}) {
  const { devices = DEVICES } = options;
  const reference = [...play(game, options, devices[0])];
  for (const device of devices) {
    let tick = -1;
    for (const values of play(game, options, device)) {
      const wanted = reference[tick + 1];
      const at = values.findIndex(({ value }, i) => !Object.is(value, wanted[i]?.value));
      if (at >= 0) {
        const { path: field } = wanted[at] ?? values[at];
        const [expected, actual] = [textOf(wanted[at]), textOf(values[at])];
        const where = `on ${device.width}x${device.height} at ${device.fps} fps`;
        const message = `${where}, ${field} is ${actual} and not ${expected} after tick ${tick}`;
        return { device, tick, field, expected, actual, message };
      }
      tick++;
    }
  }
  return null;
}
