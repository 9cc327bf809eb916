// The CPU time of `samerun check`, with its compilers: at first, and again after a one-line change.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withBox2d } from '../../tests/engines/crates.mjs';
import { program, scratchCopy, scratchFolder } from '../../tests/support/samerun.mjs';

delete process.env.SAMERUN_QUICK_WASM;
process.env.SAMERUN_CACHE = scratchFolder();

function cpuSeconds(...command) {
  const script = 'TIMEFORMAT="%U %S"; { time "$@" >/dev/null 2>&1; } 2>&1; (($? < 2))';
  const times = execFileSync('bash', ['-c', script, 'bash', ...command], { encoding: 'utf8' });
  return times.split(' ').reduce((sum, seconds) => sum + Number(seconds), 0);
}

function measure(folder, file, from, to) {
  const build = cpuSeconds(program, 'build', folder, '-o', scratchFolder());
  const first = cpuSeconds(program, 'check', folder);
  const source = readFileSync(join(folder, file), 'utf8');
  if (!source.includes(from)) throw new Error(`${file} has no "${from}"`);
  writeFileSync(join(folder, file), source.replace(from, to));
  const again = cpuSeconds(program, 'check', folder);
  const round = (seconds) => Number(seconds.toFixed(1));
  return { build: round(build), 'first check': round(first), 'after a change': round(again) };
}

const overBox2d = (path) => withBox2d(path, scratchFolder());
cpuSeconds(program, 'check', scratchCopy('tests/leaks/sinf')); // compiles the probe

console.log('Seconds of CPU (target for a game over Box2D after a change: 15)');
console.table({
  cave: measure(scratchCopy('games/cave'), 'cave.c', '.title = "', '.title = "New '),
  'Box2D, with a heap': measure(overBox2d('tests/check/cannon'), 'cannon.cpp', '> 16', '> 17'),
  'Box2D, a memory game': measure(overBox2d('tests/engines/crates'), 'crates.cpp', '? 10', '? 11'),
});
