// samerun.c and samerun.h, with nothing else in their folder.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildDir } from '../support/samerun.mjs';
import { assertGoldensWith } from './goldens.mjs';
import { newWine, succeed, writeAmalgamation } from './tools.mjs';

const folder = writeAmalgamation();
const inFolder = (program, ...args) => succeed(program, args, { cwd: folder });
const native = (program, replay) => succeed(program, [replay]);
const STRICT = ['-Wall', '-Wextra', '-Werror'];

// Natively gcc would fuse multiplies with adds, if the file did not forbid it.
const compilers = {
  gcc: [['-O2', '-march=native'], native],
  clang: [['-O1', '-std=c11'], native],
  'x86_64-w64-mingw32-gcc': [['-O1'], newWine()],
};

for (const [compiler, [flags, launch]] of Object.entries(compilers)) {
  test(`${compiler} compiles it without a warning, and it passes the golden replays`, () => {
    inFolder(compiler, ...flags, ...STRICT, '-c', 'samerun.c', '-o', `${compiler}.o`);
    const link = [join(folder, `${compiler}.o`), '-lm'];
    assertGoldensWith({ header: join(folder, 'samerun.h'), compile: [compiler], link, launch });
  });
}

test('as a shared library it exports what libsamerun.so does', () => {
  inFolder(
    'cc',
    '-shared',
    '-fPIC',
    '-fvisibility=hidden',
    '-DSR_SHARED',
    'samerun.c',
    '-o',
    'a.so',
  );
  const exported = (file) => inFolder('nm', '-D', '--defined-only', '-j', file).match(/^sr_\w+/gm);
  assert.deepEqual(exported('a.so'), exported(join(buildDir, 'libsamerun.so')));
});
