// Horde in Chromium, from the title to a replay that verifies natively.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { launchChromium, openPage, untilPhase } from '../support/browser.mjs';
import { gameFile, samerunJson, scratchFolder } from '../support/samerun.mjs';
import { serveFolder } from '../support/static.mjs';
import { lastReplay } from '../web/shared.mjs';

const SEED_OF_A_SHORT_NIGHT = '1';

test('a run takes its aspect from the screen, keeps it through a resize and verifies', async (t) => {
  const folder = scratchFolder();
  samerunJson(['export', gameFile('horde.wasm'), '-o', join(folder, 'site')]);
  const host = await serveFolder(join(folder, 'site'));
  const browser = await launchChromium();
  t.after(async () => {
    await browser.close();
    host.stop();
  });
  const page = await openPage(browser, host.url, { viewport: { width: 600, height: 480 } });
  await untilPhase(page, 'title');
  await page.click('#open-settings');
  await page.selectOption('[name=speed]', '4');
  await page.fill('[name=seed]', SEED_OF_A_SHORT_NIGHT);
  await page.click('#settings .primary');
  await page.click('#play');
  await untilPhase(page, 'playing');

  await page.setViewportSize({ width: 240, height: 420 });
  await untilPhase(page, 'over');
  assert.deepEqual(page.errors, []);

  const replay = join(folder, 'run.srr');
  writeFileSync(replay, await lastReplay(page, 'horde'));
  assert.equal(Number(samerunJson(['inspect', replay]).params.aspect), 1.25);
  const verdict = samerunJson(['verify', gameFile('horde.so'), replay]);
  assert.ok(verdict.finished && verdict.stats.kills > 0);
});
