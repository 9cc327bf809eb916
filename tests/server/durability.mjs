// Kills servers and workers under load, and then accounts for every run that was acknowledged.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

import { gameFile, samerunJson } from '../support/samerun.mjs';
import { addBoard, noRateLimits, startServer, startWorker, until } from '../support/server.mjs';
import { ask, get, record, verdictOf } from './service.mjs';

const PLAYERS_AT_ONCE = 4;
const flags = ['--lease-seconds', 1, '--verbose'];

/** Adds the board "cave", and returns a replay that it verifies and one that it rejects. */
export function prepareBoard(db) {
  addBoard(db, 'cave', gameFile('cave.wasm'), ['--period', 'all', '--timing', 'off']);
  const { seed } = samerunJson(['board', 'list', '--db', db]).boards[0];
  // With no input there is nothing to copy, so any number of players can send these.
  const idle = (...more) => record(seed, gameFile('cave.so'), more);
  return [
    { ...idle(), verdict: 'verified' },
    { ...idle('--ticks', 10), verdict: 'rejected' },
  ];
}

/** Posts to one server after another until one gives an answer that is final. */
function post(servers, path, options) {
  let turn = options.turn;
  return until(async () => {
    const answer = await ask(servers[turn++ % servers.length], 'POST', path, options).catch(
      (error) => {
        if (error.name !== 'TypeError') throw error;
      },
    );
    if (!answer || answer.status === 503) return undefined;
    assert.ok(answer.status < 300, answer.json.message);
    return answer.json;
  }, `an answer to ${path}`);
}

/** One new player sends one run. */
async function playOnce(servers, turn, replay) {
  const { token, id: player } = await post(servers, '/v1/players', {
    turn,
    body: { name: `P${turn}` },
  });
  const { ticket } = await post(servers, '/v1/boards/cave/tickets', { turn, token });
  const { id } = await post(servers, `/v1/runs?ticket=${ticket}`, {
    turn,
    token,
    body: replay.bytes,
  });
  return { id, player, token, replay };
}

/** Every run has its verdict and its replay, and the board holds exactly the verified ones. */
export async function assertAllAccountedFor(server, db, acknowledged) {
  assert.equal(new Set(acknowledged.map((each) => each.id)).size, acknowledged.length);
  for (const { id, player, token, replay } of acknowledged) {
    const run = await verdictOf(server, { id });
    assert.deepEqual([run.player, run.status], [player, replay.verdict]);
    assert.deepEqual((await ask(server, 'GET', run.replay, { token })).bytes, replay.bytes);
  }
  const verified = acknowledged.filter((each) => each.replay.verdict === 'verified');
  const { entries } = samerunJson(['board', 'export', 'cave', '--db', db]);
  assert.deepEqual(
    entries.map((each) => each.run),
    verified.map((each) => each.id).sort((a, b) => a - b),
  );
  assert.equal((await get(server, '/v1/boards/cave')).total, verified.length);
}

/** `count` is of servers, and of workers. `crash` restarts the database halfway. */
export async function killUnderLoad(t, db, { kills, count, crash }) {
  const replays = prepareBoard(db);
  const everyProcess = [];
  t.after(() => Promise.all(everyProcess.map((each) => each.stop('SIGKILL'))));
  const start = async (isServer) => {
    const started = await (isServer
      ? startServer(db, [...flags, ...noRateLimits])
      : startWorker(db, flags));
    everyProcess.push(started);
    return started;
  };
  const several = (isServer) => Promise.all(Array.from({ length: count }, () => start(isServer)));
  const [servers, workers] = [await several(true), await several(false)];

  const acknowledged = [];
  let turns = 0;
  let loading = true;
  const load = Promise.all(
    Array.from({ length: PLAYERS_AT_ONCE }, async () => {
      while (loading)
        acknowledged.push(await playOnce(servers, turns, replays[turns++ % 5 ? 0 : 1]));
    }),
  );
  const killing = async () => {
    for (let kill = 0; kill < kills; kill++) {
      const wanted = acknowledged.length + 10;
      await until(() => acknowledged.length >= wanted, 'more runs');
      await sleep((kill * 7) % 23);
      const group = kill % 2 ? workers : servers;
      const index = (kill >> 1) % count;
      await group[index].stop('SIGKILL');
      group[index] = await start(group === servers);
      if (kill === kills >> 1) await crash?.();
    }
  };
  await Promise.all([load, killing().finally(() => (loading = false))]);

  await assertAllAccountedFor(servers[0], db, acknowledged);
  // A verdict is logged once it is committed, so a kill can cost a line but never add one.
  const logged = everyProcess
    .flatMap((each) => each.log)
    .filter((line) => line.includes('"event":"verdict"'));
  const judged = logged.map((line) => JSON.parse(line).run);
  assert.ok(judged.length > acknowledged.length / 2);
  assert.equal(new Set(judged).size, judged.length, 'a run had two verdicts');
  t.diagnostic(`${kills} kills, ${acknowledged.length} runs acknowledged`);
}
