// How long the first verdict on a new build takes: against compiling it well first, and with 40 MB
// of data against none. Every round starts with an empty cache.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { samerunJson, scratchCopy, scratchFolder } from '../../tests/support/samerun.mjs';

const ROUNDS = 3;
const DATA_BYTES = 40_000_000;
const CLOCK_TICKS_A_SECOND = 100;

delete process.env.SAMERUN_QUICK_WASM;

/** CPU time of the child processes that have been waited for. */
function childSeconds() {
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ');
  return (Number(fields[13]) + Number(fields[14])) / CLOCK_TICKS_A_SECOND;
}

function timed(work) {
  const [wall, cpu] = [performance.now(), childSeconds()];
  work();
  return { wall: (performance.now() - wall) / 1000, cpu: childSeconds() - cpu };
}

/** The optimised library is made in the background, and must not run into the next round. */
async function untilOptimised(cache) {
  const folder = join(cache, 'wasm');
  while (!readdirSync(folder).every((entry) => existsSync(join(folder, entry, 'game.so')))) {
    await sleep(100);
  }
}

async function firstVerdict(wasm, replay) {
  const cache = scratchFolder();
  const env = { ...process.env, SAMERUN_CACHE: cache };
  const time = timed(() => samerunJson(['verify', wasm, replay], 0, { env }));
  await untilOptimised(cache);
  return time;
}

function compileWell(wasm) {
  const options = { cwd: scratchFolder() };
  return timed(() => {
    execFileSync('wasm2c', [wasm, '-o', 'game.c'], options);
    execFileSync('gcc', ['-O2', '-w', '-fPIC', '-c', 'game.c'], options);
  });
}

const cave = scratchCopy('games/cave');
const plain = samerunJson(['build', cave, '-o', scratchFolder()]);
const replay = join(scratchFolder(), 'minute.srr');
samerunJson(['record', plain.dev, '--pilot', 'expert', '--seed', 1, '--ticks', 3600, '-o', replay]);

const manifestPath = join(cave, 'samerun.json');
const manifest = existsSync(manifestPath) ? JSON.parse(readFileSync(manifestPath, 'utf8')) : {};
writeFileSync(join(cave, 'level.bin'), randomBytes(DATA_BYTES));
writeFileSync(manifestPath, JSON.stringify({ ...manifest, data: { big_level: 'level.bin' } }));
const large = samerunJson(['build', cave]);

const ways = {
  'wasm2c and gcc -O2 on cave.wasm': () => compileWell(plain.wasm),
  'the first verdict on cave.wasm': () => firstVerdict(plain.wasm, replay),
  'the same with 40 MB of data': () => firstVerdict(large.wasm, replay),
};
const best = Object.keys(ways).map((name) => ({ name, wall: Infinity, cpu: Infinity }));
for (let round = 0; round < ROUNDS; round++) {
  for (const row of best) {
    const { wall, cpu } = await ways[row.name]();
    Object.assign(row, { wall: Math.min(row.wall, wall), cpu: Math.min(row.cpu, cpu) });
  }
}
best.forEach((row, i) => {
  const show = (key) =>
    `${row[key].toFixed(2)} s ${key}` +
    (i > 0 ? ` (${(row[key] / best[i - 1][key]).toFixed(2)}x the row above)` : '');
  console.log(`${row.name.padEnd(34)} ${show('wall').padEnd(36)} ${show('cpu')}`);
});
