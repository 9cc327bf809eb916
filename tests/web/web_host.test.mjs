// The host in Chromium, from an export on a plain static server, with a game that reports on it.
import assert from 'node:assert/strict';
import { copyFileSync, cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, test } from 'node:test';
import { PHONE, launchChromium, openPage, untilPhase } from '../support/browser.mjs';
import { gameFile, samerun, samerunJson, scratchFolder } from '../support/samerun.mjs';
import { serveFolder } from '../support/static.mjs';
import {
  closeClean,
  SMALL,
  lastReplay,
  library,
  nextProbe,
  probeWasm,
  untilText,
} from './shared.mjs';

/** The probe's view, its cells, and the numbers of some. */
const VIEW = { width: 400, height: 200 };
const CELL = 20;
const [GHOST, HELD, LEFT, RIGHT, CARD] = [14, 15, 16, 17, 18];
const [BLACK, RED, GREEN, BLUE, WHITE] = ['0,0,0', '255,0,0', '0,255,0', '0,0,255', '255,255,255'];

const root = scratchFolder();
samerunJson(['export', probeWasm, '-o', join(root, 'games/probe')]);
const probe = await library.loadGame(probeWasm);
const host = await serveFolder(root);
const browser = await launchChromium();
after(async () => {
  await browser.close();
  host.stop();
});

let page;
afterEach(() => closeClean(page));

async function open(device = SMALL, path = 'games/probe/') {
  page = await openPage(browser, `${host.url}/${path}`, device);
  await untilPhase(page, 'title');
}

async function start() {
  await page.keyboard.press('Enter');
  await untilPhase(page, 'playing');
}

/** Ends the run, and returns what its replay holds. */
async function quit(end = () => page.keyboard.press('KeyQ')) {
  await end();
  await untilPhase(page, 'over');
  const replay = await lastReplay(page, 'probe');
  const verdict = probe.verify(replay);
  assert.equal(verdict.ok, true);
  writeFileSync(join(root, 'last.srr'), replay);
  return verdict;
}

/** A point of the view, in CSS pixels. */
function onPage(x, y) {
  const { width, height } = page.viewportSize();
  const scale = Math.min(width / VIEW.width, height / VIEW.height);
  return {
    x: width / 2 + (x - VIEW.width / 2) * scale,
    y: height / 2 + (y - VIEW.height / 2) * scale,
  };
}

/** Waits until a point of a cell has about that colour. */
async function expectColor(cell, color, x = CELL / 2, y = CELL / 2) {
  const at = onPage(cell * CELL + x, y);
  const isNear = ([{ x, y }, wanted]) => {
    const context = document.querySelector('canvas').getContext('2d');
    const { data } = context.getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1);
    return wanted.split(',').every((channel, i) => Math.abs(data[i] - channel) < 12);
  };
  await page.waitForFunction(isNear, [at, color]).catch(() => {
    assert.fail(`cell ${cell} at ${x}, ${y} never became ${color}`);
  });
}

/** The picture may run ahead, and an axis has one value in a tick, so it must stay for a whole one. */
async function expectAxisAt(cell) {
  await expectColor(cell, GREEN);
  await page.waitForTimeout(100);
}

const ticksRun = async () => Number((await untilText(page, '.diagnostics', /(\d+) ticks/))[1]);

async function choose(settings) {
  await page.click('#open-settings');
  for (const [name, value] of Object.entries(settings)) {
    const field = page.locator(`[name="${name}"]`);
    await (name === 'speed' || name === 'aspect' ? field.selectOption(value) : field.fill(value));
  }
  await page.click('#settings .primary');
}

test('every kind of drawing reaches the canvas, one pixel to each of the screen', async () => {
  await open({ viewport: { width: 800, height: 600 }, deviceScaleFactor: 2 });
  // prettier-ignore
  const cells = [
    [[RED]],
    [[GREEN], [BLACK, 1, 1]],
    [['153,153,153'], [BLACK, 1, 1]],
    [[BLACK], [BLUE, 2, 10]],
    [[RED, 2, 10], [BLACK, 2, 6.5]],
    [['191,0,64', 10, 5], ['64,0,191', 10, 15]],
    [[GREEN], ['0,128,128', 15, 10], [BLACK, 1, 1]],
    [[WHITE], [BLACK, 1, 10]],
    [[RED, 4, 10], [WHITE, 16, 10]],
    [['0,153,0', 4, 10]],
    [[BLUE, 4, 4], [BLACK, 16, 16]],
    [[WHITE, 4, 4], [BLACK, 16, 16]],
    [[BLACK, 4, 4], [WHITE, 16, 16]],
    [['255,153,0']],
    [[BLACK]],
  ];
  for (const [cell, points] of cells.entries()) {
    for (const point of points) await expectColor(cell, ...point);
  }
  assert.equal(await page.locator('canvas').getAttribute('width'), '1600');
  assert.equal(await page.textContent('#title'), '<i>Probe</i>');
  assert.equal(await page.isVisible('#title-board'), false);
});

test('taps within one slow frame keep their own ticks, and a retry has a ghost', async () => {
  await open();
  await start();
  await page.evaluate(() => {
    const send = (type) => dispatchEvent(new KeyboardEvent(type, { code: 'KeyT' }));
    for (let tap = 0; tap < 3; tap++) {
      send('keydown');
      send('keyup');
      for (const until = performance.now() + 40; performance.now() < until;);
    }
  });
  assert.equal((await quit()).stats.presses, 3);
  const { events } = samerunJson(['inspect', join(root, 'last.srr')]);
  const presses = events.filter(({ input, value }) => input === 'tap' && value === 1);
  // On a loaded machine the frame may pass the catch-up cap, and dropped time has no ticks.
  if (
    (await library.inspectReplay(readFileSync(join(root, 'last.srr')))).claim.droppedTicks === 0
  ) {
    assert.equal(new Set(presses.map(({ ms }) => Math.floor((ms * 60) / 1000))).size, 3);
  }
  assert.equal(await page.textContent('#score'), '3');

  await page.keyboard.down('Space');
  await expectColor(HELD, GREEN);
  await expectColor(GHOST, '102,102,102');
  await quit();
  assert.equal(await page.textContent('#best'), 'Your best: 3');
});

test('a phone plays by touch, and its run keeps the aspect that it began with', async () => {
  await open({ ...PHONE, deviceScaleFactor: 1 });
  const fingers = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    fingers.send('Input.dispatchTouchEvent', { type, touchPoints });
  await page.tap('#play');
  await untilPhase(page, 'playing');

  await touch('touchStart', { x: 200, y: 700 });
  await touch('touchMove', { x: 330, y: 700 });
  await expectAxisAt(RIGHT);
  await touch('touchMove', { x: 60, y: 700 });
  await expectAxisAt(LEFT);
  // A flick, whose times are given, since the browser would drop the tap after one that it had seen.
  const timestamp = Date.now() / 1000;
  for (const [i, touchPoints] of [[{ x: 100, y: 700 }], [{ x: 330, y: 700 }], []].entries()) {
    const type = touchPoints.length > 0 ? 'touchMove' : 'touchEnd';
    await fingers.send('Input.dispatchTouchEvent', {
      ...{ type, touchPoints },
      timestamp: timestamp + i / 100,
    });
  }

  await page.setViewportSize({ width: 844, height: 390 });
  await untilPhase(page, 'paused');
  await page.tap('#resume');
  await untilPhase(page, 'playing');
  await expectColor(CARD, RED);
  await touch('touchStart', onPage(50, 175));
  await expectColor(CARD, GREEN);
  await touch('touchEnd');
  const tapQuit = () => page.touchscreen.tap(onPage(350, 175).x, onPage(350, 175).y);
  const stats = { presses: 0, leftmost: -8, rightmost: 8, card: 2, aspect_percent: 50 };
  assert.deepEqual((await quit(tapQuit)).stats, stats);

  await page.tap('#retry');
  await untilPhase(page, 'playing');
  assert.equal((await quit(tapQuit)).stats.aspect_percent, 216);
});

test('a gamepad starts, steers and ends a run', async () => {
  await open();
  const hold = (button, x = 0) =>
    page.evaluate(
      ([button, x]) => {
        const buttons = Array.from({ length: 17 }, (_, i) => ({ pressed: i === button }));
        const pad = { buttons, axes: [x, 0, 0, 0], timestamp: performance.now() };
        navigator.getGamepads = () => [null, pad];
        dispatchEvent(new Event('gamepadconnected'));
      },
      [button, x],
    );
  await hold(0);
  await untilPhase(page, 'playing');
  await hold(2, -1);
  await expectAxisAt(LEFT);
  const { stats } = await quit(() => hold(1, 0.1));
  assert.deepEqual([stats.presses, stats.leftmost, stats.rightmost], [1, -8, 0]);
});

test('a hidden page pauses, lets go of its keys, and records the pause', async () => {
  await open();
  await page.keyboard.press('F3');
  await start();
  await page.keyboard.down('KeyT');
  await expectColor(HELD, GREEN);
  // Headless Chromium never hides a page. The Firefox test hides one in earnest.
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'));
  });
  await untilPhase(page, 'paused');
  const readAfresh = async () => {
    await page.evaluate(() => document.querySelector('.diagnostics').replaceChildren());
    return ticksRun();
  };
  assert.equal(await readAfresh(), await readAfresh());

  await page.keyboard.press('Space');
  await expectColor(HELD, RED);
  assert.equal((await quit()).stats.presses, 1);
  const { claim } = await library.inspectReplay(readFileSync(join(root, 'last.srr')));
  assert.equal(claim.pauses, 1);
  assert.ok(claim.pausedMs >= 200);
});

test('settings set the speed, seed, shape and parameters, and refuse what is wrong', async () => {
  await open();
  await choose({ 'param:bonus': '5000' });
  await untilText(page, '#settings-problem', /bonus.*1000/);
  await page.keyboard.press('Escape');
  await choose({ speed: '0.25', seed: '42', aspect: '21:9', 'param:bonus': ' 500 ' });

  await page.reload();
  await untilPhase(page, 'title');
  const startMs = performance.now();
  await start();
  await page.keyboard.down('KeyT');
  await expectColor(HELD, GREEN);
  await page.waitForTimeout(500);
  await page.keyboard.press('KeyQ');
  await page.waitForSelector('body:not([data-phase=playing])');
  const playedMs = performance.now() - startMs;
  const { score, ticks, stats } = await quit(async () => {});
  assert.ok(ticks <= (playedMs / 1000) * 60 * 0.25 + 1, `${ticks} ticks in ${playedMs} ms`);
  assert.deepEqual([score, stats.aspect_percent], [501, 233]);
  assert.equal(samerunJson(['inspect', join(root, 'last.srr')]).seed, '42');
});

function spyOnSound() {
  window.voices = 0;
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function () {
    window.voices++;
    start.call(this);
  };
  window.AudioContext = class extends AudioContext {
    constructor(options) {
      super(options);
      window.askedSeconds = options.latencyHint;
    }
  };
}

test('each cue sounds once, in play and in a viewer that scrubs back', async () => {
  const voices = () => page.evaluate(() => window.voices);
  await open({ ...SMALL, before: spyOnSound });
  await page.keyboard.press('F3');
  await start();
  await untilText(
    page,
    '.diagnostics',
    /audio +[\d.]+ ms, (unnoticed|borderline|noticed|too slow)/,
  );
  await untilText(page, '.diagnostics', /frame +[\d.]+ ms.*\ntick +[\d.]+ ms/);
  assert.ok((await page.evaluate(() => window.askedSeconds)) < 0.02);
  await page.keyboard.down('KeyT');
  await expectColor(HELD, GREEN);
  await quit();
  assert.equal(await voices(), 1);

  await page.click('#watch');
  await untilPhase(page, 'watching');
  await page.keyboard.press('F3');
  await untilText(page, '.diagnostics', /audio +[\d.]+ ms/);
  await untilText(page, '#verdict', /bit for bit/);
  const playToEnd = async () => {
    await page.click('#toggle');
    await page.waitForFunction(() => {
      const { value, max } = document.querySelector('#scrubber');
      return value === max && document.querySelector('#toggle.play');
    });
  };
  await page.evaluate(() => (window.voices = 0));
  await page.click('#toggle');
  await page.waitForFunction(() => window.voices === 1);
  await page.waitForSelector('#toggle.play');
  await page.keyboard.press('Home');
  await untilText(page, '.diagnostics', / 0 ticks/);
  await playToEnd();
  assert.equal(await voices(), 1);
});

test('a game that crashes says so', async () => {
  await open();
  await choose({ 'param:trap_tick': '3' });
  await page.keyboard.press('Enter');
  await untilText(page, '.failure', /tick 3: the game crashed/);
});

test('a new build takes over the run with its inputs so far', async () => {
  const site = join(root, 'live');
  cpSync(join(root, 'games/probe'), site, { recursive: true });
  writeFileSync(join(site, 'site.json'), '\ufeff{"game": "game.wasm", "reload": true}\r\n');
  samerunJson(['export', nextProbe(), '-o', join(root, 'next')]);

  await open(SMALL, 'live/');
  await start();
  await page.keyboard.press('KeyT');
  await page.keyboard.down('KeyT');
  await expectColor(HELD, GREEN);
  copyFileSync(join(root, 'next/game.wasm'), join(site, 'game.wasm'));
  await untilText(page, '.notices', /built again/);
  await page.keyboard.press('KeyQ');
  await untilPhase(page, 'over');
  assert.equal(await page.textContent('#score'), '20');
});

test('an export of a replay opens in the viewer, which also takes files', async () => {
  const replay = join(root, 'short.srr');
  samerunJson(['record', probeWasm, '--seed', 1, '--ticks', 20, '-o', replay]);
  samerunJson(['export', probeWasm, '--replay', replay, '-o', join(root, 'film')]);
  page = await openPage(browser, `${host.url}/film/`, SMALL);
  await untilText(page, '#verdict', /bit for bit/);

  await page.goto(`${host.url}/games/probe/watch.html`);
  await untilPhase(page, 'choosing');
  await page.setInputFiles('#file', probeWasm);
  await untilText(page, '#message', /probe\.wasm did not open\. It is not a replay/);
  await page.setInputFiles('#file', replay);
  await untilText(page, '#verdict', /bit for bit/);
});

test('export refuses what would not work, and overwrites only its own', () => {
  const folder = scratchFolder();
  const out = join(folder, 'site');
  const refusal = (...args) => {
    const { status, stderr } = samerun(['export', ...args]);
    assert.equal(status, 2, stderr);
    return stderr;
  };
  assert.match(refusal(probeWasm), /-o DIR/);
  assert.match(refusal(gameFile('cave.so'), '-o', out), /\.wasm/);
  assert.match(refusal(probeWasm, '-o', out, '--server', 'scores.example'), /https:/);
  assert.match(refusal(probeWasm, '-o', out, '--board', 'daily'), /server/);
  const misnamed = ['--server', '/', '--board', 'no pe'];
  assert.match(refusal(probeWasm, '-o', out, ...misnamed), /cannot name a board/);
  assert.equal(existsSync(out), false);

  writeFileSync(join(folder, 'index.html'), 'mine');
  assert.match(refusal(probeWasm, '-o', folder), /other files/);
  assert.equal(readFileSync(join(folder, 'index.html'), 'utf8'), 'mine');
  samerunJson(['export', probeWasm, '-o', join(root, 'games/probe')]);
});
