// What `check` prints, its options, and how it fails.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'node:test';
import { program, samerun, samerunJson, scratchFolder, sourceDir } from '../support/samerun.mjs';
import { smallGame } from './small_game.mjs';

const only = (...probes) => ['--runs', 2, '--ticks', 200, ...probes.flatMap((p) => ['--probe', p])];
const brief = (leaks) => leaks.map(({ kind, tick, field, line }) => [kind, tick, field, line]);

test('a leak reads like a compiler error, and its command shows it again', () => {
  const folder = smallGame({
    parent: "ann's games",
    fields: '(i32, x)',
    before: 'static int calls;',
    step: 'if (sr_ctx_tick(ctx) >= 7) { s->x = ++calls; }',
  });
  const { status, stdout } = samerun(['check', folder, ...only('rollback')]);
  assert.equal(status, 1);
  assert.ok(stdout.startsWith(`${folder}/game.c:5: error: `), stdout);
  assert.match(stdout, /\[static\]\n +5 \| if \(sr_ctx_tick/);
  assert.match(stdout, /after tick 7, x is 1 when played straight through but 2 when each tick/);
  assert.match(stdout, /note: +the difference comes from `calls`/);
  assert.match(stdout, /cure: {2}Whatever outlives a tick/);

  const again = spawnSync('sh', ['-c', `${stdout.match(/again: (.*)/)[1]} --json`], {
    encoding: 'utf8',
    env: { ...process.env, PATH: `${dirname(program)}:${process.env.PATH}` },
  });
  assert.deepEqual(brief(JSON.parse(again.stdout).leaks), [['static', 7, 'x', 5]]);

  const allowed = samerunJson(['check', folder, ...only('rollback'), '--allow', 'static']);
  assert.deepEqual([allowed.ok, brief(allowed.warnings)], [true, [['static', 7, 'x', 5]]]);
});

test('a state of floats is warned about the x87, and fails only with --strict', () => {
  const folder = smallGame({ fields: '(f32, x)', step: 's->x = (s->x + 0.1f) * 0.7f + 0.3f;' });
  const report = samerunJson(['check', folder, ...only('x87')]);
  assert.deepEqual([report.leaks, report.warnings.map(({ kind }) => kind)], [[], ['x87']]);
  assert.equal(samerunJson(['check', folder, ...only('x87'), '--strict'], 1).leaks[0].line, 5);
});

test('an unset local is named at its declaration, and where it is used is a note', () => {
  const folder = smallGame({
    fields: '(i32, x)',
    step: 'int bonus; if (sr_ctx_tick(ctx) < 3) { bonus = 1; }\ns->x = bonus;',
  });
  const { leaks } = samerunJson(['check', folder, ...only('locals')], 1);
  assert.deepEqual(brief(leaks), [['uninitialised', 3, 'x', 5]]);
  assert.equal(leaks[0].notes.at(-1).line, 6);
});

test('twin streams are caught when they are used only through budgets', () => {
  const folder = smallGame({
    fields: '(sr_rng, a), (sr_rng, b)',
    step: `if (sr_ctx_tick(ctx) == 0) { s->a = s->b = sr_ctx_stream(ctx, "both"); }
           SR_RNG_BUDGET(dice, &s->a, 2) { sr_rng_next(dice); }
           SR_RNG_BUDGET(dice, &s->b, 2) { sr_rng_next(dice); }`,
  });
  const { leaks } = samerunJson(['check', folder, ...only('watch')], 1);
  assert.deepEqual(brief(leaks), [['same_stream', 0, 'a', 5]]);
});

test('a call to the maths library is told with where native and wasm part', () => {
  const folder = smallGame({
    fields: '(f32, y)',
    before: 'float sinf(float);',
    step: 's->y = sinf(sr_ctx_tick(ctx) * 0.37f);',
  });
  const [leak] = samerunJson(['check', folder, '--runs', 1, '--probe', 'wasm'], 1).leaks;
  assert.match(leak.message, /^step calls sinf.* y is .* native build but .* in the shipped .wasm/);
  assert.match(leak.cure, /sr_fx_sin.* ship the .wasm everywhere/);
});

test('a crash is given with its tick, its line and a replay that leads into it', () => {
  const folder = smallGame({
    fields: '(i32, x)',
    step: 'if (sr_ctx_tick(ctx) == 40) { __builtin_trap(); } s->x++;',
  });
  const { leaks } = samerunJson(['check', folder, ...only('rollback', 'fresh-process')], 1);
  assert.deepEqual(brief(leaks), [['crash', 40, null, 5]]);
  assert.equal(samerunJson(['inspect', leaks[0].replay]).ticks, 41);
  assert.deepEqual(brief(samerunJson(['check', folder, ...only()], 1).leaks), brief(leaks));
});

test("the manifest's flags are followed, and a change to a library's header is seen", () => {
  const folder = smallGame({
    fields: '(i32, x)',
    before: '#include <next.h>\nint bonus(void); int __wrap_bonus(void) { return 1; }',
    step: 's->x = next() + bonus();',
  });
  const flags = ['-isystem', 'vendor', '-Wl,--wrap=bonus'];
  writeFileSync(join(folder, 'samerun.json'), JSON.stringify({ flags }));
  mkdirSync(join(folder, 'vendor'));
  const check = (body, status) => {
    writeFileSync(join(folder, 'vendor/next.h'), `static int next(void) { ${body} }`);
    return samerunJson(['check', folder, ...only('rollback', 'pilot')], status);
  };
  assert.deepEqual(
    check('return 1;', 0).skipped.map(({ name }) => name),
    ['pilot'],
  );
  assert.equal(check('static int calls; return calls++;', 1).leaks[0].kind, 'static');
});

test('a pilot that writes to the state is caught', () => {
  const folder = smallGame({
    fields: '(i32, x)',
    before: 'static void fly(const void *s, const sr_ctx *c, sr_pilot *p) { ((small *)s)->x = 5; }',
    step: 's->x++;',
    more: 'SR_PILOTS({"meddler", fly})',
  });
  const { leaks } = samerunJson(['check', folder, ...only('pilot')], 1);
  assert.deepEqual(brief(leaks), [['dev_build', 0, 'x', 3]]);
});

test('a replay that this source does not reproduce is reported', () => {
  const replay = join(scratchFolder(), 'old.srr');
  const old = smallGame({ fields: '(i32, x)', step: 's->x++;' });
  samerunJson(['record', old, '--seed', 1, '--ticks', 50, '--checkpoints', 1, '-o', replay]);
  const changed = smallGame({ fields: '(i32, x)', step: 's->x += s->x < 20;' });
  const verify = (folder) => ['check', folder, '--replay', replay, '--probe', 'verify'];
  assert.deepEqual(brief(samerunJson(verify(changed), 1).leaks), [['replay', 20, null, null]]);

  const overflowing = smallGame({
    fields: '(i32, x)',
    step: 's->x += sr_fx_mul(SR_FX(2e9), SR_FX(2e9) + s->x) < 0;',
  });
  const { leaks } = samerunJson([...verify(overflowing), '--allow', 'fx_overflow'], 1);
  assert.deepEqual(brief(leaks), [['replay', 0, null, null]]);

  writeFileSync(replay, 'not a replay at all');
  assert.equal(samerunJson(verify(changed), 1).reason, 'not_replay');
});

test('a missing toolchain is skipped, with its package, and not passed', () => {
  const withoutQemu = scratchFolder();
  for (const name of readdirSync('/usr/bin').filter((each) => !each.startsWith('qemu'))) {
    symlinkSync(join('/usr/bin', name), join(withoutQemu, name));
  }
  const args = ['check', smallGame({ fields: '(i32, x)', step: 's->x++;' }), '--matrix'];
  const options = { env: { ...process.env, PATH: withoutQemu } };
  const { matrix, skipped } = samerunJson([...args, ...only('s390x')], 0, options);
  assert.deepEqual(matrix, skipped);
  assert.equal(matrix[0].status, 'skipped');
  assert.match(matrix[0].reason, /apt install .*qemu-user .*libc6-dev-s390x-cross/);
  assert.match(samerun([...args, ...only('s390x')], options).stdout, /^s390x +skipped .*qemu/m);
});

test('wrong calls say what is wrong', () => {
  const broken = smallGame({ fields: '(i32, x)', step: 's->y++;' });
  const cases = [
    [['no-such-folder'], /is not a game's folder/],
    [[broken, '--allow', 'sin'], /the kinds are screen, .*libm/],
    [[broken, '--probe', 'gravity'], /no probe "gravity"/],
    [[broken, '--runs', 0], /--runs/],
    [[broken, '--replay', 'a.srr', '--seed', 1], /--seed and --runs do not go with it/],
  ];
  for (const [args, message] of cases) {
    assert.match(samerunJson(['check', ...args], 2).message, message);
  }
  const { status, stderr } = samerun(['check', broken, ...only('watch')]);
  assert.notEqual(status, 0);
  assert.match(stderr, /game\.c:5:.*no member named/);
});

test('it says how many lines the runs reached, and which functions they never did', () => {
  const folder = smallGame({
    fields: '(i32, x)',
    before: 'static void secret(small *s) { s->x = 0; }',
    step: 'if (sr_ctx_tick(ctx) > 5000) {\nsecret(s);\n}\ns->x++;',
  });
  const { coverage } = samerunJson(['check', folder, ...only('watch')]);
  const file = join(folder, 'game.c');
  assert.deepEqual(coverage.unreached_functions, [{ function: 'secret', file, line: 3 }]);
  assert.deepEqual([coverage.reached, coverage.lines], [3, 5]);
  const { stdout } = samerun(['check', folder, ...only('watch')]);
  assert.match(stdout, /3 of the 5 lines .*\(60%\)\n.*game\.c:3: note: no run reached secret/);
});

test('a difference that no probe explains is given no kind, but what was ruled out', () => {
  const folder = smallGame({
    fields: '(i32, x)',
    step: '#ifdef __wasm__\ns->x += 2;\n#else\ns->x += 1;\n#endif',
  });
  const { leaks } = samerunJson(['check', folder, '--runs', 1, '--ticks', 20], 1);
  assert.deepEqual(brief(leaks), [['unexplained', 0, 'x', 8]]);
  assert.match(leaks[0].notes.at(-1).message, /^ruled out: .*uninitialised.*fma/);
});

test('--sarif gives a leak with its rule, a relative place and its notes', () => {
  const folder = smallGame({
    parent: 'my games',
    fields: '(i32, x)',
    step: 'int bonus;\ns->x = bonus;',
  });
  const args = ['check', 'my games/small', ...only('locals'), '--sarif'];
  const { status, stdout, stderr } = samerun(args, { cwd: join(folder, '../..') });
  assert.equal(status, 1);
  assert.match(stderr, /game\.c:5: error: /);
  const { version, runs } = JSON.parse(stdout);
  const [{ ruleId, ruleIndex, level, locations, relatedLocations }] = runs[0].results;
  assert.deepEqual([version, ruleId, level], ['2.1.0', 'uninitialised', 'error']);
  assert.equal(runs[0].tool.driver.rules[ruleIndex].id, ruleId);
  assert.deepEqual(locations[0].physicalLocation, {
    artifactLocation: { uri: 'my%20games/small/game.c' },
    region: { startLine: 5 },
  });
  assert.equal(relatedLocations[0].physicalLocation.region.startLine, 6);
});

test('docs/leaks.md has every kind', () => {
  const { message } = samerunJson(['check', '.', '--allow', '?'], 2);
  const kinds = message.match(/the kinds are ([a-z0-9_, ]+)/)[1].split(', ');
  const page = readFileSync(join(sourceDir, 'docs/leaks.md'), 'utf8');
  const listed = [...page.matchAll(/^- `(\w+)`: /gm)].map((match) => match[1]);
  assert.deepEqual(listed.sort(), kinds.sort());
});
