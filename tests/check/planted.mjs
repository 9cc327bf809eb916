// The games of tests/leaks. Each marks its leak's line with "LEAK: kind field", and has a twin in
// mended/ that is the same source with MENDED defined.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, it } from 'node:test';
import { buildDir, program, samerunJson, sourceDir } from '../support/samerun.mjs';

export const leakFolder = (name) => join(sourceDir, 'tests/leaks', name);
const allLeaks = readdirSync(leakFolder('.'));

/** One found by its write and one by its call. The others take too long for `make test`. */
export const quickLeaks = ['spawn-edge', 'sinf'];

/** check_matrix has the one that needs another CPU. */
export const otherLeaks = allLeaks.filter((name) => ![...quickLeaks, 'byte-order'].includes(name));

/** Twins that come closest to a false alarm. The rest are left to `make test-long`. */
export const closeTwins = `draw-minus-draw four-keys hashed-requests mod-order nan-sign pointer-set
  retry-level std-dice table-minus-table text-save unset-crush wrong-guess`.split(/\s+/);

/** These twins keep floats in their state. */
const twinsWarnings = { 'bundled-sine': ['x87'], 'text-save': ['fma', 'x87'] };

/** Where a folder's builds go, so that the source tree stays clean. */
export const outFor = (folder) =>
  join(buildDir, 'tests/check/out', relative(sourceDir, folder).replaceAll('/', '-'));

/** Runs `check --json` and insists on the exit status. */
export const check = (folder, status, more = [], options = {}) =>
  samerunJson(['check', folder, '-o', outFor(folder), ...more], status, options);

/** The leak that a source file says it has. */
export function markedLeak(file) {
  const lines = readFileSync(file, 'utf8').split('\n');
  const index = lines.findIndex((line) => line.includes('/* LEAK: '));
  const [kind, field = ''] = lines[index].match(/LEAK: (.*) \*\//)[1].split(' ');
  return { kind, field, file, line: index + 1 };
}

export function planted(name) {
  const source = readdirSync(leakFolder(name)).find((file) => file.startsWith('game.c'));
  return markedLeak(join(leakFolder(name), source));
}

/** Asserts that a report has the planted leak, and nothing else. */
export function assertPlanted(name, report) {
  const { field, ...where } = planted(name);
  const found = report.leaks.map(({ kind, file, line }) => ({ kind, file, line }));
  assert.deepEqual(found, [where], JSON.stringify(report.leaks));
  assert.ok((report.leaks[0].field ?? '').startsWith(field), JSON.stringify(report.leaks));
  assert.equal(report.ok, false);
}

/** Asserts that a report is silent, and that only the game's own nature ruled probes out. */
export function assertClean(report, warnings = []) {
  assert.deepEqual(report.leaks, []);
  assert.deepEqual(
    report.warnings.map(({ kind }) => kind),
    warnings,
    JSON.stringify(report.warnings),
  );
  assert.deepEqual(
    report.skipped.filter(({ reason }) => !reason.startsWith('the game has no ')),
    [],
  );
  assert.equal(report.ok, true);
}

/** As `check`, but many can run at once. Resolves to the exit status and the report. */
function checkLater(folder, more) {
  const args = ['check', folder, '-o', outFor(folder), '--json', ...more];
  return new Promise((resolve) => {
    execFile(program, args, (error, stdout) => resolve([error?.code ?? 0, stdout]));
  }).then(([status, stdout]) => [status, JSON.parse(stdout)]);
}

/** A check has long stretches on one CPU, so two run side by side. */
function testEach(title, names, run) {
  describe(title, { concurrency: 2 }, () => {
    names.forEach((name) => it(name, () => run(name)));
  });
}

export function testLeaks(names, more = []) {
  testEach('a planted leak is caught with its kind and line', names, async (name) => {
    const [status, report] = await checkLater(leakFolder(name), more);
    assertPlanted(name, report);
    assert.equal(status, 1);
  });
}

export function testTwins(names, more = []) {
  testEach('a mended twin raises no alarm', names, async (name) => {
    const [status, report] = await checkLater(join(leakFolder(name), 'mended'), more);
    assertClean(report, twinsWarnings[name]);
    assert.equal(status, 0);
  });
}
