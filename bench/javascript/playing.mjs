// What playing through Samerun costs over the bare game: the CPU time of all of Chromium's processes
// in each second of play. The window fits the game, since without a GPU scaling costs more than all
// else.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { build as bundle } from 'esbuild';
import { GAMES, build, fromPackage, gameFolder } from '../../tests/javascript/shared.mjs';
import { launchChromium, openPage, untilPhase } from '../../tests/support/browser.mjs';
import { scratchFolder } from '../../tests/support/samerun.mjs';
import { serveFolder } from '../../tests/support/static.mjs';

const [WARM_UP_MS, MEASURED_MS] = [2000, 3000];
const ROUNDS = 4;
const { loadGame } = await fromPackage('src/index.js');
const { readProject } = await fromPackage('cli/project.mjs');
const { writeSite } = await fromPackage('cli/site.mjs');
const root = scratchFolder();

/** Writes NAME/bare and NAME/samerun. */
async function publish(name) {
  const { folder, entry } = readProject(gameFolder(name));
  const bare = join(root, name, 'bare');
  cpSync(folder, bare, { recursive: true });
  cpSync(join(folder, name === 'pixi' ? 'public' : '.'), bare, { recursive: true });
  const module = name === 'pixi' ? 'main.ts' : entry;
  if (name !== 'canvas') {
    await bundle({
      entryPoints: [join(folder, module)],
      bundle: true,
      format: 'esm',
      outfile: join(bare, 'main.js'),
    });
    writeFileSync(
      join(bare, 'index.html'),
      '<!doctype html><body style="margin: 0"><script type="module" src="main.js"></script>',
    );
  }
  const { release } = await build(folder);
  writeSite(join(root, name, 'samerun'), await loadGame(release), release, {});
}

const host = await serveFolder(root);
const browser = await launchChromium();
const devtools = await browser.newBrowserCDPSession();

async function cpuMsPerSecond(page) {
  const cpuMs = async () => {
    const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
    return 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  await sleep(WARM_UP_MS);
  const before = await cpuMs();
  await sleep(MEASURED_MS);
  const used = (await cpuMs()) - before;
  const phase = await page.evaluate(() => document.body.dataset.phase ?? 'playing');
  await page.context().close();
  // A run that has ended costs nothing, and so does not count.
  return phase === 'playing' ? (1000 * used) / MEASURED_MS : Infinity;
}

async function startFramed(name, viewport) {
  const page = await openPage(browser, `${host.url}/${name}/samerun/`, { viewport });
  await page.click('#play');
  await untilPhase(page, 'playing');
  return page;
}

/** The size of what the game shows, from how far the page enlarges it in a wide and a tall window. */
async function ownSize(name) {
  const LONG = 4000;
  const page = await startFramed(name, { width: 500, height: 500 });
  const scaleIn = async (viewport) => {
    await page.setViewportSize(viewport);
    await sleep(WARM_UP_MS);
    const transform = await page.$eval('iframe', ({ style }) => style.transform);
    return Number(/scale\((.*)\)/.exec(transform)[1]);
  };
  const width = Math.round(200 / (await scaleIn({ width: 200, height: LONG })));
  const height = Math.round(200 / (await scaleIn({ width: LONG, height: 200 })));
  await page.context().close();
  return { width, height };
}

const rows = {};
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : GAMES) {
    await publish(name);
    const viewport = await ownSize(name);
    let [bare, framed] = [Infinity, Infinity];
    for (let round = 0; round < ROUNDS; round++) {
      const before = () => (window.samerun = { setScore() {}, end() {} });
      bare = Math.min(
        bare,
        await cpuMsPerSecond(
          await openPage(browser, `${host.url}/${name}/bare/`, { viewport, before }),
        ),
      );
      framed = Math.min(framed, await cpuMsPerSecond(await startFramed(name, viewport)));
    }
    const figures = {
      'bare, ms a second': bare,
      'in Samerun': framed,
      'more, %': 100 * (framed / bare - 1),
    };
    rows[name] = Object.fromEntries(
      Object.entries(figures).map(([key, x]) => [key, Math.round(x)]),
    );
  }
} finally {
  await browser.close();
  host.stop();
}
console.table(rows);
