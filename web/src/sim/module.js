// A game of `defineGame` inside a module, where it verifies the replays that its own page records.
import { channelOf } from '../channel.js';
import { Reader } from '../wire.js';
import { wholeOf } from './digest.js';
import { format } from './fx.js';
import { Stepper, readParam } from './game.js';
import { findGame } from './leaks.js';

/** Of `sr_type`. */
const TYPE = { bool: 1, i64: 8, fx: 10, f64: 12 };
const MAX_INPUTS = 32;

/**
 * A step request, read as `Inputs` are.
 * @param {import('./replay.js').InputDesc[]} descs
 * @param {number} players
 * @param {ArrayBuffer} request
 */
function readInputs(descs, players, request) {
  const reader = new Reader(new Uint8Array(request));
  reader.u8();
  const channels = Array.from({ length: players * descs.length }, () => [
    reader.i16(),
    reader.u8(),
    reader.u8(),
  ]);
  const commands = Array.from({ length: players }, () => reader.raw(reader.u8()));
  /** @type {(part: number) => (input: string, player?: number) => number} */
  const read =
    (part) =>
    (input, player = 0) =>
      channels[player * descs.length + (channelOf(descs, input, player) % MAX_INPUTS)]?.[part] ?? 0;
  const [value, presses, releases] = [0, 1, 2].map(read);
  return {
    ...{ value, presses, releases },
    held: (/** @type {string} */ input, player = 0) =>
      value(input, player) !== 0 || releases(input, player) > 0,
    command: (player = 0) => commands[player]?.slice() ?? new Uint8Array(),
  };
}

/** @param {import('./digest.js').NamedValue} named */
function typed({ path, value, isFx }) {
  if (typeof value === 'number')
    return { path, type: TYPE.f64, bits: new BigInt64Array(Float64Array.of(value).buffer)[0] };
  return {
    path,
    type: isFx ? TYPE.fx : typeof value === 'boolean' ? TYPE.bool : TYPE.i64,
    bits: BigInt(value),
  };
}

/** @param {object} exported what the game's entry exports */
export function serveSimulation(exported) {
  const desc = findGame(exported).description;
  const { name, rules = 1, rate = 60, players = 1, stats = [] } = desc;
  const params = Object.entries(desc.params ?? {}).map(([key, param]) => {
    const [min, max, preset] = [param.min, param.max, param.default].map(
      (given) => readParam(key, param, given).value,
    );
    return { name: key, isFx: !!param.fractions, min, max, preset };
  });
  /** @type {Stepper<import('./game.js').Simulation>} */
  let stepper;
  let hash = 0n;

  /** @type {import('../shim/index.js').Game} */
  const game = {
    describe: () => ({
      ...{ name, title: '', help: '', rules, rate, players, params, stats, bots: [] },
      inputs: desc.inputs.map((input) => ({ steps: 0, controls: '', ...input })),
    }),
    start(request) {
      const seed = BigInt.asUintN(64, request.i64());
      request.u32();
      const given = params.map((param) => [
        param.name,
        (param.isFx ? format : String)(request.i64()),
      ]);
      stepper = new Stepper(desc, {
        seed,
        params: Object.fromEntries(given),
        setup: request.blob().slice(),
      });
      hash = stepper.hash();
    },
    step(request) {
      hash = stepper.step(/** @type {any} */ (readInputs(desc.inputs, players, request)));
    },
    outcome: () => ({
      score: wholeOf(stepper.state.score, 'the score'),
      ended: stepper.state.ended,
    }),
    hash: (reply) => void reply.u64(hash),
    values: () => stepper.values().map(typed),
  };
  /** @type {any} */ (globalThis).$simulate(game);
}
