// The CPU time of Chromium's main thread for a frame of a crowd, beside PixiJS. Rasterising is left
// out: it is done in the GPU process, where SwiftShader stands in for a GPU.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hideRendererName, launchChromium, openPage } from '../../tests/support/browser.mjs';
import {
  buildDir,
  gameFile,
  samerunJson,
  scratchCopy,
  scratchFolder,
  sourceDir,
} from '../../tests/support/samerun.mjs';
import { serveFolder } from '../../tests/support/static.mjs';

/** The main thread's work does not grow with the screen, but SwiftShader's does. */
const SCREEN = { width: 640, height: 360 };
const WARM_UP_FRAMES = 20;
const ROUNDS = 3;
const FRAMES_A_ROUND = 10;
const CROWD = 10_000;

/** Makes Horde send each stamp's shapes every time, as a game had to with 1.0. */
const WITHOUT_STAMPS = `
static inline void draw_shapes(sr_frame *frame, const sr_stamp *stamp, uint32_t variant, float x,
                               float y, float scale, float angle, sr_color tint) {
    (void)tint;
    const float c = cosf(angle), s = sinf(angle), down = fabsf(scale);
    sr_draw_push(frame);
    sr_draw_transform(frame, (sr_affine){scale * c, scale * s, -down * s, down * c, x, y});
    stamp->draw(frame, variant);
    sr_draw_pop(frame);
}
#define sr_draw_stamp draw_shapes
#endif
`;

function makeSite() {
  const site = scratchFolder();
  const add = (source, name, as) => {
    samerunJson(['build', source, '-o', source]);
    cpSync(join(source, `${name}.wasm`), join(site, `${as}.wasm`));
  };
  const plain = scratchCopy('games/horde');
  const header = join(plain, 'draw.h');
  writeFileSync(header, readFileSync(header, 'utf8').replace(/#endif\n$/, WITHOUT_STAMPS));
  add(plain, 'horde', 'horde-shapes');
  add(scratchCopy('bench/web/swarm'), 'swarm', 'swarm');
  cpSync(gameFile('horde.wasm'), join(site, 'horde.wasm'));
  cpSync(join(sourceDir, 'node_modules/pixi.js/dist/pixi.min.mjs'), join(site, 'pixi.js'));
  cpSync(join(buildDir, 'share/samerun/web'), join(site, 'web'), { recursive: true });
  writeFileSync(join(site, 'index.html'), '<!doctype html><body style="margin: 0"><canvas>');
  return site;
}

// These two run in the page, and leave a frame's work as `window.playFrame`.

async function prepareGame({ file, params, paints = true, screen }) {
  const { loadGame } = await import('/web/src/index.js');
  const { Painter } = await import('/web/src/browser/index.js');
  const { drawArraysInstanced } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawArraysInstanced = function (...args) {
    window.sprites += args[3];
    drawArraysInstanced.apply(this, args);
  };
  const canvas = Object.assign(document.querySelector('canvas'), screen);
  const painter = new Painter(canvas.getContext('2d', { alpha: false }));
  const run = (await loadGame(`/${file}.wasm`)).start({ seed: 4, params });
  while (run.tick < 600 && run.step()) if (paints && run.tick > 500) run.draw(screen);
  window.playFrame = () => {
    window.sprites = 0;
    run.step();
    if (paints) painter.paint(run.draw(screen));
  };
}

async function preparePixi({ count, particles, screen }) {
  const pixi = await import('/pixi.js');
  const canvas = document.querySelector('canvas');
  const renderer = await pixi.autoDetectRenderer({ ...screen, canvas, preference: 'webgl' });
  const shape = new pixi.Graphics().roundRect(0, 0, 6, 4, 2).fill(0xffffff);
  const texture = renderer.generateTexture(shape);
  const stage = particles
    ? new pixi.ParticleContainer({ dynamicProperties: { position: true, rotation: true } })
    : new pixi.Container();
  const flies = Array.from({ length: count }, (_, i) => {
    const tint = (i * 1237) & 0xffffff;
    return particles
      ? stage.addParticle(new pixi.Particle({ texture, tint, anchorX: 0.5, anchorY: 0.5 }))
      : stage.addChild(new pixi.Sprite({ texture, tint, anchor: 0.5 }));
  });
  let tick = 0;
  window.sprites = count;
  window.playFrame = () => {
    tick++;
    for (let i = 0; i < count; i++) {
      flies[i].x = (i * 37 + tick) % 640;
      flies[i].y = (i * 91) % 359;
      flies[i].rotation = 0.01 * (i + tick);
    }
    renderer.render(stage);
  };
}

async function playFrames(count) {
  for (let i = 0; i < count; i++) {
    await new Promise(requestAnimationFrame);
    window.playFrame();
  }
  await new Promise(requestAnimationFrame);
  return window.sprites;
}

const host = await serveFolder(makeSite());
const browser = await launchChromium({ gpu: true });
console.log(`A frame's CPU time on the main thread, at ${SCREEN.width} × ${SCREEN.height}`);

/** The median of several rounds' means. */
async function measure(name, prepare, scene) {
  const page = await openPage(browser, host.url, { viewport: SCREEN, before: hideRendererName });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable');
  const cpuMs = async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * metrics.find((metric) => metric.name === 'ThreadTime').value;
  };
  await page.evaluate(prepare, { ...scene, screen: SCREEN });
  let sprites = await page.evaluate(playFrames, WARM_UP_FRAMES);
  const means = [];
  while (means.length < ROUNDS) {
    const startMs = await cpuMs();
    sprites = await page.evaluate(playFrames, FRAMES_A_ROUND);
    means.push(((await cpuMs()) - startMs) / FRAMES_A_ROUND);
  }
  assert.deepEqual(page.errors, []);
  await page.context().close();
  const ms = means.sort((a, b) => a - b)[ROUNDS >> 1];
  console.log(`${ms.toFixed(2).padStart(6)} ms  ${name}${sprites ? `: ${sprites} sprites` : ''}`);
  return { ms, sprites };
}

try {
  const game = (name, file, params, paints) => measure(name, prepareGame, { file, params, paints });
  const pixi = (name, count, particles) => measure(name, preparePixi, { count, particles });
  const idle = await game('nothing drawn', 'swarm', { count: 0 }, false);
  const shapes = await game('Horde, 1,000, as shapes', 'horde-shapes', { crowd: 1000 });
  await game('Horde, 1,000', 'horde', { crowd: 1000 });
  const horde = await game('Horde, 10,000', 'horde', { crowd: CROWD });
  assert.ok(horde.sprites > 0, 'Chromium gave no WebGL2');
  const ticks = await game('Horde, 10,000, not drawn', 'horde', { crowd: CROWD }, false);
  const few = await pixi("PixiJS, as many sprites as Horde's", horde.sprites);
  const swarm = await game('stamps, all in view', 'swarm', { count: CROWD });
  const sprites = await pixi('PixiJS, Sprite', CROWD);
  const particles = await pixi('PixiJS, ParticleContainer', CROWD, true);

  const ratio = (name, ours, theirs) => console.log(`${(ours / theirs).toFixed(2)}×  ${name}`);
  ratio("Horde's frame with 10,000, against 1,000 as shapes", horde.ms, shapes.ms);
  ratio("Horde's drawing, against as many Sprites", horde.ms - ticks.ms, few.ms - idle.ms);
  ratio('10,000 stamps, against Sprites', swarm.ms - idle.ms, sprites.ms - idle.ms);
  ratio('10,000 stamps, against a ParticleContainer', swarm.ms - idle.ms, particles.ms - idle.ms);
} finally {
  await browser.close();
  host.stop();
}
