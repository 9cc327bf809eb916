// Twenty runs of each game, with random input, half from each browser, verified in the sandbox.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { samerun, scratchFolder } from '../support/samerun.mjs';
import { GAMES, build, check, gameFolder, openBrowser } from './shared.mjs';

const [RUNS, TICKS] = [10, 600];
delete process.env.SAMERUN_QUICK_WASM;

for (const name of GAMES) {
  for (const [i, program] of ['chromium', 'firefox-esr'].entries()) {
    test(`${name}, in ${program}`, async (t) => {
      const built = await build(gameFolder(name));
      const browser = await openBrowser(program);
      t.after(() => browser.close());
      const { leaks, probes } = await check(built, browser, {
        seed: BigInt(1 + i * RUNS),
        runs: RUNS,
        ticks: TICKS,
      });
      assert.deepEqual(leaks, []);
      assert.equal(probes.length, RUNS);

      const wasm = join(scratchFolder(), 'game.wasm');
      writeFileSync(wasm, built.release);
      const { status, stdout } = samerun(['verify', wasm, ...probes.map(({ replay }) => replay)]);
      assert.equal(status, 0, stdout);
    });
  }
}
