// The library compiled to wasm gives the known answers, and check_vectors can tell when it does not.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { WASI } from 'node:wasi';
import { buildDir, scratchFolder, sourceDir } from '../support/samerun.mjs';

const scratch = scratchFolder();
const wasm = join(scratch, 'check_vectors.wasm');
const library = join(buildDir, 'share/samerun/lib/wasm/libsamerun.a');
const flags = ['--target=wasm32-wasi', '-O2', '-Iinclude', '-o', wasm];
execFileSync('clang', [...flags, 'tests/math/check_vectors.c', library], { cwd: sourceDir });

const module = new WebAssembly.Module(readFileSync(wasm));
const vectors = readFileSync(join(sourceDir, 'tests/math/vectors.txt'), 'utf8');

function check(text) {
  const [input, output] = [join(scratch, 'input'), join(scratch, 'output')];
  writeFileSync(input, text);
  const wasi = new WASI({
    version: 'preview1',
    args: ['check_vectors'],
    returnOnExit: true,
    stdin: openSync(input, 'r'),
    stdout: openSync(output, 'w'),
  });
  const imports = { wasi_snapshot_preview1: wasi.wasiImport };
  const status = wasi.start(new WebAssembly.Instance(module, imports)) ?? 0;
  return { status, printed: readFileSync(output, 'utf8') };
}

test('wasm gives every known answer', () => {
  const { status, printed } = check(vectors);
  assert.match(printed, /^\d{4} vectors, 0 wrong/);
  assert.equal(status, 0);
});

test('an answer that is one place out is caught', () => {
  const { status, printed } = check('sr_fx_sqrt 0000000900000000 = 0000000300000001\r\n');
  assert.match(printed, /got +sr_fx_sqrt 0000000900000000 = 0000000300000000/);
  assert.equal(status, 1);
});

test('an empty file does not pass', () => {
  assert.equal(check('# nothing\n').status, 2);
});
