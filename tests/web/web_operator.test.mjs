// The operator's page, from the key to a settled run.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { assertAccessible } from '../support/axe.mjs';
import { DESKTOP, PHONE, launchChromium, openPage, untilPhase } from '../support/browser.mjs';
import { forgeDesync } from '../support/ranked.mjs';
import { samerun, samerunJson, scratchFolder } from '../support/samerun.mjs';
import { addBoard, noRateLimits, scratchDb, startServer, until } from '../support/server.mjs';
import { closeClean, library, probeWasm, sendProbeRun, untilText } from './shared.mjs';

const HOSTILE_NAME = '<img src=x onerror=alert(1)>';

const db = scratchDb();
addBoard(db, 'untimed', probeWasm, ['--period', 'all', '--timing', 'off']);
addBoard(db, 'strict', probeWasm, ['--period', 'all', '--late-seconds', 0]);
const server = await startServer(db, noRateLimits);
const service = new library.Service(server.url);
const browser = await launchChromium();
after(async () => {
  await browser.close();
  await server.stop();
});

const send = async (name, ...run) =>
  sendProbeRun(server.url, await new library.Service(server.url).join(name), ...run);
const file = join(scratchFolder(), 'run.srr');

const original = await send('Ada', 'untimed', 40);
const copy = await send(HOSTILE_NAME, 'untimed', 40);
const slow = await send('Bo', 'strict', 15, (replay) => sleep(6000, replay));
const desync = await send('Cy', 'untimed', 2, (replay) => {
  writeFileSync(file, replay);
  return forgeDesync(file);
});

let page;
let key;
afterEach(async () => {
  await closeClean(page);
  page = undefined;
});

async function signIn(text, device) {
  page ??= await openPage(browser, `${server.url}/operator.html`, device);
  await page.fill('#key', text);
  await page.keyboard.press('Enter');
}

test('it is off without a key, and a wrong key is kept with its reason', async () => {
  await signIn('guess');
  await untilText(page, '#key-problem', /page is off/);
  ({ key } = samerunJson(['board', 'key', 'desk', '--operator', '--db', db]));
  await signIn('güess');
  await untilText(page, '#key-problem', /not an operator's key/);
  assert.equal(await page.inputValue('#key'), 'güess');
  await assertAccessible(page);

  await signIn(` ${key} `);
  await page.click('#sign-out');
  await page.waitForSelector('#key');
  const stored = await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]));
  assert.ok(!stored.includes(key));
});

for (const [size, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test(`it shows the queue, the evidence and the desyncs on a ${size}`, async () => {
    await signIn(key, device);
    await untilText(page, '#boards', /untimed101strict001/);
    assert.equal(await page.textContent(`[data-run="${copy.id}"] h3`), HOSTILE_NAME);
    const moves = 2 * (40 + 40 + 1); // two runs' presses, releases and quits
    const shared = await page.locator('.moves rect.odd').count();
    assert.deepEqual([shared, await page.locator('.moves rect').count()], [moves, moves]);
    assert.equal(await page.locator(`[data-run="${slow.id}"] .pace rect.odd`).count(), 1);
    await untilText(page, '#desyncs', /node.*1 of 3 runs · 1 player.*in ticks? \d.*33%/);
    await assertAccessible(page);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, device.viewport.width);
  });
}

test('an operator watches, approves, removes and bans, by keyboard', async () => {
  await signIn(key);
  await page.press(`#watch-${copy.id}`, 'Enter');
  await untilPhase(page, 'watching');
  await untilText(page, 'body', /Held for review/);
  await page.press('#back', 'Enter');

  await page.press(`#approve-${slow.id}`, 'Enter');
  await page.waitForSelector(`[data-run="${slow.id}"]`, { state: 'detached' });
  assert.equal((await service.run(slow.id)).rank, 1);
  assert.equal(await page.evaluate(() => document.activeElement.id), 'cases-title');
  await page.press(`#ban-${copy.id}`, 'Enter');
  await page.waitForSelector(`#unban-${copy.id}`);
  await page.press(`#remove-${copy.id}`, 'Enter');
  await page.getByText('No runs are flagged.').waitFor();
  const settled = await service.run(copy.id);
  assert.deepEqual([settled.reason, settled.banned], ['removed', true]);

  await page.press(`#desync-${desync.id}`, 'Enter');
  await untilText(page, '.case .standing', /^Not ranked\. The run went differently[^(]*$/);
  await untilText(page, '.case', /diverges from the replay in tick/);

  await page.fill('[name=run]', String(original.id));
  await page.keyboard.press('Enter');
  await page.press(`#remove-${original.id}`, 'Enter');
  await page.press(`#approve-${original.id}`, 'Enter');
  await until(async () => (await service.run(original.id)).rank === 1, 'the run to be back');

  samerunJson(['board', 'key', 'desk', '--revoke', '--db', db]);
  await page.reload();
  await untilText(page, '#key-problem', /page is off/);
});

test('board desyncs names a replay that shows the desync', () => {
  const { stdout } = samerun(['board', 'desyncs', '--db', db]);
  assert.match(stdout, /^untimed, rules 1, build \w{8}, node\n {2}1 of 3 runs \(33\.3%\)/);
  assert.ok(stdout.includes(`samerun board replay ${desync.id} -o desync.srr`));
  samerunJson(['board', 'replay', desync.id, '-o', file, '--db', db]);
  const [{ diverged }] = samerunJson(['board', 'desyncs', 'untimed', '--db', db]).groups;
  assert.deepEqual(samerunJson(['verify', probeWasm, file], 1).parted, diverged[0].first_tick);
  assert.deepEqual(samerunJson(['board', 'desyncs', 'strict', '--db', db]).groups, []);
});
