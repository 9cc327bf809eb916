// Chocolate Doom with Freedoom: how fast a run verifies, and what a frame costs in Chromium beside
// Debian's native program. All times are CPU time.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { buildDoomDemos, nativeDoom } from '../../tests/sdl2/debian.mjs';
import { launchChromium, openPage } from '../../tests/support/browser.mjs';
import { buildDir, program, samerunJson, scratchFolder } from '../../tests/support/samerun.mjs';
import { serveFolder } from '../../tests/support/static.mjs';

const RATE = 60;
const DOOM_RATE = 35;
const SCREEN = { width: 800, height: 600 }; // the native program's window
const DEMO_SECONDS = 20;

/** The CPU seconds of a command and its children. */
function cpuSeconds(command, options) {
  const timed = ['-c', 'TIMEFORMAT="%U %S"; time "$@" >/dev/null 2>&1', 'bash'];
  const { stderr } = spawnSync('bash', [...timed, ...command.map(String)], {
    encoding: 'utf8',
    ...options,
  });
  const [user, system] = stderr.trim().split(' ').map(Number);
  return user + system;
}

function measureVerifying(wasm) {
  delete process.env.SAMERUN_QUICK_WASM;
  const replay = join(scratchFolder(), 'run.srr');
  const rows = {};
  for (const [name, options] of [
    ['5 minutes of the demos', ['--ticks', 5 * 60 * RATE]],
    ['random keys', ['--ticks', 5 * 60 * RATE, '--pilot', 'random', '--seed', 1]],
  ]) {
    const { ticks } = samerunJson(['record', wasm, '--screen', 'none', '-o', replay, ...options]);
    // `record` has waited for the optimised code, which `verify` finds in the cache.
    samerunJson(['verify', wasm, replay]);
    const seconds = cpuSeconds([program, 'verify', wasm, replay]);
    rows[name] = {
      'seconds of play': Math.round(ticks / RATE),
      'CPU seconds': Number(seconds.toFixed(2)),
      'times real time': Math.round(ticks / RATE / seconds),
      'bytes a minute': Math.round((statSync(replay).size * 60 * RATE) / ticks),
    };
  }
  console.log('`samerun verify` in the sandbox, with loading the module');
  console.table(rows);
}

/** It plays in real time, so that it makes as much sound for each frame as Chromium does. */
function nativeFrameMs(args) {
  const secondsOf = (limit) => {
    const [command, options] = nativeDoom('freedoom1', ['-playdemo', 'demo1', ...args]);
    return cpuSeconds(['/usr/bin/timeout', '-s', 'TERM', limit, ...command], options);
  };
  return (1000 * (secondsOf(3 + DEMO_SECONDS) - secondsOf(3))) / (DEMO_SECONDS * DOOM_RATE);
}

/** Runs in the page, and leaves the function that plays as `window.play`. */
async function prepare({ url, screen }) {
  const { loadGame } = await import('/share/samerun/web/src/index.js');
  const { Painter, Sprites } = await import('/share/samerun/web/src/browser/index.js');
  const game = await loadGame(url);
  const canvas = Object.assign(document.createElement('canvas'), screen);
  const context = canvas.getContext('2d', { alpha: false });
  const painter = new Painter(context, await Sprites.load(game));
  let run;
  window.play = (ticks, paints) => {
    for (let tick = 0; tick < ticks; tick++) {
      run.step();
      run.takeSound(48000);
      if (!paints) continue;
      painter.paint(run.draw(screen));
      // Reading a pixel makes the browser do the work that it has put off.
      context.getImageData(0, 0, 1, 1);
    }
  };
  window.startDemo = () => {
    run?.destroy();
    run = game.start();
    while (!(run.get('tic') > 70)) window.play(1, false);
  };
}

async function measureFrames(wasm) {
  const host = await serveFolder(buildDir);
  const browser = await launchChromium();
  try {
    const page = await openPage(browser, `${host.url}/share/samerun/web/site.json`);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Performance.enable');
    const cpuMs = async () => {
      const { metrics } = await devtools.send('Performance.getMetrics');
      return 1000 * metrics.find(({ name }) => name === 'ThreadTime').value;
    };
    await page.evaluate(prepare, { url: `/${relative(buildDir, wasm)}`, screen: SCREEN });
    const rows = {};
    for (const [name, paints] of [
      ['the whole frame, without a GPU', true],
      ['game, renderer and sound alone', false],
    ]) {
      await page.evaluate(() => window.startDemo());
      const startMs = await cpuMs();
      await page.evaluate((args) => window.play(...args), [DEMO_SECONDS * RATE, paints]);
      const chromium = ((await cpuMs()) - startMs) / (DEMO_SECONDS * DOOM_RATE);
      const native = nativeFrameMs(paints ? [] : ['-noblit']);
      const round = (value) => Number(value.toFixed(2));
      rows[name] = {
        chromium: round(chromium),
        native: round(native),
        ratio: round(chromium / native),
      };
    }
    console.log(`Milliseconds for each of Doom's ${DOOM_RATE} frames a second, in its first demo`);
    console.table(rows);
  } finally {
    await browser.close();
    host.stop();
  }
}

const wasm = buildDoomDemos('freedoom1');
await measureFrames(wasm);
measureVerifying(wasm);
