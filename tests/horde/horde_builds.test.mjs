// Horde's built files, through the program.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { gameFile, samerun, samerunJson, scratchFolder } from '../support/samerun.mjs';

const scratch = scratchFolder();
const replay = join(scratch, 'run.srr');
const TICKS = 1200;

const record = (file, ...flags) =>
  samerunJson(['record', gameFile(file), '--seed', 5, '--ticks', TICKS, ...flags, '-o', replay]);

const devices = [
  ['horde.so', '--fps', 30, '--screen', '390x844'],
  ['horde.so', '--fps', 144, '--screen', '3440x1440', '--jitter', 40],
  ['horde.wasm', '--fps', 59.94, '--screen', '1024x768'],
];

test('the recorded aspect decides a run, and no screen or frame rate does', () => {
  const inputs = join(scratch, 'inputs.json');
  const scores = ['1:1', '4:3', '16:9', '21:9'].map((aspect) => {
    const param = ['--param', `aspect=${aspect}`];
    const { digest } = record('horde-dev.so', ...param, '--pilot', 'expert', '--screen', 'none');
    writeFileSync(inputs, samerun(['inspect', replay, '--json']).stdout);
    for (const [file, ...device] of devices) {
      assert.equal(record(file, ...param, '--inputs', inputs, ...device).digest, digest);
    }
    const verdict = samerunJson(['verify', gameFile('horde.wasm'), replay]);
    assert.equal(verdict.digest, digest);
    return digest;
  });
  assert.equal(new Set(scores).size, 4);
});

test('the aspect is 16:9 unless it is set, and only from 9:21 to 32:9', () => {
  assert.equal(record('horde.so').digest, record('horde.so', '--param', 'aspect=16:9').digest);
  for (const param of ['aspect=9:22', 'aspect=33:9', 'crowd=250001']) {
    const flags = ['--seed', 1, '--param', param, '-o', replay];
    const { status, stderr } = samerun(['record', gameFile('horde.so'), ...flags]);
    assert.equal(status, 2);
    assert.match(stderr, new RegExp(param.split('=')[0]));
  }
});

test('the shipped files hold neither the cheat nor the pilots', () => {
  const traces = [/invulnerable/i, /novice/, /expert/, /sr_pilot_set/, /sr_ctx_cheat/];
  for (const file of ['horde.so', 'horde.wasm', 'horde-dev.so']) {
    const isShipped = file !== 'horde-dev.so';
    const text = readFileSync(gameFile(file), 'latin1');
    assert.deepEqual(
      traces.filter((trace) => trace.test(text)),
      isShipped ? [] : traces,
      file,
    );
    for (const flags of [
      ['--pilot', 'expert'],
      ['--cheat', 'invulnerable'],
    ]) {
      const args = ['record', gameFile(file), '--seed', 1, '--ticks', 1, ...flags, '-o', replay];
      assert.equal(samerun(args).status, isShipped ? 2 : 0, `${file} ${flags}`);
    }
  }
});
