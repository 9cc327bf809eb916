// Games played in real browsers, against their modules.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { samerunJson, scratchFolder } from '../support/samerun.mjs';
import {
  GAMES,
  build,
  check,
  gameFolder,
  lineWith,
  openBrowser,
  runModule,
  writeGame,
} from './shared.mjs';

const browsers = {
  chromium: await openBrowser('chromium'),
  firefox: await openBrowser('firefox-esr'),
};
after(() => Promise.all(Object.values(browsers).map((browser) => browser.close())));

for (const name of GAMES) {
  test(`the ${name} game has at most 5 lines for Samerun, and is the same run in both browsers`, async () => {
    const scripts = readdirSync(gameFolder(name)).filter((file) => /\.[jt]s$/.test(file));
    const text = scripts.map((file) => readFileSync(join(gameFolder(name), file), 'utf8')).join('');
    assert.ok(text.match(/.*samerun.*/gi).length <= 5);
    const built = await build(gameFolder(name));
    // Two runs are a desktop at 60 frames a second and a phone at 30.
    for (const [browser, runs] of [
      [browsers.chromium, 2],
      [browsers.firefox, 1],
    ]) {
      const { leaks, probes } = await check(built, browser, { runs, ticks: 180 });
      assert.deepEqual(leaks, []);
      assert.deepEqual(
        probes.map(({ ticks }) => ticks >= 60),
        Array(runs).fill(true),
      );
    }
  });
}

test('text, boxes, storage, locale, late files, audio time and Math are the same everywhere', async () => {
  const built = await build(gameFolder('readings'));
  const values = (await runModule(built.release, 90)).values();
  for (const path of [
    'text',
    'boxes[0].width',
    'visits',
    'arrived.fetch',
    'arrived.outside',
    'arrived.sound',
    'audio[0]',
  ]) {
    assert.ok(values.get(`digest.${path}`) > 0, path);
  }
  for (const browser of Object.values(browsers)) {
    assert.deepEqual((await check(built, browser, { ticks: 90 })).leaks, []);
  }
});

test('`samerun check` names the TypeScript line that reads pixels, and the first tick that differs', () => {
  const folder = gameFolder('picker');
  const { leaks } = samerunJson(
    ['check', folder, '-o', scratchFolder(), '--runs', 1, '--ticks', 60],
    1,
  );
  const line = lineWith(join(folder, 'main.ts'), 'getImageData');
  // The game has had five frames as it loaded, so its probe reaches the block at 40 in tick 35.
  assert.deepEqual(
    leaks.map(({ kind, call, file, line, tick }) => ({ kind, call, file, line, tick })),
    [{ kind: 'pixels', call: 'getImageData', file: 'main.ts', line, tick: 35 }],
  );
});

test('what only an engine does differently is named by the first call that it changes', async () => {
  const built = await build(
    writeGame(`const context = document.createElement('canvas').getContext('2d')!;
      setTimeout(() => {
        try { JSON.parse('{'); } catch (error) { context.fillText(String(error), 0, 0); }
      }, 500);`),
  );
  const [leak] = (await check(built, browsers.chromium, { runs: 1, ticks: 60 })).leaks;
  assert.deepEqual(
    [leak.kind, leak.call, leak.file, leak.line],
    ['engine', 'fillText', 'main.ts', 3],
  );
});

test('a bot reaches a crash that random input does not', async () => {
  const built = await build(
    writeGame(`samerun.bot('curious', (input) => input('F9', true));
      onkeydown = ({ code }) => { if (code === 'F9') throw new Error('no such menu'); };`),
  );
  const { leaks, probes } = await check(built, browsers.chromium, { runs: 1, ticks: 30 });
  assert.deepEqual(
    probes.map(({ ok }) => ok),
    [true, false],
  );
  assert.deepEqual([leaks[0].kind, leaks[0].line], ['crash', 2]);
  assert.match(leaks[0].message, /no such menu/);
});
