// Freedoom's demos are recorded keys, so any difference in the game shows in where they end.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratchFolder, sourceDir } from '../support/samerun.mjs';
import { library } from '../web/shared.mjs';
import { buildDoomDemos, debianSource, nativeDoom } from './debian.mjs';

const MAX_TICKS = 20 * 60 * 60;

const scratch = scratchFolder();
const finder = join(scratch, 'doom_player.so');
const doom = join(debianSource('chocolate-doom'), 'src');
writeFileSync(join(scratch, 'config.h'), '');
execFileSync('cc', [
  ...['-shared', '-fPIC', '-o', finder, join(sourceDir, 'tests/sdl2/doom_player.c')],
  ...[scratch, doom, join(doom, 'doom'), '/usr/include/SDL2'].map((folder) => `-I${folder}`),
]);

function endNatively(wad, demo) {
  const args = ['-timedemo', `demo${demo}`, '-nodraw', '-nosound'];
  const [[program, ...all], options] = nativeDoom(wad, args, { LD_PRELOAD: finder });
  const { stdout, stderr } = spawnSync(program, all, options);
  const [, tic] = /timed (\d+) gametics/.exec(stderr);
  const [, kills, x, y] = /kills (\S+) x (\S+) y (\S+)/.exec(stdout);
  return [tic, kills, x, y].map(Number);
}

/** A demo has ended when the level's tic goes back. */
async function endsInSamerun(wad, count) {
  const run = (await library.loadGame(buildDoomDemos(wad))).start();
  const ends = [];
  for (let last = [0]; ends.length < count && run.tick < MAX_TICKS && run.step();) {
    const values = run.values();
    const now = ['tic', 'kills', 'x', 'y'].map((name) => Number(values.get(name) ?? 0));
    if (now[0] < last[0]) ends.push(last);
    last = now;
  }
  return ends;
}

for (const [wad, demos] of [
  ['freedoom1', [1, 2, 3, 4]],
  ['freedoom2', [1, 2, 3]],
]) {
  test(`the demos of ${wad} end at the tic, kills and position of the native program`, async (t) => {
    const native = demos.map((demo) => endNatively(wad, demo));
    t.diagnostic(JSON.stringify(native));
    assert.ok(native.every(([tic]) => tic > 100) && native.some(([, kills]) => kills > 0));
    assert.deepEqual(await endsInSamerun(wad, demos.length), native);
  });
}
