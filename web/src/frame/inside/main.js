// The program in a game's sandboxed frame, which the build bundles into frame.js. It runs one run of
// the game, live or from a replay, and does what the page outside asks (../frame.js).
//
// The shim replaces the frame's globals with its own. This code goes on seeing the real ones, since
// the frame's loader passes them to it as parameters, with `real` and `port`.
import { loadCore } from '../../core.js';
import { SamerunError, messageOf } from '../../error.js';
import { Game } from '../../game.js';
import { Aiming } from './aiming.js';
import { measureLayout, untilLaidOut } from './layout.js';
import { Reports } from './reports.js';
import { ScriptGame } from './script-game.js';
import { simulate, traceLastStep } from './simulate.js';

/* global real, port */

const STEP = 2;
/** The sound of a crash plays out, and then the music stops. */
const LAST_SOUND_MS = 2000;
/** Waking the page costs as much as a small game's frame, so it is told no more often. */
const STATE_MS = 100;
const LAYOUT_MS = 500;
/** A long seek is spread over tasks, so that it can be called off. */
const SEEK_BUDGET_MS = 40;

/**
 * @typedef {object} State what the page is told as the run goes
 * @property {number} tick
 * @property {number} score
 * @property {string} digest
 * @property {boolean} over
 * @property {import('../../core.js').Timing} timing
 * @property {string} cursor
 * @property {boolean} capturesMouse
 * @property {{ frameMs: number, tickMs: number }} [times] of the latest frame
 * @property {import('./layout.js').Layout} [layout]
 * @property {import('../../core.js').Result} [result] once it is over
 * @property {Uint8Array} [replay] of a live run that is over
 * @property {import('../../core.js').Verdict} [verdict] of a playback that is over
 */

/** @type {MessagePort} */
// @ts-expect-error A parameter, as above.
const page = port;

/** @type {ScriptGame} */
let game;
/** @type {import('../../run.js').Run} */
let run;
/** @type {Aiming} */
let aiming;
/** @type {Reports | undefined} */
let reports;
let [measuredMs, toldMs, lastFrameMs, latestMs, frameRequest] = [-Infinity, 0, 0, 0, 0];
let muted = false;
let running = false;
/** What a traced run was asked and answered. */
const log = { steps: /** @type {Uint8Array[]} */ ([]), hashes: /** @type {string[]} */ ([]) };

/** The page gives times as ages, since its clock has another origin. A clock must not go back. */
const steady = (/** @type {number} */ timeMs) => (latestMs = Math.max(latestMs, timeMs));
const ago = (ageMs = 0) => performance.now() - ageMs;

/** @returns {State} */
function stateNow() {
  const { tick, score, digest, over } = run;
  const capturesMouse = game.shim.page.document.pointerLockElement !== null;
  /** @type {State} */
  const state = {
    tick,
    score,
    digest,
    over,
    timing: run.clock.timing,
    cursor: aiming.cursor,
    capturesMouse,
  };
  if (performance.now() - measuredMs > LAYOUT_MS) {
    measuredMs = performance.now();
    state.layout = measureLayout(game);
  }
  if (!over) return state;
  const ending = run.claim ? { verdict: run.judge() } : { replay: run.finish() };
  reports?.poll();
  return { ...state, result: run.result, ...ending };
}

/** @param {unknown} error */
const describe = (error) => ({
  reason: error instanceof SamerunError ? error.reason : 'trap',
  message: messageOf(error),
});

/** @param {number} nowMs */
function onFrame(nowMs) {
  try {
    const startMs = performance.now();
    const ticks = run.advance(steady(nowMs));
    if (run.over || (ticks > 0 && nowMs - toldMs > STATE_MS)) {
      const tickMs = (performance.now() - startMs) / (ticks || 1);
      page.postMessage({
        state: { ...stateNow(), times: { frameMs: nowMs - lastFrameMs, tickMs } },
      });
      toldMs = nowMs;
    }
    lastFrameMs = nowMs;
    if (run.over) setTimeout(() => game.shim.page.speaker.turn(false), LAST_SOUND_MS);
    else frameRequest = requestAnimationFrame(onFrame);
  } catch (error) {
    page.postMessage({ error: describe(error) });
  }
}

const setSound = () => game.shim.page.speaker.turn(running && !muted && !run.over);

export const calls = {
  /**
   * @param {{ package: Uint8Array, replay?: Uint8Array, traced?: boolean,
   *   start?: import('../../game.js').RunOptions }} what
   */
  async open({ package: bytes, start, replay, traced }) {
    await untilLaidOut();
    // @ts-expect-error A parameter, as above.
    const [core, loaded] = await Promise.all([loadCore(), ScriptGame.load(real, bytes)]);
    game = loaded;
    if (traced) {
      game.observer = (op, request, reply) =>
        op === STEP ? log.steps.push(request) : log.hashes.push(reply.join());
    }
    const wrapped = new Game(core, core.door.addInstance(game.exports()));
    run = replay ? wrapped.open(replay) : wrapped.start(start);
    aiming = new Aiming(game, run);
    return stateNow();
  },

  /** Lets the clock run, or stops it. @param {{ on: boolean, speed: number, ageMs?: number }} how */
  setClock({ on, speed, ageMs }) {
    if (run.over) return;
    const nowMs = steady(ago(ageMs));
    // A first advance starts the clock.
    if (on && !running && run.tick === 0) run.advance(nowMs);
    run.clock.setSpeed(speed, nowMs);
    if (on) run.clock.resume(nowMs);
    else run.clock.pause(nowMs);
    running = on;
    reports?.poll();
    setSound();
    cancelAnimationFrame(frameRequest);
    lastFrameMs = toldMs = nowMs;
    if (on) frameRequest = requestAnimationFrame(onFrame);
    else page.postMessage({ state: stateNow() });
  },

  /** @param {import('./aiming.js').Change[]} changes with ages for their times */
  input(changes) {
    if (run.over) return;
    aiming.take(changes.map(([channel, value, ageMs]) => [channel, value, ago(ageMs)]));
    setSound();
  },

  /** Begins the progress reports. @param {import('../../progress.js').PaceLimits} limits */
  report(limits) {
    reports = new Reports(run.progress(limits), (progress) => page.postMessage({ progress }));
  },

  /** Returns all receipts so far. */
  addReceipt: (/** @type {string} */ answer) => reports?.addReceipt(answer) ?? '',

  mute(/** @type {boolean} */ on) {
    muted = on;
    setSound();
  },

  /** Runs some of the way to a later tick. @param {number} target */
  seekSome(target) {
    const { painting } = game.shim.page;
    for (const endMs = performance.now() + SEEK_BUDGET_MS; run.tick < target && !run.over;) {
      const last = run.tick + 1 === target || performance.now() > endMs;
      painting.skipped = !last;
      run.step();
      if (last) break;
    }
    painting.skipped = false;
    return stateNow();
  },

  /** @param {import('./simulate.js').Simulation} simulation */
  simulate: (simulation) => ({
    ...simulate(game, run, aiming, simulation),
    ...log,
    reads: game.ask('reads'),
    missing: game.ask('missing'),
  }),

  traceLastStep: (/** @type {Uint8Array<ArrayBuffer>[]} */ steps) => traceLastStep(game, steps),
};

page.onmessage = async ({ data: { id, name, argument } }) => {
  try {
    const value = await /** @type {any} */ (calls)[name](argument);
    if (id) page.postMessage({ id, value });
  } catch (error) {
    page.postMessage({ id, error: describe(error) });
  }
};
