// The example is built against an install, and played in a real window with real key events.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildProject, installAndMove, succeed } from '../package/tools.mjs';
import { assertRanksHonestly } from '../support/ranked.mjs';
import { samerunJson, sourceDir } from '../support/samerun.mjs';

// The key is pressed again and again until the game ends, so it cannot be missed.
const PLAY = `(while xdotool keydown Left sleep 0.1 keyup Left keydown Left sleep 0.1; do :; done) &
  "$@"; status=$?; kill $!; exit $status`;

test('a run in its own SDL loop ranks on a board that runs the wasm', async () => {
  const settings = { CMAKE_PREFIX_PATH: installAndMove() };
  const build = buildProject(join(sourceDir, 'examples/own-loop'), settings);
  await assertRanksHonestly(join(build, 'dodge.wasm'), (seed, replay) => {
    const env = { ...process.env, SDL_VIDEODRIVER: 'x11', SDL_RENDER_DRIVER: 'software' };
    const game = [join(build, 'dodge'), seed, replay];
    const said = succeed(
      'xvfb-run',
      ['-a', '-s', '-screen 0 1280x1024x24 -noreset', 'sh', '-c', PLAY, 'sh', ...game],
      { env },
    );
    const { events } = samerunJson(['inspect', replay]);
    assert.ok(events.some(({ input, value }) => input === 'left' && value === 1));
    return Number(said.match(/^score (\d+)$/m)[1]);
  });
});
