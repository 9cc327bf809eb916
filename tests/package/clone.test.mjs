import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { scratchFolder, sourceDir } from '../support/samerun.mjs';
import { assertFirstGame, succeed } from './tools.mjs';

test('from a clone of the last commit, and from its install once the clone is gone', () => {
  const clone = join(scratchFolder(), 'my clone');
  const prefix = join(scratchFolder(), 'my prefix');
  succeed('git', ['clone', pathToFileURL(sourceDir).href, clone]);
  succeed('make', ['-C', clone, 'install', `PREFIX=${prefix}`]);
  assertFirstGame(join(clone, 'build'));
  rmSync(clone, { recursive: true });
  assertFirstGame(join(prefix, 'bin'));
});
