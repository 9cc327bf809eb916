import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  gameFile,
  samerun,
  samerunJson,
  scratchCopy,
  scratchFolder,
  sourceDir,
} from '../support/samerun.mjs';

const scratch = scratchFolder();

/** Records one of the games here. Its `steps` names each clamp by the comment on its line. */
function recorded(name) {
  const folder = scratchCopy(`tests/trace/${name}`);
  const replay = join(scratch, `${name}.srr`);
  samerunJson(['record', folder, '--seed', 1, '-o', replay]);
  const lines = readFileSync(join(folder, `${name}.c`), 'utf8').split('\n');
  const describe = (clamp) => {
    assert.ok(clamp.file.endsWith(`${name}.c`), clamp.file);
    const comment = /\/\* (.*) \*\//.exec(lines[clamp.line - 1])[1];
    return `${clamp.linked ? '' : 'maybe '}${clamp.action} ${comment} ${clamp.from}-${clamp.to}`;
  };
  const command = ['trace', folder, replay];
  const steps = (field) =>
    samerunJson([...command, '--field', field]).steps.map((step) => [
      step.tick,
      step.kind,
      ...step.clamps.map(describe),
    ]);
  return { command, replay, steps };
}

const rider = recorded('rider');

test('a smooth value has no steps', () => {
  assert.deepEqual(rider.steps('smooth'), []);
  assert.deepEqual(rider.steps('fall.position'), []);
});

test('it names the clamp that a value reaches, and not another that bends at that tick', () => {
  assert.deepEqual(rider.steps('capped'), [[41, 'rate', 'reaches cap 41-120']]);
});

test('it names the clamp that a value leaves, and the one that this hid', () => {
  assert.deepEqual(rider.steps('camera'), [[61, 'rate', 'leaves outer 1-60', 'hidden inner 1-30']]);
});

test('a rate that jumps 2.5 times is put down to the bound that it rides', () => {
  assert.deepEqual(rider.steps('driven'), [[71, 'rate', 'rides speed 1-120']]);
  const [step] = samerunJson([...rider.command, '--field', 'driven']).steps;
  assert.deepEqual([step.before, step.after], [120, 300]);
});

test('a clamp behind a curve is named as a suspect', () => {
  assert.deepEqual(rider.steps('curved'), [[91, 'rate', 'maybe leaves radius 1-90']]);
});

test("a clamp inside the library, or in a loop, has the game's line", () => {
  assert.deepEqual(rider.steps('fall.velocity'), [[81, 'rate', 'reaches fall 81-120']]);
  assert.deepEqual(rider.steps('crowd[9]'), [[106, 'rate', 'reaches crowd 106-120']]);
});

test('steps that no traced clamp made are still found', () => {
  assert.deepEqual(rider.steps('jumpy'), [[21, 'value']]);
  assert.deepEqual(rider.steps('plain'), [[51, 'rate']]);
  assert.match(samerun([...rider.command, '-f', 'plain']).stderr, /stands at 50 for 71 ticks/);
});

test('the CSV is exact, opens structs, and is empty where an element is not live', () => {
  const { stdout } = samerun([
    ...rider.command,
    '--field',
    'capped',
    'late[0],count',
    '--from',
    118,
  ]);
  assert.equal(stdout, 'tick,capped,late[0],count\n118,40.5,,0\n119,40.5,-7,1\n120,40.5,-7,1\n');
  const opened = samerun([...rider.command, '--field', 'fall', '--to', 0]).stdout;
  assert.equal(opened, 'tick,fall.position,fall.velocity\n0,0,0\n');
});

test("a heap game's values are traced by name, and names stay text", () => {
  const heap = recorded('heap');
  assert.deepEqual(heap.steps('bodies[0].metres'), [[21, 'rate', 'reaches ceiling 20-40']]);
  const [svg, csv] = ['heap.svg', 'heap.csv'].map((file) => join(scratch, file));
  samerun([...heap.command, '-f', '=<b>"odd"', '-f', 'bodies', '--svg', svg, '--csv', csv]);
  assert.match(readFileSync(csv, 'utf8'), /^tick,"'=<b>""odd""",bodies\[0\].metres\n/);
  assert.match(readFileSync(svg, 'utf8'), /=&#60;b&#62;[^]*reaches heap\.c:/);
});

test('the shipped build gives the same values, with the steps that inputs made', () => {
  const replay = join(sourceDir, 'tests', 'golden', 'cave', 'short-novice.srr');
  const [dev, wasm] = ['cave-dev.so', 'cave.wasm'].map((build) =>
    samerunJson(['trace', gameFile(build), replay, '--field', 'y.velocity,score,input.thrust']),
  );
  assert.deepEqual(wasm.fields, dev.fields);
  assert.equal(wasm.fields[1].values.at(-1), wasm.score);
  assert.ok(wasm.steps.filter((step) => step.input === 'thrust').length > 10);
});

test('a replay that is cut is traced as far as it goes, and said to be cut', () => {
  const whole = readFileSync(join(sourceDir, 'tests', 'golden', 'cave', 'expert.srr'));
  const cut = join(scratch, 'cut.srr');
  writeFileSync(cut, whole.subarray(0, whole.length / 2));
  const result = samerunJson(['trace', gameFile('cave.so'), cut, '--field', 'x'], 1);
  assert.equal(result.reason, 'truncated');
  assert.ok(result.fields[0].values.length > 300);
});

test('a wrong call says what would be right', () => {
  const wrongCalls = [
    [['--field', 'camara'], /smooth, capped, camera/],
    [['--field', 'fall.speed'], /fall.position, fall.velocity/],
    [['--field', 'crowd,crowd,crowd,crowd'], /more than 32/],
    [['--field', 'camera', '--from', 500], /past the replay's end/],
    [[], /--field/],
  ];
  for (const [flags, message] of wrongCalls) {
    assert.match(samerunJson([...rider.command, ...flags], 2).message, message);
  }
});
