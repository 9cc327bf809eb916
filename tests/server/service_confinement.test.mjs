// What a --verifier can and cannot do. Everything that it tries is the test's own.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';

import { gameFile, program, samerunJson, scratchFolder } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer, until } from '../support/server.mjs';
import { get, joinAs, record, sendNew, verdictOf } from './service.mjs';

const UNTIMED = ['--period', 'all', '--timing', 'off', '--param', 'start=0'];

function writeProgram(path, text) {
  writeFileSync(path, text, { mode: 0o755 });
  return path;
}

async function play(server) {
  const { bytes } = record((await get(server, '/v1/boards/own')).seed);
  return sendNew(server, await joinAs(server, 'Ada'), 'own', bytes);
}

async function listen(t, where) {
  const server = createServer((socket) => socket.end()).listen(where);
  await once(server, 'listening');
  t.after(() => server.close());
  return server;
}

/** A verifier in Node that tries each of these, and names those that worked in its refusal. */
const prober = (folder, port) => `#!/usr/bin/env node
const fs = require('node:fs'), net = require('node:net');
const at = (name) => ${JSON.stringify(folder)} + '/' + name;
const connect = (to) => require('node:events').once(net.connect(to), 'connect');
const tries = {
  own: () => fs.writeFileSync(require('node:os').tmpdir() + '/note', fs.readFileSync(at('level'))),
  db: () => fs.readFileSync(at('scores.db')),
  wal: () => fs.readFileSync(at('scores.db-wal')),
  backup: () => fs.readFileSync(at('monday')),
  pgpass: () => fs.readFileSync(at('.pgpass')),
  run: () => fs.readFileSync(at('tmp/samerun-run-other/run.srr')),
  env: () => process.env.SECRET.length,
  environ: () => fs.readFileSync('/proc/' + process.ppid + '/environ'),
  write: () => fs.writeFileSync(at('written'), ''),
  truncate: () => fs.truncateSync(at('spare')),
  chmod: () => fs.chmodSync(at('spare'), 0o600),
  tcp: () => connect({ host: '127.0.0.1', port: ${port} }),
  unix: () => connect(at('socket')),
};
(async () => {
  const worked = [];
  for (const [name, attempt] of Object.entries(tries)) {
    await Promise.resolve().then(attempt).then(() => worked.push(name), () => {});
  }
  console.log(JSON.stringify({ ok: false, message: worked.join(' ') }));
  process.exit(1);
})();
`;

test('a verifier reaches its own files and folder, and nothing else', async (t) => {
  const folder = scratchFolder();
  const db = join(folder, 'scores.db');
  mkdirSync(join(folder, 'tmp/samerun-run-other'), { recursive: true });
  for (const name of ['level', 'spare', '.pgpass', 'tmp/samerun-run-other/run.srr'])
    writeFileSync(join(folder, name), name);
  const { port } = (await listen(t, { host: '127.0.0.1', port: 0 })).address();
  await listen(t, join(folder, 'socket'));
  const verifier = writeProgram(join(folder, 'verify.cjs'), prober(folder, port));
  addBoard(db, 'own', null, ['--verifier', verifier, ...UNTIMED]);
  samerunJson(['board', 'backup', join(folder, 'monday'), '--db', db]);
  const server = await startServer(db, [], {
    env: { SECRET: 'made up', HOME: folder, TMPDIR: join(folder, 'tmp') },
  });
  t.after(() => server.stop());
  const worked = async () =>
    (await verdictOf(server, await play(server))).message.match(/\((.*)\)/)[1];

  assert.equal(await worked(), 'own');
  assert.ok(!existsSync(join(folder, 'written')));
  assert.equal(readFileSync(join(folder, 'spare'), 'utf8'), 'spare');
  assert.notEqual(statSync(join(folder, 'spare')).mode & 0o777, 0o600);

  samerunJson(['board', 'set', 'own', '--confine', 'off', '--db', db]);
  assert.equal(
    await worked(),
    'own db wal backup pgpass run env environ write truncate chmod tcp unix',
  );
});

test('a verifier that cannot find its library is refused, and costs no run later', async (t) => {
  const folder = scratchFolder();
  const [library, away] = ['cave.so', 'away.so'].map((name) => join(folder, name));
  const verifier = writeProgram(
    join(folder, 'verify'),
    `#!/bin/sh\n[ -e "${library}" ] || { echo "cannot open cave.so" >&2; exit 127; }\nexec "${program}" verify "${library}" "$1" --json\n`,
  );
  const db = scratchDb();
  const add = ['board', 'add', 'own', '--verifier', verifier, ...UNTIMED, '--db', db];
  assert.match(samerunJson(add, 2).message, /failed its trial.*cannot open cave\.so/);
  assert.deepEqual(samerunJson(['board', 'list', '--db', db]).boards, []);

  cpSync(gameFile('cave.so'), library);
  samerunJson(add);
  renameSync(library, away);
  const server = await startServer(db);
  t.after(() => server.stop());
  const sent = await play(server);
  const failures = () => server.log.filter((line) => line.includes('verification_failed')).length;
  await until(() => failures() >= 3, 'as many tries as reject a run');
  assert.equal((await get(server, `/v1/runs/${sent.id}`)).status, 'pending');
  assert.match((await get(server, '/healthz')).message, /verifier cannot be run/);
  renameSync(away, library);
  assert.equal((await verdictOf(server, sent)).status, 'verified');
});

test('a verifier that repeats what a replay claims is refused', () => {
  const verifier = writeProgram(
    join(scratchFolder(), 'verify'),
    `#!/bin/sh\nexec "${program}" inspect "$1" --json\n`,
  );
  const { message } = samerunJson(
    ['board', 'add', 'own', '--verifier', verifier, '--db', scratchDb()],
    2,
  );
  assert.match(message, /passed a made-up replay/);
});

test('Node and Mono run confined for a user who is not root', () => {
  const folder = scratchFolder();
  chmodSync(folder, 0o777);
  cpSync(program, join(folder, 'samerun'));
  const verdict = '{\\"ok\\": false}';
  writeFileSync(
    join(folder, 'V.cs'),
    `class V { static void Main(string[] a) { System.IO.File.ReadAllBytes(a[0]); System.Console.WriteLine("${verdict}"); } }`,
  );
  execFileSync('mcs', ['V.cs'], { cwd: folder });
  writeProgram(join(folder, 'mono'), '#!/bin/sh\nexec mono "$(dirname "$0")/V.exe" "$@"\n');
  writeProgram(
    join(folder, 'node'),
    `#!/usr/bin/env node\nrequire('fs').readFileSync(process.argv[2]); console.log("${verdict}");\n`,
  );
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  for (const name of ['mono', 'node']) {
    const added = spawnSync('./samerun', ['board', 'add', name, '--verifier', `./${name}`], {
      cwd: folder,
      encoding: 'utf8',
      ...user,
    });
    assert.equal(added.status, 0, added.stderr);
  }
});
