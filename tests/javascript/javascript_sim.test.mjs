// "samerun/sim": its Math, its leak check, its bundling, and its games in a module.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { scratchFolder, sourceDir } from '../support/samerun.mjs';
import { build, fromPackage, packageDir, writeGame } from './shared.mjs';

const nativeExp = Math.exp;
const { defineGame, findLeak } = await fromPackage('src/sim/index.js');
const { loadGame } = await fromPackage('src/index.js');
const alias = { 'samerun/sim': join(packageDir, 'src/sim/index.js') };

test("Math keeps its answers over its whole range, and its last bits are the module's", () => {
  assert.ok(Math.abs(Math.exp(22) - 3584912846.131592) < 1e-6);
  assert.ok(Math.abs(Math.log(1e-10) + 23.025850929940457) < 1e-14);
  assert.deepEqual(
    [Math.pow(2, 32), Math.sin(NaN), Math.pow(1, Infinity), Math.hypot(3, 4, 12), Math.tan('0')],
    [4294967296, NaN, NaN, 13, 0],
  );
  const differing = Array.from({ length: 500 }, (_, i) => i / 37).filter(
    (x) => Math.exp(x) !== nativeExp(x),
  );
  assert.ok(differing.length > 0, "Node's own exp would have desynced");
});

const walker = (move) =>
  defineGame({
    name: 'walker',
    inputs: [{ name: 'jump' }, { name: 'lean', steps: 8 }],
    create: () => ({
      ...{ score: 0, ended: false, x: 0 },
      step(inputs) {
        this.x += move(inputs);
      },
      digest(digest) {
        digest.f64('x', this.x);
      },
    }),
  });

test('findLeak makes its own inputs, and tells a screen from what an earlier run left', () => {
  let [width, total] = [0, 0];
  const find = (move) =>
    findLeak(walker(move), { maxSeconds: 3, useDevice: (device) => (width = device.width) });
  assert.equal(find((inputs) => inputs.presses('jump') * width).cause, 'screen');
  assert.equal(find((inputs) => inputs.value('lean') * width).field, 'x');
  assert.equal(find(() => total++).cause, 'earlier_run');
  // This shows only in the third run, whose device is not the cause.
  total = 0;
  assert.equal(find(() => +(total++ > 400)).cause, 'earlier_run');
  assert.equal(
    find((inputs) => inputs.value('lean')),
    null,
  );
});

const PILE = `
  import Matter from 'matter-js';
  import { defineGame } from 'samerun/sim';
  export const pile = defineGame({
    name: 'pile',
    inputs: [{ name: 'drop' }],
    create(world) {
      const [engine, dice] = [Matter.Engine.create(), world.stream('shapes')];
      Matter.Composite.add(engine.world, Matter.Bodies.rectangle(0, 99, 400, 20, { isStatic: true }));
      return {
        score: 0,
        ended: false,
        step(inputs) {
          const shape = () => Matter.Bodies.polygon(dice.random() * 30, 0, 5, 15, { angle: dice.random() });
          if (inputs.presses('drop')) Matter.Composite.add(engine.world, shape()), this.score++;
          Matter.Engine.update(engine, 1000 / 60);
        },
        digest: (digest) => digest.list('bodies', engine.world.bodies, ({ angle }) => digest.f64('angle', angle)),
      };
    },
  });`;

test('a matter-js game is bundled in either format, and its module verifies what Node recorded', async () => {
  const folder = writeGame({
    'pile.js': PILE.replace(
      "'matter-js'",
      JSON.stringify(join(sourceDir, 'node_modules/matter-js/build/matter.js')),
    ),
    'record.js': `import { pile } from './pile.js';
      const run = pile.start({ seed: 3 });
      while (run.tick < 240) run.input('drop', run.tick % 30 === 0), run.step();
      console.log(run.finish().join());`,
    'samerun.json': '{ "kind": "javascript", "entry": "pile.js" }',
  });
  const [replay, again] = ['esm', 'iife'].map((format) => {
    const outfile = join(scratchFolder(), 'bundle.mjs');
    buildSync({ entryPoints: [join(folder, 'record.js')], bundle: true, format, alias, outfile });
    return Uint8Array.from(String(execFileSync('node', [outfile])).split(','));
  });
  assert.deepEqual(replay, again);
  const verdict = (await loadGame((await build(folder)).release)).verify(replay);
  assert.deepEqual([verdict.message, verdict.ok, verdict.score], [undefined, true, 8]);
});

test('the main entry is bundled with samerun.wasm inside', () => {
  const outfile = join(scratchFolder(), 'bundle.js');
  const replay = [...readFileSync(join(sourceDir, 'tests/run/stored/format-1.srr'))];
  const contents = `import { inspectReplay } from './src/index.js';
    inspectReplay(Uint8Array.of(${replay})).then(({ claim }) => console.log(claim.ticks > 0));`;
  buildSync({ stdin: { contents, resolveDir: packageDir }, bundle: true, format: 'iife', outfile });
  assert.equal(String(execFileSync('node', [outfile])), 'true\n');
});
