// What one tick back costs in a ten-minute run of a game over Box2D, in ticks of that game.
import { buildCrates } from '../../tests/engines/crates.mjs';
import { load, playTo, seeded } from '../../tests/engines/shared.mjs';
import { bestMs, cpuMs } from './timing.mjs';

const ROUNDS = 3;
const STEPS_FROM_THE_END = 3600;
const JUMPS = 20;
const STEPS_AFTER_A_JUMP = 120;

const game = await load(buildCrates());
const played = playTo(game.start({ seed: 9, params: { seconds: 600 } }), Infinity);
const replay = played.finish();
const ticks = played.tick;

/** Watches the run to its end, steps back, and then jumps about. It is the same work each time. */
function review() {
  const run = game.open(replay);
  const stepBack = (length) => Array.from({ length }, () => cpuMs(() => run.seek(run.tick - 1)));
  const watchingMs = cpuMs(() => {
    while (run.step());
  });
  const fromTheEnd = stepBack(STEPS_FROM_THE_END);
  const below = seeded(3);
  const [jumps, afterJumps] = [[], []];
  for (let i = 0; i < JUMPS; i++) {
    jumps.push(cpuMs(() => run.seek(STEPS_AFTER_A_JUMP + below(ticks - STEPS_AFTER_A_JUMP))));
    afterJumps.push(...stepBack(STEPS_AFTER_A_JUMP));
  }
  run.destroy();
  return {
    'a tick of watching, with its keyframes': [watchingMs / ticks],
    'one tick back, from the end': fromTheEnd,
    'one tick back, after a jump': afterJumps,
    'a jump to anywhere': jumps,
  };
}

const tickMs = bestMs(ROUNDS, () => game.verify(replay)) / ticks;
const rounds = Array.from({ length: ROUNDS }, review);
const inTicks = (ms) => Number((ms / tickMs).toFixed(1));
const rows = Object.keys(rounds[0]).map((what) => {
  const best = rounds[0][what].map((_, i) => Math.min(...rounds.map((round) => round[what][i])));
  const mean = best.reduce((sum, ms) => sum + ms) / best.length;
  return [what, { mean: inTicks(mean), worst: inTicks(Math.max(...best)) }];
});
console.log(
  `In ticks of ${tickMs.toFixed(3)} ms, as verifying runs them (target for one tick back: 60)`,
);
console.table(Object.fromEntries(rows));
