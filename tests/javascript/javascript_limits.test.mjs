// How much a JavaScript game's run may cost the server, and what is said of one that costs more.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { samerunJson, scratchFolder } from '../support/samerun.mjs';
import { build, runModule, writeGame } from './shared.mjs';

const BEFORE = 'performance.mark();\n'.repeat(3);
const FAILURES = {
  'an endless loop': [
    'for (let i = 0; i < 9; i = (i + 1) % 9);',
    /endless loop at or just after main\.ts:[45]$/,
  ],
  'an endless recursion': ['(function dive() { dive(); })();', /stack overflow at main\.ts:5/],
};
for (const [name, [line, message]] of Object.entries(FAILURES)) {
  test(`in the sandbox, ${name} is a verdict with the script's line`, async () => {
    const withBody = async (body) =>
      (await build(writeGame(`setTimeout(() => {\n${BEFORE}${body}\n}, 200);`))).release;
    const [wasm, replay] = ['game.wasm', 'run.srr'].map((file) => join(scratchFolder(), file));
    writeFileSync(replay, (await runModule(await withBody(''), 20)).finish());
    writeFileSync(wasm, await withBody(line));
    const verdict = samerunJson(['verify', wasm, replay], 1);
    assert.equal(verdict.reason, 'trap');
    assert.match(verdict.message, message);
  });
}
