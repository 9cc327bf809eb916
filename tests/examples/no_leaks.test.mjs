import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { samerunJson, scratchFolder, sourceDir } from '../support/samerun.mjs';

for (const example of ['heap', 'own-loop/dodge']) {
  test(`the leak check finds nothing in examples/${example}`, () => {
    const folder = join(sourceDir, 'examples', example);
    assert.deepEqual(samerunJson(['check', folder, '-o', scratchFolder()]).leaks, []);
  });
}
