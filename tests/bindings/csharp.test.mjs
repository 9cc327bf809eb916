// The C# binding under Mono, and examples/csharp from input to a verified score.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildDir, gameFile, samerunJson, scratchCopy, sourceDir } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer } from '../support/server.mjs';
import { compete, vectorsFile } from './shared.mjs';

const example = scratchCopy('examples/csharp');
const run = (program, ...args) =>
  execFileSync(program, args, {
    cwd: example,
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C.UTF-8' },
  });
const sourcesIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.cs'))
    .map((name) => join(folder, name));
const mcs = (...args) => run('mcs', '-langversion:7', '-warnaserror', ...args);
const check = (...args) => run('mono', 'Tests.exe', ...args);

symlinkSync(join(buildDir, 'libsamerun.so'), join(example, 'libsamerun.so'));
const references = '-r:System.Net.Http.dll,System.Runtime.Serialization.dll';
const binding = sourcesIn(join(sourceDir, 'bindings/csharp/src'));
mcs(
  '-target:library',
  references,
  '-doc:Samerun.xml',
  '-nowarn:1591',
  '-out:Samerun.dll',
  ...binding,
);
mcs('-r:Samerun.dll', '-out:Lander.exe', 'Lander.cs', 'Program.cs');
mcs(
  '-r:Samerun.dll',
  '-out:Tests.exe',
  'Lander.cs',
  ...sourcesIn(join(sourceDir, 'tests/bindings')),
);

const twin = scratchCopy('tests/bindings/twin');
samerunJson(['build', twin]);
const twinModule = join(twin, 'build/twin.so');

test('every vector gives the bits that it gives in C', () => {
  const count = readFileSync(vectorsFile, 'utf8').match(/^sr_/gm).length;
  assert.equal(check('CheckVectors', vectorsFile), String(count));
});

test('a twin of a C game writes the same bytes, which `samerun` verifies and inspects', () => {
  const replay = join(example, 'twin.srr');
  const verdict = JSON.parse(check('SameReplayAsC', twinModule, replay));
  assert.deepEqual({ ...verdict, file: replay }, samerunJson(['verify', twinModule, replay]));
  assert.equal(verdict.score, 20);
  assert.equal(samerunJson(['inspect', replay]).events.length, 40);
});

test('a C game is run, read by field name and moved in time', () => {
  assert.doesNotThrow(() => check('RunsACGame', gameFile('cave.so')));
});

test('a frame makes no garbage', () => {
  assert.doesNotThrow(() => check('MakesNoGarbage', twinModule));
});

test('LeakCheck names the first tick and value that differ', () => {
  assert.match(check('FindsLeaks'), /^on 667x375 at 60 fps, height is 667.* not 956.* tick 6$/);
});

test('lander puts a verified score on a board, and a forged score is rejected', async (t) => {
  const db = scratchDb();
  const rules = ['--timing', 'off', '--param', 'gravity=1.62', '--replays', 'public'];
  addBoard(db, 'lander', null, ['--verifier', join(example, 'lander'), ...rules]);
  const server = await startServer(db);
  t.after(() => server.stop());

  const played = run('./lander', 'play', server.url, 'Zoë "月"', '--auto');
  assert.match(played, /verified: \d{3,} points, rank 1\n$/);
  const forged = await compete(server.url, 'lander', (ticket) => {
    check('Forge', ticket.seed, 'forged.srr');
    return readFileSync(join(example, 'forged.srr'));
  });
  assert.deepEqual([forged.status, forged.reason], ['rejected', 'wrong_result']);
  assert.equal(check('ReadsABoard', server.url), 'Zoë "月"');
});
