// Each folder here holds stored runs of the sample game of its name, and in expected.json what they
// come to. They are never recorded anew to make this pass: other rules take another rules version.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gameFile, samerun, samerunJson, scratchFolder, sourceDir } from '../support/samerun.mjs';

// As a server runs them.
delete process.env.SAMERUN_QUICK_WASM;

const goldenDir = join(sourceDir, 'tests', 'golden');
const scratch = scratchFolder();
const games = readdirSync(goldenDir, { withFileTypes: true }).filter((entry) =>
  entry.isDirectory(),
);

function recordAgain(game, replay) {
  const inputs = join(scratch, 'inputs.json');
  const copy = join(scratch, 'copy.srr');
  writeFileSync(inputs, samerun(['inspect', replay, '--json']).stdout);
  const { seed, params, ticks } = JSON.parse(readFileSync(inputs, 'utf8'));
  const settings = Object.entries(params).flatMap(([name, value]) => [
    '--param',
    `${name}=${value}`,
  ]);
  const flags = ['--seed', seed, ...settings, '--inputs', inputs, '--ticks', ticks, '-o', copy];
  samerunJson(['record', gameFile(`${game}.so`), ...flags]);
  return readFileSync(copy);
}

for (const { name: game } of games) {
  const folder = join(goldenDir, game);
  const expected = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));

  test(`${game}: every stored run is listed`, () => {
    const stored = readdirSync(folder).filter((file) => file.endsWith('.srr'));
    assert.ok(stored.length > 0);
    assert.deepEqual(stored.sort(), Object.keys(expected).sort());
  });

  for (const [file, result] of Object.entries(expected)) {
    const replay = join(folder, file);
    for (const build of [`${game}.so`, `${game}.wasm`]) {
      test(`${game}/${file} verifies on ${build}`, () => {
        const { score, ticks, digest } = samerunJson(['verify', gameFile(build), replay]);
        assert.deepEqual({ score, ticks, digest }, result);
      });
    }
    test(`${game}/${file} is recorded again from its events, to the same bytes`, () => {
      assert.ok(recordAgain(game, replay).equals(readFileSync(replay)));
    });
  }
}
