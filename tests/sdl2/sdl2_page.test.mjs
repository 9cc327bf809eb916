// docs/sdl2.md, from a Makefile project to a link that a player opens on a phone.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  PHONE,
  keepScreenshot,
  launchChromium,
  openPage,
  untilPhase,
} from '../support/browser.mjs';
import { followPage } from '../support/reader.mjs';
import { samerunJson, scratchFolder, sourceDir } from '../support/samerun.mjs';
import { serveFolder } from '../support/static.mjs';
import { untilText } from '../web/shared.mjs';

test('"Your SDL2 game" leads to a link on which a phone plays and ranks', async (t) => {
  const folder = join(scratchFolder(), 'bricks');
  cpSync(join(sourceDir, 'examples/sdl2'), folder, { recursive: true });
  const server = await followPage(t, 'sdl2.md', folder, join(folder, 'bricks.c'));
  execFileSync('make', ['-s', `CPPFLAGS=-I${join(sourceDir, 'include')}`], { cwd: folder });

  const wasm = join(folder, 'build/bricks.wasm');
  const { rows } = samerunJson(['sweep', wasm, '--pilot', 'random', '--runs', 4]);
  assert.ok(rows[0].mean > 0);

  const [, link] = /8080(\/play[^`]*)/.exec(readFileSync(join(sourceDir, 'docs/sdl2.md'), 'utf8'));
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await openPage(browser, server.url + link, { ...PHONE, deviceScaleFactor: 1 });
  await untilPhase(page, 'title');
  await page.tap('#play');
  await page.tap('.screen-keys [data-code=ArrowLeft]');
  await keepScreenshot(page, 'bricks-phone');
  await untilPhase(page, 'over');
  // On a loaded machine the run is too slow to rank, which is also a verdict on its replay.
  await untilText(page, '#standing', /^(Verified|Held for review)/);
  assert.deepEqual(page.errors, []);

  const host = await serveFolder(join(folder, 'site'));
  t.after(() => host.stop());
  await page.goto(host.url);
  await untilPhase(page, 'title');
});
