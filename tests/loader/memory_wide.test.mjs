// Memory games where it costs more: in a browser, and over a third party's library.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { buildCrates } from '../engines/crates.mjs';
import { launchChromium, openPage, untilPhase } from '../support/browser.mjs';
import { samerunJson, scratchCopy, scratchFolder } from '../support/samerun.mjs';
import { serveFolder } from '../support/static.mjs';
import { SMALL, closeClean, lastReplay } from '../web/shared.mjs';

test('an export plays in Chromium, and its run verifies', async (t) => {
  const [example, site] = [scratchCopy('examples/memory'), scratchFolder()];
  samerunJson(['export', example, '-o', site]);
  const [host, browser] = [await serveFolder(site), await launchChromium()];
  t.after(() => browser.close().then(host.stop));
  const page = await openPage(browser, host.url, SMALL);
  await untilPhase(page, 'title');
  await page.click('#play');
  await untilPhase(page, 'playing');
  await page.keyboard.press('ArrowLeft', { delay: 500 });
  await untilPhase(page, 'over');
  const replay = join(site, 'run.srr');
  writeFileSync(replay, await lastReplay(page, 'catch'));
  await closeClean(page);
  assert.equal(samerunJson(['verify', join(example, 'build/catch.wasm'), replay]).finished, true);
  assert.ok(samerunJson(['inspect', replay]).events.length > 0);
});

test('sweep -j 2 over Box2D, which has a global table, gives what one thread gives', () => {
  const folder = dirname(dirname(buildCrates()));
  const sweep = (jobs) => samerunJson(['sweep', folder, '-n', 12, '-j', jobs]).rows;
  const alone = sweep(1);
  assert.ok(alone[0].mean > 25);
  assert.deepEqual(sweep(2), alone);
});
