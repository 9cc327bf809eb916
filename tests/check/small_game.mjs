// Games of a few lines, for tests of what `check` and `diff` say.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/samerun.mjs';

/** Writes a game called "small" and returns its folder. The body of `step` is on line 5. */
export function smallGame({ fields, step, before = '', more = '', parent = '' }) {
  const folder = join(scratchFolder(), parent, 'small');
  mkdirSync(folder, { recursive: true });
  const source = [
    '#include <samerun/samerun.h>',
    `SR_STRUCT(small, ${fields});`,
    before,
    'static void step(void *state, sr_ctx *ctx) { small *s = state;',
    step,
    '}',
    `SR_GAME(game, .name = "small", .schema = SR_SCHEMA_OF(small), .step = step, ${more});`,
  ];
  writeFileSync(join(folder, 'game.c'), source.join('\n'));
  return folder;
}
