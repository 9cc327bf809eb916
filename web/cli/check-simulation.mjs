// `samerun check` for a game of samerun/sim: `findLeak`, and then Node's own engine against the
// module.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { loadGame } from '../src/game.js';
import { writeWhole } from './build.mjs';
import { seedOfRun } from './check.mjs';
import { Compiler } from './scripts.mjs';

/**
 * @param {import('./project.mjs').Project} project
 * @param {string} wasm the module's path
 * @param {{ seed: bigint, runs: number, ticks: number, folder: string }} plan
 * @returns {ReturnType<typeof import('./check.mjs').checkGame>}
 */
export async function checkSimulation(project, wasm, { seed, runs, ticks, folder }) {
  const { findGame, findLeak, makeEvents } = await import('../src/sim/leaks.js');
  const code = await new Compiler(project.folder).forNode(project.entry);
  const game = findGame(await import(`data:text/javascript,${encodeURIComponent(code)}`));
  const module = await loadGame(wasm);
  const maxSeconds = ticks / module.rate;
  const leak = findLeak(game, { maxSeconds, start: { seed } });
  const leaks = leak
    ? [{ kind: 'state', tick: leak.tick, field: leak.field, message: leak.message }]
    : [];

  mkdirSync(folder, { recursive: true });
  const probes = Array.from({ length: runs }, (_, i) => {
    const start = { seed: seedOfRun(seed, i) };
    const run = game.start({ ...start, checkpointTicks: 1 });
    const events = makeEvents(game, maxSeconds, i);
    for (let nowMs = 0; !run.over && run.tick < ticks; nowMs += 1000 / module.rate) {
      for (; events[0]?.ms <= nowMs; events.shift())
        run.input(events[0].input, events[0].value, events[0].ms, events[0].player);
      run.advance(nowMs);
    }
    const replay = run.finish();
    run.destroy();
    const { ok, message, ticks: reached } = module.verify(replay);
    if (!ok && leaks.length === 0) {
      leaks.push({
        kind: 'engine',
        tick: reached - 1,
        field: '',
        message: `Node and the module differ: ${message}`,
      });
    }
    return {
      name: 'Node, random input',
      ok,
      seed: String(start.seed),
      ticks: run.tick,
      replay: writeWhole(join(folder, `run-${i + 1}.srr`), replay),
    };
  });
  return { ok: leaks.length === 0, leaks, warnings: [], skipped: [], probes };
}
