// `samerun sweep --expect` on lob, and on copies of it with one fault planted in each.
import assert from 'node:assert/strict';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gameFile, samerunJson, scratchCopy, sourceDir } from '../support/samerun.mjs';

const RUNS = 100_000;
// At target 0 the pilot cashes out by hand; at any other its presses are ignored.
const TARGETS = [0, 1.1, 2, 10, 100, 1000];
const RETURN = 9700;

/** Sweeps a game, and returns the report with each target's mean. */
function sweep(game, status, runs = RUNS) {
  const rows = ['--pilot', 'novice', '--param', `target=${TARGETS}`, '--runs', runs];
  const expected = ['--expect', RETURN, '--max', 10_000_000];
  const report = samerunJson(['sweep', game, ...rows, ...expected], status);
  const means = Object.fromEntries(TARGETS.map((target, i) => [target, report.rows[i].mean]));
  console.log(`${report.verdict}: ${JSON.stringify(means)}`);
  return { ...report, means };
}

/** Sweeps a copy of lob that calls variants/NAME.c in place of one function of the library. */
function sweepVariant(name, replaced) {
  const folder = scratchCopy('games/lob');
  copyFileSync(join(sourceDir, `tests/lob/variants/${name}.c`), join(folder, 'planted.c'));
  writeFileSync(join(folder, 'samerun.json'), JSON.stringify({ defines: [`${replaced}=planted`] }));
  const report = sweep(folder, 1);
  assert.match(report.verdict, /^(off_target|depends_on_strategy)$/);
  return report.means;
}

let real;

test('the real game passes', () => {
  const report = sweep(gameFile('lob-dev.so'), 0);
  assert.equal(report.verdict, 'holds');
  real = report.means;
});

test('too few runs are said to be too few', () => {
  assert.equal(sweep(gameFile('lob-dev.so'), 1, 500).verdict, 'too_few_runs');
});

test('a consolation is caught, and gives more the higher the target', () => {
  const means = sweepVariant('consolation', 'sr_ctx_end');
  const gain = (target) => means[target] - real[target];
  assert.ok(gain(2) > 0 && gain(1000) > gain(2));
});

test('an unpriced cap is caught, and never cashing out wins', () => {
  const means = sweepVariant('unpriced_cap', 'sr_odds_draw');
  assert.equal(means[2], real[2]);
  assert.ok(means[1000] > 2 * RETURN);
});

test('a short chain is caught, and high targets sag', () => {
  const means = sweepVariant('short_chain', 'sr_odds_chain_length');
  assert.equal(means[2], real[2]);
  assert.equal(means[1000], 0);
});

test('correlated streams are caught, by a pilot that counts bounces', () => {
  const means = sweepVariant('correlated_streams', 'sr_ctx_stream');
  assert.equal(means[2], real[2]);
  assert.ok(means[0] > 1.02 * RETURN);
});
