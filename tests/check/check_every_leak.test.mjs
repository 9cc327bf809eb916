// The planted leaks and the sample games that `make test` has no time for.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { sourceDir } from '../support/samerun.mjs';
import { allLeaks, assertClean, check, quickLeaks, testPlanted } from './planted.mjs';

const needsAnotherCpu = { 'byte-order': ['--probe', 's390x'] };

for (const name of allLeaks.filter((leak) => !quickLeaks.includes(leak))) {
  testPlanted(name, needsAnotherCpu[name]);
}

const games = readdirSync(join(sourceDir, 'games')).filter((name) => name !== 'cave');
for (const name of games) {
  test(`${name} raises no alarm`, () => {
    assertClean(check(join(sourceDir, 'games', name), 0));
  });
}
