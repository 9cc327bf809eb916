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

/** Submits a run of so many ticks, and gives it once it has its verdict. */
async function verdictOn(t, db, so, ticks) {
  const server = await startServer(db);
  t.after(() => server.stop());
  const { seed } = await get(server, '/v1/boards/tiny');
  const { bytes } = record(seed, so, ['--param', `ticks=${ticks}`]);
  const player = await joinAs(server, 'Ada');
  const { id } = await sendNew(server, player, 'tiny', bytes, { params: { ticks } });
  const judged = (run) => run.status !== 'pending' && run;
  return until(async () => judged(await get(server, `/v1/runs/${id}`)), 'the verdict', 900_000);
}

const HEAVY = 'for (volatile int i = 0; i < 20000000; i++) {}';

test("a heavy game's honest run is verified, even if its trial never left the menu", async (t) => {
  const db = scratchDb();
  const { wasm: heavy } = buildGame(HEAVY);
  const { cpu_ms_a_second: cost } = addBoard(db, 'heavy', heavy, UNTIMED);
  assert.equal(addBoard(db, 'heavy', heavy).outcome, 'settings');
  const { wasm, so } = buildGame(`if (sr_ctx_param(ctx, 0) > 0) ${HEAVY}`);
  assert.equal(addBoard(db, 'tiny', wasm, UNTIMED).cpu_ms_a_second, undefined);

  // The usual limit is 10 s and a quarter of the run's length. This run needs 3 s more.
  const ticks = Math.ceil((60 * 13000) / (cost - 250));
  assert.equal((await verdictOn(t, db, so, ticks)).status, 'verified');
});

test('an endless loop is not taken for a heavy game, in the trial or in a run', async (t) => {
  const db = scratchDb();
  const { wasm, so } = buildGame('for (volatile int i = 0; tick == 120; i = 0) {}');
  assert.equal(addBoard(db, 'tiny', wasm, UNTIMED).cpu_ms_a_second, undefined);
  assert.match((await verdictOn(t, db, so, 130)).message, /limit of 10 s of CPU time/);
});
