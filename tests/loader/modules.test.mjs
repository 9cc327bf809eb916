// Modules that `samerun build` would never make. Each gets one clear refusal.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { gameFile, program, samerun, scratchFolder } from '../support/samerun.mjs';
import { until } from '../support/server.mjs';
import { recordRun, tinySource, writeGame } from './tiny.mjs';

const folder = scratchFolder();
process.env.SAMERUN_CACHE = join(folder, 'cache');
const { replay } = recordRun(writeGame({ 'game.c': tinySource() }));

const varint = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...varint(n >>> 7)]);
const text = (string) => [string.length, ...Buffer.from(string)];
const u32 = (n) => [0, 8, 16, 24].map((shift) => (n >>> shift) & 255);
const u64 = (n) => [...u32(n), ...u32(0)];

const STATE = 4000;
const [HAS_SCHEMA, STRUCT, I32] = [16, 0, 6];

/** The tiny game's reply to `describe`, as docs/module-abi.md gives it. */
const description = ({ name = 'tiny', size = 4, offset = 0 } = {}) =>
  [
    [0, HAS_SCHEMA, text(name), text(''), text('')],
    [1, 60, 1, varint(size), 0, 0],
    [1, text('tap'), 0, text(''), text('')],
    [0, 0, 0, 0, 0, 0],
    [STRUCT, text('tiny'), varint(size), 1],
    [text('ticks'), varint(offset), 0, text(''), I32],
  ].flat(2);

const started = (state) => [0, ...u64(0), 0, ...u64(state), ...u64(state)];

/** A record that points at a reply, and the reply. */
function replyAt(address, bytes) {
  const all = [...u32(address + 8), ...u32(bytes.length), ...bytes];
  const escaped = all.map((byte) => `\\${byte.toString(16).padStart(2, '0')}`).join('');
  return `(data (i32.const ${address}) "${escaped}")`;
}

let made = 0;

/** The tiny game by hand, with any part replaced. Returns its path. */
function assemble(parts = {}) {
  const {
    top = '',
    memory = '1',
    abi = 1,
    describe = '(i32.const 100)',
    described = description(),
    initReply = started(STATE),
    request = '(i32.const 3000)',
    stepType = '(param i32) (result i32)',
    step = `(i32.store (i32.const ${STATE}) (i32.const 1)) (i32.const 2000)`,
    stepReply = [0, ...u64(1), 1, 0],
  } = parts;
  const others = ['hash', 'draw', 'save', 'load', 'values'].map((name) => `(export "sr_${name}")`);
  const path = join(folder, `${made++}.wasm`);
  const input = `(module ${top} (memory (export "memory") ${memory})
    ${replyAt(100, described)} ${replyAt(1000, initReply)} ${replyAt(2000, stepReply)}
    (func (export "sr_abi_version") (result i32) (i32.const ${abi}))
    (func (export "sr_request") (param i32) (result i32) ${request})
    (func (export "sr_describe") (param i32) (result i32) ${describe})
    (func (export "sr_init") (param i32) (result i32) (i32.const 1000))
    (func $step (export "sr_step") ${stepType} ${step})
    (func ${others.join(' ')} (param i32) (result i32) unreachable))`;
  execFileSync('wat2wasm', ['-', '--debug-names', '--no-check', '-o', path], { input });
  return path;
}

function verify(path, options) {
  const { status, stdout } = samerun(['verify', path, replay, '--json'], options);
  return { status, ...JSON.parse(stdout) };
}

function assertRefused(path, reason, message) {
  const verdict = verify(path);
  assert.equal(verdict.reason, reason, verdict.message);
  assert.match(verdict.message, message);
  assert.notEqual(verdict.status, 0);
}

test('the module that the others are made from verifies', () => {
  assert.equal(verify(assemble()).ok, true);
});

const refusals = {
  'an import': [{ top: '(import "env" "now\\1b" (func))' }, 'bad_game', /imports env\.now\?,/],
  'a newer ABI': [{ abi: 2 }, 'bad_game', /ABI 2/],
  'an export of another type': [{ stepType: '(param f64) (result i32)' }, 'bad_game', /sr_step/],
  'invalid code': [{ step: '(i64.const 1)' }, 'bad_game', /not valid.*type mismatch/],
  SIMD: [{ step: '(i32x4.extract_lane 0 (v128.const i64x2 0 0))' }, 'bad_game', /not valid/],
  'a huge table': [{ top: '(table 1000000000 funcref)' }, 'bad_game', /table entries/],
  'too many locals': [
    { step: `(local ${'i32 '.repeat(50001)}) unreachable` },
    'bad_game',
    /locals/,
  ],
  'a huge memory': [{ memory: '65536' }, 'trap', /MiB of memory/],
  'data outside its memory': [{ top: '(data (i32.const 65535) "ab")' }, 'bad_game', /inside its/],
  'passive data': [{ top: '(data "ab")' }, 'bad_game', /fixed address/],
  'a start function that traps': [{ top: '(func $s unreachable) (start $s)' }, 'trap', /crashed/],
  'a loop in describe': [{ describe: '(loop (br 0)) unreachable' }, 'trap', /CPU time/],
  'endless tail recursion': [{ step: '(call $step (local.get 0))' }, 'trap', /recursed/],
  'the farthest access': [
    { step: '(i32.load offset=4294967295 (i32.const -1))' },
    'trap',
    /outside/,
  ],
  'a reply outside its memory': [{ step: '(i32.const 65533)' }, 'trap', /reply is outside/],
  'a request buffer outside its memory': [{ request: '(i32.const 65535)' }, 'trap', /no room/],
  'a short reply': [{ stepReply: [0, 1] }, 'trap', /malformed/],
  'blaming the host': [{ stepReply: [18, ...Buffer.from('disk full')] }, 'trap', /disk full/],
  'a field outside its struct': [{ described: description({ offset: 4 }) }, 'bad_game', /ticks/],
  'a state larger than its memory': [
    { described: description({ size: 1 << 20 }) },
    'bad_game',
    /schema/,
  ],
  'a state outside its memory': [{ initReply: started(0xfffffffe) }, 'bad_game', /schema/],
  'a description cut short': [{ described: description().slice(0, -3) }, 'bad_game', /malformed/],
  'markup as its name': [{ described: description({ name: '<b>/..' }) }, 'bad_game', /name/],
  'the right score from another state': [{ step: '(i32.const 2000)' }, 'desync', /./],
};
for (const [what, [parts, reason, message]] of Object.entries(refusals)) {
  test(`refused: ${what}`, () => assertRefused(assemble(parts), reason, message));
}

test('names never reach the generated C', () => {
  const path = assemble({ top: '(func $a*/b (export "*/\\0a#error a name became code\\0a/*"))' });
  // Later versions escape it.
  if (execFileSync('wasm2c', ['--version'], { encoding: 'utf8' }).trim() === '1.0.32') {
    execFileSync('wasm2c', [path, '-o', join(folder, 'naive.c')]);
    assert.match(
      readFileSync(join(folder, 'naive.c'), 'utf8'),
      /\*\/\n#error a name became code\n/,
    );
  }
  assert.equal(verify(path).ok, true);
});

test('files that are no whole game are refused', () => {
  const saved = (name, bytes) => {
    writeFileSync(join(folder, name), bytes);
    return join(folder, name);
  };
  const start = (file) => readFileSync(gameFile(file)).subarray(0, 9000);
  assertRefused(saved('cut.wasm', start('cave.wasm')), 'bad_game', /cut short/);
  assertRefused(saved('cut.so', start('cave.so')), 'bad_game', /cut short/);
  assertRefused(saved('bare.wasm', '\0asm\x01\0\0\0'), 'bad_game', /not a Samerun game/);
  assertRefused(saved('empty.wasm', ''), 'bad_game', /not a/);
  assertRefused(replay, 'bad_game', /not a game/);
});

test('a host without tools or a cache is at fault, not the module', () => {
  const path = assemble({ top: '(func nop)' });
  const faults = [
    [{ PATH: folder }, /needs wabt and gcc/],
    [{ SAMERUN_CACHE: replay }, /set SAMERUN_CACHE/],
    [{ SAMERUN_SDK: folder }, /SAMERUN_SDK/],
  ];
  for (const [settings, message] of faults) {
    const verdict = verify(path, { env: { ...process.env, ...settings } });
    assert.equal(verdict.reason, 'system');
    assert.match(verdict.message, message);
  }
  assert.equal(verify(path).ok, true);
});

test('after a first verdict, the optimised library is made in the background', async () => {
  const cache = scratchFolder();
  const env = { ...process.env, SAMERUN_CACHE: cache };
  delete env.SAMERUN_QUICK_WASM;
  assert.equal(verify(assemble(), { env }).ok, true);
  const isMade = (entry) => readdirSync(join(cache, 'wasm', entry)).join() === 'game.so';
  const made = () => readdirSync(join(cache, 'wasm')).filter(isMade);
  await until(() => made().length === 2, 'both libraries');
});

test('processes that meet a new module at once share one compiled copy', async () => {
  const path = assemble();
  const env = { ...process.env, SAMERUN_CACHE: scratchFolder() };
  const start = () => promisify(execFile)(program, ['verify', path, replay], { env });
  await Promise.all([start(), start(), start(), start()]);
  assert.equal(readdirSync(join(env.SAMERUN_CACHE, 'wasm'), { recursive: true }).length, 2);
  assert.equal(verify(path, { env: { ...env, PATH: folder } }).ok, true);
});
