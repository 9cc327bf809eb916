// `check` on games that run only as wasm, and on games of several players.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { samerunJson, scratchFolder } from '../support/samerun.mjs';
import { assertClean, leakFolder } from './planted.mjs';
import { smallGame } from './small_game.mjs';

const names = (results) => results.map(({ name }) => name);
const brief = (leaks) => leaks.map(({ kind, line }) => [kind, line]);

function memoryGame(...lines) {
  const folder = smallGame({ fields: '', step: '' });
  writeFileSync(join(folder, 'game.c'), ['#include <samerun/samerun.h>', ...lines].join('\n'));
  return folder;
}

test("a memory game's globals, rand, sinf and unset heap are the same in every wasm run", () => {
  const folder = memoryGame(
    '#include <math.h>',
    '#include <stdlib.h>',
    'static int total, frames;',
    'static void step(void *state, sr_ctx *ctx) {',
    '    int *unset = malloc(sizeof *unset);',
    '    total += rand() % 5 + (int)(9 * sinf(total * 0.3f + 1)) + (*unset & 1) + frames;',
    '    free(unset);',
    '    sr_ctx_set_score(ctx, total);',
    '}',
    'static void draw(const void *a, const void *b, sr_frame *frame) { frames++; }',
    'SR_GAME(game, .name = "small", .step = step, .draw = draw);',
  );
  const report = samerunJson(['check', folder, '--ticks', 200]);
  assertClean(report);
  assert.equal(report.coverage.reached, report.coverage.lines);
  assert.ok(names(report.probes).includes('no-drawing') && !names(report.probes).includes('heap'));

  const bare = samerunJson(['check', join(folder, 'build/small.wasm'), '-o', scratchFolder()]);
  assertClean(bare);
  assert.deepEqual([bare.coverage, names(bare.probes)], [null, names(report.probes)]);
});

test("a memory game's recursion is named by its line", () => {
  const folder = memoryGame(
    'static volatile int depth = 100000;',
    'static int dive(int left) { volatile int here = left; if (left == 0) return 0;',
    '    return dive(left - 1) ^ here; }',
    'static void step(void *state, sr_ctx *ctx) {',
    '    if (sr_ctx_tick(ctx) == 3) sr_ctx_set_score(ctx, dive(depth)); }',
    'SR_GAME(game, .name = "small", .step = step);',
  );
  const { leaks } = samerunJson(['check', folder, '--ticks', 20], 1);
  assert.deepEqual(brief(leaks), [['recursion', 4]]);
  assert.equal(leaks[0].tick, 3);
});

test('an SDL2 program is clean, unless its score follows from work that a server skips', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'samerun.json'), '{"name": "blink", "kind": "sdl2"}');
  const checkWith = (counted, status) => {
    const lines = [
      '#include <SDL.h>',
      '#include <samerun/program.h>',
      'int main(int argc, char **argv) {',
      '    SDL_Init(SDL_INIT_VIDEO);',
      '    for (int keys = 0, frames = 0;; SDL_Delay(16)) {',
      '        for (SDL_Event e; SDL_PollEvent(&e);) keys += e.type == SDL_KEYDOWN;',
      '        if (sr_program_is_shown()) frames += keys;',
      `        sr_program_set_score(${counted} + rand() % 3 + SDL_GetTicks());`,
      '    }',
      '}',
    ];
    writeFileSync(join(folder, 'main.c'), lines.join('\n'));
    return samerunJson(['check', folder, '--runs', 2, '--ticks', 100], status);
  };
  assertClean(checkWith('keys', 0));
  assert.deepEqual(brief(checkWith('frames', 1).leaks), [['draw', 7]]);
});

test('a game of several players is played as a match over a bad network', () => {
  const match = (path, status) =>
    samerunJson(
      ['check', leakFolder(path), '-o', scratchFolder(), '--probe', 'network', '--ticks', 600],
      status,
    );
  assert.deepEqual(brief(match('attack-serial', 1).leaks), [['network', null]]);
  assert.deepEqual(match('attack-serial/mended', 0).probes.at(-1), {
    name: 'network',
    status: 'passed',
  });
});
