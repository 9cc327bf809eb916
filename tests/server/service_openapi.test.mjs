// Calls every operation of docs/openapi.json; `ask` holds each answer to the file.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { enter, web } from '../net/rooms.mjs';
import { gameFile, samerunJson } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer } from '../support/server.mjs';
import {
  ask,
  assertConforms,
  get,
  joinAs,
  record,
  seen,
  send,
  spec,
  takeTicket,
  verdictOf,
} from './service.mjs';

test('every operation answers as the OpenAPI file says', async (t) => {
  const db = scratchDb();
  addBoard(db, 'cave', gameFile('cave.wasm'), ['--timing', 'off', '--replays', 'after']);
  const server = await startServer(db, ['--game', gameFile('lob.wasm')]);
  t.after(() => server.stop());
  const refusal = async (...request) => (await ask(server, ...request)).json.reason;

  const ada = await joinAs(server, 'Ada');
  const { token } = ada;
  await ask(server, 'PATCH', '/v1/me', { token, body: { name: 'Ada L' } });
  assert.deepEqual((await ask(server, 'GET', '/v1/me', { token })).json, {
    id: ada.id,
    name: 'Ada L',
  });
  const studio = {
    token: samerunJson(['board', 'key', 'backend', '--db', db]).key,
    body: { account: '7', name: 'Bo' },
  };
  const bo = (await ask(server, 'POST', '/v1/studio/players', studio)).json;
  assert.equal((await ask(server, 'POST', '/v1/studio/players', studio)).json.id, bo.id);

  const { id: database } = await get(server, '/v1/database');
  const cookie = (await ask(server, 'PUT', '/v1/me/cookie', { token })).headers.get('set-cookie');
  assert.match(cookie, new RegExp(`^samerun_${database}=${token}; .*HttpOnly`));
  const headers = { cookie: `other=1; ${cookie.split(';')[0]}; last=2` };
  assert.equal((await ask(server, 'GET', '/v1/me/cookie', { headers })).json.player.token, token);
  assert.equal((await get(server, '/v1/me/cookie')).player, null);
  assert.equal(await refusal('GET', '/v1/me', { headers }), 'unauthorized');
  const { code } = (await ask(server, 'POST', '/v1/me/codes', { token: bo.token })).json;
  const typed = ` ${code.toLowerCase().replaceAll('-', ' ').replaceAll('0', 'o').replaceAll('1', 'l')}\n`;
  for (let devices = 0; devices < 20; devices++) {
    assert.equal(
      (await ask(server, 'POST', '/v1/recoveries', { body: { code: typed } })).json.id,
      bo.id,
    );
  }
  bo.token = (await ask(server, 'POST', '/v1/studio/players', studio)).json.token;
  assert.equal(await refusal('POST', '/v1/recoveries', { body: { code: `${code}7` } }), 'bad_code');
  await ask(server, 'POST', '/v1/receipts', { body: Buffer.from(`0.0.0.0.${'0'.repeat(32)}`) });

  const ticket = await takeTicket(server, ada, 'cave');
  const replay = record(ticket.seed);
  await ask(server, 'POST', `/v1/finishes?ticket=${ticket.ticket}`, {
    token,
    body: { digest: replay.digest },
  });
  assert.equal((await send(server, bo, ticket, replay.bytes)).json.reason, 'not_your_ticket');
  const damaged = Buffer.from(replay.bytes);
  damaged[40] ^= 1;
  assert.equal((await send(server, ada, ticket, damaged)).json.reason, 'damaged');
  const run = await verdictOf(server, (await send(server, ada, ticket, replay.bytes)).json);
  assert.deepEqual([run.status, run.score, run.rank], ['verified', replay.score, 1]);
  assert.deepEqual((await send(server, ada, ticket, replay.bytes)).json, run);
  assert.deepEqual((await ask(server, 'GET', run.replay, { token })).bytes, replay.bytes);
  assert.equal(await refusal('GET', run.replay), 'replay_hidden');

  const wasm = readFileSync(gameFile('cave.wasm'));
  assert.equal(run.build, `/v1/builds/${createHash('sha256').update(wasm).digest('hex')}.wasm`);
  assert.deepEqual((await ask(server, 'GET', run.build)).bytes, wasm);
  const [lob] = (await get(server, '/v1/games')).games;
  assert.deepEqual((await ask(server, 'GET', lob.build)).bytes, readFileSync(gameFile('lob.wasm')));
  const buildOf = async (game, rules) =>
    (await get(server, `/v1/builds?game=${game}&rules=${rules}`)).build;
  assert.deepEqual(
    [await buildOf('cave', 1), await buildOf('lob', 1), await buildOf('cave', 2)],
    [run.build, lob.build, null],
  );
  assert.equal(await refusal('GET', '/v1/builds?game=cave'), 'bad_request');

  assert.equal((await get(server, '/v1/boards')).boards[0].game, 'cave');
  const page = await get(server, `/v1/boards/cave?period=${run.period}`);
  assert.deepEqual(page.entries[0].stats, replay.stats);
  assert.deepEqual(await get(server, '/v1/boards/cave/periods'), {
    periods: [{ period: run.period, total: 1 }],
  });
  addBoard(db, 'live', gameFile('lob-live.wasm'));
  const body = { room: 'a' };
  await ask(server, 'POST', '/v1/boards/live/rooms', { token, body });
  await ask(server, 'POST', '/v1/boards/live/spectators', { body });
  const game = await web.loadGame(gameFile('lob-live.wasm'));
  const guest = await enter(server.url, 'Ada', { board: 'live', ...body }, { game, token });
  await guest.reach('playing');
  seen.add('roomSocket 101');
  guest.match.leave();
  const match = `/v1/matches/${(await guest.reach('verified')).id}`;
  guest.close();
  for (const path of [
    match,
    `${match}/replay`,
    '/v1/boards/live/matches',
    '/v1/boards/live/ratings',
  ]) {
    assert.equal((await ask(server, 'GET', path)).status, 200);
  }

  assert.equal((await get(server, '/healthz')).ok, true);
  const metrics = (await ask(server, 'GET', '/metrics')).bytes.toString();
  assert.match(metrics, /^samerun_queue_length{board="cave"} 0$/m);
  assert.match(metrics, /^samerun_refusals_total{reason="damaged"} 1$/m);
  for (const line of metrics.trimEnd().split('\n')) {
    assert.match(line, /^(# (HELP|TYPE) \w+ .+|\w+({\w+="[^"]*"})? [\d.]+)$/);
  }

  assert.equal((await ask(server, 'GET', '/v1/me/runs', { token })).json.streak.days, 1);
  await ask(server, 'GET', `/v1/runs/${run.id}/preview.png`);
  await ask(server, 'GET', '/v1/boards/cave/preview.png');
  assert.equal(await refusal('GET', '/v1/operator/queue'), 'no_operator');
  const operator = { token: samerunJson(['board', 'key', 'desk', '--operator', '--db', db]).key };
  for (const path of ['queue', 'flagged', 'desyncs', `runs/${run.id}`]) {
    await ask(server, 'GET', `/v1/operator/${path}`, operator);
  }
  for (const verb of ['remove', 'approve']) {
    await ask(server, 'POST', `/v1/operator/runs/${run.id}/${verb}`, operator);
  }
  for (const verb of ['ban', 'unban']) {
    await ask(server, 'POST', `/v1/operator/players/${ada.id}/${verb}`, operator);
  }

  assert.equal(await refusal('GET', '/v1/nothing'), 'not_found');
  assert.equal(await refusal('GET', '/v1/builds/00.wasm'), 'not_found');
  assert.equal(await refusal('GET', '/v1/runs/99999999999999999999'), 'no_run');
  assert.equal(await refusal('GET', '/v1/boards/none'), 'no_board');
  assert.equal(await refusal('GET', '/v1/boards/cave?period=3000-01-01'), 'no_period');
  assert.equal(await refusal('GET', '/v1/boards/cave?around=me'), 'unauthorized');
  assert.equal(
    await refusal('POST', '/v1/players', { body: Buffer.from('{"name": "\xff', 'latin1') }),
    'bad_request',
  );
  assert.equal(await refusal('POST', '/v1/players', { body: { name: 7 } }), 'bad_name');
  assert.equal(await refusal('POST', '/v1/runs', { token, body: replay.bytes }), 'bad_ticket');
  assert.equal((await ask(server, 'DELETE', '/v1/me')).headers.get('allow'), 'GET, PATCH');

  for (const operation of Object.values(spec.paths).flatMap(Object.values)) {
    for (const status of Object.keys(operation.responses).filter((each) => each < 400)) {
      assert.ok(
        seen.has(`${operation.operationId} ${status}`),
        `${operation.operationId} ${status}`,
      );
    }
  }
});

test('an answer that strays from the file is noticed', () => {
  const headers = new Headers({ 'content-type': 'application/json' });
  const check = (status, json) => () => assertConforms('GET', '/v1/me', { status, headers, json });
  check(200, { id: 1, name: 'Ada' })();
  assert.throws(check(200, { id: 1, name: 'Ada', token: 'secret' }), /additional/);
  assert.throws(check(200, { id: '1', name: 'Ada' }), /integer/);
  assert.throws(check(404, { reason: 'not_found', message: '' }), /has no 404/);
  assert.throws(check(403, { reason: 'studio_only', message: '' }), /studio_only/);
});
