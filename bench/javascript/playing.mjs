// What playing through Samerun costs over the bare game: the CPU time of all of Chromium's processes
// in each second of play, at the game's own size.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { build as bundle } from 'esbuild';
import { GAMES, build, fromPackage, gameFolder } from '../../tests/javascript/shared.mjs';
import { launchChromium, openPage, untilPhase } from '../../tests/support/browser.mjs';
import { scratchFolder } from '../../tests/support/samerun.mjs';
import { serveFolder } from '../../tests/support/static.mjs';

const [WARM_UP_MS, MEASURED_MS] = [3000, 4000];
const ROUNDS = 3;
const { loadGame } = await fromPackage('src/index.js');
const { readProject } = await fromPackage('cli/project.mjs');
const { writeSite } = await fromPackage('cli/site.mjs');
const root = scratchFolder();

/** Writes NAME/bare and NAME/samerun. */
async function publish(name) {
  const { folder, entry, screen } = readProject(gameFolder(name));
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
  return { width: screen[0], height: screen[1] };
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

const rows = {};
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : GAMES) {
    const viewport = await publish(name);
    let [bare, framed] = [Infinity, Infinity];
    for (let round = 0; round < ROUNDS; round++) {
      const before = () => (window.samerun = { setScore() {}, end() {} });
      bare = Math.min(
        bare,
        await cpuMsPerSecond(
          await openPage(browser, `${host.url}/${name}/bare/`, { viewport, before }),
        ),
      );
      const page = await openPage(browser, `${host.url}/${name}/samerun/`, { viewport });
      await page.click('#play');
      await untilPhase(page, 'playing');
      framed = Math.min(framed, await cpuMsPerSecond(page));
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
