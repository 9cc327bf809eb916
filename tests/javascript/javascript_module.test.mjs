// Building a JavaScript game, and what its module does. No browser is needed here.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { samerunJson, scratchCopy } from '../support/samerun.mjs';
import { build, fromPackage, gameFolder, runModule, writeGame } from './shared.mjs';

const { Controls, loadGame } = await fromPackage('src/index.js');
const { SECTIONS, sectionsOf } = await fromPackage('src/package.js');

const rocks = await build(gameFolder('canvas'));
const buildScript = async (script) => (await build(writeGame(script))).release;

test('`samerun build` makes a module that any command can take, and builds only what is stale', async () => {
  const folder = scratchCopy('tests/javascript/games/canvas');
  const built = samerunJson(['build', folder]);
  assert.deepEqual([built.name, built.changed], ['rocks', true]);
  assert.deepEqual(readFileSync(built.wasm), rocks.release);
  assert.deepEqual(WebAssembly.Module.imports(await WebAssembly.compile(rocks.release)), []);
  assert.equal(samerunJson(['build', folder]).changed, false);

  writeFileSync(join(folder, 'rocks.js'), 'const fine = 1;\nlet let;\n');
  const { reason, message } = samerunJson(['build', folder], 2);
  assert.equal(reason, 'bad_game');
  assert.match(message, /^rocks\.js:2: /);
});

test('a run verifies, follows its seed and its input, and shows a change in what is drawn', async () => {
  const fire = (run) => {
    if (run.tick !== 5) return;
    new Controls(run.game, (...change) => run.input(...change.slice(0, 2))).key('Space', true, 0);
  };
  const play = (options) => runModule(rocks.release, 150, options);
  const runs = await Promise.all([{ act: fire }, { act: fire }, {}, { seed: 2 }].map(play));
  const digests = runs.map(({ digest }) => digest);
  assert.equal(digests[0], digests[1]);
  assert.equal(new Set(digests).size, 3);
  const replay = runs[0].finish();
  assert.equal(runs[0].game.verify(replay).ok, true);

  const folder = scratchCopy('tests/javascript/games/canvas');
  const source = readFileSync(join(folder, 'rocks.js'), 'utf8');
  writeFileSync(join(folder, 'rocks.js'), source.replace('400 * Math.cos', '401 * Math.cos'));
  const faster = await loadGame((await build(folder)).release);
  assert.equal(faster.verify(replay).reason, 'desync');
});

test('all games have the same code, so that a server compiles it once', async () => {
  const codeOf = (wasm) =>
    [...sectionsOf(wasm)].filter(({ id }) => !Object.values(SECTIONS).includes(id));
  assert.deepEqual(codeOf(await buildScript('samerun.end();')), codeOf(rocks.release));
});

test('timers, promises and frames run on ticks, in the order of a browser', async () => {
  const wasm = await buildScript(`
    const order: string[] = [];
    let frames = 0;
    samerun.stats({ frames: () => frames, ms: () => performance.now() });
    setTimeout(async () => {
      setTimeout(() => order.push('timer'));
      requestAnimationFrame(() => {
        samerun.setScore(+(order.join() === 'now,awaited,timer'));
        samerun.end();
        samerun.setScore(0);
      });
      Promise.resolve().then(() => order.push('awaited'));
      order.push('now');
    }, 1000);
    requestAnimationFrame(function count() { frames++; requestAnimationFrame(count); });`);
  const { result } = await runModule(wasm, 100);
  assert.deepEqual(result, { score: 1, finished: true, stats: { frames: 60, ms: 1000 } });
});

test('files arrive with their true sizes, and a missing one is a warning', async () => {
  const assets = join(gameFolder('phaser'), 'assets');
  const { release, warnings } = await build(
    writeGame({
      'index.html': `<img id="runner" src="art/runner.png"><script src="https://cdn.invalid/ads.js"></script>
        <script>
          const chime = new Audio('art/chime.wav');
          samerun.stats({ width: () => runner.width, ms: () => chime.duration * 1000 });
          fetch('levels.json');
        </script>`,
      'samerun.json': JSON.stringify({ kind: 'javascript', files: { '/art': assets } }),
    }),
  );
  const wave = readFileSync(join(assets, 'chime.wav'));
  assert.deepEqual((await runModule(release, 1)).result.stats, {
    width: readFileSync(join(assets, 'runner.png')).readUInt32BE(16),
    ms: (1000 * wave.readUInt32LE(40)) / wave.readUInt32LE(28),
  });
  assert.match(
    warnings.join('\n'),
    /cdn\.invalid\/ads\.js, which a run cannot reach[^]*\/levels\.json/,
  );
});

test('collections are live, templates stay out of the page, and CSS animations end on ticks', async () => {
  const { release } = await build(
    writeGame({
      'index.html': `<style>.door { transition: opacity .5s cubic-bezier(0, 0, 1, 1) } .open { opacity: 0 }</style>
        <p id="door" class="door"></p><table id="grid"></table><template id="kit"><i id="spare"></i></template>
        <script>
          const cells = document.getElementsByTagName('td');
          const seen = { cells: 0, spares: 0, transition: 0, animation: 0 };
          samerun.stats(Object.fromEntries(Object.keys(seen).map((key) => [key, () => seen[key]])));
          for (let i = 0; i < 3; i++) grid.insertRow().insertCell();
          for (; cells.length > 0; seen.cells++) cells[0].remove();
          seen.spares = [document, kit.content].filter((root) => root.getElementById('spare')).length;
          setTimeout(() => {
            door.classList.add('open');
            grid.style.webkitAnimation = 'intro 200ms ease-out 2 both';
          }, 490);
          door.addEventListener('transitionend', () => (seen.transition += performance.now()));
          grid.addEventListener('webkitAnimationEnd', () => (seen.animation += performance.now()));
        </script>`,
    }),
  );
  const { stats } = (await runModule(release, 90)).result;
  assert.deepEqual(stats, { cells: 3, spares: 1, transition: 1000, animation: 900 });
});

const FAILURES = {
  'an exception': ['(null as any).x;', /threw TypeError.* at main\.ts:3/],
  'an exception in a promise': [
    '(async () => { await 0; (null as any).x; })();',
    /TypeError.* at main\.ts:3/,
  ],
  'a full heap': [
    'for (const all = []; ; ) all.push(new ArrayBuffer(1 << 22));',
    /heap is full.* at main\.ts:3/,
  ],
  'a score that is no number': ['samerun.setScore(NaN);', /takes a number, not NaN at main\.ts:3/],
};
for (const [name, [line, message]] of Object.entries(FAILURES)) {
  test(`${name} fails its run with the script's line, and no other run`, async () => {
    const script = (body) =>
      `type Unused = number;\nsetTimeout(() => {\n  if (samerun.seed === '1') { ${body} }\n}, 200);`;
    const honest = await runModule(await buildScript(script('')), 20);
    const game = await loadGame(await buildScript(script(line)));
    const verdict = game.verify(honest.finish());
    assert.equal(verdict.reason, 'trap');
    assert.match(verdict.message, message);
    const other = game.start({ seed: 2 });
    while (other.tick < 20) other.step();
  });
}

test('a manifest is read as people save it, and a wrong one is refused with its cause', async () => {
  const withManifest = (text) => build(writeGame({ 'index.html': '', 'samerun.json': text }));
  const saved = '\ufeff{ "Kind": "JavaScript",\r\n "Name": "saved" }\r\n';
  for (const encoding of ['utf8', 'utf16le']) {
    assert.equal((await withManifest(Buffer.from(saved, encoding))).name, 'saved');
  }
  for (const [text, message] of [
    ['{ "scren": [1, 2] }', /"scren" is not one of: .*screen/],
    ['{ "rate": 0 }', /"rate" must be a whole number from 1/],
    ['{ "entry": "game.html" }', /there is no .*game\.html/],
    ['{ "files": { "/a": "b" } }', /there is no .*\/b/],
    ['[', /samerun\.json: /],
  ]) {
    await assert.rejects(withManifest(text), { message });
  }
});
