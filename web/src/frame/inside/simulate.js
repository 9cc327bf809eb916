// Plays a run on a simulated frame clock, as fast as the browser can, for `check` and for tests.
import { messageOf } from '../../error.js';
import { Reader } from '../../wire.js';

const [STEP, PILOT] = [2, 8];

/**
 * @typedef {object} Simulation
 * @property {import('./aiming.js').Change[]} changes in order of time, from 0
 * @property {number} fps
 * @property {number} ticks the most to run
 * @property {number} [bot] its number, if one plays
 */

/**
 * @param {import('./script-game.js').ScriptGame} game
 * @param {import('../../run.js').Run} run
 * @param {import('./aiming.js').Aiming} aiming
 * @param {Simulation} simulation
 */
export function simulate(game, run, aiming, { changes, fps, ticks, bot }) {
  game.shim.page.painting.skipped = true;
  let failure;
  const startMs = performance.now();
  try {
    for (let frame = 0, next = 0; !run.over && run.tick < ticks; frame++) {
      const nowMs = (frame * 1000) / fps;
      const first = next;
      while (next < changes.length && changes[next][2] <= nowMs) next++;
      aiming.take(changes.slice(first, next));
      if (bot !== undefined) {
        const reply = game.serve(PILOT, Uint8Array.of(bot));
        if (reply[0] !== 0) throw new Error(new TextDecoder().decode(reply.subarray(1)));
        for (const moves = new Reader(reply.subarray(1)); moves.left > 0;) {
          moves.u8();
          run.input(moves.u32(), moves.u32() | 0, nowMs);
        }
      }
      run.advance(nowMs);
    }
  } catch (error) {
    failure = messageOf(error);
  }
  return { failure, ms: performance.now() - startMs, replay: failure ? undefined : run.finish() };
}

/**
 * Runs the same ticks again, and returns the calls that the game made in the last.
 * @param {import('./script-game.js').ScriptGame} game
 * @param {Uint8Array<ArrayBuffer>[]} steps
 */
export function traceLastStep(game, steps) {
  game.shim.page.painting.skipped = true;
  steps.forEach((step, tick) => {
    if (tick === steps.length - 1) game.ask('calls', true);
    game.serve(STEP, step.slice());
  });
  return game.ask(steps.length > 0 ? 'calls' : 'loadingCalls');
}
