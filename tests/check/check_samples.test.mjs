// The sample games, the examples and the mended twins raise no alarm.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { sourceDir } from '../support/samerun.mjs';
import { assertClean, check, closeTwins, otherLeaks, testTwins } from './planted.mjs';

testTwins(otherLeaks.filter((name) => !closeTwins.includes(name)));

const games = readdirSync(join(sourceDir, 'games')).filter((name) => name !== 'cave');
for (const name of games) {
  test(`${name} raises no alarm`, () => {
    assertClean(check(join(sourceDir, 'games', name), 0));
  });
}

test('the example with a heap and floats has no leak, and lists the probes that it rules out', () => {
  const { leaks, warnings, skipped } = check(join(sourceDir, 'examples/heap'), 0);
  assert.deepEqual([leaks, warnings.map(({ kind }) => kind)], [[], ['x87']]);
  assert.deepEqual(
    skipped.map(({ name }) => name),
    ['padding', 'dead-elements'],
  );
});

test('the example with a loop of its own has no leak', () => {
  assert.deepEqual(check(join(sourceDir, 'examples/own-loop/dodge'), 0).leaks, []);
});
