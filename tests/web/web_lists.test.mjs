// The home page, the leaderboard and a player's own page, when things go well and when they do not.
import assert from 'node:assert/strict';
import { after, afterEach, test } from 'node:test';
import { assertAccessible } from '../support/axe.mjs';
import { DESKTOP, PHONE, launchChromium, openPage, untilPhase } from '../support/browser.mjs';
import { samerunJson } from '../support/samerun.mjs';
import { addBoard, noRateLimits, scratchDb, startServer, until } from '../support/server.mjs';
import { closeClean, library, probeWasm, sendProbeRun, untilText } from './shared.mjs';

const REFRESH_MS = 15_000;
const LONG_TITLE = `The${'VeryLong'.repeat(5)} championship of everything`;

const db = scratchDb();
const untimed = ['--timing', 'off'];
addBoard(db, 'ladder', probeWasm, [...untimed, '--period', 'all', '--replays', 'public']);
addBoard(db, 'daily', probeWasm, [...untimed, '--title', LONG_TITLE]);
const server = await startServer(db, noRateLimits);
const browser = await launchChromium({ backForwardCache: true });
after(async () => {
  await browser.close();
  await server.stop();
});

const join = (name) => new library.Service(server.url).join(name);
const send = (player, board, presses) => sendProbeRun(server.url, player, board, presses);
const moderate = (...words) => samerunJson(['board', ...words, '--db', db]);

await Promise.all(
  Array.from({ length: 60 }, async (_, i) => send(await join(`Player ${i}`), 'ladder', 3)),
);
const ada = await join('Ada');
await send(ada, 'ladder', 2);
const adasDaily = await send(ada, 'daily', 2);
await send(await join('Bo'), 'daily', 5);

let page;
afterEach(async () => {
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await closeClean(page);
});

/** Playwright knows the address of a page from the back/forward cache before it can reload it. */
const reload = () => until(() => page.reload().catch(() => undefined), 'the reload');

/** `prepare` runs before the page loads. */
async function open(path, { player, device = DESKTOP, prepare } = {}) {
  page = await openPage(browser, `${server.url}/site.json`, device);
  if (player) {
    const stored = [`samerun account ${server.url} player`, JSON.stringify(player)];
    await page.evaluate(([key, value]) => localStorage.setItem(key, value), stored);
  }
  await prepare?.();
  await page.goto(`${server.url}/${path}`);
}

/** Has `change(board, query)` edit each answer about a board. */
const editBoards = (change) =>
  page.route(/\/v1\/boards\/\w+(\?|$)/, async (route) => {
    const url = new URL(route.request().url());
    const query = Object.fromEntries(url.searchParams);
    url.searchParams.delete('period');
    const json = await (await route.fetch({ url: url.href })).json();
    change(json, query);
    await route.fulfill({ json });
  });

/** Makes the daily board one whose present day is `calendar.today`, led by a player of that name. */
async function useCalendar(calendar) {
  await editBoards((board, { period = calendar.today }) => {
    board.period = period;
    if (period !== calendar.today) board.ends_ms = board.now_ms - 1;
    if (board.entries.length > 0) board.entries[0].name = `Leader of ${period}`;
  });
  const periods = ['2026-07-22', '2026-07-21'].map((period) => ({ period, total: 2 }));
  await page.route('**/periods', (route) => route.fulfill({ json: { periods } }));
}

async function untilDay(day) {
  await untilText(page, '#entries bdi', new RegExp(day));
  assert.equal(await page.inputValue('#period'), day);
}

/** Lets the page's next refresh happen now. */
const refresh = () => page.clock.fastForward(REFRESH_MS);
const focused = () => page.evaluate(() => document.activeElement.id);
// Playwright's own goBack waits for a load, which a cached page does not have.
const goBack = () => page.evaluate(() => history.back());

test('a period and its scores agree, after Back and over midnight', async () => {
  const calendar = { today: '2026-07-22' };
  const prepare = () => Promise.all([page.clock.install(), useCalendar(calendar)]);
  await open('board.html?board=daily', { prepare });
  await untilDay('2026-07-22');
  await page.focus('#period');
  await page.keyboard.press('ArrowDown');
  await untilDay('2026-07-21');
  assert.match(await page.textContent('#period-note'), /ended/);
  assert.equal(await focused(), 'period');
  await page.reload();
  await untilDay('2026-07-21');
  await goBack();
  await untilDay('2026-07-22');

  calendar.today = '2026-07-23';
  await refresh();
  await untilDay('2026-07-23');
  assert.match(await page.textContent('#period-note'), /left/);

  await page.route('**/periods', (route) => route.abort());
  await page.selectOption('#period', '2026-07-21');
  await untilText(page, '#freshness', /cannot be reached/);
  assert.equal(await page.isVisible('#entries'), false);
});

test('Back from a replay, and another period, keep the place', async () => {
  await open('board.html?board=ladder&offset=25', { player: ada });
  for (const range of [/^26–50/, /^37–61/]) {
    await untilText(page, '#range', range);
    await page.click('#entries a >> nth=-1');
    await untilPhase(page, 'watching');
    await page.click('#back', { noWaitAfter: true });
    await until(() => page.url().includes('board.html'), 'the board');
    await reload();
    await untilText(page, '#range', range);
    await page.click('#around');
  }

  await useCalendar({ today: '2026-07-22' });
  for (const [place, range] of [
    ['offset=25', /^26–50/],
    ['around=me', /^37–61/],
    ['offset=150', /^37–61/],
  ]) {
    await page.goto(`${server.url}/board.html?board=ladder&${place}`);
    await page.selectOption('#period', '2026-07-21');
    await untilDay('2026-07-21');
    assert.match(await page.textContent('#range'), range);
  }
});

test('Watch is offered only where it works, in the grace time too', async () => {
  const prepare = () => editBoards((board) => (board.ends_ms = board.now_ms - 1000));
  await open('board.html?board=daily', { player: ada, prepare });
  await untilText(page, '#secrecy', /replays are secret until/);
  assert.equal(await page.locator('#entries a').count(), 1);
  await page.click('.mine a');
  await untilPhase(page, 'watching');
});

test('every error screen has a way out', async () => {
  await open('');
  for (const [path, message, way, found] of [
    ['board.html?board=none', /no such board/, 'Home', '.game'],
    ['board.html?board=daily&period=1999-13-01', /no such period/, 'Current scores', '#entries tr'],
    ['watch.html?run=9999', /no such run/, 'Back', '#entries tr'],
  ]) {
    await page.goto(`${server.url}/${path}`);
    await untilText(page, '.failure', message);
    await assertAccessible(page);
    assert.equal(await page.getByText('Try again').count(), 0);
    await page.locator('.failure').getByText(way).press('Enter', { noWaitAfter: true });
    await until(() => !page.url().endsWith(path), 'another page');
    await reload();
    await page.waitForSelector(found);
  }
});

for (const [size, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test(`eight stats and a long title leave Watch and Play in view, on a ${size}`, async () => {
    const names = Array.from({ length: 8 }, (_, i) => `enemies_of_the_kind_number_${i}`);
    const stats = Object.fromEntries(names.map((name) => [name, 1234567]));
    const widen = (entry) => Object.assign(entry, { stats, score: 123456789 });
    const prepare = () => editBoards((board) => board.entries.forEach(widen));
    await open('board.html?board=daily', { player: ada, device, prepare });
    await page.waitForSelector('.mine');
    for (const selector of ['#play', '.mine a', '#period']) {
      const { x, width } = await page.locator(selector).boundingBox();
      assert.ok(x >= 0 && x + width <= device.viewport.width, selector);
    }
    assert.match(await page.innerText('.mine'), /number\s7\s1,234,567/);
  });

  test(`the lists are accessible, and fit a ${size}`, async () => {
    await open('', { player: ada, device });
    for (const [path, ready] of [
      ['', '.leaders li'],
      ['board.html?board=ladder&around=me', '.mine'],
      ['me.html', '#runs li'],
    ]) {
      await page.goto(`${server.url}/${path}`);
      await page.waitForSelector(ready);
      await assertAccessible(page);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.equal(width, device.viewport.width, path);
    }
  });
}

test('a refresh keeps the focus, and says when the server is away or slow', async () => {
  await open('board.html?board=ladder', { prepare: () => page.clock.install() });
  await page.focus('#entries a >> nth=3');
  const link = await focused();
  await send(await join('Newcomer'), 'ladder', 9);
  await refresh();
  await untilText(page, '#entries bdi', /Newcomer/);
  assert.equal(await focused(), link);

  await page.context().setOffline(true);
  await refresh();
  await untilText(page, '#freshness', /cannot be reached\. This is as of \d/);
  assert.equal(await page.locator('#entries tr').count(), 25);
  await page.context().setOffline(false);
  await refresh();
  await page.waitForSelector('#freshness:empty', { state: 'attached' });

  await page.route('**/periods', () => {});
  await refresh();
  await untilText(page, '#freshness', /slow to answer/);
  assert.equal(await focused(), link);
});

test('the home page waits out a server that is away, and says so', async () => {
  await open('', { prepare: () => page.route('**/v1/**', (route) => route.abort()) });
  await untilText(page, '#freshness', /cannot be reached\. Still trying/);
  await page.unrouteAll();
  await page.waitForSelector('.game');
  assert.equal(await page.textContent('#freshness'), '');
});

test("the board, the player's page and the viewer tell one story of a run", async () => {
  const cy = await join('Cy');
  const run = await send(cy, 'daily', 7);
  await open('', { player: cy, device: PHONE });
  await page.tap('#me');
  await untilText(page, '#runs', /rank 1.*Verified/);
  assert.deepEqual(await untilText(page, '#streak', /.+/), ['1 day']);

  const assertStory = async (onBoard, status) => {
    await page.goto(`${server.url}/board.html?board=daily&period=${run.period}`);
    await untilText(page, '#own', onBoard);
    await page.tap('#me');
    await untilText(page, '#runs .standing', status);
    await page.tap(`#watch-${run.id}`);
    await untilPhase(page, 'watching');
    await untilText(page, 'body', status);
  };
  moderate('remove', run.id);
  await assertStory(/not on the board.*Removed\. A moderator/, /Removed\. A moderator/);
  moderate('approve', run.id);
  moderate('ban', cy.id);
  await assertStory(/You are banned/, /Player banned/);
});

test('a visitor without a player has an empty page of runs', async () => {
  await open('me.html');
  await page.getByText('You have sent no run yet.').waitFor();
});

test('a link to a run or a board has a title and a picture, and names stay text', async () => {
  const name = `"><b>&'`;
  const run = await send(await join(name), 'daily', 12);
  await open('site.json');
  const previewOf = async (path) => {
    const html = await (await fetch(`${server.url}/${path}`)).text();
    return page.evaluate(async (html) => {
      const { head } = new DOMParser().parseFromString(html, 'text/html');
      const [title, description, image] = ['title', 'description', 'image'].map(
        (property) => head.querySelector(`[property="og:${property}"]`)?.content,
      );
      if (!image) return null;
      const png = await (await fetch(image)).blob();
      const { width, height } = await createImageBitmap(png);
      return { title, description, size: [width, height], bytes: png.size };
    }, html);
  };

  const ranked = await previewOf(`watch.html?run=${run.id}`);
  assert.equal(ranked.title, `${name} scored 12 in ${LONG_TITLE}`);
  assert.deepEqual(ranked.size, [1200, 630]);
  assert.notEqual((await previewOf(`watch.html?run=${adasDaily.id}`)).bytes, ranked.bytes);
  const board = await previewOf(`board.html?board=daily&period=${run.period}`);
  assert.equal(board.title, `${LONG_TITLE} leaderboard, ${run.period}`);
  assert.ok(board.description.startsWith(`1. ${name}: 12 · 2. `));

  moderate('remove', run.id);
  assert.equal((await previewOf(`watch.html?run=${run.id}`)).title, `A run of ${LONG_TITLE}`);
  for (const path of ['watch.html?run=x', 'board.html?board=%ff', 'board.html?%']) {
    assert.equal(await previewOf(path), null);
  }
});
