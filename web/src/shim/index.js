// The shim's door: it answers the requests of docs/module-abi.md, in the module and in a browser.
import { Reader, Writer } from '../wire.js';
import { trace } from './digest.js';
import { document } from './dom/document.js';
import { aimAt, realPlacement } from './dom/pointing.js';
import { painting } from './graphics/webgl.js';
import { define, global, host, index } from './host.js';
import { runJobs } from './language/promise.js';
import { speaker } from './media/audio.js';
import { missing } from './media/files.js';
import { decodePictures } from './media/images.js';
import { decodeText, encodeText } from './media/text.js';
import { pageGame } from './page-game.js';
import { installWindow } from './window.js';

/**
 * @typedef {object} Game
 * @property {() => any} describe
 * @property {(request: Reader) => void} start
 * @property {(request: ArrayBuffer) => void} step
 * @property {() => { score: number | bigint, ended: boolean }} outcome
 * @property {(reply: Writer) => void} hash
 * @property {() => { path: string, type: number, bits: bigint }[]} values
 * @property {(bot: number, set: (channel: number, value: number) => void) => void} [runBot]
 */

const [INIT, STEP, HASH, DRAW, VALUES, PILOT, TOOL] = [1, 2, 3, 4, 7, 8, 255];
const [OK, UNSUPPORTED] = [0, 17];
const [DEVELOPMENT, UNRANKED, MEMORY_GAME] = [1, 8, 32];
const NO_PICTURE = 'this game is drawn by its own web page, so open it there';
const NOT_OFFERED = 'a JavaScript game cannot do that';
const SIMULATION_SCRIPT = 'simulation';

/** @type {Game} */
let game = pageGame;
/** @type {import('./digest.js').Call[]} */
let loadingCalls = [];

/** A game of `samerun/sim` has no page. Its script hands over a Game (sim/module.js). */
function prepare() {
  installWindow();
  if (index.development) trace.start();
  if (index.kind !== 'simulation') return;
  define(global, {
    $library: host.library,
    $simulate: (/** @type {Game} */ given) => (game = given),
  });
  host.evaluate(...index.scripts[SIMULATION_SCRIPT].code, SIMULATION_SCRIPT);
  runJobs();
}

/** @param {boolean} development */
function describe(development) {
  if (index.kind === 'simulation' && game === pageGame) prepare();
  const { name, title, help, rules, rate, players, inputs, params, stats, bots } = game.describe();
  const out = new Writer().u8(OK);
  out.u8(MEMORY_GAME | (development ? DEVELOPMENT : 0) | (index.unranked ? UNRANKED : 0));
  out.text(name).text(title).text(help).varint(rules).varint(rate).varint(players);
  out.varint(1).varint(1).varint(0);
  out.list(inputs, (input) =>
    out.text(input.name).varint(input.steps).text(input.controls).text(''),
  );
  out.list(params, ({ name, isFx, min, max, preset }) =>
    out.text(name).u8(isFx).u8(0).signed(min).signed(max).signed(preset),
  );
  for (const names of [stats, development ? bots : []]) out.list(names, (item) => out.text(item));
  return [...out.varint(0).varint(0).varint(0).finish()];
}

/** What the build and `check` ask. @type {Record<string, (argument: any) => unknown>} */
const tools = {
  describe,
  /** Returns the calls that were recorded, and says whether to go on recording. */
  calls: (record) => trace.takeCalls(record).map(located),
  loadingCalls: () => loadingCalls.map(located),
  reads: () => (trace.reads ?? []).map(located),
  missing: () => [...missing],
};

/** @param {import('./digest.js').Call} call */
const located = ({ stack, ...call }) => ({ ...call, places: placesIn(stack) });

/** @type {Map<string, { sources: string[], lines: number[] }>} */
const lineTables = new Map();

/** The lines of the author's sources, and of their libraries, that a stack trace passes. */
function placesIn(/** @type {string} */ stack) {
  return [...stack.matchAll(/([^\s(@]+):(\d+):\d+/g)].flatMap(([, address, line]) => {
    const name = decodeURI(address);
    if (!Object.hasOwn(index.scripts, name)) return [];
    if (!lineTables.has(name))
      lineTables.set(name, JSON.parse(host.text(...index.scripts[name].lines)));
    const { sources, lines } = /** @type {any} */ (lineTables.get(name));
    const [source, place] = lines.slice(2 * Number(line) - 2, 2 * Number(line));
    return place ? [`${sources[source]}:${place}`] : [];
  });
}

function putOutcome(/** @type {Writer} */ reply) {
  const { score, ended } = game.outcome();
  return reply.u64(score).u8(ended);
}

/** @type {(op: number, request: ArrayBuffer) => ArrayBuffer} */
export function serve(op, request) {
  const reply = new Writer().u8(OK);
  if (op === STEP) {
    trace.tick++;
    game.step(request);
    putOutcome(reply).u8(0);
  } else if (op === HASH) game.hash(reply);
  else if (op === INIT) {
    prepare();
    game.start(new Reader(new Uint8Array(request)));
    loadingCalls = trace.takeCalls(false);
    putOutcome(reply).u64(0).u64(0);
  } else if (op === VALUES) {
    const wanted = new Reader(new Uint8Array(request)).text();
    for (const { path, type, bits } of game.values()) {
      if (!wanted || path === wanted) reply.text(path).u8(type).u64(bits);
    }
  } else if (op === PILOT && index.development && game.runBot) {
    game.runBot(new Uint8Array(request)[0], (channel, value) =>
      reply.u8(0).u32(channel).u32(value),
    );
  } else if (op === TOOL) {
    const [tool, argument] = JSON.parse(decodeText(new Uint8Array(request)));
    reply.raw(encodeText(JSON.stringify(tools[tool](argument))));
  } else {
    return new Writer()
      .u8(UNSUPPORTED)
      .raw(encodeText(op === DRAW ? NO_PICTURE : NOT_OFFERED))
      .finish().buffer;
  }
  return reply.finish().buffer;
}

/**
 * What a verdict says of an exception, with the author's line.
 * @param {any} error
 * @param {string} cause what the engine knows to be the cause, if anything
 */
export function explain(error, cause) {
  const places = placesIn(String(error?.stack));
  const own = places.find((place) => !/node_modules|\.min\.js/.test(place)) ?? places[0];
  const inside = own === places[0] ? '' : `, inside ${places[0]}`;
  // Stopped on its jump back, a loop is given the line of the code before its start.
  const at = cause.endsWith('loop') ? 'at or just after' : 'at';
  return `${cause || `the game threw ${String(error).slice(0, 200)}`}${own ? ` ${at} ${own}${inside}` : ''}`;
}

/** For the frame in a browser. */
export const page = { document, decodePictures, speaker, painting, aimAt, realPlacement };
