// The two rewrites, on modules small enough to know what they must do.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildDir, scratchFolder } from '../support/samerun.mjs';

const file = join(scratchFolder(), 'module.wasm');

function assemble(text) {
  execFileSync('wat2wasm', ['--enable-all', '-', '-o', file], { input: `(module ${text})` });
  return readFileSync(file);
}

function rewrite(how, bytes) {
  writeFileSync(file, bytes);
  const { status, stdout, stderr } = spawnSync(join(buildDir, 'tests/engines/rewrite'), [
    how,
    file,
  ]);
  if (status !== 0) throw new Error(String(stderr));
  return stdout;
}

const start = (bytes) => new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;

const CANONICAL = 0x7fc00000;
/** A quiet NaN with a sign and a payload, which arithmetic passes on. As an integer it is -1. */
const ODD = 0xffffffff;
const LOADED = '(f32.load (i32.const 0))';
const COMPUTED = `(f32.add ${LOADED} (f32.const 1))`;

/** What `body` stores at address 4, with ODD at address 0: [as linked, as settled]. */
function stored(body, flag = 1) {
  const linked = assemble(`
    (memory (export "memory") 1) (data (i32.const 0) "\\ff\\ff\\ff\\ff")
    (global $g (mut f32) (f32.const 0))
    (func $keep (param f32) (f32.store (i32.const 4) (local.get 0)))
    (func $made (result f32) (return ${COMPUTED}))
    (func $branched (result f32) (br 0 ${COMPUTED}))
    (func (export "run") (param $flag i32) (local $x f32) (local $y f32) ${body})`);
  return [linked, rewrite('settle', linked)].map((bytes) => {
    const { run, memory } = start(bytes);
    run(flag);
    return new Uint32Array(memory.buffer)[1];
  });
}

const store = (value) => `(f32.store (i32.const 4) ${value})`;
const storeX = store('(local.get $x)');

const waysToBeSeen = {
  'a store': store(COMPUTED),
  'a reinterpretation': `(i32.store (i32.const 4) (i32.reinterpret_f32 ${COMPUTED}))`,
  'a local': `(local.set $x (local.tee $y ${COMPUTED})) ${storeX}`,
  'a global': `(global.set $g ${COMPUTED}) ${store('(global.get $g)')}`,
  'an argument': `(call $keep ${COMPUTED})`,
  'a return': store('(call $made)'),
  'a branch out of the function': store('(call $branched)'),
  'a select': store(`(select ${COMPUTED} (f32.const 0) (local.get $flag))`),
  'the result of an if': store(
    `(if (result f32) (local.get $flag) (then ${COMPUTED}) (else (f32.const 0)))`,
  ),
  'the result of a loop': store(`(loop (result f32) ${COMPUTED})`),
  'an if that is skipped': `(local.set $x ${COMPUTED})
    (if (i32.eqz (local.get $flag)) (then (local.set $x (f32.const 0)))) ${storeX}`,
  'an else': `(local.set $x ${COMPUTED})
    (if (i32.eqz (local.get $flag)) (then (local.set $x (f32.const 0))) (else ${storeX}))`,
  'a br_if': `(block (local.set $x ${COMPUTED}) (br_if 0 (local.get $flag))
    (local.set $x (f32.const 0))) ${storeX}`,
  'a br_table': `(block (block (local.set $x ${COMPUTED}) (br_table 0 1 (local.get $flag)))
    (local.set $x (f32.const 0))) ${storeX}`,
  'two turns of a loop': `(local.set $flag (i32.const 3))
    (loop ${storeX} (local.set $x (local.get $y)) (local.set $y ${COMPUTED})
      (br_if 0 (local.tee $flag (i32.sub (local.get $flag) (i32.const 1)))))`,
  'a double': store(`(f32.demote_f64 (f64.sqrt (f64.promote_f32 ${LOADED})))`),
};

test('a computed NaN is canonical however it comes to be seen', () => {
  for (const [way, body] of Object.entries(waysToBeSeen)) {
    const [linked, settled] = stored(body);
    assert.notEqual(linked, CANONICAL, way);
    assert.equal(settled, CANONICAL, way);
  }
  const [one, minusOne] = [0x3f800000, 0xbf800000];
  assert.deepEqual(stored(store(`(f32.copysign (f32.const 1) ${COMPUTED})`)), [minusOne, one]);
  const wide = `(i64.store (i32.const 0) (i64.reinterpret_f64 (f64.promote_f32 ${LOADED})))`;
  assert.deepEqual(stored(wide), [ODD, 0x7ff80000]);
});

test('an integer that is only moved as a float keeps its bits', () => {
  const either = `(local.set $x ${LOADED}) (if (local.get $flag) (then (local.set $x ${COMPUTED})))
    (call $keep (local.get $x))`;
  assert.equal(stored(either, 0)[1], ODD);
  assert.equal(stored(either, 1)[1], CANONICAL);
  assert.equal(stored(store('(f32.reinterpret_i32 (i32.const -1))'))[1], ODD);
});

test('a result that only feeds more arithmetic costs nothing', () => {
  const growth = (body) => {
    const linked = assemble(`(memory 1) (func (local $x f32) ${body})`);
    return rewrite('settle', linked).length - linked.length;
  };
  const again = '(local.set $x (f32.mul (local.get $x) (local.get $x)))';
  assert.equal(growth(again.repeat(3) + storeX), growth(again + storeX));
  assert.ok(growth(again + storeX) > growth(again));
});

test('every way out of a recursive function gives its frame back', () => {
  const linked = assemble(`
    (memory (export "memory") 1) (table 1 funcref) (elem (i32.const 0) $even)
    (type $other (func (param i32) (result i32)))
    (func $odd (param i32) (result i32)
      (if (i32.eqz (local.get 0)) (then (return (i32.const 0))))
      (call_indirect (type $other) (i32.sub (local.get 0) (i32.const 1)) (i32.const 0)))
    (func $even (export "even") (param i32) (result i32)
      (drop (br_if 0 (i32.const 1) (i32.eqz (local.get 0))))
      (call $odd (i32.sub (local.get 0) (i32.const 1))))`);
  const { even, memory } = start(rewrite('settle', linked));
  for (let i = 0; i < 20_000; i++) assert.equal(even(i % 4), 1 - (i % 2));
  assert.equal(even(3000), 1);
  assert.throws(() => even(1e6), WebAssembly.RuntimeError);
  assert.equal(Buffer.from(memory.buffer, 0, 4).toString(), 'deep');
  assert.throws(() => start(linked).even(1e6), RangeError);
});

test('the padded table index that LLVM 19 writes is made short', () => {
  const linked = assemble(`(memory 1) (table 1 funcref) (elem (i32.const 0) $seven)
    (func $seven (result i32) (i32.const 7))
    (func (export "run") (result i32) (call_indirect (result i32) (i32.const 0)) nop nop nop nop)`);
  linked.set([0x80, 0x80, 0x80, 0x80, 0], linked.lastIndexOf(Buffer.of(0, 1, 1, 1, 1)));
  const validate = (bytes) => {
    writeFileSync(file, bytes);
    return spawnSync('wasm-validate', ['--disable-reference-types', file]).status;
  };
  assert.equal(validate(linked), 1);
  assert.equal(validate(rewrite('settle', linked)), 0);
  assert.equal(start(rewrite('settle', linked)).run(), 7);
});

test('a feature that a game may not use is named', () => {
  const refused = {
    SIMD: '(drop (v128.const i64x2 0 0))',
    threads: '(drop (i32.atomic.load (i32.const 0)))',
    exceptions: '(try (do) (catch_all))',
    'tail calls': '(return_call 0)',
    'reference types': '(drop (ref.null func))',
  };
  for (const [feature, code] of Object.entries(refused)) {
    const linked = assemble(`(memory 1) (func ${code})`);
    for (const how of ['settle', 'track']) {
      assert.throws(() => rewrite(how, linked), new RegExp(`uses ${feature}`));
    }
  }
});

const [SHIFT, PAGE, SPILL] = [17 * 65536, 4096, 128];
const STORES = ['i32.store', 'i32.store8', 'i32.store16', 'i64.store', 'i64.store32', 'f64.store'];
const OFFSETS = [0, 7, 120, 121, 4090, 70000];

const writes = STORES.flatMap((op) =>
  OFFSETS.map((offset) => `(${op} offset=${offset} (local.get 0) (${op.slice(0, 3)}.const -3))`),
).concat(
  '(memory.fill (local.get 0) (i32.const 5) (i32.const 9000))',
  '(memory.fill (i32.const 0) (i32.const 6) (i32.const 1)) (memory.copy (local.get 0) (i32.const 0) (i32.const 1))',
);
const writer = assemble(`(memory (export "memory") 2 4)
  (global $wide (mut i64) (i64.const -5)) (global $real (mut f32) (f32.const 1.5))
  (func (export "count") (result f64)
    (global.set $wide (i64.add (global.get $wide) (i64.const 1)))
    (global.set $real (f32.mul (global.get $real) (f32.const 2)))
    (f64.add (f64.convert_i64_s (global.get $wide)) (f64.promote_f32 (global.get $real))))
  (func (export "grow") (param i32) (result i32) (memory.grow (local.get 0)))
  (func (export "size") (result i32) (memory.size))
  ${writes.map((code, i) => `(func (export "write${i}") (param i32) ${code})`).join('')}`);
const trackedWriter = rewrite('track', writer);

test('a tracked module writes and traps as the plain one, and marks every byte that it writes', () => {
  const attempt = (write, address) => {
    try {
      return write(address);
    } catch (error) {
      return error.name;
    }
  };
  for (const address of [0, 3975, 4089, 4095, 4096, 61070, 131071, -1, -SHIFT, 8 - SHIFT]) {
    for (const [i, code] of writes.entries()) {
      const [plain, tracked] = [start(writer), start(trackedWriter)];
      const what = `${code} at ${address}`;
      assert.equal(
        attempt(tracked[`write${i}`], address),
        attempt(plain[`write${i}`], address),
        what,
      );
      const [map, bytes] = [Buffer.from(tracked.memory.buffer), Buffer.from(plain.memory.buffer)];
      assert.ok(map.subarray(SHIFT).equals(bytes), what);
      for (const byte of [0xfd, 0xff, 0xc0, 5, 6]) {
        for (let at = bytes.indexOf(byte); at >= 0; at = bytes.indexOf(byte, at + 1)) {
          const page = 1 + Math.floor(at / PAGE);
          assert.ok(map[page] || (map[page - 1] && at % PAGE < SPILL), what);
        }
      }
    }
  }
});

test("a tracked module's globals and size go back with its memory", () => {
  const { count, grow, size, memory } = start(trackedWriter);
  const header = () => new Uint8Array(memory.buffer, SHIFT - PAGE, PAGE);
  assert.deepEqual([count(), grow(1)], [-1, 2]);
  const earlier = header().slice();
  const onwards = () => [count(), size(), grow(2), grow(1), size(), grow(-1)];
  assert.deepEqual(onwards(), [3, 3, -1, 3, 4, -1]);
  header().set(earlier);
  assert.deepEqual(onwards(), [3, 3, -1, 3, 4, -1]);
  assert.equal(memory.buffer.byteLength, SHIFT + 4 * 65536);
});
