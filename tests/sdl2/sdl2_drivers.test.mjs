// Samerun's SDL2 drivers, as a program sees them. probe/ has a scene for each seed.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { samerun, samerunJson, scratchCopy, scratchFolder } from '../support/samerun.mjs';
import { library } from '../web/shared.mjs';

const SCENES = `input clocks threads deadlock failure jumps files opengl tone shown renderers
  texture surface spins sharing`.split(/\s+/);
const SCREEN = { width: 640, height: 480 };
const PIXELS_OP = 20;

const folder = scratchCopy('tests/sdl2/probe');
samerunJson(['build', folder, '-o', folder]);
const game = await library.loadGame(join(folder, 'probe.wasm'));

const start = (scene, round = 0) =>
  game.start({ seed: String(SCENES.indexOf(scene) + round * SCENES.length) });

/** Plays a scene to its end, calling `each` before each tick, and returns what it has reported. */
function play(run, each = () => {}) {
  do each(run);
  while (run.step() && run.tick < 1000);
  assert.ok(run.result.finished, 'the program ends');
  const values = Object.fromEntries(
    [...run.values()].map(([name, value]) => [name, Number(value)]),
  );
  assert.equal(values.failed_line, undefined);
  return values;
}

const near = (value, wanted, slack) =>
  assert.ok(Math.abs(value - wanted) <= slack, `${value} is not within ${slack} of ${wanted}`);

/** The first command of a draw list, which must be pixels. */
function pixelsOf(run) {
  const list = Buffer.from(run.draw(SCREEN));
  assert.equal(list[40], PIXELS_OP);
  return { size: [list.readUInt16LE(57), list.readUInt16LE(59)], rgba: [...list.subarray(65, 73)] };
}

test('the manifest describes the game', () => {
  assert.deepEqual([game.name, game.title, game.rate], ['probe', 'A probe', 60]);
});

test('delays, a spinning loop and a wait for events all take game time', () => {
  const run = start('clocks');
  const values = play(run);
  assert.equal(values.after_delay_ms, 500);
  near(values.after_waiting_ms, 2000, 1);
  assert.equal(values.date, Date.UTC(2024, 0, 1) / 1000 + 2);
  assert.equal(run.tick, 121);
});

test('timers and threads run on game time', () => {
  const { woken_ms, answer, calls } = play(start('threads'));
  assert.deepEqual([woken_ms, answer, calls], [250, 42, 10]);
});

test('a loop that only reads lets a timer end it, and an endless one lets ticks pass', () => {
  const run = start('spins');
  while (run.tick < 60) assert.ok(run.step());
  near(Number(run.values().get('flag_ms')), 300, 1);
  near(Number(run.values().get('count_ms')), 400, 2);
});

test('constructors, locks, audio devices, files and clock() are as on Linux', () => {
  const { done, clock_seconds } = play(start('sharing'));
  assert.deepEqual([done, clock_seconds], [1, 4]);
});

test('a failure names the file that the program did not find', () => {
  const seed = SCENES.indexOf('failure');
  const replay = join(scratchFolder(), 'run.srr');
  const { stderr } = samerun(['record', join(folder, 'probe.wasm'), '--seed', seed, '-o', replay]);
  assert.match(stderr, /status 3\. no such level\n.* \/levels\/9\.txt\. .*"files"/);
});

test('a deadlock and a failure end the run, and the picture says why', () => {
  for (const [scene, words] of [
    ['deadlock', /each of its threads waits for another/],
    ['failure', /exited with status 3\. no such level/],
  ]) {
    const run = start(scene);
    assert.equal(play(run).done, 0);
    assert.match(Buffer.from(run.draw(SCREEN)).toString(), words);
  }
});

test('longjmp works across ticks, and so does a call through a pointer of another type', () => {
  const { done, jumps } = play(start('jumps'));
  assert.deepEqual([done, jumps], [1, 3]);
});

test('files last for one run, and rand follows the seed', () => {
  const [first, again, other] = [0, 0, 1].map((round) => play(start('files', round)));
  assert.equal(first.read_back, 1234);
  assert.deepEqual(again, first);
  assert.notEqual(other.random, first.random);
});

test('OpenGL and shared libraries fail as SDL documents', () => {
  assert.equal(play(start('opengl')).done, 1);
});

test('keys, text, the mouse, a finger and a gamepad arrive as events', () => {
  const run = start('input');
  const controls = new library.Controls(game, (channel, value) => run.input(channel, value));
  const point = (id, phase, x, y) => controls.touch({ id, phase, x, y }, run.draw(SCREEN), 0);
  const moves = {
    5: () => point(-1, 'move', 125, 345),
    6: () => controls.key('MouseRight', true, 0),
    7: () => controls.key('WheelUp', true, 0),
    8: () => point(1, 'down', 405, 10),
    9: () => controls.pad(0, 1 << 1, [-1, 0], 0),
    30: () => controls.type('KeyQ', 'a', 0),
    31: () => assert.deepEqual([run.get('key'), run.get('key_ms')], [97n, 500n]),
    40: () => controls.key('Escape', true, 0),
  };
  const { text, click, wheel, finger_x, pad, stick } = play(run, () => moves[run.tick]?.());
  assert.deepEqual([text, click, wheel, finger_x, pad, stick], [97, 31234, 1, 40, 1, -32768]);
  assert.ok(game.verify(run.finish()).ok);
});

test('the audio callback runs alike whether or not anyone listens', () => {
  const sound = [];
  const heard = play(start('tone'), (run) => sound.push(...run.takeSound(48000)));
  assert.deepEqual(play(start('tone')), heard);
  near(heard.frames, 2 * 22050, 1024);

  const second = sound.slice(2 * 24000, 2 * 72000);
  const [left, right] = [0, 1].map((side) => second.filter((_, i) => i % 2 === side));
  near(left.filter((sample, i) => left[i - 1] < 0 && sample >= 0).length, 441, 1);
  near(Math.max(...left), 0.25, 0.05);
  assert.ok(right.every((sample) => sample === 0));
});

test('a program that lets being shown change its score does not verify', () => {
  const run = start('shown');
  play(run);
  assert.equal(game.verify(run.finish()).ok, false);
});

test("painting that is put off gives the pixels of SDL's own renderer", () => {
  for (const each of [() => {}, (run) => run.draw(SCREEN)]) {
    assert.equal(play(start('renderers'), each).equal_frames, 300);
  }
});

test('a stretched texture reaches the host at its own size, and a replay seeks both ways', () => {
  const run = start('texture');
  play(run);
  const playback = game.open(run.finish());
  for (const tick of [80, 3, 50]) {
    playback.seek(tick);
    assert.deepEqual(pixelsOf(playback), { size: [2, 1], rgba: [255, 0, 0, 255, 0, 0, tick, 255] });
  }
});

test('a program that never waits is held to a frame a tick', () => {
  const run = start('surface');
  while (run.tick < 60 && run.step());
  const { size, rgba } = pixelsOf(run);
  assert.deepEqual(size, [64, 48]);
  near(rgba[2], 60, 1);
});

test('what cannot work fails to build, with the file and what to do', () => {
  const main = (body) => `int main(void) { ${body}; return 0; }`;
  for (const [file, source, advice] of [
    ['game.c', `#include <SDL_opengl.h>\n${main('glClear(0)')}`, /OpenGL can't run/],
    ['game.c', `#include <GL/gl.h>\n${main('glFlush()')}`, /OpenGL can't run/],
    ['game.c', `#include <pthread.h>\n${main('pthread_create(0, 0, 0, 0)')}`, /SDL_CreateThread/],
    ['game.cpp', `#include <thread>\n${main('std::thread([] {}).join()')}`, /SDL_CreateThread/],
    ['game.c', `#include <sys/socket.h>\n${main('socket(0, 0, 0)')}`, /can't use the network/],
    ['game.cpp', main('try { throw 1; } catch (int) {}'), /can't catch C\+\+ exceptions/],
    ['game.c', `#include <physfs.h>\n${main('PHYSFS_deinit()')}`, /Add any other library's files/],
  ]) {
    const project = join(scratchFolder(), 'game');
    mkdirSync(project);
    writeFileSync(join(project, 'samerun.json'), '{"kind": "sdl2"}');
    writeFileSync(join(project, file), source);
    const { status, stderr } = samerun(['build', project]);
    assert.notEqual(status, 0);
    assert.match(stderr, advice);
    assert.ok(stderr.includes(file), stderr);
  }
});
