// Boards with real builds in the sandbox, and the commands of an operator and a player.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { writeGame } from '../loader/tiny.mjs';
import { gameFile, samerun, samerunJson, scratchFolder, sourceDir } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer } from '../support/server.mjs';
import { ask, get, joinAs, record, sendNew, takeTicket, verdictOf } from './service.mjs';

const allTime = ['--period', 'all', '--timing', 'off'];

/** Builds a game of one tick that scores its parameter, and returns its .wasm and .so. */
function buildGame({ top = '', bonus = 0, rules = 1, more = '' } = {}) {
  const folder = writeGame({
    'tiny.c': `${top}
      #include <samerun/game.h>
      SR_STRUCT(tiny, (int32_t, ticks));
      static void step(void *state, sr_ctx *ctx) {
          ((tiny *)state)->ticks++;
          sr_ctx_add_score(ctx, sr_ctx_param(ctx, 0) + ${bonus});
          sr_ctx_end(ctx);
      }
      SR_GAME(tiny_game, .name = "tiny", .rules = ${rules}, .schema = SR_SCHEMA_OF(tiny), .step = step,
              .params = {{"points", .min = -9, .max = 9}, {"easy", .max = 1, .unranked = true}}, ${more});`,
  });
  samerunJson(['build', folder]);
  return { wasm: join(folder, 'build/tiny.wasm'), so: join(folder, 'build/tiny.so') };
}
const first = buildGame();

async function serveTiny(t, flags = []) {
  const db = scratchDb();
  addBoard(db, 'tiny', first.wasm, [...allTime, ...flags]);
  const server = await startServer(db);
  t.after(() => server.stop());
  const board = (...args) => samerun(['board', ...args, '--db', db]);
  const play = async (player, points, game = first) => {
    const { seed } = await get(server, '/v1/boards/tiny');
    const { bytes } = record(seed, game.so, ['--param', `points=${points}`]);
    return verdictOf(server, await sendNew(server, player, 'tiny', bytes, { params: { points } }));
  };
  const standings = async (query = '') =>
    (await get(server, `/v1/boards/tiny${query}`)).entries.map(
      (each) => `${each.name} ${each.score}`,
    );
  return { db, server, board, play, standings };
}

test('what no board may have is refused', () => {
  const db = scratchDb();
  const refusal = (...args) => samerunJson(['board', 'add', ...args, '--db', db], 2).message;
  const imports = join(scratchFolder(), 'imports.wasm');
  execFileSync('wat2wasm', ['-', '-o', imports], { input: '(module (import "env" "now" (func)))' });
  const development = buildGame({
    top: '#undef SR_DEV\n#define SR_DEV 1',
    more: 'SR_CHEATS("fly")',
  });

  assert.match(refusal('b', imports), /imports env\.now/);
  assert.match(refusal('b', development.wasm), /development build/);
  assert.match(refusal('b', gameFile('cave-dev.so')), /only a game's shipped \.wasm/);
  assert.match(refusal('b', gameFile('lob.wasm')), /marked unranked/);
  assert.match(refusal('a b', first.wasm), /cannot name a board/);
  assert.match(refusal('b', first.wasm, '--param', 'speed=1'), /no parameter "speed"/);
  for (const rule of ['points=10', 'points=0.5', 'easy=1']) {
    assert.match(refusal('b', first.wasm, '--param', rule), /does not fit/);
  }
  assert.match(refusal('b', first.wasm, '--param', 'points=3..1'), /NAME=MIN\.\.MAX/);
  assert.deepEqual(samerunJson(['board', 'list', '--db', db]).boards, []);
});

test("a board's parameters are the game's, narrowed", async (t) => {
  const { server, board } = await serveTiny(t, ['--param', 'points=2..99']);
  const ada = await joinAs(server, 'Ada');
  assert.deepEqual((await takeTicket(server, ada, 'tiny')).params, { points: 2, easy: 0 });
  for (const params of [{ points: 1 }, { points: 10 }, { points: 2.5 }, { easy: 1 }]) {
    assert.equal((await takeTicket(server, ada, 'tiny', { params })).reason, 'bad_param');
  }
  board('set', 'tiny', '--param', 'points=', '--title', 'Крошка');
  const { params, title, timing } = await get(server, '/v1/boards/tiny');
  assert.deepEqual(
    [params.points, title, timing],
    [{ min: -9, max: 9, default: 0 }, 'Крошка', false],
  );
});

test('a new build must reproduce the stored runs, or raise its rules', async (t) => {
  const { db, server, board, play, standings } = await serveTiny(t);
  const ada = await joinAs(server, 'Ada');
  const old = await play(ada, 5);
  assert.equal(addBoard(db, 'tiny', first.wasm).outcome, 'settings');
  assert.match(board('add', 'tiny', first.wasm, '--period', 'daily').stderr, /cannot change/);
  assert.match(board('add', 'tiny', gameFile('cave.wasm')).stderr, /plays tiny, not cave/);

  const changed = board('add', 'tiny', buildGame({ bonus: 1 }).wasm);
  assert.equal(changed.status, 1);
  assert.match(changed.stderr, new RegExp(`claims rules 1 but does not reproduce run ${old.id}`));
  assert.equal((await get(server, '/v1/boards/tiny')).build, old.build);

  assert.equal(addBoard(db, 'tiny', buildGame({ more: '.title = "Tiny!"' }).wasm).reproduced, 1);
  assert.notEqual((await play(ada, 6)).build, old.build);

  const second = buildGame({ bonus: 1, rules: 2 });
  assert.equal(addBoard(db, 'tiny', second.wasm).period, 'all-rules-2');
  assert.match(board('add', 'tiny', first.wasm).stderr, /cannot go back to rules 1.* above 2/);
  addBoard(db, 'weekly', first.wasm, ['--period', 'weekly']);
  addBoard(db, 'weekly', second.wasm);
  assert.match(board('add', 'weekly', first.wasm).stdout, /keeps rules 1.*Rules 2.*withdrawn/);
  assert.equal((await play(ada, 7)).reason, 'wrong_rules');
  assert.equal((await play(ada, 7, second)).score, 8);
  assert.deepEqual([await standings(), await standings('?period=all')], [['Ada 8'], ['Ada 6']]);
  assert.deepEqual((await ask(server, 'GET', old.build)).bytes, readFileSync(first.wasm));
  assert.deepEqual(JSON.parse(board('verify', 'tiny', '--json').stdout), {
    ok: true,
    checked: 3,
    failed: [],
    skipped: [],
    requeued: [],
  });
});

test('a module that misbehaves costs one rejected run', async (t) => {
  const out = scratchFolder();
  samerunJson(['build', join(sourceDir, 'tests/loader/unruly'), '-o', out]);
  const db = scratchDb();
  addBoard(db, 'unruly', join(out, 'unruly.wasm'), [
    ...allTime,
    '--verify-seconds',
    1,
    '--verify-memory-mib',
    64,
  ]);
  const server = await startServer(db);
  t.after(() => server.stop());
  const ada = await joinAs(server, 'Ada');
  const { seed } = await get(server, '/v1/boards/unruly');
  // Numbered as in tricks.h: loop, recurse, grow, abort, a count past its array, and none.
  for (const trick of [1, 2, 4, 6, 10, 0]) {
    const { bytes } = record(seed, join(out, 'unruly.so'), ['--param', `trick=${trick}`]);
    const run = await verdictOf(
      server,
      await sendNew(server, ada, 'unruly', bytes, { params: { trick } }),
    );
    assert.equal(run.status, trick ? 'rejected' : 'verified', `trick ${trick}`);
  }
});

test('an operator moderates, exports and backs up while it serves', async (t) => {
  const { db, server, board, play, standings } = await serveTiny(t);
  const names = ['=1+1', '@SUM(A1)', 'a,"b"', "'); DROP TABLE runs;--", '李'];
  const runs = [];
  for (const [i, name] of names.entries()) runs.push(await play(await joinAs(server, name), 2 - i));
  const rows = board('export', 'tiny').stdout.split('\r\n');
  assert.equal(rows[0], 'period,rank,name,score,run,player,ticks,received_ms');
  assert.deepEqual(
    rows.slice(1, -1).map((row) => row.match(/^all,\d,(.*?,-?\d),/)[1]),
    [`"'=1+1",2`, `"'@SUM(A1)",1`, '"a,""b""",0', `"'); DROP TABLE runs;--",-1`, '李,-2'],
  );
  const { entries } = JSON.parse(board('export', 'tiny', '--period', 'all', '--json').stdout);
  assert.deepEqual(
    entries.map((each) => each.name),
    names,
  );

  const backup = scratchDb();
  assert.equal(board('backup', backup).status, 0);
  assert.match(board('backup', backup).stderr, /exists/);
  const page = await standings();

  assert.equal(board('remove', runs[0].id, 'x').status, 2);
  assert.deepEqual(await standings(), page);
  board('remove', runs[0].id);
  board('ban', runs[1].player, runs[2].player);
  board('unban', runs[2].player);
  board('erase', JSON.parse(board('players', '李', '--json').stdout).players[0].id);
  assert.deepEqual(await standings(), page.slice(2, 4));
  assert.equal((await get(server, `/v1/runs/${runs[4].id}`)).reason, 'no_run');
  assert.equal(samerunJson(['board', 'list', '--db', db]).boards[0].total, 2);
  assert.equal(board('approve', runs[0].id).status, 0);
  assert.deepEqual(await standings(), [page[0], ...page.slice(2, 4)]);
  assert.deepEqual(samerunJson(['board', 'export', 'tiny', '--db', backup]).entries, entries);

  assert.match(board('delete', 'tiny').stderr, /has runs \(4\); --with-runs/);
  assert.equal(board('delete', 'tiny', '--with-runs').status, 0);
  assert.equal((await get(server, '/v1/boards/tiny')).reason, 'no_board');
});

test('submit takes a seed, sends a run and remembers its player', async (t) => {
  const db = scratchDb();
  addBoard(db, 'cave', gameFile('cave.wasm'), ['--period', 'all']);
  const server = await startServer(db);
  t.after(() => server.stop());
  const state = scratchFolder();
  const options = { env: { ...process.env, XDG_STATE_HOME: state } };
  const submit = (status, ...args) => samerunJson(['submit', server.url, ...args], status, options);

  const seed = samerun(
    ['submit', `${server.url}/`, 'cave', '--name', 'Ada'],
    options,
  ).stdout.trim();
  const { path, score } = record(seed, gameFile('cave-dev.so'), ['--pilot', 'expert']);
  assert.equal(submit(1, 'cave', path).reason, 'too_fast');
  samerunJson(['board', 'set', 'cave', '--timing', 'off', '--db', db]);
  const run = submit(0, 'cave', path);
  assert.deepEqual([run.name, run.player, run.score, run.rank], ['Ada', 1, score, 1]);
  assert.equal(submit(0, 'cave', path).id, run.id);
  assert.equal(submit(1, 'cave', record(7).path).reason, 'wrong_seed');
  assert.equal(submit(1, 'cave', '--param', 'start=1').reason, 'bad_param');
  assert.equal(submit(2, 'no/such', path).reason, 'no_board');
  assert.equal(statSync(join(state, 'samerun')).mode & 0o077, 0);

  const copy = submit(1, 'cave', path, '--name', 'Bo');
  assert.match(
    samerun(['board', 'review', '--db', db]).stdout,
    new RegExp(`^run ${copy.id} .* Bo\n  copy: `),
  );
  const saved = join(state, 'saved.srr');
  samerunJson(['board', 'replay', copy.id, '-o', saved, '--db', db]);
  assert.deepEqual(readFileSync(saved), readFileSync(path));
  samerunJson(['board', 'approve', copy.id, '--db', db]);
  assert.equal(submit(0, 'cave', path).rank, 2);

  samerunJson(['board', 'erase', copy.player, '--db', db]);
  assert.equal(submit(0, 'cave').seed, seed);
  await server.stop();
  assert.match(submit(2, 'cave').message, /cannot reach/);
});
