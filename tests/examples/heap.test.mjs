import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertRanksHonestly } from '../support/ranked.mjs';
import { samerunJson, scratchFolder, sourceDir } from '../support/samerun.mjs';

const folder = scratchFolder();
const built = samerunJson(['build', join(sourceDir, 'examples/heap'), '-o', folder]);

test('taps on the native build rank on a board that runs the wasm', async () => {
  const events = [500, 1200, 1900, 2600, 3300].flatMap((ms) => [
    { ms, input: 'shoot', value: 1 },
    { ms: ms + 5, input: 'shoot', value: 0 },
  ]);
  const inputs = join(folder, 'taps.json');
  writeFileSync(inputs, JSON.stringify({ events }));
  await assertRanksHonestly(built.wasm, (seed, replay) => {
    const run = samerunJson([
      'record',
      built.native,
      '--seed',
      seed,
      '--inputs',
      inputs,
      '-o',
      replay,
    ]);
    assert.ok(run.score > 0 && run.finished);
    assert.ok(run.ticks < 5 * 300, 'the taps, not the timer, shot the balls');
    return run.score;
  });
});
