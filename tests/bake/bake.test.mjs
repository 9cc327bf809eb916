import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { samerun, samerunJson, scratchFolder, sourceDir } from '../support/samerun.mjs';

const lob = (path) => join(sourceDir, 'games/lob', path);
const bake = (...args) => samerun(['bake', 'heightmap', ...args]);

test("lob's baked table agrees with its PNG", () => {
  const baked = bake(lob('assets/hills.png'));
  assert.equal(baked.status, 0);
  assert.equal(baked.stdout, readFileSync(lob('hills_heightmap.h'), 'utf8'));
});

test('--json gives a height a column, and null for an empty one', () => {
  const { width, heights } = samerunJson(['bake', 'heightmap', lob('assets/clouds.png')]);
  assert.equal(heights.length, width);
  assert.equal(heights[0], null);
  assert.ok(heights.some(Number.isInteger));
});

test('a lower --threshold counts the soft edge as ground', () => {
  const heightsAt = (threshold) =>
    samerunJson(['bake', 'heightmap', lob('assets/hills.png'), '--threshold', threshold]).heights;
  const [soft, hard] = [heightsAt(0), heightsAt(254)];
  assert.ok(soft.every((row, x) => row <= hard[x]));
  assert.notDeepEqual(soft, hard);
});

test('the table compiles, whatever its file is called', () => {
  const folder = scratchFolder();
  const png = join(folder, '2 Färn *hills.v2.png');
  copyFileSync(lob('assets/ball.png'), png);
  assert.equal(bake(png, '-o', join(folder, 'a.h')).status, 0);
  assert.equal(bake(png, '--name', 'ball', '-o', join(folder, 'b.h')).status, 0);
  const source = '#include "a.h"\n#include "b.h"\nconst sr_terrain ground = {.map = &ball};\n';
  const flags = ['-Wall', '-Werror', '-fsyntax-only', '-I', join(sourceDir, 'include')];
  execFileSync('cc', [...flags, '-xc', '-'], { cwd: folder, input: source });
});

test('a wrong call says what is wrong, and leaves the old table alone', () => {
  const table = join(scratchFolder(), 'table.h');
  writeFileSync(table, 'old');
  const calls = [
    [[lob('art/hills.svg')], /hills\.svg is not a PNG/],
    [[lob('missing.png')], /missing\.png: No such file/],
    [[lob('assets')], /Is a directory/],
    [[lob('assets/ball.png'), '--threshold', 255], /threshold/],
    [[lob('assets/ball.png'), '--name', 'a b'], /--name takes a C name/],
  ];
  for (const [args, message] of calls) {
    const result = bake(...args, '-o', table);
    assert.equal(result.status, 2);
    assert.match(result.stderr, message);
  }
  assert.equal(readFileSync(table, 'utf8'), 'old');
});
