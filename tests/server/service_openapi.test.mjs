// Calls every operation of docs/openapi.json; `ask` holds each answer to the file.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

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

  assert.equal((await get(server, '/v1/boards')).boards[0].game, 'cave');
  const page = await get(server, `/v1/boards/cave?period=${run.period}`);
  assert.deepEqual(page.entries[0].stats, replay.stats);
  assert.deepEqual(await get(server, '/v1/boards/cave/periods'), {
    periods: [{ period: run.period, total: 1 }],
  });
  assert.equal((await get(server, '/healthz')).ok, true);
  const metrics = (await ask(server, 'GET', '/metrics')).bytes.toString();
  assert.match(metrics, /^samerun_queue_length{board="cave"} 0$/m);
  assert.match(metrics, /^samerun_refusals_total{reason="damaged"} 1$/m);
  for (const line of metrics.trimEnd().split('\n')) {
    assert.match(line, /^(# (HELP|TYPE) \w+ .+|\w+({\w+="[^"]*"})? [\d.]+)$/);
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
