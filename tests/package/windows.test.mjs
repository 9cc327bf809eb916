import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { sourceDir } from '../support/samerun.mjs';
import {
  assertConsumerOutput,
  buildConsumer,
  buildProject,
  installAndMove,
  newWine,
} from './tools.mjs';

test('the library builds and installs for Windows, and a game gives the same digest there', () => {
  const mingw = { CMAKE_SYSTEM_NAME: 'Windows', CMAKE_C_COMPILER: 'x86_64-w64-mingw32-gcc' };
  const library = buildProject(sourceDir, {
    ...mingw,
    SAMERUN_PROGRAMS: 'OFF',
    SAMERUN_WERROR: 'ON',
  });
  const prefix = installAndMove(library);
  const build = buildConsumer({ ...mingw, CMAKE_PREFIX_PATH: prefix });

  const wine = newWine(join(prefix, 'bin'));
  assertConsumerOutput(wine(join(build, 'consumer.exe')));
  assert.equal(wine(join(build, 'shared-user.exe')).trim(), '0.841471');
});
