// The short golden replays, for builds of the sample games that were made elsewhere.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder, sourceDir } from '../support/samerun.mjs';
import { succeed } from './tools.mjs';

export const GAMES = ['cave', 'horde', 'lob'];

/** `verify(replay)` gets a path below the source tree, and returns { score, ticks, digest }. */
export function assertGoldens(game, verify) {
  const folder = `tests/golden/${game}`;
  const expected = JSON.parse(readFileSync(join(sourceDir, folder, 'expected.json'), 'utf8'));
  const files = Object.keys(expected).filter((file) => file.startsWith('short-'));
  assert.ok(files.length > 0);
  for (const file of files) {
    const { score, ticks, digest } = verify(`${folder}/${file}`);
    assert.deepEqual({ score, ticks, digest }, expected[file], `${game}/${file}`);
  }
}

/**
 * Links each game and verify_golden.c by one command. `header` is the amalgamation's; `compile` and
 * `link` are the words before and after the sources; `launch(program, replay)` runs the result.
 */
export function assertGoldensWith({ header, compile, link, launch }) {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'samerun'));
  for (const name of readdirSync(join(sourceDir, 'include/samerun'))) {
    writeFileSync(join(folder, 'samerun', name), `#include "${header}"\n`);
  }
  for (const game of GAMES) {
    const sources = readdirSync(join(sourceDir, 'games', game))
      .filter((name) => name.endsWith('.c'))
      .map((name) => join(sourceDir, 'games', game, name));
    const program = join(folder, `${game}.exe`);
    succeed(compile[0], [
      ...compile.slice(1),
      ...[`-I${folder}`, `-DGAME=${game}_game`, '-ffp-contract=off', '-o', program],
      ...[join(sourceDir, 'tests/package/verify_golden.c'), ...sources, ...link],
    ]);
    assertGoldens(game, (replay) => JSON.parse(launch(program, join(sourceDir, replay))));
  }
}
