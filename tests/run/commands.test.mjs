// `record`, `verify` and `inspect`, and what all commands share.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gameFile, samerun, samerunJson, scratchFolder, sourceDir } from '../support/samerun.mjs';

const folder = scratchFolder();
const cave = gameFile('cave.so');
let files = 0;

function saved(content) {
  const path = join(folder, `file ${files++}`);
  writeFileSync(path, content);
  return path;
}

function record(game, ...options) {
  const file = saved('');
  return { ...samerunJson(['record', game, ...options, '-o', file]), bytes: readFileSync(file) };
}

const piloted = (name, ...options) =>
  record(gameFile(`${name}-dev.so`), '--pilot', 'expert', '--ticks', 700, ...options);

test("inspect's output records the same bytes again, on any device", () => {
  for (const [name, ...options] of [
    ['cave', '--seed', '18446744073709551615', '--setup', saved('a level')],
    ['horde', '--seed', 3, '--param', 'aspect=21:9'],
  ]) {
    const original = piloted(name, ...options);
    for (const flags of [[], ['--json']]) {
      const inputs = saved(samerun(['inspect', original.file, ...flags]).stdout);
      const again = record(gameFile(`${name}.so`), '--inputs', inputs, '--fps', 13, '--jitter', 90);
      assert.deepEqual(again.bytes, original.bytes);
    }
  }
});

test('an event belongs to tick floor(ms × rate / 1000), in whatever order the file has it', () => {
  const events = [
    { ms: 116.666667, input: 'thrust', value: 0 },
    { ms: 99.999999, input: 'thrust', value: true },
    { ms: 200, command: 'c0ffee' },
  ];
  const run = record(cave, '--inputs', saved(JSON.stringify({ events })));
  assert.deepEqual(samerunJson(['inspect', run.file]).events, [
    { ms: 91.667, input: 'thrust', value: 1 },
    { ms: 125, input: 'thrust', value: 0 },
    { ms: 208.333, command: 'c0ffee' },
  ]);
});

test('an inputs file may have a byte order mark and Windows line endings', () => {
  const text = '{\n"events": [{"ms": 105.5, "input": "thrust", "value": 1}]\n}\n';
  const digest = (content) => record(cave, '--inputs', saved(content)).digest;
  assert.equal(digest(`\ufeff${text.replaceAll('\n', '\r\n')}`), digest(text));
  assert.notEqual(digest('{"events": []}'), digest(text));
});

test('the keys of an inputs file may be in any case', () => {
  const digest = (file) => record(cave, '--inputs', saved(JSON.stringify(file))).digest;
  const events = [{ ms: 300, input: 'thrust', value: 1 }];
  const typed = { Seed: 7, EVENTS: [{ Ms: 300, Input: 'thrust', Value: 1 }] };
  assert.equal(digest(typed), digest({ seed: 7, events }));
  assert.notEqual(digest(typed), digest({ events }));
});

test('a wrong inputs file is explained', () => {
  const events = (event) =>
    JSON.stringify({ events: [{ ms: 1, input: 'thrust', value: 1 }, event] });
  for (const [content, words] of [
    [events({ ms: 5, input: 'thurst', value: 1 }), /event 2: .*"thurst"; it has: thrust/],
    [events({ ms: -5, input: 'thrust', value: 1 }), /event 2: it needs "ms"/],
    [events({ ms: 5, input: 'thrust', value: 0.5 }), /is 0 or 1/],
    [events({ ms: 5, input: 'thrust', vaule: 1 }), /"vaule" is no key/],
    [events({ ms: 5, input: 'thrust', value: 1, player: 1 }), /"player" must be/],
    [events({ ms: 5, command: 'buy' }), /bytes in hex/],
    ['{"events": [\n{"ms": 1,}]}', /:2:\d+: this is not JSON/],
    ['[]', /a list of "events"/],
    ['{"events": [], "param": {"start": 1}}', /"param" is no key.*: events, seed, params/],
    ['{"events": [], "seed": 1, "Seed": 2}', /"seed" is given twice/],
  ]) {
    const failure = samerunJson(['record', cave, '--inputs', saved(content), '-o', saved('')], 2);
    assert.match(failure.message, words);
  }
});

test('verify gives a line for each replay, and the worst status', () => {
  const good = piloted('cave');
  const cut = saved(good.bytes.subarray(0, -40));
  const huge = saved('');
  truncateSync(huge, 2 ** 32);
  for (const game of [cave, gameFile('cave.wasm')]) {
    const result = samerun(['verify', game, good.file, cut, saved('text'), huge, '--json']);
    const lines = result.stdout.trim().split('\n').map(JSON.parse);
    assert.equal(result.status, 1);
    assert.deepEqual(
      lines.map((line) => line.reason),
      [undefined, 'truncated', 'not_replay', 'too_large'],
    );
    for (const key of ['ok', 'score', 'ticks', 'finished', 'digest']) {
      assert.equal(lines[0][key], good[key]);
    }
    assert.equal(samerun(['verify', game, good.file]).status, 0);
    assert.equal(samerun(['verify', game, cut, join(folder, 'missing')]).status, 2);
  }
  assert.equal(samerunJson(['inspect', cut], 1).truncated, true);
});

test('a mistyped word is answered with the valid ones', () => {
  const output = ['-o', saved('')];
  for (const [args, words] of [
    [['recrod'], /there are: .*record, verify/],
    [['record', cave, '--sed', 1, ...output], /there are: .*--seed/],
    [['record', cave, '--see', 1, ...output], /no option --see;/],
    [['record', cave, '--param', 'strat=1', ...output], /it has: start/],
    [['record', gameFile('cave-dev.so'), '--pilot', 'ace', ...output], /it has: novice, expert/],
    [['record', cave, '--pilot', 'expert', ...output], /cave-dev\.so/],
    [['record', cave, '--seed', -1, ...output], /--seed takes a whole number/],
    [['record', cave, '--screen', 1280, ...output], /such as 1280x720/],
    [['record', cave], /-o REPLAY/],
    [['verify', cave], /GAME REPLAY/],
  ]) {
    assert.match(samerunJson(args, 2).message, words);
  }
});

test('no command writes over a file that it reads', () => {
  const inputs = saved('{"events": []}');
  const { file, bytes } = record(cave);
  for (const args of [
    ['record', cave, '--inputs', inputs, '-o', inputs],
    ['trace', cave, file, '--field', 'x', '--csv', file],
  ]) {
    assert.match(samerunJson(args, 2).message, /would write over/);
  }
  assert.deepEqual(readFileSync(file), bytes);
});

/** The folder of a game that has `source` in place of part of the twin's. */
function twinWith(part, source) {
  const game = join(scratchFolder(), 'twin');
  const original = readFileSync(join(sourceDir, 'tests/bindings/twin/twin.c'), 'utf8');
  mkdirSync(game);
  writeFileSync(join(game, 'twin.c'), original.replace(part, source));
  return game;
}

test('a native game that crashes is a trap, with its tick', () => {
  const crashes = [
    '*(volatile int *)8 = 1',
    '__builtin_trap()',
    'step(state, ctx); sr_ctx_end(ctx)',
  ];
  for (const crash of crashes) {
    const game = twinWith('sr_ctx_end(ctx)', crash);
    const { reason, message } = samerunJson(['record', game, '-o', saved('')], 1);
    assert.equal(reason, 'trap');
    assert.match(message, /^in tick 399: the game crashed/);
  }
});

test('diff fails a changed schema that keeps its rules version', () => {
  const before = twinWith('', '');
  const { file } = record(before);
  const after = twinWith('(sr_rng, dice)', '(sr_rng, dice), (int, extra)');
  assert.equal(samerunJson(['diff', before, after, file], 1).needs_new_rules, true);
});

test('every command has help with an example', () => {
  const visit = (path) => {
    const { status, stdout } = samerun([...path, '--help']);
    assert.equal(status, 0);
    assert.match(stdout, /\nExample:\n {2}.*samerun /, `samerun ${path.join(' ')}`);
    const list = stdout.split('Commands, each with its own --help:')[1]?.split('\n\n')[0] ?? '';
    const names = [...list.matchAll(/^ {2}([a-z-]+)/gm)].map((match) => match[1]);
    return 1 + names.reduce((count, name) => count + visit([...path, name]), 0);
  };
  assert.ok(visit([]) > 4);
});

test('the command reference is what the program prints', () => {
  const page = readFileSync(join(sourceDir, 'docs/commands.md'), 'utf8');
  assert.equal(page, samerun(['help', '--markdown']).stdout, 'run: samerun help --markdown');
});

test('bash completes commands and options', () => {
  const script = saved(samerun(['help', '--bash']).stdout);
  const complete = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _samerun';
  const offers = (...words) =>
    spawnSync('bash', ['-c', `${complete}; echo -n "\${COMPREPLY[*]}"`, script, ...words], {
      encoding: 'utf8',
    }).stdout;
  assert.equal(offers('samerun', 'rec'), 'record');
  assert.equal(offers('samerun', 'record', 'game.so', '--se'), '--seed --setup');
  assert.equal(offers('samerun', 'record', 'ga'), '');
});
