import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildDir, samerunJson, scratchFolder } from '../support/samerun.mjs';

const scratch = scratchFolder();
const folder = join(scratch, "Ada's Star Game!");
const source = join(folder, 'adas-star-game.c');
const runTest = () => spawnSync(join(folder, 'test.sh'), { encoding: 'utf8' });

test('a new game is one short file, named after its folder, whose test passes at once', () => {
  assert.equal(samerunJson(['new', `${folder}/`]).name, 'adas-star-game');
  assert.ok(readFileSync(source, 'utf8').split('\n').length < 150);
  const result = runTest();
  assert.equal(result.status, 0, result.stdout + result.stderr);
});

test("its workflow's commands pass", () => {
  const workflow = readFileSync(join(folder, '.github/workflows/samerun.yml'), 'utf8');
  const commands = [...workflow.matchAll(/run: (.*samerun.*)/g)].map((match) => match[1]);
  const env = { ...process.env, PATH: `${buildDir}:${process.env.PATH}` };
  const result = spawnSync('sh', ['-ec', commands.join('\n')], { cwd: folder, env });
  assert.equal(result.status, 0, String(result.stderr));
  assert.deepEqual(JSON.parse(readFileSync(join(folder, 'check.sarif'))).runs[0].results, []);
});

test('its expert beats its novice, who beats doing nothing, and all their runs end', () => {
  const sweep = (flags) => samerunJson(['sweep', folder, '--runs', 30, ...flags]);
  const [novice, expert] = sweep(['--pilot', 'novice,expert']).rows;
  assert.ok(sweep([]).ci95[1] < novice.ci95[0] && novice.ci95[1] < expert.ci95[0]);
});

test('its test fails once a rule changes', () => {
  writeFileSync(source, readFileSync(source, 'utf8').replace('SR_FX(420)', 'SR_FX(421)'));
  assert.equal(runTest().status, 1);
});

test('nothing is ever replaced', () => {
  const before = readFileSync(source, 'utf8');
  assert.match(samerunJson(['new', folder], 2).message, /nothing was written/);
  assert.equal(readFileSync(source, 'utf8'), before);
  assert.match(samerunJson(['new', source, '--name', 'x'], 2).message, /Not a directory/);

  const cloned = join(scratch, '2048_Clone');
  mkdirSync(cloned);
  writeFileSync(join(cloned, '.gitignore'), 'mine\n');
  assert.equal(samerunJson(['new', '.'], 0, { cwd: cloned }).name, '2048_Clone');
  assert.equal(readFileSync(join(cloned, '.gitignore'), 'utf8'), 'mine\n');
  assert.ok(readdirSync(cloned).includes('2048_Clone.c'));
});

test('a folder that makes no name gets a message, and is not made', () => {
  for (const name of ['星', 'café', '!!!', 'x'.repeat(32)]) {
    assert.match(samerunJson(['new', join(scratch, name)], 2).message, /--name NAME/);
    assert.ok(!existsSync(join(scratch, name)));
  }
  assert.match(samerunJson(['new', join(scratch, 'a'), '--name', 'a"b'], 2).message, /letters/);
  assert.equal(samerunJson(['new', join(scratch, '星'), '--name', 'starter2']).name, 'starter2');
});
