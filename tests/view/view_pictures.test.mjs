// One draw list gives one picture: in the window, and in a page with WebGL2 or without it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { hideRendererName, keepScreenshot, launchChromium, openPage } from '../support/browser.mjs';
import { buildDir, gameFile, samerunJson, scratchCopy, sourceDir } from '../support/samerun.mjs';
import { serveFolder } from '../support/static.mjs';

const SCREEN = { width: 800, height: 600 };
/** Hosts smooth edges in their own ways, so the means of squares of this side are compared. */
const SQUARE_PX = 8;
/** Of 255. */
const MAX_DIFFERENCE = 16;

const FEW = { file: 'sampler', params: { copies: 60 } };
const MANY = { file: 'sampler', params: { copies: 160 } };
const BATCHES = 4;

const folder = scratchCopy('tests/view/sampler');
const png = join(folder, 'assets/ball.png');
cpSync(join(sourceDir, 'games/lob/assets/ball.png'), png);
samerunJson(['build', folder, '-o', folder]);
cpSync(gameFile('horde.wasm'), join(folder, 'horde.wasm'));
cpSync(join(sourceDir, 'tests/engines/stored/pegs.wasm'), join(folder, 'pegs.wasm'));
symlinkSync(join(buildDir, 'share/samerun/web'), join(folder, 'web'));
writeFileSync(join(folder, 'index.html'), '<!doctype html><body style="margin: 0"><canvas>');

const host = await serveFolder(folder);
const browser = await launchChromium({ gpu: true });
after(async () => {
  await browser.close();
  host.stop();
});

/** Notes the context with which the page paints, and counts the batches that go through it. */
function watchWebGL2() {
  const { drawArraysInstanced } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawArraysInstanced = function (...args) {
    window.gl = this;
    window.batches++;
    drawArraysInstanced.apply(this, args);
  };
}

function removeWebGL2() {
  const { getContext } = OffscreenCanvas.prototype;
  OffscreenCanvas.prototype.getContext = function (kind, options) {
    return kind === 'webgl2' ? null : getContext.call(this, kind, options);
  };
}

async function open(before) {
  const page = await openPage(browser, host.url, { viewport: SCREEN, before });
  await page.evaluate(watchWebGL2);
  return page;
}

/** Runs in the page. A game keeps its painter, and so what that has kept. */
async function paintScene({ file, params, ticks = 1, screen }) {
  const { loadGame } = await import('/web/src/index.js');
  const { Painter, Sprites } = await import('/web/src/browser/index.js');
  const game = await loadGame(`/${file}.wasm`);
  const context = Object.assign(document.querySelector('canvas'), screen).getContext('2d', {
    alpha: false,
    willReadFrequently: false,
  });
  window.painters ??= {};
  const painter = (window.painters[file] ??= new Painter(context, await Sprites.load(game)));
  const run = game.start({ seed: 4, params });
  while (run.tick < ticks && run.step());
  const [list, ghost] = [false, true].map((ghost) => run.draw({ ...screen, blend: 1, ghost }));
  window.batches = 0;
  painter.paint(list, () => ghost);
  const { data } = context.getImageData(0, 0, screen.width, screen.height);
  const parts = [list, ghost, new Uint8Array(data.buffer)].map((bytes) => bytes.toBase64());
  return { parts, batches: window.batches };
}

async function inPage(page, scene) {
  const { parts, batches } = await page.evaluate(paintScene, { ...scene, screen: SCREEN });
  assert.deepEqual(page.errors, []);
  const [list, ghost, rgba] = parts.map((part) => Buffer.from(part, 'base64'));
  return { list, ghost, rgba, batches };
}

function inWindow({ list, ghost }) {
  const files = Object.entries({ list, ghost }).map(([name, bytes]) => {
    writeFileSync(join(folder, name), bytes);
    return join(folder, name);
  });
  const program = join(buildDir, 'tests/view/paint_list');
  const bgra = execFileSync(program, [...files, png], { maxBuffer: 1 << 24 });
  return { rgba: bgra.map((_, i) => bgra[(i & ~3) + [2, 1, 0, 3][i & 3]]) };
}

/** The largest difference of a square's mean, in any channel, from `top` to `bottom`. */
function difference(a, b, { top = 0, bottom = SCREEN.height } = {}) {
  const sums = new Int32Array(a.rgba.length / SQUARE_PX ** 2);
  for (let y = top; y < bottom; y++) {
    for (let x = 0; x < SCREEN.width; x++) {
      const square =
        Math.floor(y / SQUARE_PX) * (SCREEN.width / SQUARE_PX) + Math.floor(x / SQUARE_PX);
      for (let channel = 0, at = 4 * (y * SCREEN.width + x); channel < 3; channel++, at++) {
        sums[4 * square + channel] += a.rgba[at] - b.rgba[at];
      }
    }
  }
  return sums.reduce((most, sum) => Math.max(most, Math.abs(sum)), 0) / SQUARE_PX ** 2;
}

function assertAlike(t, a, b, rows) {
  const found = difference(a, b, rows);
  t.diagnostic(`the pictures differ by ${found.toFixed(1)}`);
  assert.ok(found <= MAX_DIFFERENCE, `the pictures differ by ${found}`);
}

const page = await open(hideRendererName);

test('every command looks the same in the window and the page', async (t) => {
  const [few, many] = [await inPage(page, FEW), await inPage(page, MANY)];
  await keepScreenshot(page, 'sampler');
  assert.deepEqual([few.batches, many.batches], [0, BATCHES]);
  assertAlike(t, few, inWindow(few));
  assertAlike(t, many, inWindow(many));

  const oneShort = await inPage(page, { ...MANY, params: { copies: 159 } });
  assert.ok(difference(many, oneShort) > 2 * MAX_DIFFERENCE);
});

test('stamps look like the shapes that they are made of', async (t) => {
  const plain = await inPage(page, { ...MANY, params: { ...MANY.params, plain: 1 } });
  assertAlike(t, plain, await inPage(page, MANY));
});

test('Horde, and a module built with 1.0, look the same in both', async (t) => {
  const horde = await inPage(page, { file: 'horde', params: { crowd: 600 }, ticks: 500 });
  await keepScreenshot(page, 'horde');
  assert.equal(horde.batches, 1);
  const belowText = { top: 160 };
  assertAlike(t, horde, inWindow(horde), belowText);
  const pegs = await inPage(page, { file: 'pegs', ticks: 60 });
  assertAlike(t, pegs, inWindow(pegs), belowText);
});

test('a browser without WebGL2, or with it only in software, shows the same', async (t) => {
  for (const before of [removeWebGL2, undefined]) {
    const without = await inPage(await open(before), MANY);
    assert.equal(without.batches, 0);
    assertAlike(t, without, await inPage(page, MANY));
  }
});

test('a lost context leaves no gap, and is used again once it is restored', async (t) => {
  const before = await inPage(page, MANY);
  const change = (how, event) =>
    page.evaluate(
      ([how, event]) => {
        window.loser ??= window.gl.getExtension('WEBGL_lose_context');
        window.loser[how]();
        return new Promise((done) => window.gl.canvas.addEventListener(event, () => done()));
      },
      [how, event],
    );
  await change('loseContext', 'webglcontextlost');
  const lost = await inPage(page, MANY);
  await change('restoreContext', 'webglcontextrestored');
  const restored = await inPage(page, MANY);
  assert.deepEqual([lost.batches, restored.batches], [0, BATCHES]);
  assertAlike(t, before, lost);
  assertAlike(t, before, restored);
});

test('looks that outgrow the atlas are still painted', async (t) => {
  for (const [large, batches] of [
    [3, BATCHES],
    [20, BATCHES - 1],
  ]) {
    const picture = await inPage(page, { ...MANY, params: { ...MANY.params, large } });
    assert.equal(picture.batches, batches);
    assertAlike(t, picture, inWindow(picture));
  }
});
