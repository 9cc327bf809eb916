// Rooms, their limits, and servers that stop or die, with the package's own client.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { after, describe, test } from 'node:test';
import { WebSocket } from 'ws';
import { ask, get, joinAs, startPostgres } from '../server/service.mjs';
import { gameFile, samerunJson } from '../support/samerun.mjs';
import { addBoard, noRateLimits, scratchDb, startServer, until } from '../support/server.mjs';
import { enter, slowLink } from './rooms.mjs';

const postgres = startPostgres();
after(() => postgres.stop());

/** A match on "sumo" lasts minutes unless somebody leaves, and one on "brief" five seconds. */
function addBoards(db) {
  const wasm = gameFile('sumo.wasm');
  addBoard(db, 'sumo', wasm, ['--param', 'rounds=9', '--param', 'bots=0', '--param', 'players=2']);
  addBoard(db, 'brief', wasm, ['--max-seconds', 5]);
  return db;
}

async function serve(t, db, ...flags) {
  const server = await startServer(db, [...noRateLimits, ...flags]);
  t.after(() => server.stop('SIGKILL'));
  return server;
}

async function startMatch(urls, choice) {
  const players = await Promise.all(urls.map((url, i) => enter(url, `Player ${i}`, choice)));
  await Promise.all(players.map((each) => each.reach('playing')));
  return players;
}

const own = ({ players, player }) => players[player];

async function socketOf(server, { token }, room, options) {
  const { json } = await ask(server, 'POST', '/v1/boards/sumo/rooms', { token, body: { room } });
  return new WebSocket(server.url.replace('http', 'ws') + json.socket, options);
}

describe('rooms', { concurrency: 3 }, () => {
  test('strangers meet, leaving loses, and a rematch follows', async (t) => {
    const db = addBoards(scratchDb());
    const server = await serve(t, db);
    const [ada, bo] = await startMatch([server.url, server.url], { board: 'sumo' });
    assert.equal(ada.match.room.code, bo.match.room.code);
    bo.match.leave();
    const [won, lost] = await Promise.all([ada.reach('verified'), bo.reach('verified')]);
    assert.deepEqual([own(won).place, own(lost).place, own(lost).left], [1, 2, true]);
    assert.ok(own(won).ratingChange > 0 && own(lost).ratingChange < 0);

    [ada, bo].forEach(({ match }) => match.setReady(true));
    await ada.reach('playing', won.id);
    ada.match.leave();
    const again = await bo.reach('verified', won.id);
    assert.equal(own(again).rating, own(lost).rating + own(again).ratingChange);
    const { matches } = await get(server, `/v1/boards/sumo/matches?player=${ada.id}`);
    assert.deepEqual(
      matches.map(({ id }) => id),
      [again.id, won.id],
    );

    samerunJson(['board', 'erase', bo.id, '--db', db]);
    assert.equal((await get(server, '/v1/boards/sumo/ratings')).total, 1);
    const names = (await get(server, `/v1/matches/${won.id}`)).players.map(({ name }) => name);
    assert.deepEqual(names.sort(), ['', ada.name]);
    assert.deepEqual((await get(server, `/v1/boards/sumo/matches?player=${bo.id}`)).matches, []);
    assert.match(samerunJson(['board', 'delete', 'sumo', '--db', db], 2).message, /2 matches/);
    samerunJson(['board', 'delete', 'sumo', '--with-runs', '--db', db]);
    assert.equal((await get(server, `/v1/matches/${won.id}/replay`)).reason, 'no_match');
  });

  test('a quick match waits for no one who is idle, or who never came', async (t) => {
    const server = await serve(t, addBoards(scratchDb()));
    const ada = await enter(server.url, 'Ada', { board: 'sumo' });
    await ada.seated();
    const quickRoom = async (name) =>
      (await ask(server, 'POST', '/v1/boards/sumo/rooms', await joinAs(server, name))).json.room;
    const { code } = ada.match.room;
    assert.equal(await quickRoom('Absent'), code);
    const idle = await enter(server.url, 'Idle', { board: 'sumo', room: code }, { ready: false });
    assert.match((await idle.failure()).message, /seat has gone/);
    await until(async () => (await quickRoom('Absent')) === code, 'the seat to be offered');
    await until(async () => (await quickRoom('Late')) === code, 'it to be offered again');
  });

  test('a seat is held from when its match begins to open', async (t) => {
    const db = addBoards(await postgres.ask('new'));
    const server = await serve(t, db);
    const holder = spawn('psql', [db, '-qAt'], { stdio: ['pipe', 'pipe', 'inherit'] });
    t.after(() => holder.kill());
    holder.stdin.write('BEGIN; LOCK seats IN SHARE MODE; SELECT 1;\n');
    await once(holder.stdout, 'data');
    const choice = { board: 'sumo', room: 'held' };
    const [ada, bo] = await Promise.all(
      ['Ada', 'Bo'].map((name) => enter(server.url, name, choice)),
    );
    const waiting = "SELECT pid FROM pg_locks WHERE NOT granted AND relation = 'seats'::regclass";
    await until(() => execFileSync('psql', [db, '-qAtc', waiting]).length > 0, 'the opening');
    bo.close();
    await until(() => ada.match.room.members.length === 1, 'Bo to drop out');
    assert.match((await (await enter(server.url, 'Cy', choice)).failure()).message, /is full/);
    holder.stdin.end();
    const back = await enter(server.url, 'Bo', choice, { token: bo.token, ready: false });
    assert.ok((await back.reach('playing')).player >= 0);
  });

  test('a player comes back after a cut link, and on another device', async (t) => {
    const server = await serve(t, addBoards(scratchDb()));
    const link = await slowLink(server, 100);
    const choice = { board: 'sumo', room: 'back' };
    const [ada, bo] = await startMatch([server.url, link.url], choice);
    const family = '👨‍👩‍👧‍👦';
    const long = await enter(server.url, family.repeat(20), { board: 'sumo', private: true });
    await long.seated();
    assert.equal(long.match.room.members[0].name, `${family.repeat(5)}👨`);
    assert.match((await (await enter(server.url, 'Cy', choice)).failure()).message, /is full/);
    link.cut();
    await until(() => !bo.link.connected, 'the loss');
    await until(() => bo.link.connected, 'the return');

    const moved = await enter(server.url, 'Bo', choice, { token: bo.token, ready: false });
    assert.match((await bo.failure()).message, /from somewhere else/);
    assert.equal((await moved.reach('playing')).player, bo.match.info.player);
    ada.match.leave();
    assert.equal(own(await moved.reach('verified')).place, 1);
    await ada.reach('verified');
    assert.equal(moved.match.run.digest, ada.match.run.digest);
  });

  test('one who stays away has lost, and a spectator is kept behind', async (t) => {
    const flags = ['--rejoin-seconds', 8, '--spectator-delay', 4];
    const server = await serve(t, addBoards(scratchDb()), ...flags);
    const [ada, bo] = await startMatch([server.url, server.url], { board: 'sumo', room: 'away' });
    const { id } = ada.match.info;
    const watcher = await enter(server.url, 'Cy', { board: 'sumo', watch: true, match: id });
    const startedMs = (await get(server, `/v1/matches/${id}`)).started_ms;
    await until(() => watcher.match.run?.tick > 0, 'the first tick to be shown');
    assert.ok(Date.now() - startedMs > 3000 + 4000);
    assert.equal(watcher.match.room.code, '');
    bo.close();
    const info = await ada.reach('verified');
    assert.deepEqual([own(info).place, info.players.filter(({ left }) => left).length], [1, 1]);
    await watcher.reach('verified');
    assert.equal(watcher.match.run.digest, ada.match.run.digest);
  });

  test('a socket is held to its origin, its pass, and the limits on size and rate', async (t) => {
    const server = await serve(t, addBoards(scratchDb()), '--cors', 'https://game.example');
    const player = await joinAs(server, 'Ada');
    const foreign = await socketOf(server, player, 'a', { origin: 'https://other.example' });
    assert.match((await once(foreign, 'error'))[0].message, /403/);
    assert.equal((await get(server, '/v1/room?pass=AAAA')).reason, 'bad_pass');

    const closesWith = async (send) => {
      const socket = await socketOf(server, player, 'a', { origin: 'https://game.example' });
      await once(socket, 'open');
      send(socket);
      return (await once(socket, 'close'))[0];
    };
    assert.equal(await closesWith((socket) => socket.send(Buffer.alloc(1025))), 1009);
    assert.equal(await closesWith((socket) => socket.send('text')), 1003);
    const flood = (socket) => Array.from({ length: 5000 }, () => socket.ping());
    assert.equal(await closesWith(flood), 1008);
  });

  test('a server that is stopped lets its match end, and begins no other', async (t) => {
    const db = addBoards(scratchDb());
    const server = await serve(t, db);
    const [ada, bo] = await startMatch([server.url, server.url], { board: 'sumo' });
    const stopped = server.stop();
    await until(() => server.log.some((line) => line.includes('stopping')), 'the signal');
    assert.equal((await ask(server, 'POST', '/v1/boards/brief/rooms', ada)).json.reason, 'busy');
    assert.equal((await ask(server, 'GET', '/healthz')).status, 503);
    bo.match.leave();
    await ada.reach('verified');
    assert.equal(await stopped, 0);
    assert.equal((await get(await serve(t, db), '/v1/boards/sumo/ratings')).total, 2);
  });

  test('a second signal voids the match', async (t) => {
    const db = addBoards(scratchDb());
    const server = await serve(t, db);
    const [ada] = await startMatch([server.url, server.url], { board: 'sumo' });
    server.stop();
    await until(() => server.log.some((line) => line.includes('stopping')), 'the signal');
    assert.equal(await server.stop(), 0);
    const next = await serve(t, db);
    assert.equal((await get(next, `/v1/matches/${ada.match.info.id}`)).status, 'void');
  });

  test('on PostgreSQL a room is found from any server, and one that dies voids its match', async (t) => {
    const db = addBoards(await postgres.ask('new'));
    const [first, second] = [await serve(t, db), await serve(t, db)];
    const choice = { board: 'brief', room: 'far' };
    const ada = await enter(first.url, 'Ada', choice);
    await ada.seated();
    const bo = await enter(second.url, 'Bo', choice);
    const [drawn] = await Promise.all([ada.reach('verified'), bo.reach('verified')]);
    assert.equal(ada.match.run.digest, bo.match.run.digest);
    const before = await get(second, '/v1/boards/brief/ratings');
    assert.equal(before.total, 2);

    [ada, bo].forEach(({ match }) => match.setReady(true));
    const { id } = await bo.reach('countdown', drawn.id);
    await first.stop('SIGKILL');
    assert.equal((await bo.failure()).reason, 'match_void');
    await until(
      async () => (await get(second, `/v1/matches/${id}`)).status === 'void',
      'the sweep',
    );
    assert.deepEqual(await get(second, '/v1/boards/brief/ratings'), before);
    await (await enter(second.url, 'Cy', choice)).seated();
  });
});
