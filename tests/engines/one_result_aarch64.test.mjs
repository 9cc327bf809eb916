// The same .wasm, translated as the sandbox does it, on x86-64 and on an emulated aarch64.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratchFolder, sourceDir } from '../support/samerun.mjs';
import { builtWasm, storedFile } from './shared.mjs';

const RUNTIME = '/usr/src/wasm2c';
const CPUS = {
  x86_64: { flags: [], runner: [] },
  aarch64: { flags: ['--target=aarch64-linux-gnu', '-fuse-ld=lld'], runner: ['qemu-aarch64'] },
};

/** Each tick's hash, on each CPU. */
function hashes(wasm) {
  const folder = scratchFolder();
  execFileSync('wasm2c', [wasm, '--module-name=game', '-o', join(folder, 'game.c')]);
  const sources = [
    join(sourceDir, 'tests/engines/bare_host/host.c'),
    join(folder, 'game.c'),
    join(RUNTIME, 'wasm-rt-impl.c'),
  ];
  return Object.values(CPUS).map(({ flags, runner }) => {
    const program = join(folder, 'host');
    const common = ['-O1', '-w', '-static', '-I', folder, '-I', RUNTIME, '-o', program];
    execFileSync('clang', [...flags, ...common, ...sources, '-lm']);
    const [command, ...args] = [...runner, program];
    return execFileSync(command, args, { encoding: 'utf8' });
  });
}

const skip = process.arch !== 'x64' && 'the other CPU here is x86-64';

test('nan-sign gives one result on both CPUs', { skip }, () => {
  const [x86, arm] = hashes(builtWasm('nan-sign'));
  assert.match(x86, /^([0-9a-f]{16}\n){10}$/);
  assert.equal(arm, x86);
});

test('as 1.0 built it, it gives two', { skip }, () => {
  const [x86, arm] = hashes(storedFile('nan-sign.wasm'));
  assert.notEqual(arm, x86);
});
