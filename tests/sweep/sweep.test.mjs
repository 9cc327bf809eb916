import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gameFile, samerun, samerunJson, scratchFolder } from '../support/samerun.mjs';

const cave = gameFile('cave-dev.so');
const folder = scratchFolder();
const novice = ['sweep', cave, '--pilot', 'novice'];

test('its figures are those of the same runs, recorded one by one', () => {
  const runs = [5, 6, 7, 8].map((seed) =>
    samerunJson(['record', cave, '--pilot', 'novice', '--seed', seed, '-o', join(folder, 'a.srr')]),
  );
  const scores = runs.map((run) => run.score).sort((a, b) => a - b);
  const result = samerunJson([...novice, '--seed', 5, '--runs', 4]);
  assert.equal(result.runs, 4);
  assert.equal(result.mean, scores.reduce((a, b) => a + b) / 4);
  assert.deepEqual(
    [result.min, result.percentiles.p50, result.percentiles.p75, result.max],
    scores,
  );
  assert.ok(result.ci95[0] < result.mean && result.mean < result.ci95[1]);

  const slice = samerunJson([
    ...novice,
    '--seed',
    5,
    '--runs',
    4,
    '--where',
    `score > ${scores[1]}`,
  ]);
  assert.deepEqual([slice.played, slice.runs, slice.min], [4, 2, scores[2]]);
});

test('any number of threads gives the same bytes', () => {
  const outputs = [1, 2, 7].map(
    (jobs) =>
      samerun([...novice, '--runs', 25, '--param', 'start=0,900', '--json', '-j', jobs]).stdout,
  );
  assert.equal(JSON.parse(outputs[0]).rows.length, 2);
  assert.equal(new Set(outputs).size, 1);
});

test('it says what share of runs gets this far, and draws it', () => {
  const svg = join(folder, 'reach.svg');
  const { rows } = samerunJson([
    ...['sweep', cave, '--pilot', 'novice,expert', '--runs', 40],
    ...['--measure', 'metres', '--reach', '0,2000,1e6', '--svg', svg],
  ]);
  const [novices, experts] = rows.map((row) => row.reach.map((mark) => mark.share));
  assert.deepEqual([novices[0], novices[2], experts[0], experts[2]], [1, 0, 1, 0]);
  assert.ok(experts[1] > novices[1] + 0.5);
  const chart = readFileSync(svg, 'utf8');
  assert.match(chart, /Share of runs that get this far[^]*>expert</);
  assert.doesNotMatch(chart, /nan|inf/);
});

test('the sandboxed build gives what the native one does', () => {
  const [native, wasm] = ['cave.so', 'cave.wasm'].map((build) =>
    samerunJson(['sweep', gameFile(build), '--runs', 20, '--measure', 'y.position']),
  );
  assert.deepEqual(wasm, native);
});

test('--expect sets the exit status', () => {
  const idle = ['sweep', cave, '--measure', 'seconds'];
  const { mean } = samerunJson([...idle, '--runs', 200, '--seed', 1000]);
  assert.equal(samerunJson([...idle, '--runs', 100, '--expect', mean]).verdict, 'holds');
  assert.equal(samerunJson([...idle, '--runs', 100, '--expect', 9], 1).reason, 'off_target');
  assert.equal(samerunJson([...idle, '--runs', 5, '--expect', mean], 1).reason, 'too_few_runs');
});

test('runs that are cut short are counted as such', () => {
  assert.equal(samerunJson([...novice, '--runs', 3, '--ticks', 60]).unfinished, 3);
});

test('a wrong call says what would be right', () => {
  const wrongCalls = [
    [['--measure', 'meters'], /metres, gems/],
    [['--pilot', 'ace'], /novice.*expert/],
    [['--param', 'begin=1,2'], /start/],
    [['--param', 'start=1,,2'], /start/],
    [['--param', 'start'], /NAME=VALUE/],
    [['--param', 'start=1', '--param', 'start=2'], /twice/],
    [['--param', `start=${[...Array(300).keys()]}`], /more than 256/],
    [['--where', 'gems'], /comparison/],
    [['--reach', '1,x'], /numbers/],
    [['--runs', '0'], /--runs/],
    [['--tolerance', '5'], /--expect/],
    [['--expect', '1', '--max', '2'], /over --max/],
  ];
  for (const [flags, message] of wrongCalls) {
    assert.match(samerunJson(['sweep', cave, ...flags], 2).message, message);
  }
});
