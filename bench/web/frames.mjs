// What a frame costs in Chromium without a GPU: the tick, the game's `draw`, the painter's calls,
// and the browser's own rasterising, which a GPU would take over.
import { launchChromium, openPage } from '../../tests/support/browser.mjs';
import { buildDir } from '../../tests/support/samerun.mjs';
import { serveFolder } from '../../tests/support/static.mjs';

const SCREEN = { width: 1280, height: 720 };
const FRAMES = 100;
const WARM_UP_FRAMES = 20;
const SCENES = [
  { game: 'cave', warmUpTicks: 60 },
  { game: 'lob', params: { target: 1000 }, warmUpTicks: 60 },
  { game: 'horde', params: { crowd: 300 }, warmUpTicks: 600 },
  { game: 'horde', params: { crowd: 1000 }, warmUpTicks: 600 },
  { game: 'horde', params: { crowd: 10000 }, warmUpTicks: 600 },
];

/** Runs in the page, and leaves the function that measures as `window.playFrames`. */
async function prepare({ game: name, params, warmUpTicks, screen }) {
  const { loadGame } = await import('/share/samerun/web/src/index.js');
  const { Painter, Sprites } = await import('/share/samerun/web/src/browser/index.js');
  const game = await loadGame(`/games/${name}.wasm`);
  const context = Object.assign(document.createElement('canvas'), screen).getContext('2d', {
    alpha: false,
  });
  const painter = new Painter(context, await Sprites.load(game));
  const run = game.start({ seed: 4, params });
  while (run.tick < warmUpTicks && run.step());

  const timed = (work) => {
    const startMs = performance.now();
    work();
    return performance.now() - startMs;
  };
  const playFrame = () => {
    let list;
    const tick = timed(() => run.step());
    const draw = timed(() => (list = run.draw(screen)));
    const paint = timed(() => painter.paint(list));
    // Reading a pixel makes the browser do the work that it has put off.
    const raster = timed(() => context.getImageData(0, 0, 1, 1));
    return { tick, draw, paint, raster, all: tick + draw + paint + raster };
  };
  window.playFrames = (length) => ({
    samples: Array.from({ length }, playFrame),
    commands: painter.commands,
  });
}

function percentile(samples, part, share) {
  const sorted = samples.map((sample) => sample[part]).sort((a, b) => a - b);
  return Number(sorted[Math.floor(share * (sorted.length - 1))].toFixed(1));
}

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
  const rows = {};
  for (const scene of SCENES) {
    await page.evaluate(prepare, { ...scene, screen: SCREEN });
    const play = (frames) => page.evaluate((frames) => window.playFrames(frames), frames);
    await play(WARM_UP_FRAMES);
    const startMs = await cpuMs();
    const { samples, commands } = await play(FRAMES);
    const meanCpuMs = ((await cpuMs()) - startMs) / FRAMES;
    const medians = Object.keys(samples[0]).map((part) => [part, percentile(samples, part, 0.5)]);
    rows[`${scene.game} ${new URLSearchParams(scene.params)}`] = {
      commands,
      ...Object.fromEntries(medians),
      'all, 99%': percentile(samples, 'all', 0.99),
      'all, mean CPU': Number(meanCpuMs.toFixed(1)),
    };
  }
  console.log(`Median milliseconds of ${FRAMES} frames at ${SCREEN.width} × ${SCREEN.height}`);
  console.table(rows);
} finally {
  await browser.close();
  host.stop();
}
