// Snapshots, rollback, seeking and drawing from a module's memory, through the web package.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { library } from '../web/shared.mjs';
import {
  SCREEN,
  assertRollbacksLeaveNoTrace,
  assertSeeksBothWays,
  builtWasm,
  load,
  playTo,
  storedFile,
  verifyInSandbox,
} from './shared.mjs';

const meddlerWasm = builtWasm('meddler');
const meddler = await load(meddlerWasm);

test('a game with globals that is watched, sought back and watched on scores as played', async () => {
  const game = await load(builtWasm('globals'));
  const played = game.start();
  while (played.step());
  const run = game.open(played.finish());
  while (run.tick < 60) run.step();
  for (const tick of [10, 0]) {
    run.seek(tick);
    assert.equal(run.score, tick);
    while (run.step());
    assert.deepEqual([run.score, run.judge().ok], [80, true]);
  }
});

test('a draw that allocates, and writes globals and the state, changes nothing', () => {
  const run = meddler.start({ seed: 3 });
  const BACKGROUND_AT = 36;
  for (let frame = 1; frame <= 200; frame++) {
    const list = playTo(run, frame).draw(SCREEN);
    assert.equal(Buffer.from(list).readUInt32LE(BACKGROUND_AT), frame, 'view memory lasts');
  }
  const undrawn = playTo(meddler.start({ seed: 3 }), 200);
  assert.deepEqual(run.save(), undrawn.save());
  assert.equal(verifyInSandbox(meddlerWasm, run.finish()).digest, undrawn.digest);
});

test('a draw that crashes costs its frame and nothing else', () => {
  const run = playTo(meddler.start(), 20);
  assert.throws(() => run.draw({ ...SCREEN, width: 13 }), { reason: 'trap' });
  playTo(run, 40).draw(SCREEN);
  assert.equal(meddler.verify(run.finish()).ok, true);
});

test('a heap game with no save rolls back, across the growth of its memory, and seeks', () => {
  const replay = assertRollbacksLeaveNoTrace(meddler, { seed: 4 }, 200);
  assert.equal(verifyInSandbox(meddlerWasm, replay).ok, true);
  assertSeeksBothWays(meddler, replay, 60);
});

test('a snapshot of memory restores into a fresh run of its build, and of no other', async () => {
  const first = playTo(meddler.start({ seed: 5 }), 100);
  const snapshot = first.save();
  const second = meddler.start({ seed: 5 });
  second.restore(snapshot);
  assert.deepEqual([second.tick, second.score], [100, first.score]);
  assert.deepEqual(playTo(second, 150).save(), playTo(first, 150).save());
  first.restore(snapshot);
  assert.deepEqual(first.save(), snapshot);

  const customSection = Buffer.of(0, 2, 1, 0x78);
  const rebuilt = await library.loadGame(Buffer.concat([readFileSync(meddlerWasm), customSection]));
  const other = playTo(rebuilt.start({ seed: 5 }), 10);
  const before = other.save();
  assert.throws(() => other.restore(snapshot), { reason: 'wrong_rules', message: /another build/ });
  const damaged = before.slice();
  damaged[damaged.length - 1] ^= 1;
  assert.throws(() => other.restore(damaged), { reason: 'damaged' });
  assert.deepEqual(other.save(), before);
});

const expected = JSON.parse(readFileSync(storedFile('expected.json'), 'utf8'));
for (const [name, { picture, ...result }] of Object.entries(expected)) {
  test(`the module, replay and snapshot of ${name} that 1.0 made open whole`, async () => {
    const wasm = storedFile(`${name}.wasm`);
    const [replay, snapshot] = ['srr', 'snapshot'].map((end) =>
      readFileSync(storedFile(`${name}.${end}`)),
    );
    const game = await load(wasm);
    for (const { ok, ticks, digest, score } of [
      game.verify(replay),
      verifyInSandbox(wasm, replay),
    ]) {
      assert.deepEqual({ ok, ticks, digest, score }, { ok: true, ...result });
    }

    const run = game.open(replay);
    while (run.tick < 60) {
      run.draw(SCREEN);
      run.step();
      if (run.tick === 50) assert.ok(snapshot.equals(run.save()), 'its snapshots stay portable');
    }
    assert.equal(createHash('sha256').update(run.draw(SCREEN)).digest('hex'), picture);

    const restored = game.open(replay);
    restored.restore(snapshot);
    while (restored.step());
    assert.equal(restored.digest, result.digest);
    assertSeeksBothWays(game, replay, 30);
  });
}
