// The C# binding under Mono, and examples/csharp from input to a verified score.
import assert from 'node:assert/strict';
import { execFile, execFileSync, spawn } from 'node:child_process';
import { readFileSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { csharpIn } from '../../scripts/package/tools.mjs';
import { enter } from '../net/rooms.mjs';
import {
  buildDir,
  gameFile,
  samerunJson,
  scratchCopy,
  scratchFolder,
  sourceDir,
} from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer, until } from '../support/server.mjs';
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
const binding = csharpIn(join(sourceDir, 'bindings/csharp/src'));
mcs(
  '-target:library',
  references,
  '-doc:Samerun.Managed.xml',
  '-nowarn:1591',
  '-out:Samerun.Managed.dll',
  ...binding,
);
mcs('-r:Samerun.Managed.dll', '-out:Survivors.exe', 'Survivors.cs', 'Program.cs');
mcs(
  '-r:Samerun.Managed.dll',
  '-out:Tests.exe',
  'Survivors.cs',
  ...sourcesIn(join(sourceDir, 'tests/bindings')),
);

function withoutLibrary(work) {
  const [library, away] = ['libsamerun.so', 'away'].map((name) => join(example, name));
  renameSync(library, away);
  try {
    return work();
  } finally {
    renameSync(away, library);
  }
}

const twin = scratchCopy('tests/bindings/twin');
samerunJson(['build', twin]);
const twinModule = join(twin, 'build/twin.so');

test('every vector gives the bits that it gives in C', () => {
  const count = readFileSync(vectorsFile, 'utf8').match(/^sr_/gm).length;
  assert.equal(check('CheckVectors', vectorsFile), String(count));
});

test('Fx arithmetic is managed code, with the bits of C on awkward numbers', () => {
  assert.doesNotThrow(() => check('ArithmeticIsCs', '200000'));
  assert.equal(
    withoutLibrary(() => check('ArithmeticNeedsNoLibrary')),
    String(7.5 * 2 ** 32),
  );
});

test('spawning, flow, crowds, collision, pools and timers write the replay that C writes', () => {
  const { native } = samerunJson(['build', scratchCopy('tests/bindings/parts')]);
  assert.ok(Number(check('PartsAreCs', native)) > 1000);
});

test('survivors spawns by the recorded aspect, leaks nothing and makes no garbage', () => {
  // Half of each view is 15.3 and 10 units wide, and a body spawns from 0.9 to 2.1 beyond it.
  const [wide, square] = ['21:9', '1'].map((aspect) => Number(check('SpawnsOutOfSight', aspect)));
  assert.ok([16, 17].includes(wide) && [11, 12].includes(square), `${wide} and ${square}`);
  assert.doesNotThrow(() => check('SurvivorsIsClean'));
});

test('a script may use both UnityEngine and Samerun', () => {
  const sources = ['Engine.cs', 'Script.cs'].map((name) =>
    join(sourceDir, 'tests/bindings/unity', name),
  );
  assert.doesNotThrow(() =>
    mcs('-target:library', '-r:Samerun.Managed.dll', references, ...sources),
  );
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

test('survivors puts a verified score on a board, and a forged score is rejected', async (t) => {
  const db = scratchDb();
  const rules = ['--timing', 'off', '--param', 'aspect=9:21..32:9', '--replays', 'public'];
  addBoard(db, 'survivors', null, ['--verifier', join(example, 'survivors'), ...rules]);
  const server = await startServer(db);
  t.after(() => server.stop());

  const played = run('./survivors', 'play', server.url, 'Zoë "月"', '--auto');
  assert.match(played, /verified: \d{2,} points, rank 1\n$/);
  const forged = await compete(server.url, 'survivors', (ticket) => {
    check('Forge', ticket.seed, ticket.params.aspect, 'forged.srr');
    return readFileSync(join(example, 'forged.srr'));
  });
  assert.deepEqual([forged.status, forged.reason], ['rejected', 'wrong_result']);
  assert.equal(check('ReadsABoard', server.url), 'Zoë "月"');
});

/** The twin on a timed board of its own, and a game that plays it there at a share of true speed. */
async function playRanked(t, speedPercent) {
  const [db, folder] = [scratchDb(), scratchFolder()];
  // On a loaded machine the game stalls, and each stall counts as a pause.
  addBoard(db, 'twin', join(twin, 'build/twin.wasm'), ['--pauses-per-minute', 6000]);
  const server = await startServer(db);
  const args = ['Tests.exe', 'PlaysRanked', server.url, folder, speedPercent];
  const game = spawn('mono', args, { cwd: example });
  const lines = [];
  createInterface(game.stdout).on('line', (line) => lines.push(line));
  t.after(() => Promise.all([game.kill(), server.stop()]));
  const said = (pattern) => until(() => lines.find((line) => pattern.test(line)), pattern);
  return { db, folder, server, game, said };
}

test('Ranking sends receipts, warns, and loses no run', { concurrency: true }, async (t) => {
  const slowed = t.test('a slowed run is warned of and flagged', async (t) => {
    const { said } = await playRanked(t, 50);
    assert.equal(await said(/^(verified|flagged|re)/), 'flagged too_slow');
    await said(/too slowly/);
  });
  const kept = t.test('a run outlasts a crash, a closed game and another database', async (t) => {
    const { db, folder, server, game, said } = await playRanked(t, 100);
    await said(/^playing/);
    await server.stop('SIGKILL');
    await said(/If you stay offline/);
    const otherDb = scratchDb();
    addBoard(otherDb, 'twin', join(twin, 'build/twin.wasm'));
    const other = await startServer(otherDb, ['--port', server.port]);
    await said(/another database.*Your run is kept/);
    game.kill('SIGKILL');
    await other.stop();

    const back = await startServer(db, ['--port', server.port]);
    t.after(() => back.stop());
    assert.equal(check('SendsKeptRuns', back.url, folder), 'verified');
    assert.equal(check('SendsKeptRuns', back.url, folder), '');
    const { entries } = await (await fetch(`${back.url}/v1/boards/twin`)).json();
    assert.equal(check('MovesByACode', back.url, folder, scratchFolder()), `${entries[0].player}`);
  });
  await Promise.all([slowed, kept]);
});

test('a match is played against the web client, and ends on its digest', async (t) => {
  const db = scratchDb();
  addBoard(db, 'sumo', gameFile('sumo.wasm'), ['--param', 'rounds=1', '--param', 'bots=0']);
  const server = await startServer(db);
  t.after(() => server.stop());
  const rival = await enter(server.url, 'Ada', { board: 'sumo', room: 'mono' });
  const args = ['Tests.exe', 'PlaysAMatch', server.url, gameFile('sumo.so')];
  const env = { ...process.env, LC_ALL: 'C.UTF-8' };
  const { stdout } = await promisify(execFile)('mono', args, { cwd: example, env });
  const loser = (await rival.reach('verified')).players.find(({ name }) => name === 'Zoë');
  assert.equal(stdout, `Verified ${rival.match.run.digest} Zoë 2 ${loser.ratingChange}`);
});
