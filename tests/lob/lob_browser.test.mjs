// Lob in Chromium, served as `make run` serves it, and played with the mouse alone.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium, openPage, untilPhase } from '../support/browser.mjs';
import { gameFile, samerunJson, scratchFolder } from '../support/samerun.mjs';
import { scratchDb, startServer } from '../support/server.mjs';
import { lastReplay } from '../web/shared.mjs';

// Small, since painting without a GPU is most of this test's time.
const SCREEN = { viewport: { width: 480, height: 400 } };
const BUTTON = [240, 368];
const FUSE_SECONDS = 10;
const ENDING_SECONDS = 0.7;
const RATE = 60;
const SEED_THAT_SINKS_AT_ONCE = '2';

const server = await startServer(scratchDb(), ['--game', gameFile('lob.wasm')]);
const browser = await launchChromium();
after(async () => {
  await browser.close();
  await server.stop();
});

async function openLob() {
  const page = await openPage(browser, server.url, SCREEN);
  await page.click('a[href*="game=lob"]');
  await untilPhase(page, 'title');
  return page;
}

const phaseOf = (page) => page.getAttribute('body', 'data-phase');

/** The verdict on the round that is over, with the tick of its first click. */
async function verifyRound(page) {
  await untilPhase(page, 'over');
  const file = join(scratchFolder(), 'round.srr');
  writeFileSync(file, await lastReplay(page, 'lob'));
  const verdict = samerunJson(['verify', gameFile('lob.so'), file]);
  const shown = await page.textContent('#score');
  assert.equal(Number(shown.replace(/\D/g, '')), verdict.score);
  assert.equal(verdict.finished, true);
  assert.deepEqual(page.errors, []);
  const [click] = samerunJson(['inspect', file]).events;
  return { ...verdict, clickTick: Math.floor((click.ms * RATE) / 1000) };
}

/** The first click launches, and the first after a bounce cashes out. */
async function clickThroughRound(page, start) {
  await page.click(start);
  await untilPhase(page, 'playing');
  while ((await phaseOf(page)) === 'playing') {
    await page.mouse.click(...BUTTON);
    await sleep(100);
  }
  return verifyRound(page);
}

test('the first round is played from a plain page load, and one is cashed out', async () => {
  const page = await openLob();
  let round = await clickThroughRound(page, '#play');
  assert.ok(round.ticks <= round.clickTick + 1 + (round.stats.bounces + 1) * RATE);
  // Seeds are random, and a first pad tears about one time in five.
  for (let tries = 0; round.score === 0 && tries < 20; tries++) {
    round = await clickThroughRound(page, '#retry');
  }
  assert.ok(round.score > 10_000 && round.stats.bounces > 0);
  await page.context().close();
});

test('at speed 0.25 neither the fuse nor the result comes early', async () => {
  const page = await openLob();
  await page.click('#open-settings');
  await page.selectOption('[name="speed"]', '0.25');
  await page.fill('[name="seed"]', SEED_THAT_SINKS_AT_ONCE);
  await page.click('#settings .primary');
  const times = await page.evaluateHandle(() => {
    const entered = {};
    const note = () => (entered[document.body.dataset.phase] = performance.now() / 1000);
    new MutationObserver(note).observe(document.body, { attributeFilter: ['data-phase'] });
    return entered;
  });
  await page.click('#play');
  await sleep((FUSE_SECONDS + 1) * 1000);
  await page.mouse.click(...BUTTON);

  const round = await verifyRound(page);
  // The click launched the ball, and its one hop took a second of game time.
  assert.equal(round.ticks, round.clickTick + 1 + RATE);
  const { ending, over } = await times.jsonValue();
  assert.ok(
    over - ending > (0.8 * ENDING_SECONDS) / 0.25,
    `the result came after ${over - ending} s`,
  );
  await page.context().close();
});
