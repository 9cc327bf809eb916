// The whole way, in real browsers against a real server: play, send, verify, see the board.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, test } from 'node:test';
import { launchChromium, launchFirefox, openPage, untilPhase } from '../support/browser.mjs';
import { gameFile, samerunJson, scratchFolder } from '../support/samerun.mjs';
import { addBoard, noRateLimits, scratchDb, startServer, until } from '../support/server.mjs';
import { serveFolder } from '../support/static.mjs';
import {
  closeClean,
  SMALL,
  lastReplay,
  library,
  nextProbe,
  playProbe,
  probeWasm,
  sendProbeRun,
  untilText,
} from './shared.mjs';

const HOSTILE_NAMES = [
  '<img src=x onerror=alert(1)>',
  '"><script>alert(1)</script>',
  'שלום 世界 🚀',
];
/** A loaded machine can hold a page up for longer than a player would be allowed. */
const PATIENT = ['--late-seconds', 3600];

const root = scratchFolder();
const db = scratchDb();
addBoard(db, 'cave', gameFile('cave.wasm'), [...PATIENT, '--replays', 'public']);
addBoard(db, 'probe', probeWasm, [...PATIENT, '--param', 'aspect=1..1.25']);
addBoard(db, 'ladder', probeWasm, ['--period', 'all', '--timing', 'off', '--replays', 'public']);
const host = await serveFolder(root);
const server = await startServer(db, [...noRateLimits, '--cors', host.url, '--game', probeWasm]);
const service = new library.Service(server.url);
const probe = await library.loadGame(probeWasm);
const browser = await launchChromium();
after(async () => {
  await browser.close();
  await server.stop();
  host.stop();
});

let page;
afterEach(() => closeClean(page));

async function open(url) {
  page = await openPage(browser, new URL(url, server.url).href, SMALL);
  await untilPhase(page, 'title');
}

const texts = (selector) => page.locator(selector).allTextContents();

/** Uses only what Playwright and Puppeteer have in common. */
async function flyCave(tab, name) {
  await untilPhase(tab, 'title');
  await tab.evaluate(() => document.querySelector('#name').select());
  await tab.focus('#name');
  await tab.keyboard.type(name);
  await tab.keyboard.press('Enter');
  await tab.keyboard.down(' ');
  await tab.keyboard.up(' ');
  await tab.keyboard.press('ArrowUp');
  await untilPhase(tab, 'over');
  await untilText(tab, '#standing', /^Verified · rank \d/);
  const [shown] = await untilText(tab, '#score', /.+/);

  await tab.click('#result-board');
  await until(() => tab.url().includes('board.html'), 'the leaderboard');
  assert.deepEqual(await untilText(tab, '.mine bdi', /.+/), [name]);
  assert.deepEqual(await untilText(tab, '.mine .score', /.+/), [shown]);

  const entry = (await service.board('cave')).entries.find((entry) => entry.name === name);
  const file = join(root, `${name}.srr`);
  writeFileSync(file, await service.replay(entry.run));
  const native = samerunJson(['verify', gameFile('cave.so'), file]);
  assert.deepEqual([native.ok, native.finished, String(native.score)], [true, true, shown]);
  assert.ok(samerunJson(['inspect', file]).events.some(({ input }) => input === 'thrust'));
}

test('Chromium flies cave from the home page to a verified score on the board', async () => {
  page = await openPage(browser, server.url, SMALL);
  await page.click('.game:has-text("Cave") .primary');
  await flyCave(page, 'Ada');

  await page.click('.mine a');
  await untilText(page, '#title', /^Ada/);
  await page.selectOption('#speed', '4');
  await untilText(page, '#verdict', /bit for bit/);
  await page.fill('#scrubber', '5');
  await page.keyboard.press('F3');
  await untilText(page, '.diagnostics', / 5 ticks/);
  await page.keyboard.press('Period');
  await untilText(page, '.diagnostics', / 6 ticks/);
});

test('Firefox does the same, and pauses behind another tab', async () => {
  const firefox = await launchFirefox(SMALL.viewport);
  try {
    const tab = await firefox.newPage();
    await tab.goto(`${server.url}/play.html?board=cave`);
    await flyCave(tab, 'Grace');

    await tab.goto(`${server.url}/play.html?game=probe`);
    await untilPhase(tab, 'title');
    await tab.keyboard.press('Enter');
    await untilPhase(tab, 'playing');
    await (await firefox.newPage()).bringToFront();
    await until(() => tab.evaluate(() => document.hidden), 'the tab to be hidden');
    await until(() => tab.evaluate(() => document.body.dataset.phase === 'paused'), 'a pause');
  } finally {
    await firefox.close();
  }
});

test('refusals are sentences, practice is not sent, and a stored player plays on', async () => {
  await open('play.html?board=probe');
  await page.fill('#name', '\u200d');
  await page.keyboard.press('Enter');
  await untilText(page, '#name-problem', /^A name has 1 to 32 visible/);

  // As release 1.0 stored a player.
  const player = await service.join('Stored');
  await page.evaluate(
    ([key, value]) => localStorage.setItem(key, value),
    [`samerun account ${server.url} player`, JSON.stringify(player)],
  );
  await playProbe(page, 3);
  await untilText(page, '#standing', /^Verified/);
  assert.equal(probe.verify(await lastReplay(page, 'probe')).stats.aspect_percent, 125);
  assert.ok((await service.board('probe')).entries.some((entry) => entry.player === player.id));

  samerunJson(['board', 'ban', player.id, '--db', db]);
  await playProbe(page, 4);
  await untilText(page, '#standing', /^(Unranked|Not ranked)\. .*banned/);

  await page.click('#open-settings');
  await page.selectOption('[name=speed]', '0.5');
  await page.click('#settings .primary');
  await untilText(page, '#mode', /Practice/);
  await playProbe(page, 1);
  await untilText(page, '#standing', /This was practice/);
});

async function climb(name, presses) {
  const player = await new library.Service(server.url).join(name);
  assert.equal((await sendProbeRun(server.url, player, 'ladder', presses)).status, 'verified');
}

test('an export elsewhere ranks on a board, whose pages keep names as text', async () => {
  const names = [...HOSTILE_NAMES, ...Array.from({ length: 27 }, (_, i) => `Player ${i}`)];
  await Promise.all(names.map((name, i) => climb(name, i < HOSTILE_NAMES.length ? 7 - i : 2)));
  const toLadder = ['--server', server.url, '--board', 'ladder'];
  samerunJson(['export', probeWasm, '-o', join(root, 'site'), ...toLadder]);
  await open(`${host.url}/site/`);
  await playProbe(page, 1);
  await untilText(page, '#standing', /^Verified · rank 31/);

  await page.click('#result-board');
  await untilText(page, '.mine .rank', /^31$/);
  await page.click('#top');
  await untilText(page, '#range', /^1–25 of 31/);
  assert.deepEqual((await texts('#entries bdi')).slice(0, 3), HOSTILE_NAMES);
  assert.equal(await page.textContent('#title'), '<i>Probe</i>');
  assert.ok((await texts('#columns th')).includes('Presses'));
  assert.equal(
    await page.locator('#entries tr >> nth=0').locator('.detail').first().textContent(),
    '7',
  );
  assert.equal(await page.locator('#board :is(img, script, i)').count(), 0);
  await page.click('#next');
  await untilText(page, '#range', /^26–31 of 31/);
  await page.click('#previous');
  await untilText(page, '#range', /^1–25/);

  await page.click('#entries a');
  await untilPhase(page, 'watching');
  assert.equal(await page.textContent('#title bdi'), HOSTILE_NAMES[0]);
  await page.goto(server.url);
  await page.getByText(HOSTILE_NAMES[1], { exact: true }).waitFor();
});

test('after new rules the export plays them, and the past period can be read and watched', async () => {
  const source = nextProbe();
  samerunJson(['export', source, '-o', join(root, 'next')]);
  addBoard(db, 'ladder', join(root, 'next/game.wasm'), ['--period', 'all']);
  await until(async () => (await service.board('ladder')).rules === 2, 'the new rules');
  await open(`${host.url}/site/`);
  await playProbe(page, 1);
  await untilText(page, '#standing', /^Verified · rank 1$/);
  assert.equal(await page.textContent('#score'), '10');

  await page.click('#result-board');
  await untilText(page, '#range', /of 1$/);
  assert.deepEqual(await texts('#period option'), ['All time', 'First version (ended)']);
  await page.selectOption('#period', 'all');
  await untilText(page, '#range', /of 31$/);
  assert.equal(await page.textContent('#own'), 'You have no ranked run in this period.');
  await page.click('#entries a');
  await untilText(page, '#verdict', /bit for bit/);
});

test('an export whose server is gone plays unranked', async () => {
  const gone = await serveFolder(root);
  gone.stop();
  samerunJson(['export', probeWasm, '-o', join(root, 'alone'), '--server', gone.url]);
  await open(`${host.url}/alone/`);
  await playProbe(page, 1);
  await untilText(page, '#standing', /^Unranked\. The leaderboard cannot be reached/);
});

test('an export ranks again once its board is back, also for a player on the keyboard', async () => {
  samerunJson(['export', probeWasm, '-o', join(root, 'back'), '--server', server.url]);
  await open(`${host.url}/back/`);
  await page.route('**/v1/boards/**', (route) => route.abort());
  await page.reload();
  await playProbe(page, 1);
  await untilText(page, '#standing', /^Unranked\. The leaderboard cannot be reached/);
  await page.unroute('**/v1/boards/**');
  await page.evaluate(() => (globalThis.isOldPage = true));
  await until(async () => {
    const old = await page.evaluate(() => globalThis.isOldPage).catch(() => false);
    const key = (await page.getAttribute('body', 'data-phase')) === 'playing' ? 'KeyQ' : 'Space';
    return old ? void (await page.keyboard.press(key)) : true;
  }, 'the page to load again');
  await untilPhase(page, 'title');
  await playProbe(page, 2);
  await untilText(page, '#standing', /^Verified/);
});

test("an export whose board is another game's says so, and plays its own unranked", async () => {
  const toCave = ['--server', server.url, '--board', 'cave'];
  samerunJson(['export', probeWasm, '-o', join(root, 'astray'), ...toCave]);
  await open(`${host.url}/astray/`);
  assert.equal(
    await page.textContent('#mode'),
    'Unranked · The board cave is for cave, not probe.',
  );
  assert.equal(await page.textContent('#title'), '<i>Probe</i>');
});
