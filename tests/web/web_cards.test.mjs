// The play page's cards and dialogs in Chromium, on small screens, by touch and by keyboard.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, test } from 'node:test';
import { assertAccessible } from '../support/axe.mjs';
import { launchChromium, openPage, untilPhase } from '../support/browser.mjs';
import { gameFile, samerunJson, scratchFolder } from '../support/samerun.mjs';
import { addBoard, noRateLimits, scratchDb, startServer } from '../support/server.mjs';
import { serveFolder } from '../support/static.mjs';
import {
  SMALL,
  SMALL_PHONE,
  assertApart,
  closeClean,
  lastReplay,
  playProbe,
  probeWasm,
  untilText,
} from './shared.mjs';

const root = scratchFolder();
const db = scratchDb();
addBoard(db, 'probe', probeWasm, ['--late-seconds', 3600, '--pauses-per-minute', 6000]);
addBoard(db, 'once', probeWasm, ['--timing', 'off', '--attempts', 1]);
const games = ['horde', 'lob'].flatMap((name) => ['--game', gameFile(`${name}.wasm`)]);
const server = await startServer(db, [...noRateLimits, ...games]);
const host = await serveFolder(root);
const browser = await launchChromium();
after(async () => {
  await browser.close();
  await server.stop();
  host.stop();
});

let page;
afterEach(() => closeClean(page));

async function open(search, device) {
  page = await openPage(browser, `${server.url}/play.html?${search}`, device);
  await untilPhase(page, 'title');
}

const phase = () => page.getAttribute('body', 'data-phase');

test('every card is clear of the buttons, whole and accessible, down to 568 × 270', async () => {
  await open('board=probe', SMALL_PHONE);
  const check = async (parts) => {
    for (const [width, height] of [
      [667, 340],
      [568, 270],
      [320, 568],
    ]) {
      await page.setViewportSize({ width, height });
      await assertApart(page, `.corner > *, ${parts}`);
    }
    await assertAccessible(page);
  };
  await check('#mode, #title, #play, #title-board, #name-form > *');
  for (const dialog of ['settings', 'recovery']) {
    await page.tap(`#open-${dialog}`);
    await assertAccessible(page);
    await page.tap(`#close-${dialog}`);
  }
  await playProbe(page, 1, async () => {
    await page.tap('#pause');
    await untilText(page, '#pause-note', /pause time left/);
    await check('h1, #pause-note, #resume, #give-up');
    await page.tap('#resume');
  });
  await untilText(page, '#standing', /^Verified/);
  await check('#score, #stats, #standing, #result-buttons > *, #name-form > *');
});

test('only a control starts a run, and Space does after a dialog has closed', async () => {
  await open('board=probe', SMALL_PHONE);
  await page.tap('#name');
  await page.touchscreen.tap(20, 100);
  await page.tap('#title');
  assert.equal(await phase(), 'title');
  await playProbe(page, 1, async () => {
    await page.tap('#pause');
    await page.click('#open-settings');
    assert.equal(await page.isVisible('#ghost-setting'), true);
    await page.keyboard.press('Escape');
    await page.keyboard.press('Space');
    await untilPhase(page, 'playing');
  });
  await page.touchscreen.tap(20, 100);
  await page.tap('#score');
  assert.equal(await phase(), 'over');
  await page.click('#open-recovery');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Space');
  await untilPhase(page, 'playing');
});

test("Leaderboard opens a run's own period, when the next has begun", async () => {
  await open('board=probe', SMALL);
  const present = /\/v1\/boards\/probe\?(?!.*period=)/;
  await playProbe(page, 5, () =>
    page.route(present, async (route) => {
      const today = await (await route.fetch()).json();
      const tomorrow = { period: '2999-01-01', seed: '1', total: 0, entries: [] };
      await route.fulfill({ json: { ...today, ...tomorrow } });
    }),
  );
  await untilText(page, '#standing', /^Verified/);
  await page.click('#result-board');
  await untilText(page, '.mine .score', /^5$/);
});

test('a board with one try a day says so before the try, and after it', async () => {
  await open('board=once', SMALL);
  await untilText(page, '#mode', / · 1 try$/);
  await playProbe(page, 1);
  await untilText(page, '#standing', /^Verified/);
  await untilText(page, '#mode', /no tries left/);
  await untilText(page, '#retry', /^Play unranked$/);
  await playProbe(page, 2, () => untilText(page, '#warning', /^Unranked/));
  await untilText(page, '#standing', /^Unranked/);
});

test('horde asks before giving up, offers no ghost, and stays playable on a turned phone', async () => {
  await open('game=horde', { ...SMALL_PHONE, viewport: { width: 320, height: 640 } });
  await page.tap('#play');
  await untilPhase(page, 'playing');
  await page.setViewportSize({ width: 640, height: 320 });
  await untilPhase(page, 'paused');
  await page.waitForSelector('#turned');
  await page.tap('#resume');
  await page.waitForFunction(() => {
    const canvas = document.querySelector('#stage');
    const { width, height } = canvas.getBoundingClientRect();
    return [canvas.width, canvas.height, width, height].join() === '320,640,640,320';
  });
  await page.tap('#pause');

  await page.tap('#open-settings');
  assert.equal(await page.isVisible('#ghost-setting'), false);
  await page.tap('#close-settings');
  await page.tap('#give-up');
  await assertAccessible(page);
  await page.keyboard.press('Enter');
  assert.equal(await phase(), 'paused');
  await page.tap('#give-up');
  await page.tap('#end-run');
  await untilPhase(page, 'title');
  await page.waitForFunction(() => document.querySelector('#stage').width === 640);
});

test('a touch lands where it is seen, whichever way the phone was turned', async () => {
  await open('board=probe', { ...SMALL_PHONE, viewport: { width: 600, height: 300 } });
  const emulation = await page.context().newCDPSession(page);
  const hold = (width, height, type, angle) =>
    emulation.send('Emulation.setDeviceMetricsOverride', {
      ...{ width, height, deviceScaleFactor: 1, mobile: true },
      screenOrientation: { type, angle },
    });
  // The probe's Quit is at its bottom right. The phone's top points left at 90°, and right at 270°.
  for (const [type, angle, quit] of [
    ['landscapePrimary', 90, [30, 560]],
    ['landscapeSecondary', 270, [270, 110]],
  ]) {
    await hold(600, 300, type, angle);
    await page.waitForFunction(() => document.querySelector('#stage').width === 600);
    await page.keyboard.press('Enter');
    await untilPhase(page, 'playing');
    await hold(300, 600, 'portraitPrimary', 0);
    await untilPhase(page, 'paused');
    await page.keyboard.press('Enter');
    await untilPhase(page, 'playing');
    await page.touchscreen.tap(...quit);
    await untilPhase(page, 'over');
  }
});

test('the result card labels the score, gives one time, and leaves out what never happened', async () => {
  const labels = () => page.locator('#stats dt').allTextContents();
  const playOut = async (game, seed) => {
    await page.goto(`${server.url}/play.html?game=${game}`);
    await untilPhase(page, 'title');
    await page.click('#open-settings');
    await page.selectOption('[name=speed]', '4');
    await page.fill('[name=seed]', seed);
    await page.keyboard.press('Enter');
    await page.click('#play');
    await untilPhase(page, 'over');
    const file = join(root, 'last.srr');
    writeFileSync(file, await lastReplay(page, game));
    return samerunJson(['verify', gameFile(`${game}.so`), file]);
  };
  await open('game=lob', { viewport: { width: 320, height: 300 } });
  assert.equal((await playOut('lob', '38')).stats.cruised, 0);
  assert.deepEqual(await labels(), ['Time']);
  const { score } = await playOut('horde', '1');
  assert.ok((await labels()).includes('Seconds') && !(await labels()).includes('Time'));
  assert.match(await page.innerText('.result'), RegExp(`^SCORE\\s+${score.toLocaleString('en')}`));
});

test('a frame that is denied gamepads plays', async () => {
  samerunJson(['export', probeWasm, '-o', join(root, 'game')]);
  const frame = '<iframe src="game/" width="460" height="340" allow="gamepad \'none\'"></iframe>';
  writeFileSync(join(root, 'index.html'), frame);
  page = await openPage(browser, host.url, SMALL);
  const game = page.frames()[1];
  await assert.rejects(
    game.evaluate(() => navigator.getGamepads()),
    /policy/,
  );
  await game.click('#play');
  await untilPhase(game, 'playing');
  await page.keyboard.press('KeyQ');
  await untilPhase(game, 'over');
});
