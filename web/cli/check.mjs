// `samerun check` for a JavaScript game: plays it in a real browser and again in its module, and
// finds the first tick at which the two differ, and why.
import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { messageOf } from '../src/error.js';
import { Reader } from '../src/wire.js';
import { PLACE } from './browser.mjs';
import { writeWhole } from './build.mjs';
import { Instance } from './instance.mjs';

/**
 * @typedef {{ tick: number, call: string, value: number, places: string[] }} Call
 * @typedef {{ kind: string, tick: number, call?: string, file?: string, line?: number,
 *   message: string }} Finding
 * @typedef {import('./browser-page.js').Trial} Trial
 * @typedef {Awaited<ReturnType<typeof import('./browser.mjs').openBrowser>>} Browser
 */

const PHONE = { width: 390, height: 844, touch: true };
const DESKTOP = { width: 1920, height: 1080, touch: false };
export const DEVICES = [60, 30, 144, 60, 30, 144].map((fps, i) => ({
  ...(i % 2 ? PHONE : DESKTOP),
  fps,
}));
const USUAL_KEYS = 'ArrowLeft ArrowRight ArrowUp ArrowDown Space';
const RARE_KEYS = 'Enter KeyW KeyA KeyS KeyD KeyZ KeyX KeyC ShiftLeft Digit1 Digit2';

/** The keys that the manifest shows on a phone come up most often. */
export function keysToPress(/** @type {string} */ shown) {
  const often = `${shown.replace(/:\S*/g, '')} ${USUAL_KEYS} `;
  return `${often.repeat(4)}${RARE_KEYS}`.split(' ').filter(Boolean);
}

/** A board's seeds use all 64 bits, so after the first these do too. */
export const seedOfRun = (/** @type {bigint} */ first, /** @type {number} */ run) =>
  BigInt.asUintN(64, first + BigInt(run) * 0x9e3779b97f4a7c15n);

const isOwn = (/** @type {string} */ place) => !/node_modules|\.min\.js/.test(place);

/** The author's own line among some, the innermost first. */
function lineOf(/** @type {string[]} */ places) {
  const [, file, line] = /^(.*):(\d+)$/.exec(places.find(isOwn) ?? places[0] ?? '') ?? [];
  return file ? { file, line: Number(line) } : {};
}

/** @type {(tick: number, message: string) => Finding} */
const crash = (tick, message) => ({
  kind: 'crash',
  tick,
  ...lineOf(message.match(/(?<= at )\S+:\d+/g) ?? []),
  message,
});

/**
 * Runs a browser's ticks in the module, as far as their hashes agree.
 * @param {WebAssembly.Module} module
 * @param {Trial} trial
 * @param {{ steps: Uint8Array[], hashes: string[] }} played
 * @param {number} [tracedTick]
 */
function follow(module, { seed }, { steps, hashes }, tracedTick) {
  const instance = new Instance(module);
  let tick = -1;
  try {
    instance.start(BigInt(seed));
    while ([0, ...instance.call('hash')].join() === hashes[tick + 1]) {
      if (++tick === steps.length) return undefined;
      if (tick === tracedTick) instance.ask('calls', true);
      instance.call('step', steps[tick]);
    }
    return { tick, instance };
  } catch (error) {
    return { tick, instance, failure: messageOf(error) };
  }
}

/** @type {(a: Call[], b: Call[]) => number} */
const firstDifference = (a, b) =>
  (a.length > b.length ? a : b).findIndex(
    (_, i) => a[i]?.call !== b[i]?.call || a[i]?.value !== b[i]?.value,
  );

/**
 * The read of the real picture that most likely caused a difference: the last that differs, and of
 * those the author's own before a library's test of the browser.
 * @param {Call[]} inBrowser
 * @param {Call[]} inModule
 */
function guiltyRead(inBrowser, inModule) {
  const differing = inModule.filter((read, i) => read.value !== inBrowser[i]?.value);
  return (
    differing.findLast(({ places }) => isOwn(places[0] ?? '')) ??
    differing.findLast(({ tick }) => tick >= 0)
  );
}

/**
 * @param {{ browser: Browser, wasm: Uint8Array, module: WebAssembly.Module }} tools
 * @param {Trial} trial
 * @param {any} played
 * @param {NonNullable<ReturnType<typeof follow>>} parted
 * @returns {Promise<Finding>}
 */
async function diagnose({ browser, wasm, module }, trial, played, { tick, instance, failure }) {
  const read = failure ? undefined : guiltyRead(played.reads, instance.ask('reads'));
  if (read) {
    const message = `${read.call} reads pixels, which a browser has and the module does not, and the run depends on them. Work the answer out from the game's own data. If it changes only what is drawn, give samerun.digest the values that matter.`;
    return { kind: 'pixels', tick, call: read.call, ...lineOf(read.places), message };
  }
  if (failure) return crash(tick, played.failure ? failure : `in the module only, ${failure}`);
  if (played.failure && tick === played.steps.length - 1)
    return crash(tick, `in the browser only, ${played.failure}`);

  const again = /** @type {{ instance: Instance }} */ (follow(module, trial, played, tick))
    .instance;
  /** @type {Call[]} */
  const inModule = again.ask(tick < 0 ? 'loadingCalls' : 'calls');
  const { calls } = await browser.run(wasm, 'trace', {
    trial,
    steps: played.steps.slice(0, tick + 1),
  });
  const at = firstDifference(calls, inModule);
  const advice =
    "Look for what one engine does differently from another, such as an error's text, the bits of a NaN or a very new built-in";
  if (at < 0)
    return {
      kind: 'engine',
      tick,
      message: `the score, a stat or a value of samerun.digest differs. ${advice}.`,
    };
  const { call, places } = calls[at] ?? inModule[at];
  const message = `this is the first call that the browser and the module make differently. ${advice}, in what leads up to it.`;
  return { kind: 'engine', tick, call, ...lineOf(places), message };
}

/** The names of a module's bots, from its description. */
function botsOf(/** @type {WebAssembly.Module} */ module) {
  const description = new Reader(new Instance(module).call('describe'));
  const { text, varint } = Object.fromEntries(
    ['text', 'varint'].map((name) => [name, () => /** @type {any} */ (description)[name]()]),
  );
  const list = (/** @type {(() => any)[]} */ ...fields) =>
    Array.from({ length: varint() }, () => fields.map((read) => read())[0]);
  description.u8();
  for (const skip of [text, text, text, varint, varint, varint, varint, varint, varint]) skip();
  list(text, varint, text, text);
  varint();
  list(text);
  return list(text);
}

/**
 * @param {Uint8Array<ArrayBuffer>} wasm the development module
 * @param {Browser} browser
 * @param {{ seed: bigint, runs: number, ticks: number, keys: string, folder: string, program: string }} options
 */
export async function checkGame(wasm, browser, { seed, runs, ticks, keys, folder, program }) {
  const module = await WebAssembly.compile(wasm);
  const bots = botsOf(module);
  /** @type {Map<string, Finding>} */
  const leaks = new Map();
  /** @type {Set<string>} */
  const missing = new Set();
  const probes = [];
  mkdirSync(folder, { recursive: true });

  for (let i = 0; i < runs + bots.length; i++) {
    const device = DEVICES[i % DEVICES.length];
    const bot = i < runs ? undefined : i - runs;
    /** @type {Trial} */
    const trial = {
      seed: String(seedOfRun(seed, i)),
      device,
      keys: keysToPress(keys),
      ticks,
      bot,
    };
    const played = await browser.run(wasm, 'play', trial).catch((error) => {
      if (error.reason !== 'trap') throw error;
      leaks.set(error.message, crash(-1, `in the browser, ${error.message}`));
    });
    if (!played) break;
    for (const path of played.missing) missing.add(path);
    const parted = follow(module, trial, played);
    const found = parted && (await diagnose({ browser, wasm, module }, trial, played, parted));
    const key = found && `${found.kind} ${found.file} ${found.line}`;
    if (found && key && !leaks.has(key)) leaks.set(key, found);
    const player =
      bot === undefined
        ? `random ${device.touch ? 'touches' : 'clicks'} and keys`
        : `the bot ${bots[bot]}`;
    probes.push({
      name: `${basename(program)}, ${device.width}x${device.height} at ${device.fps} fps, ${PLACE.locale}, ${PLACE.timeZone}, ${player}`,
      ...{ ok: !found, seed: trial.seed, ticks: played.steps.length },
      replay: played.replay ? writeWhole(join(folder, `run-${i + 1}.srr`), played.replay) : null,
    });
  }
  const warnings = [...missing].map((path) => ({
    kind: 'missing_file',
    message: `the game asks for ${path}, which no run gets. If it is the game's own, add it to "files" in samerun.json`,
  }));
  return { ok: leaks.size === 0, leaks: [...leaks.values()], warnings, skipped: [], probes };
}
