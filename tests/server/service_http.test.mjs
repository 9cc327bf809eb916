// The limits and manners of the HTTP side.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';

import { samerun, scratchFolder } from '../support/samerun.mjs';
import { scratchDb, startServer, until } from '../support/server.mjs';
import { ask, get, joinAs } from './service.mjs';

async function serve(t, flags = [], db = scratchDb()) {
  const server = await startServer(db, flags);
  t.after(async () => assert.equal(await server.stop(), 0));
  return server;
}

/** A bare connection: { socket, heard(), closed }. */
async function dial(server) {
  const socket = connect(server.port, '127.0.0.1');
  let heard = '';
  socket.on('data', (bytes) => (heard += bytes)).on('error', () => {});
  const closed = new Promise((resolve) => socket.on('close', () => resolve(heard)));
  await once(socket, 'connect');
  return { socket, heard: () => heard, closed };
}

async function say(server, text) {
  const line = await dial(server);
  line.socket.write(text);
  return line.closed;
}

test('a body or headers past the limit get a refusal with a reason', async (t) => {
  const server = await serve(t, ['--max-body-kib', 4]);
  const post = (size) =>
    ask(server, 'POST', '/v1/players', { body: Buffer.from('{"name": "A"}'.padEnd(size)) });
  assert.equal((await post(4096)).status, 201);
  for (const size of [4097, 8 << 20]) assert.equal((await post(size)).json.reason, 'too_large');

  const start = 'POST /v1/runs HTTP/1.1\r\nHost: a\r\n';
  const tooLarge = /^HTTP\/1.1 413 .*"reason":"too_large"/s;
  assert.match(await say(server, `${start}Content-Length: 9999999999\r\n\r\n`), tooLarge);
  const chunked = `${start}Transfer-Encoding: chunked\r\n`;
  const chunks = `2000\r\n${'a'.repeat(0x2000)}\r\n0\r\n\r\n`;
  assert.match(await say(server, `${chunked}\r\n${chunks}`), tooLarge);
  const malformed = /^HTTP\/1.1 400 .*"reason":"bad_request"/s;
  assert.match(await say(server, `${start}X-Long: ${'a'.repeat(17000)}\r\n\r\n`), malformed);
  assert.match(await say(server, `${chunked}Content-Length: 5\r\n\r\n0\r\n\r\n`), malformed);
  assert.match(await say(server, 'hello\r\n\r\n'), /^$|^HTTP\/1.1 400 /);
  assert.equal((await get(server, '/healthz')).ok, true);
});

test('requests on one connection are answered in order, and a body is never taken for one', async (t) => {
  const server = await serve(t);
  const health = 'GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n';
  const last = 'GET /v1/games HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n';
  assert.match(await say(server, health + last), /"ok":true.*"games"/s);
  const head = `HEAD /healthz HTTP/1.1\r\nHost: a\r\nContent-Length: ${last.length}\r\n\r\n`;
  assert.match(await say(server, head + last), /^HTTP\/1.1 200 [^{]*\r\n\r\n$/);
});

test('clients that hang up, or send far ahead, do no harm', async (t) => {
  const server = await serve(t, ['--max-body-kib', 1, '--address-rate', 0]);
  const health = 'GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n';
  const upload = 'POST /v1/runs HTTP/1.1\r\nHost: a\r\nContent-Length: 9999\r\n\r\nabc';
  for (const text of ['', health.slice(0, 9), health, health.repeat(9), upload]) {
    for (const hangUp of ['resetAndDestroy', 'end']) {
      const { socket, closed } = await dial(server);
      socket.write(text, () => socket[hangUp]());
      await closed;
    }
  }
  await say(server, `${health.repeat(20000)}GET / HTTP/1.0\r\n\r\n`);
  const metrics = async () => (await ask(server, 'GET', '/metrics')).bytes.toString();
  await until(async () => /^samerun_connections [12]$/m.test(await metrics()), 'them to be gone');
});

test('a silent client and a dripping one are cut off', { timeout: 120_000 }, async (t) => {
  const [idle, whole] = await Promise.all([
    serve(t, ['--idle-seconds', 1]),
    serve(t, ['--request-seconds', 1]),
  ]);
  const dripping = await dial(whole);
  dripping.socket.write('GET /healthz HTTP/1.1\r\nX-Slow: ');
  const drip = setInterval(() => dripping.socket.write('a'), 100);
  assert.deepEqual(await Promise.all([say(idle, ''), dripping.closed]), ['', '']);
  clearInterval(drip);
});

test('connections are limited in all, and for each address', async (t) => {
  for (const [flags, allowed] of [
    [[], 2],
    [['--proxies', 1], 8],
  ]) {
    const server = await serve(t, ['--max-connections', 8, ...flags]);
    const lines = [];
    for (let i = 0; i < allowed; i++) lines.push(await dial(server));
    assert.equal((await get(server, '/healthz')).reason, 'busy');
    lines.at(-1).socket.write('GET /healthz HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n');
    assert.match(await lines.at(-1).closed, /"ok":true/);
    await until(async () => (await get(server, '/healthz')).ok, 'room for a connection');
    lines.forEach((line) => line.socket.destroy());
  }
});

test('an address is believed only from a proxy', async (t) => {
  const statusesFrom = async (server, addresses) => {
    const statuses = [];
    for (const address of addresses) {
      const headers = { 'x-forwarded-for': address };
      statuses.push((await ask(server, 'GET', '/v1/games', { headers })).status);
    }
    return statuses;
  };
  const direct = await serve(t, ['--address-rate', 1]);
  assert.deepEqual(await statusesFrom(direct, ['192.0.2.1', '192.0.2.2']), [200, 429]);
  assert.equal((await get(direct, '/healthz')).ok, true);

  const proxied = await serve(t, ['--address-rate', 1, '--proxies', 1]);
  assert.deepEqual(
    await statusesFrom(proxied, ['192.0.2.1', '192.0.2.2', '192.0.2.3, 192.0.2.1']),
    [200, 200, 429],
  );
  assert.deepEqual(
    await statusesFrom(proxied, ['2001:db8::1', '2001:db8:0:1::1', '2001:db8::2']),
    [200, 200, 429],
  );
});

test('CORS lets in the origins that are named', async (t) => {
  const game = 'https://game.example';
  const allowedBy = async (server, origin, method = 'GET') =>
    (await ask(server, method, '/v1/me', { headers: { origin } })).headers;
  const open = await serve(t, ['--cors', `${game}/`]);
  assert.equal((await allowedBy(open, game)).get('access-control-allow-origin'), game);
  assert.equal((await allowedBy(open, `${game}.net`)).get('access-control-allow-origin'), null);
  const preflight = await allowedBy(open, game, 'OPTIONS');
  assert.equal(preflight.get('access-control-allow-origin'), game);
  assert.match(preflight.get('access-control-allow-headers'), /Authorization/);
  assert.equal((await allowedBy(await serve(t), game)).get('access-control-allow-origin'), null);
  assert.match(samerun(['serve', '--cors', 'game.example']).stderr, /an origin such as/);
});

test('files come from the web folder and nowhere else', async (t) => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'web'));
  for (const path of ['web/index.html', 'web/a b.js', 'web/.hidden', 'secret']) {
    writeFileSync(join(folder, path), `this is ${path}`);
  }
  const server = await serve(t, ['--web', join(folder, 'web')]);
  const page = await ask(server, 'GET', '/?any');
  assert.equal(page.bytes.toString(), 'this is web/index.html');
  const headers = { 'if-none-match': page.headers.get('etag') };
  assert.equal((await ask(server, 'GET', '/', { headers })).status, 304);
  assert.match(
    (await ask(server, 'GET', '/a%20b.js')).headers.get('content-type'),
    /^text\/javascript/,
  );
  for (const path of [
    '/../secret',
    '/%2e%2e/secret',
    '/..%2fsecret',
    '/.hidden',
    '/index.html%00',
  ]) {
    assert.match(await say(server, `GET ${path} HTTP/1.0\r\n\r\n`), /^HTTP\/1.[01] 404 /);
  }
});

test('no database is served, under any name', async (t) => {
  const web = scratchFolder();
  const db = scratchDb();
  const server = await serve(t, ['--web', web], db);
  await joinAs(server, 'Ada');
  assert.equal(samerun(['board', 'backup', join(web, 'monday'), '--db', db]).status, 0);
  writeFileSync(join(web, 'monday-journal'), Buffer.alloc(512));
  writeFileSync(join(web, 'hot.bin'), Buffer.from('d9d505f920a163d700000001', 'hex'));
  const hidden = ['monday', 'monday-journal', 'hot.bin'];
  for (const suffix of ['', '-wal', '-shm']) {
    copyFileSync(db + suffix, join(web, `copy${suffix}.png`));
    symlinkSync(db + suffix, join(web, `link${suffix}.txt`));
    hidden.push(`copy${suffix}.png`, `link${suffix}.txt`);
  }
  for (const name of hidden) assert.equal((await ask(server, 'GET', `/${name}`)).status, 404, name);
  for (const name of ['levels.db', 'dev-journal']) {
    writeFileSync(join(web, name), 'SQLite');
    assert.equal((await ask(server, 'GET', `/${name}`)).status, 200, name);
  }

  // Had the service lost its locks, this command would take itself for the last and delete the log.
  assert.equal(samerun(['board', 'list', '--db', db]).status, 0);
  assert.ok(existsSync(`${db}-wal`));
});

test('a web folder that holds the database is refused', async (t) => {
  const folder = scratchFolder();
  const web = join(folder, 'web');
  mkdirSync(join(web, 'data'), { recursive: true });
  writeFileSync(join(web, 'data/old.db'), '');
  symlinkSync(join(web, 'data/old.db'), join(folder, 'link.db'));
  for (const db of ['samerun.db', '../web/data/new.db', '../link.db']) {
    const args = ['serve', '--port', 0, '--web', '.', '--db', db];
    const { status, stderr } = samerun(args, { cwd: web });
    assert.equal(status, 2, db);
    assert.match(stderr, /holds the database .* outside that folder/);
  }
  assert.equal(existsSync(join(web, 'samerun.db')), false);
  await serve(t, ['--web', web], `${web}.db`);
});

test('tokens are not stored or logged, and each line of the log is JSON', async () => {
  const db = scratchDb();
  const server = await startServer(db, ['--verbose']);
  const { token } = await joinAs(server, 'Ada Lovelace');
  await ask(server, 'POST', '/v1/runs?ticket=kept-out', { token });
  await ask(server, 'GET', '/%0a"}');
  assert.equal(await server.stop(), 0);
  assert.deepEqual(
    server.log.map((line) => JSON.parse(line).event),
    ['started', 'request', 'request', 'request', 'stopping', 'stopped'],
  );
  assert.doesNotMatch(server.log.join(), new RegExp(`${token}|kept-out`));
  const stored = readFileSync(db);
  assert.ok(stored.includes('Ada Lovelace'));
  assert.ok(!stored.includes(token) && !stored.includes(Buffer.from(token, 'hex')));
  assert.equal(statSync(db).mode & 0o077, 0);
});

test('a port that is taken, and a database that is none, are named', async (t) => {
  const server = await serve(t);
  const taken = samerun(['serve', '--db', scratchDb(), '--create', '--port', server.port]);
  assert.equal(taken.status, 2);
  assert.match(taken.stderr, new RegExp(`port ${server.port}: Address already in use`));

  const notes = join(scratchFolder(), 'notes.txt');
  writeFileSync(notes, 'Some notes, which must survive being named as the database.\n'.repeat(9));
  assert.match(
    samerun(['serve', '--db', notes, '--port', 0]).stderr,
    /notes.txt: file is not a database/,
  );
  assert.match(readFileSync(notes, 'utf8'), /^Some notes/);
  assert.match(
    samerun(['board', 'list', '--db', scratchDb()]).stderr,
    /`samerun board add` makes one/,
  );
});
