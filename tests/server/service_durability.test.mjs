import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, test } from 'node:test';

import { samerunJson } from '../support/samerun.mjs';
import { scratchDb, startServer, until } from '../support/server.mjs';
import { assertAllAccountedFor, killUnderLoad, prepareBoard } from './durability.mjs';
import { ask, get, joinAs, send, startPostgres, takeTicket, verdictOf } from './service.mjs';

const postgres = startPostgres();
after(() => postgres.stop());

test('SQLite: kills lose no acknowledged run', (t) =>
  killUnderLoad(t, scratchDb(), { kills: 4, count: 1 }));

test('PostgreSQL: kills and a restart of the database lose no acknowledged run', async (t) => {
  const crash = () => postgres.ask('crash');
  await killUnderLoad(t, await postgres.ask('new'), { kills: 4, count: 2, crash });
});

async function prepareRuns(server, replay, count) {
  const runs = [];
  for (let i = 0; i < count; i++) {
    const player = await joinAs(server, `P${i}`);
    const ticket = await takeTicket(server, player, 'cave');
    runs.push({
      player: player.id,
      token: player.token,
      replay,
      send: (to) => send(to, player, ticket, replay.bytes),
    });
  }
  return runs;
}

async function checkFullDisk(t, db, { fill, clear }) {
  const [replay] = prepareBoard(db);
  const server = await startServer(db);
  t.after(() => server.stop());
  const [judged, waiting, refused] = await prepareRuns(server, replay, 3);
  judged.id = (await verdictOf(server, (await judged.send(server)).json)).id;
  waiting.id = (await waiting.send(server)).json.id;

  await fill(server);
  const { status, json } = await refused.send(server);
  assert.deepEqual([status, json.reason], [503, 'unavailable']);
  await until(() => server.log.some((line) => line.includes('database_failed')), 'the log line');
  assert.equal((await ask(server, 'GET', '/healthz')).status, 503);

  await clear(server);
  refused.id = (await refused.send(server)).json.id;
  await assertAllAccountedFor(server, db, [judged, waiting, refused]);
  await until(async () => (await get(server, '/healthz')).ok, 'good health');
}

// A limit on the size of files fails a write as a full disk does, and needs no privilege.
test('SQLite: a full disk gives an error, keeps serving reads and loses nothing', (t) => {
  const limit = (server, size) =>
    execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${size}:`]);
  return checkFullDisk(t, scratchDb(), {
    async fill(server) {
      limit(server, 1);
      assert.equal((await get(server, '/v1/boards/cave')).entries[0].name, 'P0');
    },
    clear: (server) => limit(server, 'unlimited'),
  });
});

test('PostgreSQL: a full disk gives an error and loses nothing', async (t) =>
  checkFullDisk(t, await postgres.ask('new'), {
    fill: () => postgres.ask('fill'),
    clear: () => postgres.ask('crash'),
  }));

test('a move to PostgreSQL keeps runs, tokens and tickets', async (t) => {
  const db = scratchDb();
  const [replay] = prepareBoard(db);
  const before = await startServer(db, ['--workers', 0]);
  const [waiting, unsent] = await prepareRuns(before, replay, 2);
  waiting.id = (await waiting.send(before)).json.id;
  await before.stop();

  const url = await postgres.ask('new');
  samerunJson(['board', 'move', url, '--db', db]);
  assert.match(samerunJson(['board', 'move', url, '--db', db], 2).message, /name an empty one/);
  const moved = await startServer(url);
  t.after(() => moved.stop());
  unsent.id = (await unsent.send(moved)).json.id;
  await assertAllAccountedFor(moved, url, [waiting, unsent]);
});
