// The whole way from play to a board, for any kind of game.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildDir, samerunJson, scratchFolder } from './samerun.mjs';
import { addBoard, scratchDb, startServer } from './server.mjs';

const forge = (...args) => execFileSync(join(buildDir, 'tests/support/forge'), args);

/** Returns the bytes of a replay whose checkpoints are of other states, as after a desync. */
export const forgeDesync = (replay) => forge('--desync', replay);

/** Returns the path of a copy of a replay that claims 1000 points more, with right checksums. */
export function forgeScore(replay) {
  const forged = join(scratchFolder(), 'forged.srr');
  writeFileSync(forged, forge(replay));
  return forged;
}

/**
 * Hosts a board for `game` and `flags` (see addBoard), and has `play(seed, replayPath)` save a run
 * and return its score. That score must rank, and a forgery of it must not.
 */
export async function assertRanksHonestly(game, play, flags = []) {
  const db = scratchDb();
  addBoard(db, 'example', game, ['--timing', 'off', ...flags]);
  const server = await startServer(db);
  try {
    const folder = scratchFolder();
    const player = ['--players', join(folder, 'players.json'), '--wait-seconds', 600];
    const submit = (name, status, ...replay) =>
      samerunJson(['submit', server.url, 'example', ...replay, '--name', name, ...player], status);
    const replay = join(folder, 'run.srr');
    const score = await play(submit('Ada', 0).seed, replay);

    submit('Mallory', 0);
    const forged = submit('Mallory', 1, forgeScore(replay));
    assert.deepEqual([forged.status, forged.reason], ['rejected', 'wrong_result']);
    assert.equal(submit('Ada', 0, replay).status, 'verified');

    const { entries } = await (await fetch(`${server.url}/v1/boards/example`)).json();
    assert.deepEqual(
      entries.map((entry) => [entry.name, entry.score]),
      [['Ada', score]],
    );
  } finally {
    await server.stop();
  }
}
