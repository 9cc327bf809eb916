import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratchFolder, sourceDir } from '../support/samerun.mjs';
import {
  assertConsumerOutput,
  buildConsumer,
  buildProject,
  installAndMove,
  succeed,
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

  const env = { ...process.env, WINEPREFIX: scratchFolder(), WINEDEBUG: '-all' };
  // Windows looks for samerun.dll in the working folder.
  const wine = (program) =>
    succeed('wine', [join(build, program)], { env, cwd: join(prefix, 'bin') });
  assertConsumerOutput(wine('consumer.exe'));
  assert.equal(wine('shared-user.exe').trim(), '0.841471');
});
