// A few planted leaks with their twins, and a sample game. check_every_leak has the rest.
import { join } from 'node:path';
import test from 'node:test';
import { sourceDir } from '../support/samerun.mjs';
import { assertClean, check, quickLeaks, testLeaks, testTwins } from './planted.mjs';

testLeaks(quickLeaks);
testTwins(quickLeaks);

test('cave raises no alarm', () => {
  assertClean(check(join(sourceDir, 'games/cave'), 0));
});
