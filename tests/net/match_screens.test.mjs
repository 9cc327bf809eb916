// One match between Chromium, Firefox and the window over a slow link, and the pages around matches.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { get } from '../server/service.mjs';
import { assertAccessible } from '../support/axe.mjs';
import {
  TIMEOUT_MS,
  launchChromium,
  launchFirefox,
  openPage,
  untilPhase,
} from '../support/browser.mjs';
import { gameFile, samerunJson } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer, until } from '../support/server.mjs';
import { colours, play, scratch, titled, xdotool } from '../support/window.mjs';
import { enter, slowLink } from './rooms.mjs';

const SMALL = { viewport: { width: 640, height: 480 } };
const db = scratchDb();
addBoard(db, 'sumo', gameFile('sumo.wasm'), ['--param', 'rounds=4']);
addBoard(db, 'lob', gameFile('lob-live.wasm'));
const server = await startServer(db, ['--rejoin-seconds', 120]);
const slow = await slowLink(server, 100);
const chromium = await launchChromium();
after(() => Promise.all([chromium.close(), server.stop('SIGKILL')]));

const textOf = (page, selector) =>
  page.evaluate((selector) => document.querySelector(selector)?.textContent ?? '', selector);
const shows = (page, selector, pattern) =>
  until(async () => pattern.exec(await textOf(page, selector)), `${selector} to be ${pattern}`);

async function look(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `match-${name}.png`) });
  await assertAccessible(page);
}

/** The digest on the diagnostics, once the match is verified and they show its last tick. */
async function finalDigest(page, ticks) {
  await shows(page, '#standing', /^Verified/);
  await page.keyboard.press('F3');
  await shows(page, '.diagnostics', new RegExp(`run +${ticks} ticks[^]*ping[^]*rollbacks`));
  return (await shows(page, '.diagnostics', /digest (\w+)/))[1];
}

test('Chromium, Firefox and the window end on one digest, as does a late spectator', async (t) => {
  const firefox = await launchFirefox(SMALL.viewport);
  t.after(() => firefox.close());
  const ada = await openPage(chromium, `${slow.url}/match.html?board=sumo`, SMALL);
  await untilPhase(ada, 'choosing');
  await ada.fill('#name', '<b>Ada</b>');
  await look(ada, 'choosing');
  await ada.click('#invite');
  const [, code] = await shows(ada, '#room-name', /^Room (\w{6})$/);

  const bo = await firefox.newPage();
  await bo.goto(ada.url(), { timeout: TIMEOUT_MS });
  await untilPhase(bo, 'choosing');
  await bo.click('#enter');
  const flags = ['--server', slow.url, '--match', '--room', code, '--name', 'Cy', '-o', 'cy.srr'];
  const cy = play(gameFile('sumo.so'), ...flags);
  await titled(/lobby/);
  await shows(ada, '#waiting', /0 of 3 ready/);
  await bo.click('#ready');
  await shows(ada, '#waiting', /1 of 3 ready/);
  assert.match(await textOf(bo, '#people'), /<b>Ada<\/b>/);
  await look(ada, 'lobby');
  assert.ok(colours('match-window-lobby') > 100);
  const late = await openPage(chromium, `${server.url}/matches.html?board=sumo`, SMALL);
  await ada.click('#ready');
  xdotool('key', 'space');

  await Promise.all([untilPhase(ada, 'playing'), untilPhase(bo, 'playing'), titled(/playing/)]);
  await ada.keyboard.down('KeyD');
  await bo.keyboard.down('ArrowUp');
  xdotool('keydown', 'a');
  await late.reload();
  await late.click('text=Watch live');
  await untilPhase(late, 'playing');

  const end = await cy.next('match');
  xdotool('keyup', 'a');
  const stored = await get(server, `/v1/matches/${end.match}`);
  assert.deepEqual([end.status, end.digest], ['verified', stored.digest]);
  assert.ok(end.ping_ms >= 100 && end.rollbacks > 0);
  await untilPhase(ada, 'over');
  await look(ada, 'result');
  assert.ok(colours('match-window-result') > 100);
  for (const page of [ada, bo, late]) {
    assert.equal(await finalDigest(page, stored.ticks), stored.digest);
  }
  const { events } = samerunJson(['inspect', join(scratch, 'cy.srr')]);
  assert.deepEqual(new Set(events.map(({ player }) => player)), new Set([0, 1, 2]));
  assert.ok(stored.players.every(({ rating_change }) => rating_change !== 0));
  await cy.quit();

  await ada.click('#ratings');
  await shows(ada, '#ratings', /<b>Ada<\/b>/);
  await look(ada, 'list');
  await ada.goto(`${slow.url}/board.html?board=sumo`);
  await ada.click('text=Online matches');
  await ada.click('#matches a');
  await untilPhase(ada, 'watching');
  assert.deepEqual([...ada.errors, ...late.errors], []);
  await Promise.all([ada, late].map((page) => page.context().close()));
});

test('two people share the keyboard', async () => {
  const both = play(gameFile('sumo.so'), '-o', 'shared.srr');
  await titled(/ready/);
  xdotool('key', 'space');
  await titled(/playing/);
  xdotool('keydown', 'a', 'keydown', 'Right', 'sleep', 1, 'keyup', 'a', 'keyup', 'Right');
  await both.quit();
  const { events } = samerunJson(['inspect', join(scratch, 'shared.srr')]);
  const steered = events.filter(({ input, value }) => input === 'x' && value !== 0);
  assert.deepEqual(steered.map(({ player, value }) => [player, value]).sort(), [
    [0, -1],
    [1, 1],
  ]);
});

test('a reload goes back into the match, and leaving asks first', async () => {
  const page = await openPage(chromium, `${server.url}/match.html?board=sumo&room=again`, SMALL);
  await page.click('#enter');
  await page.click('#ready');
  const rival = await enter(server.url, 'Di', { board: 'sumo', room: 'again' });
  await untilPhase(page, 'playing');
  await page.reload();
  await page.click('#leave');
  await look(page, 'leaving');
  await page.click('#really-leave');
  await shows(page, '#headline', /Di\W* wins/);
  assert.equal((await rival.reach('verified')).players.filter(({ left }) => left).length, 1);
  await page.context().close();
});

test("lob is played live from the home page, and the page checks the server's chance", async () => {
  const page = await openPage(chromium, server.url, SMALL);
  await page.click('article:has-text("Lob Live") a.primary');
  await page.click('#enter');
  await untilPhase(page, 'playing');
  await until(async () => {
    await page.keyboard.press('Space');
    return (await page.getAttribute('body', 'data-phase')) !== 'playing';
  }, 'the end of the round');
  await shows(page, '#standing', /^Verified.*committed/);
  await untilPhase(page, 'over');
  await look(page, 'lob');
  assert.deepEqual(page.errors, []);
});
