// `diff`: where two builds diverge.
import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { gameFile, samerun, samerunJson, scratchFolder, sourceDir } from '../support/samerun.mjs';
import { smallGame } from './small_game.mjs';

const scratch = scratchFolder();
const inputs = '.inputs = {{"jump"}, {"lean", 8}}';
const fields = '(i32, jumps), (i32, x), (u8, count), (i32, marks, 4, count)';
const step = `s->jumps += sr_ctx_presses(ctx, 0) + sr_ctx_held(ctx, 0);
              s->x += sr_ctx_value(ctx, 1); sr_ctx_set_score(ctx, s->jumps);`;
const released = smallGame({ fields, step, more: inputs });

function record(name, events) {
  const [schedule, replay] = [`${name}.json`, `${name}.srr`].map((file) => join(scratch, file));
  writeFileSync(schedule, JSON.stringify({ events }));
  samerunJson(['record', released, '--seed', 1, '--inputs', schedule, '--ticks', 60, '-o', replay]);
  return replay;
}

const jump = (ms, value) => ({ ms, input: 'jump', value });
const idle = record('idle', []);
// Two taps within tick 6, then a lean from tick 30.
const busy = record('busy', [
  ...[jump(101, 1), jump(103, 0), jump(105, 1), jump(107, 0)],
  { ms: 505, input: 'lean', value: 0.5 },
]);

test('the native and the wasm build of a sample game agree, and keep the golden replays', () => {
  const golden = join(sourceDir, 'tests/golden/cave');
  const replays = readdirSync(golden).filter((name) => name.endsWith('.srr'));
  const builds = [gameFile('cave.so'), gameFile('cave.wasm')];
  const report = samerunJson(['diff', ...builds, ...replays.map((name) => join(golden, name))]);
  assert.deepEqual(
    report.replays.map((line) => [line.ok, line.build_a.keeps_replay, line.build_b.keeps_replay]),
    replays.map(() => [true, true, true]),
  );
});

test('new rules: the runs that they break, with tick, field and both values', () => {
  const changed = smallGame({
    fields,
    step: step.replace('s->x += ', 's->x += 2 * '),
    more: `${inputs}, .rules = 2`,
  });
  const report = samerunJson(['diff', released, changed, idle, busy], 1);
  assert.deepEqual(
    report.replays.map(({ ok }) => ok),
    [true, false],
  );
  const { tick, field, a, b, build_a: old, build_b: next } = report.replays[1];
  assert.deepEqual([tick, field, a, b], [30, 'x', '4', '8']);
  assert.deepEqual([old.score, old.keeps_replay, next.keeps_replay], [3, true, false]);

  const { stdout } = samerun(['diff', released, changed, idle, busy]);
  assert.match(stdout, /busy.srr: the builds diverge in tick 30\n {2}x is 4 in A and 8 in B/);
  assert.match(stdout, /1 of 2 replays play the same/);
});

test('schemas and inputs that differ are matched by name', () => {
  const reshaped = smallGame({
    fields: '(i64, x), (u32, age), (i32, jumps), (u8, count), (i32, marks, 9, count)',
    step: `s->age++; ${step.replace(/ctx, ([01])\)/g, (_, index) => `ctx, ${2 - index})`)}`,
    more: '.inputs = {{"duck"}, {"lean", 8}, {"jump"}}, .rules = 2',
  });
  const [line] = samerunJson(['diff', released, reshaped, busy]).replays;
  assert.deepEqual([line.build_a.own_fields, line.build_b.own_fields], [[], ['age']]);
  assert.deepEqual([line.build_b.score, line.build_b.keeps_replay], [3, false]);
});

test('a game with a heap is compared by its named values', () => {
  const [first, second] = ['1', '1 + (sr_ctx_tick(ctx) == 9)'].map((increase) => {
    const folder = smallGame({ fields, step });
    writeFileSync(
      join(folder, 'game.c'),
      `#include <samerun/samerun.h>
       static void step(void *state, sr_ctx *ctx) { *(int *)state += ${increase}; }
       static void digest(const void *state, sr_digest *d) {
           sr_digest_push(d, "body", 3); sr_digest_i32(d, "x", *(const int *)state); sr_digest_pop(d);
       }
       SR_GAME(game, .name = "small", .state_bytes = 4, .step = step, .digest = digest);`,
    );
    return folder;
  });
  const { tick, field, a, b, replays } = samerunJson(['diff', first, second, idle], 1);
  assert.deepEqual([tick, field, a, b], [9, 'body[3].x', '10', '11']);
  assert.deepEqual(replays[0].build_a.unknown, ['jump', 'lean']);
});

test('a bad replay is named, and the others are still compared', () => {
  const cave = join(sourceDir, 'tests/golden/cave/short-idle.srr');
  const files = [cave, join(scratch, 'idle.json'), join(scratch, 'missing.srr'), idle];
  const { replays } = samerunJson(['diff', released, released, ...files], 2);
  assert.deepEqual(
    replays.map(({ reason }) => reason),
    ['wrong_game', 'not_replay', 'system', undefined],
  );
});
