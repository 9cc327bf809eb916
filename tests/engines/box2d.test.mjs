// Box2D from Debian's source package, unchanged, under a game with globals and no digest, save or
// load.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium, openPage, untilPhase } from '../support/browser.mjs';
import { addBoard, scratchDb, startServer, until } from '../support/server.mjs';
import { SMALL, closeClean } from '../web/shared.mjs';
import { buildCrates } from './crates.mjs';
import {
  assertRollbacksLeaveNoTrace,
  assertSeeksBothWays,
  load,
  playTo,
  verifyInSandbox,
} from './shared.mjs';

const wasm = buildCrates();
const game = await load(wasm);
const A_MINUTE = { seed: 9, params: { seconds: 60 } };

test('it is played in Chromium, and the run ranks on a board', async () => {
  const db = scratchDb();
  addBoard(db, 'crates', wasm, ['--timing', 'off']);
  const server = await startServer(db);
  const browser = await launchChromium();
  try {
    const page = await openPage(browser, `${server.url}/play.html?board=crates`, SMALL);
    await untilPhase(page, 'title');
    await page.click('#play');
    await untilPhase(page, 'playing');
    for (let i = 0; i < 5; i++) await page.keyboard.press('Space', { delay: 100 });
    if (process.env.SCREENSHOT) await page.waitForTimeout(3000).then(() => page.screenshot({ path: process.env.SCREENSHOT }));
    await untilPhase(page, 'over');
    const score = Number((await page.textContent('#score')).replace(/\D/g, ''));
    const entry = await until(async () => {
      const board = await (await fetch(`${server.url}/v1/boards/crates`)).json();
      return board.entries[0];
    }, 'the run to rank');
    assert.ok(score > 25);
    assert.equal(entry.score, score);
    await closeClean(page);
  } finally {
    await browser.close();
    await server.stop();
  }
});

test('it seeks both ways to the right score', () => {
  const run = playTo(game.start(A_MINUTE), Infinity);
  assert.ok(run.score > 500);
  assertSeeksBothWays(game, run.finish(), 150);
});

test("it gives the straight run's bytes after 1,000 random rollbacks", () => {
  const replay = assertRollbacksLeaveNoTrace(game, A_MINUTE, 1000);
  assert.equal(verifyInSandbox(wasm, replay).ok, true);
});

test('its snapshot is a small part of its memory, and goes on alike in a fresh run', () => {
  const first = playTo(game.start(A_MINUTE), 1000);
  const snapshot = first.save();
  assert.ok(snapshot.length < 200_000, `${snapshot.length} bytes`);
  const second = game.start(A_MINUTE);
  second.restore(snapshot);
  assert.equal(playTo(second, 1500).digest, playTo(first, 1500).digest);
});
