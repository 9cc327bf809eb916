// The CPU time to verify a JavaScript game's run in the sandbox, against the same ticks in Node's own
// engine and against the run's length. Both times include loading the game.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  GAMES,
  build,
  fromPackage,
  gameFolder,
  openBrowser,
} from '../../tests/javascript/shared.mjs';
import { program, scratchFolder } from '../../tests/support/samerun.mjs';

const TICKS = 3600;
const SEEDS = 5;
const ROUNDS = 3;
/** The others look at their surroundings, and Node's are not a browser's. */
const COMPARED_WITH_NODE = ['matter', 'planck'];
const { DEVICES, keysToPress } = await fromPackage('cli/check.mjs');
const folder = scratchFolder();
delete process.env.SAMERUN_QUICK_WASM;

/** Of `samerun` and all that it starts. */
function cpuSeconds(...args) {
  const printed = String(execFileSync('bash', ['-ec', '"$@"; times', 'bash', program, ...args]));
  const times = [...printed.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  return times.reduce((sum, [, minutes, seconds]) => sum + 60 * minutes + Number(seconds), 0);
}

/** The longest of a few runs with random input, of a minute at most. */
async function record(browser, built) {
  let longest;
  for (let seed = 1; seed <= SEEDS && longest?.steps.length !== TICKS; seed++) {
    const trial = {
      seed: String(seed),
      device: DEVICES[0],
      keys: keysToPress(built.keys),
      ticks: TICKS,
    };
    const played = await browser.run(built.release, 'play', trial);
    if (!(longest?.steps.length > played.steps.length)) longest = { ...played, seed };
  }
  return longest;
}

const browser = await openBrowser('chromium');
const runs = [];
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : GAMES) {
    const built = await build(gameFolder(name));
    const { seed, steps, hashes, replay } = await record(browser, built);
    const files = ['wasm', 'srr', 'json'].map((kind) => join(folder, `${name}.${kind}`));
    const ticks = JSON.stringify({ seed, steps: steps.map((step) => [...step]) });
    [built.release, replay, ticks].forEach((content, i) => writeFileSync(files[i], content));
    runs.push({ name, files, length: steps.length / 60, hash: hashes.at(-1) });
  }
} finally {
  await browser.close();
}

// This waits for the optimised engine. No later game may need a compiler, so they get no PATH.
execFileSync(program, [
  'record',
  runs[0].files[0],
  '--ticks',
  '1',
  '-o',
  join(folder, 'first.srr'),
]);

const rows = {};
for (const {
  name,
  files: [wasm, replay, ticks],
  length,
  hash,
} of runs) {
  const inNode = () => {
    const script = fileURLToPath(new URL('in-node.mjs', import.meta.url));
    const found = JSON.parse(execFileSync(process.execPath, [script, wasm, ticks]));
    assert.equal(found.hash, hash, `${name} plays differently in Node`);
    return found.seconds;
  };
  const startMs = performance.now();
  execFileSync(program, ['verify', wasm, replay], { env: { ...process.env, PATH: '' } });
  const first = (performance.now() - startMs) / 1000;
  const least = (measure) => Math.min(...Array.from({ length: ROUNDS }, measure));
  const sandbox = least(() => cpuSeconds('verify', wasm, replay));
  const node = COMPARED_WITH_NODE.includes(name) ? least(inNode) : NaN;
  const figures = {
    ...{ 'run, s': length, 'sandbox, s': sandbox, 'Node, s': node },
    ...{ 'times Node': sandbox / node, 'times real time': length / sandbox },
    'first verdict, no compiler, s': first,
  };
  rows[name] = Object.fromEntries(
    Object.entries(figures).map(([key, x]) => [key, +x.toPrecision(3)]),
  );
}
console.table(rows);
