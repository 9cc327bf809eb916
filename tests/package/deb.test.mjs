// The package is unpacked into a folder: a test does not install into the machine that it runs on.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildDir, scratchFolder } from '../support/samerun.mjs';
import { assertFirstGame, succeed } from './tools.mjs';

const folder = scratchFolder();
succeed('cpack', ['--config', join(buildDir, 'CPackConfig.cmake'), '-B', folder]);
const deb = join(
  folder,
  readdirSync(folder).find((name) => name.endsWith('.deb')),
);

test('the package names the libraries and programs that it needs, and this machine has them', () => {
  const depends = succeed('dpkg-deb', ['--field', deb, 'Depends']).trim();
  for (const name of ['libseccomp2', 'libsqlite3-0', 'libjansson4', 'clang', 'wabt', 'wasi-libc']) {
    assert.match(depends, new RegExp(`(^|, )${name}\\b`));
  }
  succeed('dpkg-checkbuilddeps', ['-I', '-d', depends, '/dev/null']);
});

test('from the package, an empty folder gets to a verified score', () => {
  succeed('dpkg-deb', ['--extract', deb, join(folder, 'root')]);
  assertFirstGame(join(folder, 'root/usr/bin'));
});
