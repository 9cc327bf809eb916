// The npm tarball, installed outside the checkout on a machine that has only Node and a browser.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { launchChromium, openPage, untilPhase } from '../support/browser.mjs';
import { buildDir, gameFile, scratchFolder, sourceDir } from '../support/samerun.mjs';
import { serveFolder } from '../support/static.mjs';
import { runModule, writeGame } from './shared.mjs';

const user = scratchFolder();
const run = (program, args, options) =>
  execFileSync(program, args, { cwd: user, encoding: 'utf8', ...options });
const tool = (name) => join(sourceDir, 'node_modules/.bin', name);

const tarball = run(join(sourceDir, 'scripts/pack-npm'), [buildDir, user]).trim();
writeFileSync(join(user, 'package.json'), '{}');
run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', `./${tarball}`]);

/** Debian starts Chromium from a shell script, which needs the others. */
const PROGRAMS = 'node npx sh chromium cat cut expr grep id ls sed tr uname awk'.split(' ');
const bare = scratchFolder();
for (const name of PROGRAMS) symlinkSync(run('which', [name]).trim(), join(bare, name));
const npx = (...args) =>
  JSON.parse(run('npx', ['samerun', ...args, '--json'], { env: { ...process.env, PATH: bare } }));

test('new, build, check, verify and export work with no C compiler, and the export plays', async (t) => {
  npx('new', 'dodge');
  run(tool('tsc'), ['-p', 'dodge']);
  assert.ok(existsSync(join(user, npx('build', 'dodge').wasm)));
  const { probes } = npx('check', 'dodge', '--runs', '1', '--ticks', '600');
  assert.match(probes[1].name, /the bot dodger/);
  assert.ok(npx('verify', 'dodge', probes[1].replay).score > 5);
  npx('export', 'dodge', '-o', 'site');

  const [host, browser] = [await serveFolder(join(user, 'site')), await launchChromium()];
  t.after(() => Promise.all([host.stop(), browser.close()]));
  const page = await openPage(browser, host.url, { viewport: { width: 360, height: 480 } });
  await page.click('#play');
  await untilPhase(page, 'over');
  assert.deepEqual(page.errors, []);
});

test("the README's sample runs, and the library has types", () => {
  const readme = readFileSync(join(sourceDir, 'web/README.md'), 'utf8');
  const sample = readme.match(/```js\n(.*?)```/s)[1];
  cpSync(gameFile('cave.wasm'), join(user, 'cave.wasm'));
  writeFileSync(join(user, 'sample.mjs'), sample);
  assert.match(run('node', ['sample.mjs']), /ok: true/);

  const misuse = `import { Host } from 'samerun/browser';
    import plugIn from 'samerun/vite';
    // @ts-expect-error
    new Host(run);
    // @ts-expect-error
    plugIn({ output: 1 });`;
  writeFileSync(join(user, 'sample.mts'), sample + misuse);
  const strictly = ['--strict', '--noEmit', '--skipLibCheck'];
  run(tool('tsc'), [...strictly, '--module', 'nodenext', '--target', 'es2022', 'sample.mts']);
});

test("the Vite plug-in builds what the game's other settings make, and keeps the author's lines", async () => {
  const folder = writeGame({
    'index.html': '<script type="module" src="/src/main.ts"></script>',
    'src/main.ts': `declare const BONUS: number;
      samerun.setScore(BONUS);
      setTimeout(() => (null as any).x.y(), 500);`,
    'vite.config.mjs': `import samerun from 'samerun/vite';
      export default { base: '/games/', define: { BONUS: 7 }, plugins: [samerun()] };`,
  });
  symlinkSync(join(user, 'node_modules'), join(folder, 'node_modules'));
  run(tool('vite'), ['build'], { cwd: folder });
  const wasm = readFileSync(join(folder, 'build/game.wasm'));
  assert.equal((await runModule(wasm, 1)).score, 7);
  await assert.rejects(runModule(wasm, 60), /at src\/main\.ts:3/);
});
