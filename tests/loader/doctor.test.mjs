import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { samerun, samerunJson, scratchFolder } from '../support/samerun.mjs';

const withEnv = (settings) => ({ env: { ...process.env, ...settings } });
const broken = (report) => report.tools.filter(({ ok }) => !ok).map(({ name }) => name);

test('a machine that runs these tests has what every game needs', () => {
  const report = samerunJson(['doctor']);
  assert.ok(report.tools.find(({ name }) => name === 'sandbox').ok);
});

test('a tool that is missing or too old is named, with its package', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'wasm2c'), '#!/bin/sh\necho 1.0.27\n', { mode: 0o755 });
  const old = samerunJson(['doctor'], 1, withEnv({ PATH: `${folder}:${process.env.PATH}` }));
  assert.ok(broken(old).includes('wabt') && !broken(old).includes('C to wasm'));
  assert.match(old.tools.find(({ name }) => name === 'wabt').detail, /1\.0\.27 is older/);

  const bare = samerun(['doctor'], withEnv({ PATH: scratchFolder() }));
  assert.equal(bare.status, 1);
  assert.match(bare.stdout, /MISSING +C to wasm.*\n.*\n.*apt install clang lld wasi-libc/);
});
