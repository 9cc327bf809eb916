import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildDir, scratchFolder, sourceDir } from '../support/samerun.mjs';
import { compareAbi, describeAbi, readBaseline } from './abi.mjs';

const abi = describeAbi();

const symbolsOf = (library, flag) =>
  execFileSync('nm', ['-j', '--defined-only', flag, join(buildDir, library)], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line && !line.endsWith(':'));

test('the headers keep every promise of the baseline, and make no other', () => {
  const { broken, added } = compareAbi(readBaseline(), abi);
  assert.deepEqual(broken, [], `these have changed or gone:\n${broken.join('\n')}`);
  assert.deepEqual(added, [], `accept these with \`node tests/abi/abi.mjs\`:\n${added.join('\n')}`);
});

test('the shared library exports the public functions and nothing else', () => {
  const declared = abi.flatMap((line) => line.match(/^function (\w+)/)?.[1] ?? []);
  assert.deepEqual(symbolsOf('libsamerun.so', '-D').sort(), declared.sort());
});

test('the static library takes no name outside sr_', () => {
  const foreign = symbolsOf('libsamerun.a', '-g').filter((name) => !name.startsWith('sr_'));
  assert.deepEqual(foreign, []);
});

/** What changes when a header is edited. */
function afterEdit(header, from, to) {
  const include = scratchFolder();
  cpSync(join(sourceDir, 'include'), include, { recursive: true });
  const path = join(include, 'samerun', header);
  writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
  return compareAbi(abi, describeAbi(include));
}

test('a changed field, size, signature or constant is a broken promise', () => {
  const edits = [
    ['error.h', 'sr_status status;', 'int64_t first; sr_status status;', /sr_error at 0/],
    ['base.h', '} sr_bytes;', 'int last; } sr_bytes;', /sr_bytes: sizeof=16/],
    ['error.h', 'sr_status_name(sr_status', 'sr_status_name(int64_t', /sr_status_name/],
    ['error.h', 'SR_ERROR_SYSTEM = 18', 'SR_ERROR_SYSTEM = 99', /SR_ERROR_SYSTEM = 18/],
  ];
  for (const [header, from, to, expected] of edits) {
    assert.match(afterEdit(header, from, to).broken.join('\n'), expected);
  }
});

test('a descriptor may grow at its end', () => {
  const { broken, added } = afterEdit('run.h', '} sr_run_desc;', 'int later; } sr_run_desc;');
  assert.deepEqual(broken, []);
  assert.match(added.join(), /^struct sr_run_desc at \d+: int later$/);
});
