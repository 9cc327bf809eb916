// `samerun join` on a real server: a match of sumo, and lob on the server's chance.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { ask, get, joinAs as newPlayer } from '../server/service.mjs';
import { gameFile, samerunJson, scratchFolder } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer, until } from '../support/server.mjs';
import { enter, joinAs, web } from './rooms.mjs';

const db = scratchDb();
addBoard(db, 'sumo', gameFile('sumo.wasm'), ['--param', 'rounds=1', '--param', 'bots=0']);
addBoard(db, 'lob', gameFile('lob-live.wasm'));
const server = await startServer(db, ['--spectator-delay', 1]);
after(() => server.stop());
const scratch = scratchFolder();
const lob = await web.loadGame(gameFile('lob-live.wasm'));

describe('on one server', { concurrency: true }, () => {
  test('two players and a late spectator end on one digest, and ratings move', async () => {
    const file = join(scratch, 'sumo.srr');
    const room = ['--game', gameFile('sumo-dev.so'), '--lag', 100, '--jitter', 10];
    const playing = [
      joinAs('Ada', server.url, 'sumo', ...room, '--room', 'dojo', '--pilot', 'expert', '-o', file),
      joinAs('Bo', server.url, 'sumo', ...room, '--room', ' DOJO', '--pilot', 'novice'),
    ];
    const listed = async () => (await get(server, '/v1/boards/sumo/matches')).matches[0];
    assert.equal((await until(listed, 'the match')).status, 'playing');
    const late = joinAs('Cy', server.url, 'sumo', ...room, '--room', 'dojo', '--watch');
    const [ada, bo, cy] = await Promise.all([...playing, late]);

    const stored = await get(server, `/v1/matches/${ada.match}`);
    for (const { exit, stderr, status, digest, ticks } of [ada, bo, cy]) {
      assert.equal(exit, 0, stderr);
      assert.deepEqual([status, digest, ticks], ['verified', stored.digest, stored.ticks]);
    }
    assert.ok(ada.rollbacks + bo.rollbacks > 0 && cy.rollbacks === 0 && cy.player === -1);
    const verdict = samerunJson(['verify', gameFile('sumo.wasm'), file]);
    assert.equal(verdict.digest, stored.digest);
    assert.deepEqual(verdict.player_scores, [...ada.players.map(({ score }) => score), 0, 0]);
    const { bytes } = await ask(server, 'GET', `/v1/matches/${ada.match}/replay`);
    assert.deepEqual(bytes, readFileSync(file));

    const { entries } = await get(server, '/v1/boards/sumo/ratings');
    assert.equal(entries.length, 2);
    for (const { name, rating, rating_change, place } of ada.players) {
      const entry = entries.find((each) => each.name === name);
      assert.deepEqual([entry.rating, entry.wins], [rating, Number(place === 1)]);
      assert.equal(Math.sign(rating_change), place === 1 ? 1 : -1);
    }
  });

  test("a round of lob keeps the server's commitment, which its replay proves", async () => {
    const file = join(scratch, 'lob.srr');
    const flags = ['--game', gameFile('lob-live-dev.so'), '--pilot', 'novice', '-o', file];
    const round = await joinAs('Di', server.url, 'lob', ...flags);
    assert.equal(round.status, 'verified', round.stderr);
    assert.equal((await get(server, `/v1/matches/${round.match}`)).commitment, round.commitment);
    assert.equal(web.checkChance(lob, readFileSync(file)), round.commitment);
    assert.equal(
      samerunJson(['verify', gameFile('lob-live.wasm'), file]).commitment,
      round.commitment,
    );
    const { entries } = await get(server, '/v1/boards/lob/ratings');
    assert.equal(entries.find(({ name }) => name === 'Di').score, round.players[0].score);
  });

  test('a round that is abandoned does not rank, nor does one that is played at home', async () => {
    const eve = await enter(server.url, 'Eve', { board: 'lob' }, { game: lob });
    await eve.reach('playing');
    eve.match.leave();
    assert.equal((await eve.reach('verified')).players[0].left, true);
    assert.equal((await ask(server, 'GET', '/v1/boards/lob/ratings', eve)).json.me, null);
    const ticket = await ask(
      server,
      'POST',
      '/v1/boards/lob/tickets',
      await newPlayer(server, 'Fay'),
    );
    assert.equal(ticket.json.reason, 'matches_only');
  });

  test('a wrong game, board or code is refused with its cause', async () => {
    const sumo = ['--game', gameFile('sumo.so')];
    assert.match((await joinAs('Gus', server.url, 'lob', ...sumo)).message, /plays lob-live/);
    assert.equal((await joinAs('Gus', server.url, 'none', ...sumo)).reason, 'no_board');
    const misspelt = await joinAs('Gus', server.url, 'sumo', ...sumo, '--room', 'a/b');
    assert.deepEqual([misspelt.reason, misspelt.exit], ['bad_room', 2]);
  });
});
