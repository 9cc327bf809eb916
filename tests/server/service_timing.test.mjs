// Clients without a browser, against a real server in real time. timing_cases.c has the long runs.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { program, scratchFolder } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer } from '../support/server.mjs';
import { library, probeWasm } from '../web/shared.mjs';
import { get } from './service.mjs';

const probe = await library.loadGame(probeWasm);

// Made ahead of the tests, since making one holds up this process, and with it their proxies.
const databases = Array.from({ length: 4 }, () => {
  const db = scratchDb();
  // On a loaded machine this process stalls, and each stall counts as a pause.
  addBoard(db, 'probe', probeWasm, ['--pauses-per-minute', 6000]);
  return db;
});

async function serve() {
  const server = await startServer(databases.pop());
  after(() => server.stop());
  return server;
}

/** Plays for that long, as the clock goes, and returns the replay and its digest. */
async function playFor(run, seconds, onFrame = () => {}) {
  for (const startMs = performance.now(); !run.over; await sleep(50)) {
    onFrame();
    if (performance.now() - startMs >= seconds * 1000) run.input('quit', 1);
    run.advance(performance.now());
  }
  return { replay: run.finish(), digest: run.digest };
}

/** A proxy like nginx. `intercept` may answer a request itself, and then returns true. */
async function startProxy(server, intercept = () => false) {
  const proxy = createServer((asked, answer) => {
    if (intercept(asked, answer)) return;
    const headers = { ...asked.headers, 'x-forwarded-for': '192.0.2.1' };
    const passed = request(server.url + asked.url, { method: asked.method, headers }, (got) =>
      got.pipe(answer.writeHead(got.statusCode, got.headers)),
    );
    asked.pipe(passed.on('error', () => answer.writeHead(502).end('<html>')));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  proxy.unref();
  return `http://127.0.0.1:${proxy.address().port}`;
}

const PATIENT = ['--wait-seconds', '600', '--json'];

/** `samerun submit` for one player: `start` gives the process, and `done` its JSON. */
function submitter(url) {
  const players = join(scratchFolder(), 'players.json');
  const start = (...args) =>
    spawn(program, ['submit', url, 'probe', ...args, '--players', players, ...PATIENT]);
  const done = async (child) => JSON.parse(await text(child.stdout));
  return {
    start,
    done,
    file: join(scratchFolder(), 'run.srr'),
    run: (...args) => done(start(...args)),
  };
}

describe('in real time', { concurrency: true }, () => {
  test('submit passes on the reports of a program that starts late and is sent late', async () => {
    const server = await serve();
    for (const reports of [['--reports'], []]) {
      const { start, done, file, run: submit } = submitter(server.url);
      const { seed } = await submit();
      await sleep(4000);
      const relay = reports.length > 0 && start(file, ...reports);
      const run = probe.start({ seed });
      const progress = run.progress();
      const print = () => {
        const report = progress.poll();
        if (report && relay) relay.stdin.write(`a line of the game's log\n${report}\n`);
      };
      writeFileSync(file, (await playFor(run, 6, print)).replay);
      print();
      if (relay) await sleep(4000).then(() => relay.stdin.end());
      const judged = await (relay ? done(relay) : submit(file));
      assert.equal(judged.reason, relay ? null : 'too_slow', judged.message);
    }
  });

  test("submit outlasts a 503 and another database, and takes a proxy's 413 as final", async () => {
    const right = await serve();
    const target = { url: right.url };
    let statuses = [503];
    const url = await startProxy(
      target,
      (asked, answer) => statuses.length > 0 && answer.writeHead(statuses.pop()).end('<html>'),
    );
    const { file, run: submit } = submitter(url);
    const { seed, message } = await submit();
    assert.ok(seed, message);
    writeFileSync(file, (await playFor(probe.start({ seed }), 0)).replay);

    target.url = (await serve()).url;
    assert.match((await submit(file)).message, /not on the database that this run was played on/);
    target.url = right.url;
    const judged = await submit(file);
    assert.deepEqual([judged.status, judged.player], ['verified', 1]);
    statuses = [413, 413];
    assert.equal((await submit(file)).reason, 'too_large');
  });
});

// Apart from the others, whose proxies it would hold up.
test('150 new players behind one address all rank, and the operator hears of the proxy', async () => {
  const server = await serve();
  const url = await startProxy(server);
  const board = await new library.Service(url).board('probe');
  const standings = await Promise.all(
    Array.from({ length: 150 }, async (_, i) => {
      const ranking = new library.Ranking(new library.Account(url, `Player ${i}`), board);
      const run = probe.start(ranking.runOptions);
      const entrance = ranking.enter(run);
      const standing = ranking.submit(entrance, await playFor(run, 0));
      run.destroy();
      return (await standing).status;
    }),
  );
  assert.deepEqual(new Set(standings), new Set(['verified']));
  assert.equal((await get(server, '/v1/boards/probe')).total, 150);
  assert.equal(server.log.filter((line) => /unknown_proxy.*--proxies/.test(line)).length, 1);
});
