// The short golden replays of every game on the whole matrix, and a mismatch in its table.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { sourceDir } from '../support/samerun.mjs';
import { assertClean, assertPlanted, check, leakFolder, planted, testLeaks } from './planted.mjs';

const native = ['gcc', 'clang'].flatMap((cc) => ['O0', 'O2', 'O3-fma'].map((o) => `${cc}-${o}`));
const rows = ['wasm', ...native, 'aarch64', 'riscv64', 'armhf', 'i686-x87', 's390x', 'windows'];
const matrixAlone = ['--matrix', ...[...rows, 'verify'].flatMap((row) => ['--probe', row])];

// lob-live is lob's source with chance from a server, and has no stored runs of its own.
for (const game of readdirSync(join(sourceDir, 'games')).filter((name) => name !== 'lob-live')) {
  test(`${game}'s golden replays and snapshots hold on the whole matrix`, () => {
    const golden = join(sourceDir, 'tests/golden', game);
    const replays = readdirSync(golden).filter((name) => /^short-.*\.srr$/.test(name));
    assert.ok(replays.length > 0, `${golden} has no short-*.srr`);
    const given = replays.flatMap((name) => ['--replay', join(golden, name)]);
    const report = check(join(sourceDir, 'games', game), 0, [...matrixAlone, ...given]);
    assertClean(report);
    assert.deepEqual(report.probes.at(-1), { name: 'verify', status: 'passed' });
    assert.deepEqual(
      report.matrix,
      rows.map((name) => ({ name, status: 'passed', snapshots: 'passed' })),
    );
  });
}

testLeaks(['byte-order'], ['--probe', 's390x']);

const failing = {
  'long-hash': ['wasm', 'armhf', 'i686-x87', 'windows'],
  'plain-char': ['aarch64', 'riscv64', 'armhf', 's390x'],
};
for (const [name, expected] of Object.entries(failing)) {
  test(`the table traces ${name} to its line on ${expected.join(', ')}`, () => {
    const report = check(leakFolder(name), 1, ['--matrix', '--runs', 1, '--ticks', 100]);
    assertPlanted(name, report);
    const { field, line } = planted(name);
    assert.deepEqual(
      report.matrix
        .filter((row) => row.status !== 'passed')
        .map((row) => [row.name, row.status, row.tick, row.field, row.line]),
      expected.map((row) => [row, 'failed', report.leaks[0].tick, field, line]),
    );
  });
}
