// What compilers and linkers make of fx.h, vec.h and rng.h.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { buildDir, scratchFolder, sourceDir } from '../support/samerun.mjs';

const library = join(buildDir, 'libsamerun.a');
const output = join(scratchFolder(), 'program');
const STRICT = ['-Wall', '-Wextra', '-Wconversion', '-Wshadow', '-Werror'];

function compile(command, code, ...after) {
  const [compiler, ...flags] = command.split(' ');
  const language = compiler.endsWith('++') ? 'c++' : 'c';
  const include = `-I${join(sourceDir, 'include')}`;
  const files = after.some((word) => !word.startsWith('-')) ? ['-x', 'none'] : [];
  const words = [...flags, include, '-o', output, '-x', language, '-', ...files, ...after];
  return spawnSync(compiler, words, {
    input: `#include <samerun/rng.h>\n${code}\n`,
    encoding: 'utf8',
  });
}

function symbolsOf(file) {
  const lines = execFileSync('nm', ['--defined-only', '-S', file], { encoding: 'utf8' });
  return [...lines.matchAll(/^\w+ (\w+) (\w) (\S+)$/gm)].map(([, size, kind, name]) => ({
    bytes: parseInt(size, 16),
    kind,
    name,
  }));
}

const LITERALS = `
  static const sr_fx fixed[] = {SR_FX(-0.1), SR_FX(999999.999999999), SR_FX_RATIO(1, 60)};
  int main(void) {
    return fixed[0] != -429496730 || SR_FX(-0.1) != fixed[0] ||
           fixed[1] != 4294967295999996 || SR_FX(999999.999999999) != fixed[1] ||
           fixed[2] != 71582788 || SR_FX(2e9) != 2000000000 * SR_FX_ONE;
  }`;

const x87 = process.arch === 'x64' ? ['gcc -std=c11 -mfpmath=387', 'gcc -O2 -mfpmath=387'] : [];
for (const command of [
  'gcc -std=c11 -Wpedantic',
  'gcc -O2 -ffast-math',
  'gcc -frounding-math',
  'gcc -DSR_DEV=1',
  'clang -std=c11 -Wpedantic',
  'clang -O2 -ffast-math',
  'clang -frounding-math',
  'clang -O2 -frounding-math',
  'gcc -O2 -frounding-math',
  'g++ -std=c++11 -DSR_DEV=1',
  'clang++ -std=c++17',
  ...x87,
]) {
  test(`literals have the same bits under ${command}`, () => {
    const { status, stderr } = compile(command, LITERALS, ...STRICT);
    assert.equal(status, 0, stderr);
    assert.equal(spawnSync(output).status, 0);
  });
}

for (const literal of [
  'SR_FX(0.1234567891)',
  'SR_FX(1.0 / 3)',
  'SR_FX(0.1f)',
  'SR_FX(1000000.5)',
  'SR_FX(2147483648)',
  'SR_FX(999999.10000000001)',
  'SR_FX(variable)',
]) {
  test(`${literal} stops the build, with advice`, () => {
    for (const compiler of ['gcc -c', 'clang -c -O2']) {
      const result = compile(compiler, `sr_fx f(double variable) { return ${literal}; }`);
      assert.notEqual(result.status, 0);
      assert.match(result.stderr, /error: .*Use SR_FX_RATIO/);
    }
  });
}

for (const literal of ['SR_FX(0.1234567891)', 'SR_FX_RATIO(1.5, 2)', 'SR_FX_RATIO(1, 0)']) {
  test(`${literal} is no static initialiser`, () => {
    assert.match(compile('gcc -c', `const sr_fx x = ${literal};`).stderr, /error/);
  });
}

test('every declared function is a symbol of the library, inline ones too', () => {
  const exported = symbolsOf(library).filter(({ kind }) => kind === 'T');
  const names = new Set(exported.map(({ name }) => name));
  for (const header of ['fx.h', 'vec.h', 'rng.h']) {
    const text = readFileSync(join(sourceDir, 'include/samerun', header), 'utf8');
    const declared = [...text.matchAll(/^SR_(?:API|INLINE) \w+ (\w+)\(/gm)].map(([, name]) => name);
    assert.ok(declared.length > 10);
    assert.deepEqual(
      declared.filter((name) => !names.has(name)),
      [],
    );
  }
});

/** The read-only data that a program takes from the library for these calls. */
function tablesFor(calls) {
  const code = `int main(int x, char **unused) { return (int)(${calls}); }`;
  const { status, stderr } = compile('gcc', code, library, '-lm');
  assert.equal(status, 0, stderr);
  return symbolsOf(output).filter(({ kind }) => kind === 'r');
}

test('a program links only the tables that it uses', () => {
  const largeTables = (calls) =>
    tablesFor(calls)
      .filter(({ bytes }) => bytes > 2048)
      .map(({ name }) => name);
  assert.deepEqual(largeTables('sr_fx_mul(x, x) + sr_fx_div(x, x) + sr_fx_sqrt(x)'), []);
  assert.deepEqual(largeTables('sr_vec_normalize(sr_vec_make(x, x)).x'), []);
  assert.deepEqual(largeTables('sr_rng_range(&(sr_rng){0, 0}, 0, x)'), []);
  assert.deepEqual(largeTables('sr_fx_sin(x) + sr_fx_cos(x)').sort(), [
    'sine_cubics',
    'sine_pieces',
  ]);
  assert.deepEqual(largeTables('sr_fx_log(x)'), ['log_steps_q58']);
});

test('all tables together stay under 80 KB', (context) => {
  const tables = tablesFor('sr_fx_sin(x) + sr_fx_tan(x) + sr_fx_asin(x) + sr_fx_pow(x, x)');
  const bytes = tables.reduce((sum, table) => sum + table.bytes, 0);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes > 32000 && bytes < 80000);
});
