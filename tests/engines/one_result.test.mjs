// One .wasm gives one result in Node, the sandbox, Chromium and Firefox.
import assert from 'node:assert/strict';
import { copyFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launchChromium, launchFirefox } from '../support/browser.mjs';
import { buildDir, samerunJson, scratchFolder } from '../support/samerun.mjs';
import { serveFolder } from '../support/static.mjs';
import { builtWasm, load, playTo, storedFile, verifyInSandbox } from './shared.mjs';

const TOO_DEEP = /in tick 0: the game crashed: it recursed too deeply/;
const SHAPES = [0, 1, 2];
const depthGame = await load(builtWasm('depth'));

/** The score of a run, or why it failed. It goes to browsers as text. */
function outcome(game, params) {
  const run = game.start({ params });
  try {
    while (run.tick < 3 && run.step());
    return run.score;
  } catch (error) {
    return error.message;
  } finally {
    run.destroy();
  }
}

/** For each shape of frame, the greatest depth that Node survives. */
const limits = SHAPES.map((shape) => {
  let [good, bad] = [0, 1_000_000];
  while (bad - good > 1) {
    const depth = (good + bad) >> 1;
    if (outcome(depthGame, { shape, depth }) === depth) good = depth;
    else bad = depth;
  }
  return good;
});
const edges = SHAPES.flatMap((shape) => [1, 0].map((more) => ({ shape, depth: limits[shape] + more })));

function assertAtEdges(outcomes) {
  for (const [i, { shape, depth }] of edges.entries()) {
    if (depth > limits[shape]) assert.match(String(outcomes[i]), TOO_DEEP);
    else assert.equal(outcomes[i], depth);
  }
}

test('recursion is limited by the weight of its frames', () => {
  assert.ok(limits[0] > 3000 && limits[1] > 400 && limits[1] < limits[0] / 4, String(limits));
  assertAtEdges(edges.map((params) => outcome(depthGame, params)));
});

test('the sandbox traps at the same call', () => {
  const outcomes = edges.map((params) => {
    // A run that traps has no replay, so the native build, which goes deeper, records it.
    const replay = join(scratchFolder(), 'run.srr');
    const flags = Object.entries(params).flatMap(([name, value]) => ['--param', `${name}=${value}`]);
    samerunJson(['record', join(buildDir, 'tests/engines/depth.so'), ...flags, '-o', replay]);
    const verdict = verifyInSandbox(builtWasm('depth'), readFileSync(replay));
    return verdict.ok ? verdict.score : verdict.message;
  });
  assertAtEdges(outcomes);
});

test('a NaN is positive, where the module of 1.0 has the sign of this CPU', async () => {
  const run = playTo(await load(builtWasm('nan-sign')).then((game) => game.start()), 1);
  assert.equal(run.score, 1);
  assert.equal(verifyInSandbox(builtWasm('nan-sign'), run.finish()).score, 1);
  const old = playTo(await load(storedFile('nan-sign.wasm')).then((game) => game.start()), 1);
  assert.equal(old.score, process.arch === 'x64' ? -1 : 1);
});

const site = scratchFolder();
cpSync(join(buildDir, 'share/samerun/web'), site, { recursive: true });
for (const name of ['depth', 'nan-sign']) copyFileSync(builtWasm(name), join(site, `${name}.wasm`));
writeFileSync(join(site, 'index.html'), '<!doctype html>');
writeFileSync(
  join(site, 'outcomes.js'),
  `import { loadGame } from './src/index.js';
   ${outcome}
   export async function outcomes() {
     const [depth, nan] = await Promise.all(['depth.wasm', 'nan-sign.wasm'].map(loadGame));
     return [...${JSON.stringify(edges)}.map((params) => outcome(depth, params)), outcome(nan, {})];
   }`,
);
writeFileSync(
  join(site, 'worker.js'),
  `import('./outcomes.js').then((module) => module.outcomes()).then(postMessage, (error) => postMessage([error.message]));`,
);
const server = await serveFolder(site);
after(() => server.stop());

const browsers = {
  Chromium: launchChromium,
  Firefox: () => launchFirefox({ width: 400, height: 300 }),
};
for (const [name, launch] of Object.entries(browsers)) {
  test(`${name} traps at the same call and makes the same NaN, in a worker and a page`, async () => {
    const nanScore = outcome(await load(builtWasm('nan-sign')), {});
    const browser = await launch();
    try {
      const page = await browser.newPage();
      await page.goto(server.url);
      // The worker has the smaller stack, and goes first, while the frames are a baseline compiler's.
      for (const script of [
        `new Promise((resolve) => (new Worker('worker.js').onmessage = ({ data }) => resolve(data)))`,
        `import('./outcomes.js').then((module) => module.outcomes())`,
      ]) {
        const outcomes = await page.evaluate(script);
        assertAtEdges(outcomes);
        assert.equal(outcomes.at(-1), nanScore);
      }
    } finally {
      await browser.close();
    }
  });
}
