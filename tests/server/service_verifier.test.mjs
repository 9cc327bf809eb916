// Boards that the operator's own program verifies.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';

import { gameFile, program, samerun, samerunJson, scratchFolder } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer, startWorker, until } from '../support/server.mjs';
import { get, joinAs, record, sendNew, verdictOf } from './service.mjs';

const verify = `"${program}" verify "${gameFile('cave.so')}" "$1" --json`;

/** A script's first line, with which it answers for the tiny replay of a trial as it should. */
const passTrial = `[ $(wc -c <"$1") -gt 100 ] || exec ${verify}`;

/** Adds a cave board whose verifier is this shell script, with a name that a shell would act on. */
function addScriptBoard(db, board, script, flags = []) {
  const path = join(scratchFolder(), 'verify; $(it) now');
  writeFileSync(path, `#!/bin/sh\n${passTrial}\n${script}\n`, { mode: 0o755 });
  addBoard(db, board, null, [
    '--verifier',
    path,
    '--param',
    'start=0',
    '--period',
    'all',
    '--timing',
    'off',
    ...flags,
  ]);
  return path;
}

async function serve(t, db, flags) {
  const server = await startServer(db, flags);
  t.after(() => server.stop());
  const play = async (board) => {
    const replay = record((await get(server, `/v1/boards/${board}`)).seed);
    return { ...(await sendNew(server, await joinAs(server, 'Ada'), board, replay.bytes)), replay };
  };
  return { server, play };
}

const results = {
  'a verdict': [verify, null],
  'a verdict among log lines': [
    `echo starting; ${verify} | sed 's/$/\r/'; echo '{"bye": 1}'`,
    null,
  ],
  'a verdict against': [`echo '{"ok": false, "reason": "desync"}'; exit 1`, 'desync'],
  'a reason of its own': [`echo '{"ok": false, "reason": "copy"}'; exit 1`, 'invalid'],
  'another score than the claim': [`${verify} | sed 's/"score":/&1/'`, 'wrong_result'],
  'another digest than the claim': [
    `${verify} | sed -E 's/("digest":")[^"]*/\\10123456789abcdef/'`,
    'desync',
  ],
  'a bare ok': [`echo '{"ok": true}'`, 'verifier_failed'],
  'ok and a failing status': [`${verify}; exit 1`, 'verifier_failed'],
  'a crash': ['kill -SEGV $$', 'verifier_failed'],
  'endless output': ['yes', 'verifier_failed'],
  'too much memory': [
    `dd if=/dev/zero of=/dev/null bs=80M count=1 && ${verify}`,
    'verifier_failed',
    ['--verify-memory-mib', 64],
  ],
  'a hang': ['sleep 600', 'verifier_timeout', ['--verify-seconds', 3]],
};

describe('a verifier that gives', { concurrency: true }, () => {
  for (const [what, [script, reason, flags]] of Object.entries(results)) {
    test(`${what}: ${reason ?? 'verified'}`, async (t) => {
      const db = scratchDb();
      addScriptBoard(db, 'own', script, flags);
      const { server, play } = await serve(t, db);
      const sent = await play('own');
      const run = await verdictOf(server, sent);
      assert.deepEqual([run.status, run.reason], [reason ? 'rejected' : 'verified', reason]);
      if (!reason)
        assert.deepEqual(
          [run.score, run.stats, run.build],
          [sent.replay.score, sent.replay.stats, null],
        );
    });
  }
});

test('a verifier that is missing is the fault of the host', async (t) => {
  const db = scratchDb();
  const missing = samerunJson(
    ['board', 'add', 'own', '--verifier', 'node verify.js', '--db', db],
    2,
  );
  assert.match(missing.message, /without arguments/);

  const path = addScriptBoard(db, 'own', verify);
  const script = readFileSync(path);
  rmSync(path);
  const { server, play } = await serve(t, db);
  const sent = await play('own');
  await until(() => server.log.some((line) => line.includes('verification_failed')), 'the fault');
  writeFileSync(path, script, { mode: 0o755 });
  assert.equal((await verdictOf(server, sent)).status, 'verified');
});

test('a verifier that has moved on to other rules costs no stored run', async (t) => {
  const db = scratchDb();
  const path = addScriptBoard(db, 'own', verify);
  const { server, play } = await serve(t, db);
  const sent = await verdictOf(server, await play('own'));
  const check = ['board', 'verify', 'own', '--db', db];
  const answer = (reason) =>
    writeFileSync(path, `#!/bin/sh\necho '{"ok": false, "reason": "${reason}"}'\n`);
  for (const reason of ['wrong_rules', 'wrong_game']) {
    answer(reason);
    const { checked, failed, skipped } = samerunJson(check);
    assert.deepEqual([checked, failed, skipped.map((each) => each.run)], [0, [], [sent.id]]);
    assert.match(samerun(check).stdout, new RegExp(`^run ${sent.id}: skipped.* ${reason}`));
    assert.equal((await verdictOf(server, sent)).status, 'verified');
  }
  answer('desync');
  assert.deepEqual(samerunJson(check, 1).skipped, []);
  assert.equal((await verdictOf(server, sent)).status, 'rejected');
});

test('a slow board starves no other, and its run is finished on the way out', async (t) => {
  const db = scratchDb();
  const [started, go] = ['started', 'go'].map((name) => join(scratchFolder(), name));
  const script = `echo >> "${started}"; until [ -e "${go}" ]; do sleep 0.1; done; ${verify}`;
  addScriptBoard(db, 'slow', script, ['--verify-seconds', 600, '--confine', 'off']);
  addBoard(db, 'fast', gameFile('cave.wasm'), ['--period', 'all', '--timing', 'off']);
  const { server, play } = await serve(t, db, ['--workers', 0]);
  const slow = [await play('slow'), await play('slow'), await play('slow')];

  const worker = await startWorker(db, ['--workers', 2, '--port', 0]);
  t.after(() => worker.stop('SIGKILL'));
  await until(() => existsSync(started), 'the slow verifier');
  assert.equal((await verdictOf(server, await play('fast'))).status, 'verified');
  assert.equal((await get(worker, '/healthz')).ok, true);

  const stopped = worker.stop();
  await until(
    () =>
      fetch(worker.url).then(
        () => false,
        () => true,
      ),
    'the worker to stop listening',
  );
  writeFileSync(go, '');
  assert.equal(await stopped, 0);
  assert.equal(readFileSync(started, 'utf8'), '\n');
  assert.equal((await get(server, `/v1/runs/${slow[0].id}`)).status, 'verified');
});
