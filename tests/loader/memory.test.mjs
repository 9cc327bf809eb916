// Memory games: a descriptor with only `init` and `step`.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertRanksHonestly } from '../support/ranked.mjs';
import {
  program,
  samerun,
  samerunJson,
  scratchCopy,
  scratchFolder,
  sourceDir,
} from '../support/samerun.mjs';
import { memorySource, printedBy, recordRun, tinySource, writeGame } from './tiny.mjs';

const example = scratchCopy('examples/memory');
const built = samerunJson(['build', example]);
const scratch = (name) => join(scratchFolder(), name);

function pilotRun(game, seed, replay = scratch('run.srr')) {
  const args = ['record', game, '--pilot', 'chase', '--seed', seed, '-o', replay];
  return { ...samerunJson(args), replay };
}

/** The example with one change to its source. */
function changedExample(from, to) {
  const folder = scratchCopy('examples/memory');
  const source = readFileSync(join(folder, 'catch.c'), 'utf8');
  assert.ok(source.includes(from));
  writeFileSync(join(folder, 'catch.c'), source.replace(from, to));
  return folder;
}

test("a pilot's run on the folder ranks on a board that runs the release", async () => {
  assert.equal(built.native, null);
  assert.match(built.dev, /catch-dev\.wasm$/);
  assert.ok(!readFileSync(built.wasm).includes('chase'));
  await assertRanksHonestly(built.wasm, (seed, replay) => pilotRun(example, seed, replay).score);

  const run = pilotRun(example, 1);
  assert.ok(run.score >= 10);
  const verdict = samerunJson(['verify', built.wasm, run.replay]);
  assert.equal(verdict.digest, run.digest);
  assert.equal(verdict.stats.level, Math.min(3, 1 + Math.floor(run.score / 10)));
  assert.notEqual(pilotRun(example, 2).digest, run.digest);
});

test('a change to draw, which moves every address, breaks no replay', () => {
  const { replay } = pilotRun(example, 1);
  const redrawn = changedExample(
    '    sr_frame_view(',
    'static char trail[100000]; trail[rand() % 100000]++; sr_draw_circle(frame, trail[5], 0, 1, 0);' +
      'sr_frame_view(',
  );
  samerunJson(['verify', redrawn, replay]);
  assert.equal(pilotRun(redrawn, 1).digest, pilotRun(example, 1).digest);
});

test('diff and trace name reported values, and diff sees a random number that is not used', () => {
  const { replay } = pilotRun(example, 1);
  const fieldOf = (folder) => samerunJson(['diff', example, folder, replay], 1).replays[0].field;
  assert.equal(fieldOf(changedExample('SPEED = 6', 'SPEED = 7')), 'basket');
  assert.equal(fieldOf(changedExample('    apple **end', 'rand(); apple **end')), 'samerun.random');
  const traced = samerun(['trace', example, replay, 'basket', '--to', 2]);
  assert.equal(traced.stdout, 'tick,basket\n0,\n1,160\n2,166\n');
});

test('sweep gives each run globals of its own, on any number of threads', () => {
  const sweep = (jobs) =>
    samerunJson(['sweep', example, '--pilot', 'chase', '-n', 40, '-j', jobs]).rows[0];
  const [alone, together] = [sweep(1), sweep(2)];
  assert.equal(together.mean, alone.mean);
  const scores = [1, 2].map((seed) => pilotRun(example, seed).score);
  const firstTwo = samerunJson(['sweep', example, '--pilot', 'chase', '-n', 2, '-j', 2]).rows[0];
  assert.equal(firstTwo.mean, (scores[0] + scores[1]) / 2);
});

test('rand comes from the seed, constructors see it, and clocks count ticks', () => {
  const top = `#include <chrono>
    #include <cstdio>
    #include <cstdlib>
    #include <ctime>
    #include <unistd.h>
    static int early = rand();`;
  const body = `if (sr_ctx_tick(ctx) < 90) return;
    srand(time(nullptr)); int first = rand();
    srand(time(nullptr)); int again = rand();
    sleep(5);
    auto steady = std::chrono::steady_clock::now().time_since_epoch();
    printf("%d %d %d %lld %lld %lld\\n", early, first, again, (long long)time(nullptr),
           (long long)(clock() * 1000 / CLOCKS_PER_SEC), (long long)(steady.count() / 1000000));`;
  const folder = writeGame({ 'game.cpp': memorySource({ top, body }) });
  const [one, same, other] = [1, 1, 2].map((seed) => printedBy(folder, seed).trim().split(' '));
  assert.deepEqual(one, same);
  assert.equal(one[1], one[2]);
  assert.ok(one[0] !== other[0] && one[1] !== other[1]);
  assert.deepEqual(one.slice(3), [`${Date.UTC(2024, 0, 1) / 1000 + 1}`, '1500', '1500']);
});

test("a read a little past the heap's end does not trap", () => {
  const body = `volatile char *map = calloc(1024, 1024);
    sr_ctx_set_score(ctx, 1 + map[1024 * (1024 + 200)]);`;
  const folder = writeGame({ 'game.c': memorySource({ top: '#include <stdlib.h>', body }) });
  const { wasm } = samerunJson(['build', folder]);
  assert.equal(samerunJson(['verify', wasm, recordRun(wasm).replay]).score, 1);
});

test('a failed assertion says where it is', () => {
  const source = memorySource({ top: '#include <assert.h>', body: 'assert(1 + 1 == 3);' });
  const result = samerun(['record', writeGame({ 'game.c': source }), '-o', scratch('run.srr')]);
  assert.notEqual(result.status, 0);
  assert.match(result.stderr, /Assertion failed: 1 \+ 1 == 3 \((\.\/)?game\.c: step: \d+\)/);
});

test('the descriptor decides, however it is written, and files of the other form go', () => {
  const folder = writeGame({ 'game.c': `${memorySource()} /* no .schema */` });
  const asMemory = samerunJson(['build', folder]);
  assert.match(asMemory.dev, /\.wasm$/);

  const hidden = tinySource({ top: '#define STATE .schema' }).replace('.schema =', 'STATE =');
  const asSchema = samerunJson(['build', writeGame({ 'game.c': hidden }, folder)]);
  assert.ok(existsSync(asSchema.native) && !existsSync(asMemory.dev));
});

test('a wrong report fails the run with its cause', () => {
  const tooMany = `for (int i = 0; i < 2000; i++) {
      char name[16]; snprintf(name, sizeof name, "v%d", i); sr_ctx_report(ctx, name, i);
    }`;
  const cases = [
    [memorySource({ top: '#include <stdio.h>', body: tooMany }), /more than 1024 values/],
    [tinySource({ body: 'sr_ctx_report(ctx, "x", 1);' }), /is for memory games/],
  ];
  for (const [source, expected] of cases) {
    const result = samerun(['record', writeGame({ 'game.c': source }), '-o', scratch('run.srr')]);
    assert.match(result.stderr, expected);
  }
});

test('inspect reads its replay, whose events record it again', () => {
  const { replay, digest } = pilotRun(example, 3);
  const inputs = scratch('inputs.json');
  writeFileSync(inputs, samerun(['inspect', replay, '--json']).stdout);
  const again = ['record', built.wasm, '--seed', 3, '--inputs', inputs, '-o', scratch('run.srr')];
  assert.equal(samerunJson(again).digest, digest);
});

test('CMake builds it with samerun_add_modules, to which samerun_add_game points', () => {
  const configure = (call) => {
    const folder = writeGame({
      'CMakeLists.txt': `cmake_minimum_required(VERSION 3.21)
        project(user NONE)
        include("${sourceDir}/cmake/SamerunGame.cmake")
        ${call}(game "${example}")`,
    });
    const args = ['-S', folder, '-B', join(folder, 'out'), `-DSAMERUN_PROGRAM=${program}`];
    return { ...spawnSync('cmake', args, { encoding: 'utf8' }), out: join(folder, 'out') };
  };
  assert.match(configure('samerun_add_game').stderr, /only\s+as\s+wasm.*samerun_add_modules/s);
  const { out } = configure('samerun_add_modules');
  assert.equal(spawnSync('cmake', ['--build', out]).status, 0);
  assert.ok(readFileSync(join(out, 'catch.wasm')).equals(readFileSync(built.wasm)));
});
