// A game that is a web page, as the module ABI wants to see it.
import { report, reportedValues, samerun } from './api.js';
import { drawnSoFar, hashOf, randomNumbersSoFar } from './digest.js';
import { followAnimations } from './dom/animations.js';
import { loadPage } from './dom/document.js';
import { host, index } from './host.js';
import { deliverInput } from './input.js';
import { createRandom, seedRandom, useRandom } from './language/random.js';
import { isLoading, runTick } from './loop.js';

/** A game loads before its run starts: until nothing has been on its way for a few ticks. */
const QUIET_TICKS = 4;
const MAX_LOADING_TICKS = 600;
const BOT_STREAM = 1;
const TYPE_F64 = 12;

const rawInput = () => JSON.parse(host.describeEvents());

/** @type {() => number} */
let botRandom;
/** @type {Map<string, number>} what a bot has set each input to */
const botInputs = new Map();
/** @type {{ inputs: [string, number][], buttons: string[] } | undefined} */
let names;

function values() {
  /** @type {import('./digest.js').Value[]} */
  const all = [...reportedValues(), ['random_numbers', randomNumbersSoFar()]];
  if (!report.digest) all.push(['drawn', drawnSoFar()]);
  return all;
}

/** @type {import('./index.js').Game} */
export const pageGame = {
  describe: () => ({
    ...index,
    players: 1,
    inputs: rawInput().inputs.map(
      (/** @type {any[]} */ [name, steps], /** @type {number} */ i) => ({
        name,
        steps,
        controls: i === 0 ? index.keys : '',
      }),
    ),
    params: [],
    stats: [...report.stats.keys()],
    bots: [...report.bots.keys()],
  }),

  start(request) {
    const seed = BigInt.asUintN(64, request.i64());
    samerun.seed = String(seed);
    seedRandom(seed);
    botRandom = createRandom(seed, BOT_STREAM);
    loadPage();
    for (let ticks = 0, quiet = 0; quiet < QUIET_TICKS && ticks < MAX_LOADING_TICKS; ticks++) {
      quiet = isLoading() ? 0 : quiet + 1;
      runTick();
      followAnimations();
    }
    report.started = true;
  },

  step() {
    deliverInput();
    runTick();
    followAnimations();
  },

  outcome: () => report,

  hash(reply) {
    const [low, high] = hashOf([
      report.score,
      +report.ended,
      ...values().map(([, value]) => value),
    ]);
    reply.u32(low).u32(high);
  },

  values: () =>
    values().map(([path, value]) => {
      const bits =
        value === value ? new BigInt64Array(Float64Array.of(value).buffer)[0] : 0x7ff8n << 48n;
      return { path, type: TYPE_F64, bits };
    }),

  runBot(number, set) {
    const { inputs, buttons } = (names ??= rawInput());
    const input = (/** @type {string} */ name, /** @type {number | boolean} */ given) => {
      const value = Math.round(Number(given));
      const button = name ? buttons.indexOf(name) : -1;
      const axis = inputs.findIndex((/** @type {any[]} */ [known]) => known === name);
      if (button < 0 && axis < 0) throw new TypeError(`a bot has no input "${name}"`);
      if (value === (botInputs.get(name) ?? 0)) return;
      botInputs.set(name, value);
      if (button < 0) set(axis, value);
      else set(0, 2 * button + (value ? 1 : 0));
    };
    const previous = useRandom(botRandom);
    [...report.bots.values()][number](input);
    useRandom(previous);
  },
};
