// The cross-built shared libraries: the games run on three, and the others are inspected.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { TARGETS } from '../../scripts/package/libraries.mjs';
import { llvmTool, withoutTools as skip } from '../../scripts/package/tools.mjs';
import { buildDir } from '../support/samerun.mjs';
import { assertGoldensWith } from './goldens.mjs';
import { newWine, succeed, unpack } from './tools.mjs';

const folder = skip ? '' : unpack('all', /^libsamerun-.*zip$/);
const libraryOf = (system) => join(folder, 'runtimes', system, 'native', TARGETS[system][1]);

const runners = {
  'linux-x64': [['cc'], (...args) => succeed('env', args)],
  'linux-arm64': [
    ['clang', '--target=aarch64-linux-gnu', '-fuse-ld=lld'],
    (...args) => succeed('qemu-aarch64', ['-L', '/usr/aarch64-linux-gnu', ...args]),
  ],
  'win-x64': [['x86_64-w64-mingw32-gcc'], newWine(dirname(libraryOf('win-x64')))],
};

for (const [system, [compile, launch]] of Object.entries(runners)) {
  test(`${system} passes the golden replays`, { skip }, () => {
    const link = [libraryOf(system), `-Wl,-rpath,${dirname(libraryOf(system))}`, '-lm'];
    assertGoldensWith({ header: join(folder, 'samerun.h'), compile, link, launch });
  });
}

test('each is for its system and CPU, and exports every public function', { skip }, () => {
  const read = (option, file) => succeed(llvmTool('llvm-readobj'), [option, file]);
  // Mach-O lists its local symbols too, and marks the others.
  const EXPORT = /(?<=Name: )sr_\w+|(?<=Name: _)sr_\w+(?=.*\n *Extern)/g;
  const names = (text) => [...new Set(text.match(EXPORT))].sort();
  const wanted = names(read('--dyn-syms', join(buildDir, 'libsamerun.so')));
  assert.ok(wanted.includes('sr_run_verify'));
  const formats = {
    linux: ['elf64', '--dyn-syms'],
    win: ['COFF', '--coff-exports'],
    osx: ['Mach-O', '--syms'],
  };
  for (const system of Object.keys(TARGETS)) {
    const [os, cpu] = system.split('-');
    const [format, option] = formats[os];
    const text = read(option, libraryOf(system));
    assert.match(
      text,
      RegExp(`Format: ${format}.*\nArch: ${cpu === 'x64' ? 'x86_64' : 'aarch64'}`),
    );
    assert.deepEqual(names(text), wanted, system);
  }
});

test('the NuGet package has them all, and the Unity package those of its editors', { skip }, () => {
  const nuget = unpack('all', /nupkg$/);
  const plugins = join(unpack('all', /^com\.samerun/), 'package/Plugins');
  const isCopy = (file, system) => readFileSync(file).equals(readFileSync(libraryOf(system)));
  for (const system of Object.keys(TARGETS)) {
    assert.ok(isCopy(libraryOf(system).replace(folder, nuget), system), system);
  }
  assert.ok(isCopy(join(plugins, 'Windows/samerun.dll'), 'win-x64'));
  const mac = join(plugins, 'macOS/libsamerun.dylib');
  assert.match(succeed(llvmTool('llvm-lipo'), ['-archs', mac]), /x86_64 arm64/);
});
