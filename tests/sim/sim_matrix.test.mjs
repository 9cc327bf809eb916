// The frozen results of src/sim on other CPUs, and Horde's golden replays with NEON.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { buildDir, scratchFolder, sourceDir } from '../support/samerun.mjs';

const scratch = scratchFolder();
const filesIn = (folder, ending) =>
  readdirSync(join(sourceDir, folder))
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));
const sourcesIn = (...folders) => folders.flatMap((folder) => filesIn(folder, '.c'));

/** Builds a program for another CPU, runs it there and returns what it printed. */
function runOn({ target, qemu, linker }, sources, args = []) {
  const program = join(scratch, qemu);
  const includes = ['include', 'src', 'games/horde', join(buildDir, 'xxhash')];
  const flags = [`--target=${target}`, `-fuse-ld=${linker}`, '-O2', '-static', '-o', program];
  const options = { cwd: sourceDir, encoding: 'utf8' };
  execFileSync('clang', [...flags, ...includes.map((i) => `-I${i}`), ...sources, '-lm'], options);
  return execFileSync(qemu, [program, ...args], options);
}

const aarch64 = {
  target: 'aarch64-linux-gnu',
  qemu: 'qemu-aarch64',
  linker: 'lld',
  vectors: 'NEON',
};
const cpus = [
  aarch64,
  { target: 'i686-linux-gnu', qemu: 'qemu-i386', linker: 'lld', vectors: 'AVX2' },
  { target: 's390x-linux-gnu', qemu: 'qemu-s390x', linker: 'bfd', vectors: 'scalar' },
];

for (const cpu of cpus) {
  test(`${cpu.target} gives the frozen results, with ${cpu.vectors} crowds`, () => {
    const sources = ['tests/sim/frozen.c', 'src/run/arena.c', ...sourcesIn('src/math', 'src/sim')];
    assert.match(runOn(cpu, sources), new RegExp(`^same crowd in ${cpu.vectors}`, 'm'));
  });
}

test("Horde's golden replays verify with NEON", () => {
  const sources = sourcesIn('src/math', 'src/run', 'src/sim', 'src/view', 'games/horde');
  const replays = filesIn('tests/golden/horde', '.srr');
  const printed = runOn(aarch64, ['tests/horde/verify_with_kernel.c', ...sources], replays);
  assert.match(printed, new RegExp(`^${replays.length} verified with NEON$`, 'm'));
});
