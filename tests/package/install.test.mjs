// `make install`, and each way in which another project gets the library.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { csharpIn } from '../../scripts/package/tools.mjs';
import { buildDir, scratchCopy, scratchFolder, sourceDir } from '../support/samerun.mjs';
import {
  assertConsumerOutput,
  buildConsumer,
  installAndMove,
  succeed,
  writeAmalgamation,
} from './tools.mjs';

const prefix = installAndMove();
const SINE_OF_ONE = '0.841471\n';

test('an install is whole, and no text in it names where it was built or put', () => {
  const wanted = [
    'include/samerun/detail/each.h',
    'lib/libsamerun.a',
    'lib/libsamerun.so.1',
    'share/samerun/web/samerun.wasm',
    'share/samerun/web/index.html',
  ];
  assert.deepEqual(
    wanted.filter((path) => !existsSync(join(prefix, path))),
    [],
  );
  assert.match(readFileSync(join(prefix, 'share/man/man1/samerun.1'), 'utf8'), /^\.TH .*samerun/im);

  for (const path of readdirSync(prefix, { recursive: true })) {
    if (/\.(cmake|pc|flags|h|js|html|1)$/.test(path) && !path.includes('.so')) {
      const text = readFileSync(join(prefix, path), 'utf8');
      const places = [buildDir, join(sourceDir, 'include'), 'samerun-test-'];
      assert.ok(!places.some((place) => text.includes(place)), path);
    }
  }
});

test('bash completes a command', () => {
  const script = `source "$0"; COMP_WORDS=(samerun ver); COMP_CWORD=1
    $(complete -p samerun | sed 's/.*-F \\([^ ]*\\).*/\\1/') samerun ver samerun; echo "\${COMPREPLY[@]}"`;
  const completion = join(prefix, 'share/bash-completion/completions/samerun');
  assert.equal(succeed('bash', ['-c', script, completion]), 'verify\n');
});

test('find_package gives both libraries, and games built by the project itself', () => {
  const build = buildConsumer({ CMAKE_PREFIX_PATH: prefix, CMAKE_C_FLAGS: '-O2 -march=native' });
  assertConsumerOutput(succeed(join(build, 'consumer'), []));
  assert.equal(succeed(join(build, 'shared-user'), []), SINE_OF_ONE);
  assert.match(succeed('readelf', ['-d', join(build, 'shared-user')]), /libsamerun\.so\.1/);
});

test('pkg-config serves C and C++, shared and static', () => {
  const env = { ...process.env, PKG_CONFIG_PATH: join(prefix, 'lib/pkgconfig') };
  const flagsOf = (name) =>
    succeed('pkg-config', ['--cflags', '--libs', name], { env })
      .trim()
      .split(/(?<!\\) +/)
      .map((flag) => flag.replaceAll('\\ ', ' '));
  const source = join(sourceDir, 'tests/package/consumer/sine.c');
  const output = join(scratchFolder(), 'sine');
  const strict = ['-Wall', '-Wextra', '-Werror', '-o', output];
  const ways = [
    ['cc', '-std=c11', source, ...flagsOf('samerun'), `-Wl,-rpath,${prefix}/lib`],
    ['g++', '-std=c++11', '-xc++', source, ...flagsOf('samerun'), '-static'],
    ['clang++', '-std=c++20', '-xc++', source, ...flagsOf('samerun-dev')],
  ];
  for (const [compiler, ...flags] of ways) {
    succeed(compiler, [...strict, ...flags]);
    assert.equal(succeed(output, []), SINE_OF_ONE);
  }
});

test('FetchContent builds the library alone, with nothing but a C compiler and xxHash', () => {
  const repository = scratchFolder();
  for (const part of ['CMakeLists.txt', 'cmake', 'include', 'src']) {
    cpSync(join(sourceDir, part), join(repository, part), { recursive: true });
  }
  const git = (...args) => succeed('git', ['-C', repository, ...args]);
  git('init', '--initial-branch=main');
  git('add', '.');
  git('-c', 'user.name=Test', '-c', 'user.email=test@example.org', 'commit', '-m', 'The library');

  const build = buildConsumer({ SAMERUN_URL: pathToFileURL(repository).href });
  assertConsumerOutput(succeed(join(build, 'consumer'), []));
  const sought = readFileSync(join(build, 'CMakeCache.txt'), 'utf8');
  assert.doesNotMatch(sought, /^(PKG_CONFIG|SAMERUN_CLANG|CMAKE_CXX_COMPILER)/m);
  const libraries = readdirSync(join(build, '_deps/samerun-build')).filter((f) => /^lib/.test(f));
  assert.deepEqual(libraries, ['libsamerun.a']);
});

test('one cc command builds on the amalgamation, which also serves C++ and SR_DEV', () => {
  const cwd = writeAmalgamation();
  const main = '#include "samerun.h"\nint main(void) { return sr_fx_sin(SR_FX(1)) != 3614090360; }';
  writeFileSync(join(cwd, 'main.c'), main);
  const check = ['-Wall', '-Wextra', '-Werror', '-fsyntax-only'];
  succeed('cc', ['main.c', 'samerun.c', '-lm'], { cwd });
  succeed('./a.out', [], { cwd });
  succeed('g++', [...check, '-xc++', 'main.c'], { cwd });
  succeed('clang', [...check, '-DSR_DEV=1', 'main.c', 'samerun.c'], { cwd });
});

test('the install has the npm package and the C# binding, and its C# verifier runs', () => {
  const share = join(prefix, 'share/samerun');
  assert.equal(JSON.parse(readFileSync(join(share, 'web/package.json'), 'utf8')).name, 'samerun');

  const cwd = join(prefix, 'share/doc/samerun/examples/csharp');
  const options = ['-r:System.Net.Http.dll,System.Runtime.Serialization.dll', '-out:Survivors.exe'];
  succeed('mcs', [...options, ...csharpIn(cwd), ...csharpIn(join(share, 'csharp'))], { cwd });
  const add = ['board', 'add', 'survivors', '--verifier', './survivors', '--game', 'survivors'];
  const addWith = (env) =>
    succeed(join(prefix, 'bin/samerun'), add, { cwd, env: { ...process.env, ...env } });
  // The machine may have a Samerun of its own installed.
  const config = join(cwd, 'Survivors.exe.config');
  writeFileSync(config, '<configuration><dllmap dll="samerun" target="missing"/></configuration>');
  assert.throws(() => addWith({}), /failed its trial.*DllNotFoundException/s);
  rmSync(config);
  assert.match(addWith({ LD_LIBRARY_PATH: join(prefix, 'lib') }), /survivors/);
});

test('the install builds a JavaScript game that has no node_modules', () => {
  const game = scratchCopy('tests/javascript/games/canvas');
  succeed(join(prefix, 'bin/samerun'), ['build', game]);
  assert.ok(existsSync(join(game, 'build/rocks.wasm')));
});
