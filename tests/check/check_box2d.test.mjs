// `check` on games over a library that it knows nothing of.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import test from 'node:test';
import { withBox2d } from '../engines/crates.mjs';
import { samerunJson } from '../support/samerun.mjs';
import { assertClean, markedLeak } from './planted.mjs';

test("a multiply-add whose result goes on to Box2D is named in the game's own source", () => {
  const folder = withBox2d('tests/check/cannon');
  const { leaks } = samerunJson(['check', folder], 1);
  const { kind, file, line } = markedLeak(join(folder, 'cannon.cpp'));
  assert.deepEqual(
    leaks.filter((leak) => leak.kind !== 'libm').map((leak) => [leak.kind, leak.file, leak.line]),
    [[kind, file, line]],
  );
});

test('a memory game over Box2D raises no alarm', () => {
  const report = samerunJson(['check', withBox2d('tests/engines/crates')]);
  assertClean(report);
  assert.ok(report.coverage.reached > 20);
});
