// What the tests of modules in several engines share.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildDir, samerun, scratchFolder, sourceDir } from '../support/samerun.mjs';
import { library } from '../web/shared.mjs';

export const builtWasm = (name) => join(buildDir, 'tests/engines', `${name}.wasm`);

/** A file that release 1.0 made. None of them may ever be made again. */
export const storedFile = (name) => join(sourceDir, 'tests/engines/stored', name);

export const load = (path) => library.loadGame(readFileSync(path));

export const SCREEN = { width: 640, height: 480, blend: 0.5 };

/** The sandbox's verdict. */
export function verifyInSandbox(wasm, replay, options = {}) {
  const path = join(scratchFolder(), 'run.srr');
  writeFileSync(path, replay);
  return JSON.parse(samerun(['verify', wasm, path, '--json'], options).stdout);
}

/** A function that gives whole numbers below its argument, the same for each seed. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** Steps a run up to `tick`, with its first input pressed where `isPressed(tick)` says. */
export function playTo(run, tick, isPressed = (at) => at % 7 === 3) {
  while (run.tick < tick && !run.over) {
    run.input(0, isPressed(run.tick));
    run.step();
  }
  return run;
}

/**
 * Plays wrong ticks, draws them and rolls them back, `count` times. The replay and every byte of
 * memory must then be those of a run that went straight. Returns the replay.
 */
export function assertRollbacksLeaveNoTrace(game, options, count) {
  const below = seeded(1);
  const run = game.start({ ...options, rollbackTicks: 16 });
  for (let i = 0; i < count; i++) {
    playTo(run, run.tick + below(4));
    const parting = run.tick;
    playTo(run, parting + 1 + below(16), () => below(2));
    run.draw(SCREEN);
    run.rollback(run.tick - parting);
  }
  const straight = playTo(game.start(options), run.tick + 1);
  playTo(run, straight.tick);
  assert.ok(run.tick > count && !run.over);
  assert.ok(Buffer.from(run.save()).equals(straight.save()), 'the memories differ');
  const replay = run.finish();
  assert.deepEqual(replay, straight.finish());
  return replay;
}

/** Seeks both ways, drawing as a viewer does. Each tick must show what it did when first played. */
export function assertSeeksBothWays(game, replay, count) {
  const straight = game.open(replay);
  const seen = [];
  do seen.push([straight.score, straight.digest]);
  while (straight.step());
  straight.destroy();

  const below = seeded(2);
  const run = game.open(replay);
  for (let i = 0; i < count; i++) {
    const tick = i % 3 ? Math.max(0, run.tick - 1) : below(seen.length);
    run.seek(tick);
    run.draw(SCREEN);
    assert.deepEqual([run.score, run.digest], seen[tick], `at tick ${tick}`);
  }
  run.seek(run.claim.ticks);
  assert.equal(run.judge().ok, true);
  run.destroy();
}
