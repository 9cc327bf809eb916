// The smallest game, written into folders for tests to build.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { samerun, samerunJson, scratchFolder } from '../support/samerun.mjs';

/** A game of one tick, which scores `points`. */
export const tinySource = ({ top = '', body = '', points = 1, name = 'tiny' } = {}) => `
#include <samerun/game.h>
${top}
SR_STRUCT(tiny, (int32_t, ticks));
static void step(void *state, sr_ctx *ctx) {
    ((tiny *)state)->ticks++;
    ${body}
    sr_ctx_add_score(ctx, ${points});
    sr_ctx_end(ctx);
}
SR_GAME(tiny_game, .name = "${name}", .schema = SR_SCHEMA_OF(tiny), .inputs = {{"tap"}}, .step = step);
`;

/** A memory game, which ends with the first tick that does not return from `body`. */
export const memorySource = ({ top = '', body = '' } = {}) => `
#include <samerun/game.h>
${top}
static void step(void *state, sr_ctx *ctx) {
    ${body}
    sr_ctx_end(ctx);
}
SR_GAME(tiny_game, .name = "tiny", .inputs = {{"tap"}}, .step = step);
`;

/** Writes { path: content } into a folder, by default a new one called tiny, and returns it. */
export function writeGame(files, folder = join(scratchFolder(), 'tiny')) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Records a run of a built game or a folder: { replay, score }. */
export function recordRun(game) {
  const replay = join(scratchFolder(), 'run.srr');
  return { replay, score: samerunJson(['record', game, '--seed', 1, '-o', replay]).score };
}

/** What a run of a game's folder prints. */
export function printedBy(folder, seed = 1) {
  samerunJson(['build', folder]);
  const result = samerun([
    'record',
    folder,
    '--seed',
    seed,
    '-o',
    join(scratchFolder(), 'run.srr'),
  ]);
  assert.equal(result.status, 0, result.stderr);
  return result.stderr;
}
