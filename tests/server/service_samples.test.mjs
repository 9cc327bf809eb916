// scripts/serve-samples, which `make run` calls.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';

import { gameFile, scratchFolder, sourceDir } from '../support/samerun.mjs';
import { addBoard, scratchDb } from '../support/server.mjs';
import { ask, get } from './service.mjs';

/** Runs the script for as long as `look` takes, and returns what that gives. */
async function withSamples(db, look) {
  const env = { ...process.env, SAMERUN_SAMPLES_DB: db };
  const script = spawn(join(sourceDir, 'scripts/serve-samples'), ['0'], {
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const closed = once(script, 'close');
  try {
    for await (const line of createInterface(script.stdout)) {
      const [url] = line.match(/http:\S+/) ?? [];
      if (url) return await look({ url });
    }
    return assert.fail('it printed no address');
  } finally {
    script.kill();
    await closed;
  }
}

async function whatIsServed(server) {
  const { boards } = await get(server, '/v1/boards');
  const { games } = await get(server, '/v1/games');
  assert.match((await ask(server, 'GET', '/')).bytes.toString(), /<title>/);
  return [
    ...boards.map((each) => `${each.game} ${each.cycle} ${each.rules}`),
    ...games.map((each) => each.game),
  ];
}

test('the samples are served, again, and after their rules have changed', async () => {
  const db = scratchDb();
  const served = await withSamples(db, whatIsServed);
  assert.match(
    served.join(),
    /^cave daily \d+,horde weekly \d+,sumo all \d+,lob-live all \d+,lob$/,
  );
  addBoard(db, 'kept', gameFile('cave.wasm'));
  assert.equal((await withSamples(db, whatIsServed)).length, served.length + 1);

  const older = scratchDb();
  const verifier = join(scratchFolder(), 'verify');
  writeFileSync(verifier, `#!/bin/sh\necho '{"ok": false}'\n`, { mode: 0o755 });
  addBoard(older, 'cave', null, ['--verifier', verifier]);
  assert.deepEqual(await withSamples(older, whatIsServed), served);
});
