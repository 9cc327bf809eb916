// What the tests and benchmarks of JavaScript games share.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildDir, scratchFolder, sourceDir } from '../support/samerun.mjs';

export const packageDir = join(buildDir, 'share/samerun/web');
export const fromPackage = (path) => import(pathToFileURL(join(packageDir, path)));

/** Written as they would be without Samerun, on libraries that come unchanged from npm. */
export const GAMES = ['canvas', 'matter', 'planck', 'pixi', 'phaser'];
export const gameFolder = (name) => join(sourceDir, 'tests/javascript/games', name);

const { buildGame } = await fromPackage('cli/build.mjs');
const { readProject } = await fromPackage('cli/project.mjs');
const { loadGame } = await fromPackage('src/index.js');

/** A new game's folder with these files. Given a text, that is its one script. */
export function writeGame(files, name = 'game') {
  const folder = join(scratchFolder(), name);
  const manifest = JSON.stringify({ kind: 'javascript', entry: 'main.ts' });
  const all = typeof files === 'string' ? { 'main.ts': files, 'samerun.json': manifest } : files;
  for (const [path, content] of Object.entries(all)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Builds a folder without writing to it: { release, development, warnings, keys }. */
export async function build(folder) {
  const warnings = [];
  const project = readProject(folder);
  const built = await buildGame(project, (warning) => warnings.push(warning));
  return { ...built, warnings, keys: project.keys };
}

/** Runs a game's module for some ticks, or to its end. `act` is called before each. */
export async function runModule(wasm, ticks, { seed = 1, act = () => {} } = {}) {
  const run = (await loadGame(wasm)).start({ seed });
  for (; run.tick < ticks && !run.over; run.step()) act(run);
  return run;
}

/** `samerun check` of a build, in a browser that is open already. */
export async function check(built, browser, options) {
  const { checkGame } = await fromPackage('cli/check.mjs');
  const plan = { seed: 1n, runs: 2, ticks: 300, folder: scratchFolder(), program: 'browser' };
  return checkGame(built.development, browser, { ...plan, keys: built.keys, ...options });
}

export async function openBrowser(name) {
  const browsers = await fromPackage('cli/browser.mjs');
  return browsers.openBrowser(browsers.findBrowser(name));
}

/** The number of the line of a file that has a text. */
export const lineWith = (path, text) =>
  readFileSync(path, 'utf8')
    .split('\n')
    .findIndex((line) => line.includes(text)) + 1;
