// The replay viewer in Chromium: what it plays, what it says of a run, and its controls.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, test } from 'node:test';
import { assertAccessible } from '../support/axe.mjs';
import { launchChromium, openPage, untilPhase } from '../support/browser.mjs';
import { forgeScore } from '../support/ranked.mjs';
import { gameFile, samerunJson, scratchFolder } from '../support/samerun.mjs';
import { addBoard, noRateLimits, scratchDb, startServer, until } from '../support/server.mjs';
import { serveFolder } from '../support/static.mjs';
import {
  SMALL,
  SMALL_PHONE,
  assertApart,
  closeClean,
  library,
  nextProbe,
  playProbe,
  probeWasm,
  untilText,
} from './shared.mjs';

const root = scratchFolder();
const db = scratchDb();
addBoard(db, 'probe', probeWasm, ['--late-seconds', 3600, '--pauses-per-minute', 6000]);
addBoard(db, 'ladder', probeWasm, ['--period', 'all', '--timing', 'off']);
addBoard(db, 'strict', probeWasm, ['--max-pause-seconds', 0]);
const host = await serveFolder(root);
const flags = [...noRateLimits, '--cors', host.url, '--game', gameFile('lob.wasm')];
const server = await startServer(db, flags);
const service = new library.Service(server.url);
const browser = await launchChromium();
after(async () => {
  await browser.close();
  await server.stop();
  host.stop();
});

let page;
afterEach(() => closeClean(page));

const minute = join(root, 'minute.srr');
samerunJson(['record', probeWasm, '--seed', 1, '--ticks', 3600, '-o', minute]);
const exportProbe = (name, ...more) =>
  samerunJson(['export', probeWasm, '-o', join(root, name), ...more]);
exportProbe('film', '--replay', minute);

const untilTick = (tick) => untilText(page, '#tick', new RegExp(`^Tick ${tick}$`));

async function openFile(file) {
  await page.waitForSelector('body:not([data-phase=loading])');
  await page.setInputFiles('#file', file);
}

test('a phone steps by buttons, and the address keeps the tick', async () => {
  page = await openPage(browser, `${host.url}/film/?tick=100`, SMALL_PHONE);
  await untilTick(100);
  await page.tap('#step-on');
  await untilTick(101);
  await page.tap('#step-back');
  await page.tap('#step-back');
  await untilTick(99);
  await page.waitForURL(/tick=99$/);
  await assertApart(page, '.bar > :not(.keys)');
  assert.equal(await page.isVisible('.keys'), false);
  await assertAccessible(page);
});

test('a desktop shows the keys, which work after a speed is chosen or a button is clicked', async () => {
  page = await openPage(browser, `${host.url}/film/?tick=0`, SMALL);
  await untilTick(0);
  assert.match(await page.innerText('.keys'), /Space play or pause/);
  await page.focus('#speed');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Comma');
  await untilTick(299);
  assert.equal(await page.inputValue('#speed'), '0.5');
  await page.click('#step-on');
  await page.keyboard.press('Space');
  await page.waitForSelector('#toggle.pause');
  await assertAccessible(page);
});

test('a bad or an altered file gets a message that closes, and the controls stay', async () => {
  page = await openPage(browser, `${host.url}/film/`, SMALL_PHONE);
  await untilPhase(page, 'watching');
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(['milk and eggs'], 'list.txt'));
    return dropped;
  });
  await page.dispatchEvent('#stage', 'drop', { dataTransfer });
  await untilText(page, '#message', /list\.txt did not open\. It is not a replay\./);
  assert.equal(await page.isVisible('#toggle'), true);
  await page.tap('#close-message');
  assert.equal(await page.isVisible('#message'), false);

  await openFile(forgeScore(minute));
  await untilText(page, '#title', /^forged/);
  await page.keyboard.press('End');
  await untilText(page, '#message', /does not prove its score\. It has been altered/);
  assert.doesNotMatch(await page.innerText('body'), /samerun/i);
  await assertApart(page, '.bar > :not(.keys), #message');
  await assertAccessible(page);
  await page.keyboard.press('Escape');
  assert.equal(await page.isVisible('#message'), false);
  assert.equal(await page.textContent('#verdict'), 'Not verified');
});

test('an export of a replay leads to its game, and the next export leaves no replay', async () => {
  exportProbe('twice', '--replay', minute);
  page = await openPage(browser, `${host.url}/twice/`, SMALL);
  await untilPhase(page, 'watching');
  await page.click('#back:text-is("Play")');
  await untilPhase(page, 'title');

  assert.ok(existsSync(join(root, 'twice/replay.srr')));
  exportProbe('twice', '--server', `${server.url}/v1`);
  assert.ok(!existsSync(join(root, 'twice/replay.srr')));
  await page.goto(`${host.url}/twice/`);
  await playProbe(page, 1);
  await untilText(page, '#standing', /^Verified/);
});

test('export takes the address of the API for that of the server', () => {
  for (const [given, written] of [
    ['https://example.com/games/v1/', 'https://example.com/games'],
    ['https://v1', 'https://v1'],
    ['/v1', '/'],
  ]) {
    exportProbe('address', '--server', given);
    assert.equal(JSON.parse(readFileSync(join(root, 'address/site.json'))).service, written);
  }
});

test('its owner and a stranger are both told what became of a run', async () => {
  page = await openPage(browser, server.url, SMALL_PHONE);
  const stranger = await openPage(browser, server.url, SMALL_PHONE);
  const send = async (board, meanwhile) => {
    await page.goto(`${server.url}/play.html?board=${board}`);
    const answer = page.waitForResponse('**/v1/runs?*');
    await playProbe(page, 1, meanwhile);
    return service.verdict((await (await answer).json()).id);
  };
  const assertBothSee = async ({ id }, pattern) => {
    for (const [tab, where] of [
      [page, '#message'],
      [stranger, '#why-not'],
    ]) {
      await tab.goto(`${server.url}/watch.html?run=${id}`);
      await untilText(tab, where, pattern);
    }
    await page.keyboard.press('End');
    await page.waitForSelector('#toggle.play');
    assert.notEqual(await page.getAttribute('#verdict', 'data-status'), 'verified');
    assert.equal(await page.textContent('#verdict'), await stranger.textContent('#verdict'));
  };

  const paused = await send('strict', async () => {
    await page.tap('#pause');
    await page.waitForTimeout(100);
    await page.tap('#resume');
  });
  await assertBothSee(paused, /Held for review\. .*paused/);
  await assertAccessible(stranger);
  const removed = await send('probe');
  samerunJson(['board', 'remove', removed.id, '--db', db]);
  await assertBothSee(removed, /Removed/);
  const banned = await send('probe');
  samerunJson(['board', 'ban', banned.player, '--db', db]);
  await assertBothSee(banned, /banned/);
  await stranger.tap('#back');
  await stranger.waitForURL(/board\.html\?board=probe/);
  await closeClean(stranger);
});

test('a run or a board that is not there has a way out', async () => {
  page = await openPage(browser, server.url, SMALL_PHONE);
  for (const path of ['watch.html?run=99999', 'play.html?board=none']) {
    await page.goto(`${server.url}/${path}`);
    await page.waitForSelector('.failure');
    await assertAccessible(page);
    await page.tap('.failure a');
    await page.waitForURL(`${server.url}/`);
  }
});

test('after new rules, a file and the last run of the old ones play, in an export too', async () => {
  const toLadder = ['--server', server.url, '--board', 'ladder'];
  exportProbe('ladder', ...toLadder);
  page = await openPage(browser, server.url, SMALL);
  const lastRuns = [];
  for (const url of [`${server.url}/play.html?board=ladder`, `${host.url}/ladder/`]) {
    await page.goto(url);
    await playProbe(page, 2);
    await untilText(page, '#standing', /^Verified/);
    lastRuns.push(new URL(await page.getAttribute('#watch', 'href'), url).href);
  }
  await page.goto('about:blank');
  samerunJson(['export', nextProbe(), '-o', join(root, 'ladder'), ...toLadder]);
  addBoard(db, 'ladder', join(root, 'ladder/game.wasm'), ['--period', 'all']);
  for (const name of ['probe', 'strict']) {
    samerunJson(['board', 'delete', name, '--with-runs', '--db', db]);
  }
  await until(async () => (await service.board('ladder')).rules === 2, 'the new rules');

  for (const url of lastRuns) {
    await page.goto(url);
    await untilText(page, '#verdict', /bit for bit/);
    await openFile(minute);
    await untilText(page, '#title', /^minute/);
    await page.keyboard.press('End');
    await untilText(page, '#verdict', /bit for bit/);
  }
});

/** Notes the texts of the last picture that had any. */
function spyOnTexts() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.texts = [];
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    window.texts = [...window.texts.slice(-9), text];
    fillText.call(this, text, ...rest);
  };
}

test("lob's multiplier and its reach agree", async () => {
  const lob = await library.loadGame(gameFile('lob.wasm'));
  /** The fuse launches the ball. */
  const round = (seed, cashesOut) => {
    const run = lob.start({ seed });
    while (!run.over) {
      run.input('press', cashesOut && run.result.stats.bounces > 0 ? 1 : 0);
      run.step();
    }
    const file = join(root, `lob-${seed}-${cashesOut}.srr`);
    const { stats } = run.result;
    writeFileSync(file, run.finish());
    run.destroy();
    return { file, ...stats };
  };
  const endOf = async ({ file }, caption) => {
    page = await openPage(browser, `${server.url}/watch.html`, { ...SMALL, before: spyOnTexts });
    await openFile(file);
    await untilPhase(page, 'watching');
    await page.keyboard.press('End');
    await untilText(page, '#verdict', /bit for bit/);
    const texts = await page.evaluate(() => window.texts);
    await closeClean(page);
    const at = texts.findLastIndex((text) => text.startsWith(caption));
    return { multiplier: texts[at - 1], caption: texts[at] };
  };

  assert.deepEqual(await endOf(round(38, false), 'The'), {
    multiplier: '×1.00',
    caption: 'The first pad tore',
  });
  let seed = 1;
  while (round(seed, false).bounces !== 3) seed++;
  const { multiplier: reach, caption } = await endOf(round(seed, false), 'The pad tore');
  assert.ok(caption.endsWith(`could reach ${reach}`), caption);
  const early = await endOf(round(seed, true), 'Cashed out');
  assert.equal(early.caption, `Cashed out. This round could reach ${reach}`);
  assert.notEqual(early.multiplier, reach);
});
