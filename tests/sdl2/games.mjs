// What each of Debian's games must do. With SCREENSHOTS set, pictures are kept in that folder.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { keepScreenshot, launchChromium, openPage, untilPhase } from '../support/browser.mjs';
import { samerunJson, scratchFolder } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer, until } from '../support/server.mjs';
import { library, untilText } from '../web/shared.mjs';
import { addedTo, buildGame } from './debian.mjs';

const MAX_ADDED_LINES = 10;
const MAX_BYTES_A_MINUTE = 4096;
const SCREEN = { width: 640, height: 480 };
/** xdotool's names for keys. */
const X_KEYS = {
  ArrowUp: 'Up',
  ArrowRight: 'Right',
  Comma: 'comma',
  ControlLeft: 'Control_L',
  ControlRight: 'Control_R',
  Enter: 'Return',
  Space: 'space',
};

/** Runs in a page: notes the loudest sample that it plays. */
function listen() {
  const { start } = AudioBufferSourceNode.prototype;
  window.loudest = 0;
  AudioBufferSourceNode.prototype.start = function (...args) {
    window.loudest = this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b), window.loudest);
    start.apply(this, args);
  };
}

const coloursOn = (page) =>
  page.$eval('#stage', (canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });

/** By frames, of which none has less than a tick, so that a loaded machine gets as far. */
async function pressInPage(page, [keys, frames]) {
  const wait = (count) =>
    page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  for (const key of keys.split(' ').filter(Boolean)) await page.keyboard.down(key);
  await wait(frames);
  for (const key of keys.split(' ').filter(Boolean)) await page.keyboard.up(key);
  await wait(5);
}

async function playInChromium(t, name, wasm, { moves, ending, colours }) {
  const db = scratchDb();
  addBoard(db, 'game', wasm, ['--timing', 'off', '--replays', 'public']);
  const server = await startServer(db);
  t.after(() => server.stop());
  const browser = await launchChromium();
  t.after(() => browser.close());
  const url = `${server.url}/play.html?board=game`;
  const page = await openPage(browser, url, { viewport: SCREEN, before: listen });
  await untilPhase(page, 'title');
  await page.click('#play');
  for (const move of moves) await pressInPage(page, move);
  assert.ok((await coloursOn(page)) >= colours, 'its picture');
  await keepScreenshot(page, `${name}-chromium`);
  await until(async () => {
    for (const move of ending) await pressInPage(page, move);
    return page.evaluate(() => document.body.dataset.phase !== 'playing');
  }, 'the end');
  assert.ok((await page.evaluate(() => window.loudest)) > 0.01, 'its sound');
  await untilText(page, '#standing', /^Verified · rank 1/);

  const service = new library.Service(server.url);
  const [entry] = (await service.board('game')).entries;
  const replay = join(scratchFolder(), 'run.srr');
  writeFileSync(replay, await service.replay(entry.run));
  const { ticks, score } = samerunJson(['verify', wasm, replay]);
  assert.equal(score, entry.score);

  await page.goto(`${server.url}/watch.html?run=${entry.run}`);
  await page.waitForSelector(`#scrubber[max="${ticks}"]`);
  await page.keyboard.press('End');
  await untilText(page, '#verdict', /Same run|Verified/);
  await page.locator('#scrubber').fill(String(ticks >> 1));
  await until(async () => (await coloursOn(page)) > 2, 'a picture after seeking back');
  await keepScreenshot(page, `${name}-viewer`);
  assert.deepEqual(page.errors, []);
}

async function playInWindow(name, wasm, { moves, colours }) {
  const window = await import('../support/window.mjs');
  const player = window.play(wasm, '-o', 'window.srr');
  await window.titled(/ready/);
  window.xdotool('getactivewindow', 'windowsize', '--sync', SCREEN.width, SCREEN.height);
  window.xdotool('key', 'space');
  await window.titled(/playing/);
  for (const [keys, frames] of moves) {
    const names = keys.split(' ').filter(Boolean);
    const each = (verb) => names.flatMap((key) => [verb, X_KEYS[key] ?? key.replace(/^Key/, '')]);
    window.xdotool(...each('keydown'), 'sleep', frames / 60, ...each('keyup'), 'sleep', 0.1);
  }
  await until(() => window.colours(`${name}-window`) >= colours, 'its picture');
  await until(() => readFileSync(window.env.SDL_DISKAUDIOFILE).some(Boolean), 'its sound');
  await player.quit();
  assert.ok(samerunJson(['verify', wasm, join(window.scratch, 'window.srr')]).ticks > 0);
}

async function recordAndSeek(wasm) {
  const file = join(scratchFolder(), 'run.srr');
  const minute = ['--pilot', 'random', '--seed', 1, '--ticks', 3600, '--screen', 'none'];
  const { ticks, digest } = samerunJson(['record', wasm, ...minute, '-o', file]);
  assert.ok(ticks > 600 && (statSync(file).size * 3600) / ticks <= MAX_BYTES_A_MINUTE);

  const playback = (await library.loadGame(wasm)).open(readFileSync(file));
  const pictureAt = (tick) => {
    playback.seek(tick);
    return createHash('sha256').update(playback.draw(SCREEN)).digest('hex');
  };
  const stops = [100, 333, 600, ticks];
  const forwards = stops.map(pictureAt);
  assert.ok(new Set(forwards).size > 2);
  assert.deepEqual(stops.reverse().map(pictureAt).reverse(), forwards);
  playback.seek(ticks);
  assert.equal(playback.digest, digest);
}

/**
 * `moves` get the game going, and `ending` is repeated until it is over. Each move is some keys, and
 * the frames for which they are held. Its picture has at least `colours`.
 */
export function testGame(name, script) {
  const wasm = buildGame(name);
  test(`${name} needs at most ${MAX_ADDED_LINES} lines added, and none changed`, () => {
    const patch = addedTo(name, 'added.patch');
    assert.ok(patch.match(/^\+(?!\+\+)/gm).length <= MAX_ADDED_LINES);
    assert.doesNotMatch(patch, /^-(?!--)/m);
  });
  test('a minute of keys takes at most 4 KB, and seeks both ways', () => recordAndSeek(wasm));
  test('it plays in Chromium, ranks, and is watched', (t) => playInChromium(t, name, wasm, script));
  test('it plays in the window', () => playInWindow(name, wasm, script));
}
