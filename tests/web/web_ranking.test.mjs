// What becomes of a run and of its player in Chromium when something goes wrong.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeGame } from '../javascript/shared.mjs';
import { launchChromium, openPage, untilPhase } from '../support/browser.mjs';
import { samerunJson, scratchFolder, sourceDir } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer, until } from '../support/server.mjs';
import { serveFolder } from '../support/static.mjs';
import {
  closeClean,
  library,
  nextProbe,
  playProbe,
  probeWasm,
  SMALL,
  untilText,
} from './shared.mjs';

/** On a loaded machine a page stalls, and each stall counts as a pause. The pace is the default. */
const STALLS = ['--pauses-per-minute', 6000];
const FAMILIES = '👨‍👩‍👧‍👦'.repeat(5);

const db = scratchDb();
addBoard(db, 'probe', probeWasm, STALLS);
addBoard(db, 'strict', probeWasm, [...STALLS, '--max-pause-seconds', 5]);
addBoard(db, 'daily', probeWasm, [...STALLS, '--period', 'daily']);
let server = await startServer(db);
const service = new library.Service(server.url);
const browser = await launchChromium();
after(async () => {
  await browser.close();
  await server.stop();
});

let page;
afterEach(() => closeClean(page));

async function restart(database, signal, meanwhile = () => {}) {
  await server.stop(signal);
  await meanwhile();
  server = await startServer(database, ['--port', server.port]);
}

/** Lets a test set the speed of the clock that games run on. The time of day goes on. */
function warpClock() {
  const [now, requestFrame] = [performance.now.bind(performance), requestAnimationFrame];
  let [speed, realMs, warpedMs] = [1, 0, 0];
  performance.now = () => warpedMs + (now() - realMs) * speed;
  globalThis.setClockSpeed = (next) =>
    ([warpedMs, realMs, speed] = [performance.now(), now(), next]);
  globalThis.requestAnimationFrame = (frame) => requestFrame(() => frame(performance.now()));
  Object.defineProperty(Event.prototype, 'timeStamp', { get: () => performance.now() });
}

async function open(board = 'probe') {
  page = await openPage(browser, `${server.url}/play.html?board=${board}`, {
    ...SMALL,
    before: warpClock,
  });
  await untilPhase(page, 'title');
}

const play = (taps, meanwhile, tab = page) => playProbe(tab, taps, meanwhile);
const untilVerified = (tab = page) => untilStanding(/^Verified/, tab);

async function untilStanding(pattern, tab = page) {
  await tab.waitForSelector(
    '#standing:not([data-status=sending], [data-status=pending], [data-status=delayed])',
  );
  assert.match(await tab.textContent('#standing'), pattern);
}

async function reload() {
  await page.reload();
  await untilPhase(page, 'title');
}

async function rename(name, tab = page) {
  await tab.fill('#name', name);
  await tab.keyboard.press('Enter');
}

const untilName = (name, tab = page) =>
  tab.waitForFunction((name) => document.querySelector('#name').value === name, name);
const storedPlayer = (tab = page) =>
  tab.evaluate(
    (key) => JSON.parse(localStorage.getItem(key)),
    `samerun account ${server.url} player`,
  );
const setClockSpeed = (speed) => page.evaluate((speed) => globalThis.setClockSpeed(speed), speed);

test('a run ranks through a 503 and a 429 at its start, and a crash over its end', async () => {
  await open();
  for (const [path, status] of [
    ['**/v1/players', 503],
    ['**/tickets', 429],
  ]) {
    const json = { reason: 'busy', message: 'Busy.' };
    await page.route(path, (route) => route.fulfill({ status, json }), { times: 1 });
  }
  await play(1);
  await untilVerified();

  let back;
  await play(2, async () => {
    back = restart(db, 'SIGKILL', async () => {
      await untilText(page, '#standing', /Your run is kept/);
      await sleep(4000);
    });
    await untilText(page, '#warning', /cannot be reached/);
  });
  await back;
  await untilVerified();
});

test('a run whose page is left before its ticket has come is sent, and its verdict shown', async () => {
  await open();
  await page.route('**/tickets', () => {});
  await play(3, () => sleep(3500));
  await page.goto('about:blank');
  await page.unroute('**/tickets');
  await sleep(3500);
  await page.goto(server.url);
  await untilText(page, '.notices', /Your earlier run on probe: Verified · rank \d/);
  await page.waitForFunction(() => !Object.keys(localStorage).some((key) => /unsent/.test(key)));
});

test('sleep in a pause ranks, and a slowed clock is warned of and flagged, not made the best', async () => {
  await open();
  await play(1, async () => {
    await page.click('#pause');
    await setClockSpeed(0);
    await sleep(5000);
    await setClockSpeed(1);
    await page.click('#resume');
    await sleep(3500);
  });
  await untilVerified();

  await setClockSpeed(0.25);
  await page.route('**/v1/runs?*', (route) => route.abort());
  await play(7, () => untilText(page, '#warning', /too slowly|cannot be reached/));
  assert.equal(await page.textContent('#best'), 'Your best: 1');
  await page.route('**/v1/runs/*', (route) => route.abort());
  await page.unroute('**/v1/runs?*');
  await page.waitForRequest('**/v1/runs/*');
  await page.goto('about:blank');
  await page.unroute('**/v1/runs/*');
  await page.goBack();
  await untilText(page, '.notices', /Your earlier run on probe: Held for review.*took longer/);
  await untilText(page, '#title-best', /^Your best: 1 · Not ranked: 7$/);
});

test('the pause card counts the allowance down, and says when it is used up', async () => {
  await open('strict');
  await play(1, async () => {
    await page.click('#pause');
    await untilText(page, '#warning', /paused for too long/);
    assert.equal(await page.textContent('#pause-note'), '');
    await page.click('#resume');
  });
  await untilStanding(/^Held for review.*paused for long/);

  await page.goto(`${server.url}/play.html?board=probe`);
  await play(1, async () => {
    await page.click('#pause');
    const [, first] = await untilText(
      page,
      '#pause-note',
      /has (4:\d\d) of pause time left, and \d+ more/,
    );
    await untilText(page, '#pause-note', new RegExp(`has (?!${first})4:`));
    await page.click('#resume');
  });
});

test('a run whose period has closed, or whose ticket is refused, is not called ranked', async () => {
  const pauseUntil = (warning, meanwhile = () => {}) =>
    play(1, async () => {
      await page.click('#pause');
      await meanwhile();
      await untilText(page, '#warning', warning);
      assert.equal(await page.textContent('#pause-note'), '');
      await page.click('#resume');
    });
  await open();
  const json = { reason: 'no_attempts', message: 'No tries are left.' };
  await page.route('**/tickets', (route) => route.fulfill({ status: 403, json }));
  await pauseUntil(/^Unranked\. No tries are left/);
  await page.unroute('**/tickets');

  await page.goto(`${server.url}/play.html?board=daily`);
  await pauseUntil(/^Unranked\. This run's period is over/, () =>
    page.evaluate(() => {
      const { now } = Date;
      Date.now = () => now() + 3 * 86_400_000;
    }),
  );
});

test('after new rules the result can be read, and the next run has the new build', async () => {
  addBoard(db, 'changing', probeWasm, [...STALLS, '--period', 'all']);
  const source = nextProbe();
  samerunJson(['build', source]);
  await open('changing');
  const noticed = page.waitForResponse(
    async (answer) => /boards\/changing\?/.test(answer.url()) && (await answer.json()).rules === 2,
  );
  await play(1, async () => {
    await page.click('#pause');
    addBoard(db, 'changing', join(source, 'build/probe.wasm'));
    await page.click('#resume');
  });
  await untilVerified();
  await noticed;
  await sleep(1500);
  assert.equal(await page.getAttribute('body', 'data-phase'), 'over');
  await Promise.all([page.waitForEvent('load'), page.click('#retry')]);
  await untilPhase(page, 'title');
  await play(1);
  await untilVerified();
  assert.equal(await page.textContent('#score'), '10');
});

test("a proxy's 413 is final, and its 502 is not", async () => {
  await open();
  await page.route('**/v1/runs?*', (route) => route.fulfill({ status: 502, body: '<html>' }), {
    times: 2,
  });
  await play(1);
  await untilVerified();
  await page.route('**/v1/runs?*', (route) => route.fulfill({ status: 413, body: '<html>' }));
  await play(2);
  await untilStanding(/^Not ranked\. That is more than the server takes/);
});

test('another database costs no token and no run, and shows no stranger as the player', async () => {
  await open();
  await rename('Ada');
  await play(4);
  await untilVerified();
  const ada = await storedPlayer();

  const other = scratchDb();
  addBoard(other, 'probe', probeWasm, STALLS);
  await page.route('**/v1/runs?*', (route) => route.abort());
  await play(9);
  await restart(other);
  await page.unroute('**/v1/runs?*');
  await untilText(page, '#standing', /another database.*Your run is kept/);
  await page.goto(`${server.url}/board.html?board=probe`);
  await page.waitForSelector('#board:not([hidden])');
  assert.equal(await page.isVisible('#around'), false);
  await page.goto(`${server.url}/play.html?board=probe`);
  await play(1);
  await untilVerified();
  assert.notEqual((await storedPlayer()).token, ada.token);

  await restart(db);
  await reload();
  await untilText(page, '#title-best', /^Your best: [49]/);
  assert.equal((await storedPlayer()).token, ada.token);
  await until(
    async () => (await service.board('probe', { around: ada.id, limit: 1 })).entries[0].score === 9,
    'the kept run',
  );
});

test('a player outlasts cleared storage, moves by a code, and is told of being erased', async () => {
  await open();
  const suggested = await page.inputValue('#name');
  await reload();
  assert.equal(await page.inputValue('#name'), suggested);
  const cookie = page.waitForResponse((response) => response.request().method() === 'PUT');
  await rename('Grace');
  await cookie;
  const { id } = await storedPlayer();
  await page.evaluate(() => localStorage.clear());
  await reload();
  await untilName('Grace');
  assert.equal((await storedPlayer()).id, id);

  await page.click('#open-recovery');
  await page.click('#show-code');
  const [code] = await untilText(page, '#own-code', /^\w{4}(?:-\w{4}){4}$/);
  await closeClean(page);
  await open();
  await rename('Left Behind');
  await until(storedPlayer, 'the player');
  await page.click('#open-recovery');
  await page.fill('#other-code', 'no such code');
  await page.keyboard.press('Enter');
  await untilText(page, '#recovery-problem', /No player has this/);
  await page.fill('#other-code', code.toLowerCase());
  await page.keyboard.press('Enter');
  await untilName('Grace');
  assert.equal((await storedPlayer()).id, id);

  samerunJson(['board', 'erase', id, '--db', db]);
  await play(1);
  await untilVerified();
  const { name } = await storedPlayer();
  assert.ok(name !== 'Grace' && name !== 'Left Behind', name);
  assert.equal(await page.inputValue('#name'), name);
  assert.deepEqual(samerunJson(['board', 'players', 'Grace', '--db', db]).players, []);
});

test('a name is kept with its reason, through an outage, and is on the result card', async () => {
  await open();
  await page.fill('#name', 'x'.repeat(37));
  await play(1, () => untilText(page, '.notices', /at most 32 characters, and this one has 37/));
  assert.equal(await page.inputValue('.result #name'), 'x'.repeat(37));
  assert.match(await page.innerText('.result #name-problem'), /this one has 37/);
  await untilVerified();

  const card = await page.locator('.result').boundingBox();
  await page.mouse.click(card.x + 12, card.y + card.height - 24);
  await page.click('#standing');
  assert.equal(await page.getAttribute('body', 'data-phase'), 'over');
  assert.match(await page.innerText('.result'), /^SCORE\s+1\s/);

  await page.context().setOffline(true);
  await rename(FAMILIES);
  await untilText(page, '#name-problem', /Your name is kept/);
  assert.equal(await page.inputValue('#name'), FAMILIES);
  await page.context().setOffline(false);
  await play(2);
  await untilVerified();
  await untilText(page, '#best', /^New best$/);
  assert.equal(await page.textContent('#name-problem'), '');
  assert.ok((await service.board('probe')).entries.some(({ name }) => name === FAMILIES));

  await play(2, () => sleep(500));
  await untilVerified();
  await untilText(page, '#best', /^Your best: 2$/);
});

test('the same news is shown once', async () => {
  await open();
  const shown = await page.evaluate(async () => {
    const { notify } = await import(new URL('dom.js', document.querySelector('script[src]').src));
    ['Ranked.', 'Kept.', 'Ranked.'].forEach(notify);
    return [...document.querySelectorAll('.notices p')].map((each) => each.textContent);
  });
  assert.deepEqual(shown, ['Kept.', 'Ranked.']);
});

test('two tabs have one player and one name, and each its own last run', async () => {
  await open();
  await play(2);
  const second = await page.context().newPage();
  await second.goto(page.url());
  await rename('Edsger', second);
  await play(6, undefined, second);
  await untilVerified(second);
  await second.close();
  await untilName('Edsger');
  await page.click('#watch');
  await untilPhase(page, 'watching');
  await untilText(page, '#title', /\b2\b/);
});

test('a JavaScript game reports from its frame, so its run may arrive late', async () => {
  const game = writeGame('setTimeout(() => samerun.end(), 4500);', 'waiter');
  samerunJson(['build', game]);
  addBoard(db, 'waiter', join(game, 'build/waiter.wasm'), STALLS);
  page = await openPage(browser, `${server.url}/play.html?board=waiter`, SMALL);
  await page.route('**/v1/runs?*', (route) => sleep(5000).then(() => route.continue()));
  await page.click('#play');
  await untilPhase(page, 'over');
  await untilVerified();
});

test('the pages of release 1.0 rank a run, paused and across a frozen server', async (t) => {
  // They are as that release exported them, and must never be made again.
  const site = scratchFolder();
  execFileSync('tar', ['-C', site, '-xf', join(sourceDir, 'tests/web/stored/pages-1.0.tar.gz')]);
  copyFileSync(join(sourceDir, 'tests/engines/stored/flap.wasm'), join(site, 'game.wasm'));
  const file = { game: 'game.wasm', service: server.url, board: 'flap' };
  writeFileSync(join(site, 'site.json'), JSON.stringify(file));
  addBoard(db, 'flap', join(site, 'game.wasm'), STALLS);
  const host = await serveFolder(site);
  t.after(() => host.stop());
  await server.stop();
  server = await startServer(db, ['--port', server.port, '--cors', host.url]);

  page = await openPage(browser, `${host.url}/play.html`, SMALL);
  await untilPhase(page, 'title');
  await rename('Old Page');
  for (const frozen of [false, true]) {
    const ticket = page.waitForResponse('**/tickets');
    await page.evaluate(() => {
      for (const code of ['Space', 'Escape']) dispatchEvent(new KeyboardEvent('keydown', { code }));
    });
    await untilPhase(page, 'paused');
    await ticket;
    await sleep(4000);
    if (frozen) process.kill(server.pid, 'SIGSTOP');
    await page.click('#resume');
    await untilPhase(page, 'over');
    if (frozen) await sleep(6000).then(() => process.kill(server.pid, 'SIGCONT'));
    await untilVerified();
  }
  await page.click('#result-board');
  await untilText(page, '.mine bdi', /^Old Page$/);
});
