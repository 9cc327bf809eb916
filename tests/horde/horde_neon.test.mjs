import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { buildDir, scratchFolder, sourceDir } from '../support/samerun.mjs';

const filesIn = (folder, ending) =>
  readdirSync(join(sourceDir, folder))
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));

test("Horde's golden replays verify with NEON", () => {
  const program = join(scratchFolder(), 'verify');
  const flags = ['--target=aarch64-linux-gnu', '-fuse-ld=lld', '-O2', '-static', '-o', program];
  const includes = ['include', 'src', 'games/horde', join(buildDir, 'xxhash')].map((i) => `-I${i}`);
  const library = filesIn('src', '').filter((path) => !path.endsWith('.h'));
  const folders = [...library, 'games/horde'];
  const sources = ['tests/horde/verify_with_kernel.c', ...folders.flatMap((f) => filesIn(f, '.c'))];
  const options = { cwd: sourceDir, encoding: 'utf8' };
  execFileSync('clang', [...flags, ...includes, ...sources, '-lm'], options);

  const replays = filesIn('tests/golden/horde', '.srr');
  const printed = execFileSync('qemu-aarch64', [program, ...replays], options);
  assert.match(printed, new RegExp(`^${replays.length} verified with NEON$`, 'm'));
});
