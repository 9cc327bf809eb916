// A board's limit on CPU time follows what `board add` measures of its game.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { writeGame } from '../loader/tiny.mjs';
import { samerunJson } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer, until } from '../support/server.mjs';
import { get, joinAs, record, sendNew } from './service.mjs';

const UNTIMED = ['--period', 'all', '--timing', 'off'];

/** A game that does `work` in each tick, as wasm only, so that a run is quick to record. */
function buildGame(work) {
  const folder = writeGame({
    'tiny.c': `#include <samerun/game.h>
      SR_STRUCT(tiny, (int32_t, ticks));
      static void step(void *state, sr_ctx *ctx) {
          int32_t tick = ++((tiny *)state)->ticks;
      #ifdef __wasm__
          ${work}
      #endif
          if (tick == sr_ctx_param(ctx, 0)) sr_ctx_end(ctx);
      }
      SR_GAME(tiny_game, .name = "tiny", .schema = SR_SCHEMA_OF(tiny), .step = step,
              .params = {{"ticks", .max = 100000}});`,
  });
  samerunJson(['build', folder]);
  return { wasm: join(folder, 'build/tiny.wasm'), so: join(folder, 'build/tiny.so') };
}

test("a heavy game's honest run is verified, though it needs more than the usual limit", async (t) => {
  const { wasm, so } = buildGame('for (volatile int i = 0; i < 20000000; i++) {}');
  const db = scratchDb();
  const { cpu_ms_a_second: cost } = addBoard(db, 'heavy', wasm, UNTIMED);
  assert.equal(addBoard(db, 'heavy', wasm).outcome, 'settings');
  const server = await startServer(db);
  t.after(() => server.stop());

  // The usual limit is 10 s and a quarter of the run's length. This run needs 3 s more.
  const ticks = Math.ceil((60 * 13000) / (cost - 250));
  const { seed } = await get(server, '/v1/boards/heavy');
  const { bytes } = record(seed, so, ['--param', `ticks=${ticks}`]);
  const sent = await sendNew(server, await joinAs(server, 'Ada'), 'heavy', bytes, {
    params: { ticks },
  });
  const status = async () => (await get(server, `/v1/runs/${sent.id}`)).status;
  await until(async () => (await status()) !== 'pending', 'the verdict', 900_000);
  assert.equal(await status(), 'verified');
});

test('a light game that falls into an endless loop is not taken for a heavy one', () => {
  const { wasm } = buildGame('for (volatile int i = 0; tick == 600; i = 0) {}');
  assert.equal(addBoard(scratchDb(), 'loop', wasm, UNTIMED).cpu_ms_a_second, undefined);
});
