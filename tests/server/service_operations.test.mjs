// What an operator relies on: the right database, an honest /healthz, and docs/deploying.md's samples.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { request } from 'node:https';
import { cpus } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, test } from 'node:test';

import { gameFile, program, samerunJson, scratchFolder, sourceDir } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer, until } from '../support/server.mjs';
import {
  ask,
  get,
  joinAs,
  record,
  sendNew,
  startPostgres,
  takeTicket,
  verdictOf,
} from './service.mjs';

const postgres = startPostgres();
after(() => postgres.stop());

const UNTIMED = ['--period', 'all', '--timing', 'off'];

/** The code blocks in this language on a page of the manual. */
function samples(page, language) {
  const blocks = new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, 'g');
  return Array.from(
    readFileSync(join(sourceDir, 'docs', page), 'utf8').matchAll(blocks),
    (found) => found[1],
  );
}

async function serveCave(t, db, flags, options) {
  addBoard(db, 'cave', gameFile('cave.wasm'), UNTIMED);
  const server = await startServer(db, flags, options);
  t.after(() => server.stop());
  return server;
}

const untilUnhealthy = (server, cause) =>
  until(
    async () => cause.test((await get(server, '/healthz')).message ?? ''),
    `/healthz to say ${cause}`,
  );
const untilHealthy = (server) => until(async () => (await get(server, '/healthz')).ok, 'health');

test('serve and worker make no database by accident', async () => {
  const folder = scratchFolder();
  const empty = join(scratchFolder(), 'empty.db');
  writeFileSync(empty, '');
  const otherDatabase = await postgres.ask('new');
  for (const command of ['serve', 'worker']) {
    const refusal = (...flags) =>
      samerunJson([command, '--port', 0, ...flags], 2, { cwd: folder, timeout: 60_000 }).message;
    assert.match(refusal('--db', 'scroes.db'), /cannot open the database scroes\.db/);
    assert.match(refusal(), /samerun board add/);
    assert.match(refusal('--db', empty), /none of Samerun's tables/);
    assert.match(refusal('--db', otherDatabase), /none of Samerun's tables/);
  }
  assert.deepEqual(readdirSync(folder), []);
});

test("the examples of docs/service.md rank a run, and leave the board's guards on", async (t) => {
  const cwd = scratchFolder();
  const PATH = `${dirname(program)}:${process.env.PATH}`;
  const env = { ...process.env, PATH, XDG_STATE_HOME: cwd };
  const shell = (script) => execFileSync('sh', ['-ec', script], { cwd, env, encoding: 'utf8' });
  const [setUp, submit] = samples('service.md', 'sh');
  shell(`samerun new flap\n${setUp.replace(/^samerun serve.*/m, '')}`);
  // A loaded machine can hold the script up for longer than a player would be allowed.
  shell('samerun board set daily --late-seconds 3600');
  const server = await startServer(join(cwd, 'samerun.db'));
  t.after(() => server.stop());
  assert.match(
    shell(submit.replaceAll('http://127.0.0.1:8080', server.url)),
    /is verified.*rank 1/,
  );
  const board = await get(server, '/v1/boards/daily');
  assert.deepEqual([board.timing, board.replays_open], [true, false]);
});

test('a game without a board is served without a database, and leaves none', async () => {
  const folder = scratchFolder();
  const env = { ...process.env, TMPDIR: folder };
  const args = ['serve', '--port', '0', '--json', '--game', gameFile('cave.wasm')];
  const child = spawn(program, args, { cwd: folder, env, stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    const [line] = await once(createInterface(child.stdout), 'line');
    assert.equal((await get(JSON.parse(line), '/v1/games')).games[0].game, 'cave');
  } finally {
    child.kill();
  }
  await once(child, 'close');
  assert.deepEqual(readdirSync(folder), []);
});

test('/healthz fails while the cache cannot be written, and unused modules are pruned', async (t) => {
  const cache = join(scratchFolder(), 'cache');
  const names = ['a'.repeat(40), 'b'.repeat(40), 'notes'];
  const [unused, used, foreign] = names.map((name) => join(cache, 'wasm', name));
  for (const entry of [unused, used, foreign]) mkdirSync(entry, { recursive: true });
  const longAgo = Date.now() / 1000 - 31 * 86400;
  for (const entry of [unused, foreign]) utimesSync(entry, longAgo, longAgo);
  const server = await serveCave(t, scratchDb(), [], { env: { SAMERUN_CACHE: cache } });
  await until(() => !existsSync(unused), 'the pruning');
  assert.ok(existsSync(used) && existsSync(foreign));
  await untilHealthy(server);

  // A file in a folder's place stops root too.
  rmSync(cache, { recursive: true });
  writeFileSync(cache, '');
  await untilUnhealthy(server, /cache of compiled games cannot be written/);
  await until(
    () => server.log.some((line) => line.includes('unhealthy') && line.includes(cache)),
    'the path in the log',
  );
  rmSync(cache);
  await untilHealthy(server);
});

test('using a compiled module keeps it from being pruned', () => {
  const cache = scratchFolder();
  const options = { env: { ...process.env, SAMERUN_CACHE: cache } };
  const use = () =>
    samerunJson(['board', 'add', 'cave', gameFile('cave.wasm'), '--db', scratchDb()], 0, options);
  use();
  const entry = join(cache, 'wasm', readdirSync(join(cache, 'wasm'))[0]);
  utimesSync(entry, 1, 1);
  use();
  assert.ok(statSync(entry).mtimeMs > Date.now() - 3600_000);
});

test('/healthz fails while PostgreSQL is a standby', async (t) => {
  const server = await serveCave(t, await postgres.ask('new'));
  await postgres.ask('standby');
  await until(async () => (await get(server, '/v1/boards')).boards, 'reads');
  await untilUnhealthy(server, /takes no writes/);
  await postgres.ask('promote');
  await untilHealthy(server);
});

/** Runs the manual's nginx sample before `server`, with TLS on a socket in a scratch folder. */
async function startNginx(t, server) {
  const folder = scratchFolder();
  chmodSync(folder, 0o755);
  const socketPath = join(folder, 'https');
  const subject = [
    '-subj',
    '/CN=scores.example.com',
    '-keyout',
    'privkey.pem',
    '-out',
    'fullchain.pem',
  ];
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes'];
  execFileSync('openssl', ['req', '-x509', ...key, ...subject], { cwd: folder, stdio: 'ignore' });
  const site = samples('deploying.md', 'nginx')[0]
    .replace('listen 443', `listen unix:${socketPath}`)
    .replaceAll('/etc/letsencrypt/live/scores.example.com', folder)
    .replaceAll('http://127.0.0.1:8080', server.url);
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  const config = `daemon off; pid pid; events {} http { access_log off; ${paths.join(' ')} ${site} }`;
  writeFileSync(join(folder, 'nginx.conf'), config);
  const nginx = spawn('/usr/sbin/nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  t.after(() => nginx.kill());
  await until(() => assert.equal(nginx.exitCode, null) ?? existsSync(socketPath), 'nginx');

  const tls = {
    socketPath,
    host: 'scores.example.com',
    ca: readFileSync(join(folder, 'fullchain.pem')),
    agent: false,
  };
  return async (method, path, { headers, body } = {}) => {
    const [response] = await once(request({ ...tls, method, path, headers }).end(body), 'response');
    const text = Buffer.concat(await response.toArray()).toString();
    return { status: response.statusCode, text };
  };
}

test('through the nginx sample a run ranks, refusals are ours, and metrics are private', async (t) => {
  const server = await serveCave(t, scratchDb(), ['--proxies', 1]);
  const through = await startNginx(t, server);
  const ada = JSON.parse((await through('POST', '/v1/players', { body: '{"name": "Ada"}' })).text);
  const headers = { authorization: `Bearer ${ada.token}` };
  const { ticket, seed } = await takeTicket(server, ada, 'cave');
  const upload = async (body) =>
    JSON.parse((await through('POST', `/v1/runs?ticket=${ticket}`, { headers, body })).text);
  assert.equal((await upload(Buffer.alloc(3 << 20))).reason, 'too_large');
  assert.equal((await verdictOf(server, await upload(record(seed).bytes))).status, 'verified');

  const shared = await through('GET', '/watch.html?run=1');
  assert.match(shared.text, /"https:\/\/scores\.example\.com[:\d]*\/v1\/runs\/1\/preview\.png"/);

  for (const path of ['/metrics', '//x/metrics', '//metrics', '/x/../metrics', '/%6detrics']) {
    const spoofed = { 'x-forwarded-for': '127.0.0.1' };
    assert.equal((await through('GET', path, { headers: spoofed })).status, 404, path);
  }
  assert.equal((await ask(server, 'GET', '/metrics')).status, 200);

  // The service refuses this origin's WebSocket, which it can only do if it saw the upgrade.
  const upgrade = {
    connection: 'Upgrade',
    upgrade: 'websocket',
    origin: 'https://elsewhere.example',
    'sec-websocket-version': '13',
    'sec-websocket-key': 'AAAAAAAAAAAAAAAAAAAAAA==',
  };
  const reasonFor = async (headers) =>
    JSON.parse((await through('GET', '/v1/nothing', { headers })).text).reason;
  assert.equal(await reasonFor(upgrade), 'wrong_origin');
  assert.equal(await reasonFor({ ...upgrade, origin: 'https://scores.example.com' }), 'not_found');
});

test('metrics can be made public', async (t) => {
  const server = await serveCave(t, scratchDb(), ['--public-metrics']);
  const headers = { 'x-forwarded-for': '192.0.2.1' };
  assert.equal((await ask(server, 'GET', '/metrics', { headers })).status, 200);
});

test('the systemd sample is a valid unit that never gives up', () => {
  const [unit] = samples('deploying.md', 'ini');
  const section = (name) => unit.split(`[${name}]`)[1].split('\n[')[0];
  assert.match(section('Unit'), /^StartLimitIntervalSec=0$/m);
  assert.match(section('Service'), /^Restart=always$/m);
  assert.match(section('Service'), /^RestartSec=[1-9]/m);

  const path = join(scratchFolder(), 'samerun.service');
  writeFileSync(path, unit.replace('/usr/local/bin/samerun', program));
  const { status, stderr } = spawnSync('systemd-analyze', ['verify', path], { encoding: 'utf8' });
  assert.deepEqual(
    [status, stderr.split('\n').filter((line) => line.includes('samerun'))],
    [0, []],
  );
});

test('a large board is deleted in steps, between which players join', async (t) => {
  const db = await postgres.ask('new');
  const server = await serveCave(t, db, ['--join-rate', 0, '--address-rate', 0]);
  const { seed } = await get(server, '/v1/boards/cave');
  await verdictOf(
    server,
    await sendNew(server, await joinAs(server, 'Ada'), 'cave', record(seed).bytes),
  );
  const sql = (text) => Number(execFileSync('psql', [db, '-qAtc', text], { encoding: 'utf8' }));
  const RUNS = 2000;
  sql(`INSERT INTO runs (board, period, rules, player, ticket, content, received_ms, ticks, status,
         reason, message, build, score, stats, place, reason_on_arrival)
       SELECT 1, 'all', 1, 1, int8send(i), '', 0, 0, 1, '', '', '', 0, '{}', int8send(i), ''
       FROM generate_series(2, ${RUNS}) i`);

  // A lock on the last run holds the deletion up for as long as the test likes.
  const holder = spawn('psql', [db, '-qAt'], { stdio: ['pipe', 'pipe', 'inherit'] });
  t.after(() => holder.kill());
  holder.stdin.write(
    `INSERT INTO replays VALUES (${RUNS}, ''); BEGIN; SELECT run FROM replays WHERE run = ${RUNS} FOR UPDATE;\n`,
  );
  await once(holder.stdout, 'data');
  const deletion = once(
    spawn(program, ['board', 'delete', 'cave', '--with-runs', '--db', db]),
    'close',
  );
  await until(() => sql('SELECT count(*) FROM runs') < RUNS, 'the first step');
  assert.ok((await joinAs(server, 'Bo')).id);
  assert.ok(sql('SELECT count(*) FROM runs') > 0);
  holder.stdin.end();
  assert.deepEqual(await deletion, [0, null]);
  assert.equal(sql('SELECT count(*) FROM runs') + sql('SELECT count(*) FROM boards'), 0);
});

test(
  'stored runs are played again in parallel, with progress',
  { skip: cpus().length < 2 && 'one CPU' },
  async (t) => {
    const folder = scratchFolder();
    const db = join(folder, 'scores.db');
    const options = [...UNTIMED, '--param', 'start=0', '--confine', 'off'];
    const writeVerifier = (name, first) => {
      const script = `#!/bin/sh\n${first}\nexec "${program}" verify "${gameFile('cave.so')}" "$1" --json\n`;
      writeFileSync(join(folder, name), script, { mode: 0o755 });
      return join(folder, name);
    };
    addBoard(db, 'own', null, ['--verifier', writeVerifier('first', ''), ...options]);
    const server = await startServer(db);
    t.after(() => server.stop());
    const { bytes } = record((await get(server, '/v1/boards/own')).seed);
    for (let i = 0; i < 12; i++) {
      await verdictOf(server, await sendNew(server, await joinAs(server, 'Ada'), 'own', bytes));
    }

    // The trial is the first call. The second can only end once a third has begun beside it.
    const calls = join(folder, 'calls');
    const meet = `echo >> "${calls}"; while [ $(wc -l < "${calls}") = 2 ]; do sleep 0.05; done; sleep 0.2`;
    const add = `"${program}" board add own --db "${db}" --verifier "${writeVerifier('second', meet)}"`;
    const onTerminal = execFileSync('script', ['-qec', add, '/dev/null'], { encoding: 'utf8' });
    assert.match(onTerminal, /playing stored runs: \d+ of 12/);
  },
);
