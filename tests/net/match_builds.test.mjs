// Matches of a memory game: with eight players, with a changed client, and with a crash.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { get } from '../server/service.mjs';
import { samerunJson, scratchCopy } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer, until } from '../support/server.mjs';
import { enter, joinAs, slowLink, web } from './rooms.mjs';

function build(...defines) {
  const folder = scratchCopy('tests/net/heaps');
  writeFileSync(join(folder, 'samerun.json'), JSON.stringify({ defines }));
  return samerunJson(['build', folder]).wasm;
}

const [honest, changed, crashing] = [build(), build('STONE=100'), build('CRASH_TICK=90')];
const db = scratchDb();
addBoard(db, 'eight', honest, ['--param', 'players=8']);
addBoard(db, 'two', honest);
addBoard(db, 'crash', crashing);
const server = await startServer(db, ['--rejoin-seconds', 10]);
after(() => server.stop('SIGKILL'));

async function holdButton(url, name, board, wasm) {
  const player = await enter(url, name, { board, room: 'a' }, { game: await web.loadGame(wasm) });
  await until(() => player.match.run, 'the match');
  player.match.run.input('add', 1);
  return player;
}

describe('a memory game', { concurrency: true }, () => {
  test('rolls back between eight players', async () => {
    const { url } = await slowLink(server, 150);
    const idle = joinAs('Idle', server.url, 'eight', '--game', honest, '--room', 'a', '--lag', 150);
    const busy = await Promise.all(
      [...'ABCDEFG'].map((name) => holdButton(url, name, 'eight', honest)),
    );
    await busy[0].reach('playing');
    await until(() => busy[0].match.run.tick > 60, 'a second of play');
    busy[0].match.run.input('add', 0);
    const end = await idle;
    assert.deepEqual([end.status, end.players[end.player].place], ['verified', 8], end.stderr);
    assert.ok(end.rollbacks > 0);
    for (const player of busy) {
      await player.reach('verified');
      assert.equal(player.match.run.digest, end.digest);
    }
  });

  test('tells a changed client that it has diverged, and the board refuses that build', async () => {
    const [ada, cheat] = await Promise.all([
      holdButton(server.url, 'Ada', 'two', honest),
      holdButton(server.url, 'Cheat', 'two', changed),
    ]);
    assert.equal((await cheat.failure()).reason, 'desync');
    const { players, player } = await ada.reach('verified');
    assert.equal(players[player].place, 1);
    const refusal = samerunJson(['board', 'add', 'two', changed, '--db', db], 1);
    assert.match(refusal.message, /does not reproduce match/);
  });

  test('is void if it crashes', async () => {
    const players = await Promise.all(
      ['Bo', 'Cy'].map((name) => holdButton(server.url, name, 'crash', crashing)),
    );
    assert.equal((await players[0].failure()).reason, 'trap');
    const path = `/v1/matches/${players[0].match.info.id}`;
    await until(async () => (await get(server, path)).status === 'void', 'the verdict');
    assert.equal((await get(server, '/v1/boards/crash/ratings')).total, 0);
  });
});
