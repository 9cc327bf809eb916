// The module's engine against Node's own, on seeded arguments to what the standard fixes exactly.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build, runModule, writeGame } from './shared.mjs';

/** Runs on both sides, and gives a sum of each operation's answers. */
function sums() {
  let state = 1;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const bits = () => [0, 1, 8, 31, 32, 33, 53, 63, 64, 65, 96, 128][below(12)];
  const big = () => {
    const edge = (1n << BigInt(bits())) + BigInt(below(3) - 1);
    return (below(2) ? edge : edge * BigInt(below(2 ** 30))) * (below(2) ? 1n : -1n);
  };
  const real = () =>
    below(3) ? Number(`${below(2e9) - 1e9}e${below(36) - 24}`) : (below(4001) - 2000) / 8;
  const operations = {
    asUintN: () => BigInt.asUintN(bits(), big()),
    asIntN: () => BigInt.asIntN(bits(), big()),
    arithmetic: () => [big() + big(), big() - big(), big() * big(), -big()],
    division: () => [big() / (big() || 1n), big() % (big() || 1n)],
    logic: () => [big() & big(), big() | big(), big() ^ big(), ~big()],
    shifts: () => [big() << BigInt(bits()), big() >> BigInt(bits())],
    comparison: () => [big() < big(), big() < real(), big() >= Number(big())],
    conversion: () => [Number(big()), BigInt(Math.trunc(real())), big().toString(2 + below(35))],
    typedBigs: () => [BigUint64Array.of(big()), BigInt64Array.of(big())],
    typedNumbers: () =>
      [Uint8ClampedArray, Int16Array, Float32Array].map((kind) => kind.of(real())),
    printing: () => [real(), real().toFixed(below(9)), real().toPrecision(1 + below(18))],
    exponents: () => [real().toExponential(below(9)), real().toExponential()],
    parsing: () => [parseFloat(`${real()}px`), parseInt(`${real()}`), Number(` ${real()} `)],
    rounding: () => ['round', 'fround', 'trunc', 'clz32', 'sqrt'].map((name) => Math[name](real())),
    integers: () => [real() | 0, real() >>> below(40), Math.imul(real(), real()), real() % real()],
    lastMatch: () => [/(\d)\.(\d)?/.test(real()) && RegExp.$1 + RegExp.$2 + RegExp.lastMatch],
    dates: () => [new Date(real() % 8e15).toJSON(), Date.UTC(below(3000), below(30), real() % 99)],
  };
  return Object.fromEntries(
    Object.entries(operations).map(([name, operate]) => {
      const text = Array.from({ length: 400 }, operate).join();
      let sum = 0;
      for (let i = 0; i < text.length; i++) sum = (sum * 31 + text.charCodeAt(i)) % 1000000007;
      return [name, sum];
    }),
  );
}

test("bigints, numbers, matches and dates give Node's answers, and so does the largest seed", async () => {
  const seed = 2n ** 64n - 1n;
  const script = `const all = (${sums})();
    samerun.digest(() => all);
    samerun.setScore(+(samerun.seed === '${seed}'));`;
  const run = await runModule((await build(writeGame(script))).release, 0, { seed });
  const inModule = run.values();
  const expected = sums();
  const found = Object.keys(expected).map((name) => [name, inModule.get(`digest.${name}`)]);
  assert.deepEqual(Object.fromEntries(found), expected);
  assert.equal(run.score, 1);
});
