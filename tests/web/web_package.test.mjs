// The npm package in Node: samerun.wasm gives the native bits.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { FRAME_RATES, SCREENS } from '../support/devices.mjs';
import { gameFile, samerunJson, scratchFolder } from '../support/samerun.mjs';
import { library, probeWasm } from './shared.mjs';

const { inspectReplay, loadGame } = library;
const SEED = '18446744073709551557';
const TICKS = 300;

const scratch = scratchFolder();
const cave = await loadGame(gameFile('cave.wasm'));
const probe = await loadGame(probeWasm);

/** An expert's first five seconds, each event moved about within its tick, as a person's would be. */
function makeSchedule() {
  const flown = join(scratch, 'expert.srr');
  const flight = ['--seed', SEED, '--pilot', 'expert', '--ticks', TICKS, '-o', flown];
  samerunJson(['record', gameFile('cave-dev.so'), ...flight]);
  const { events } = samerunJson(['inspect', flown]);
  return events.map((event, i) => ({ ...event, ms: event.ms + 7 * Math.sin(i) }));
}

const schedule = makeSchedule();
const nativeFile = join(scratch, 'native.srr');
writeFileSync(join(scratch, 'inputs.json'), JSON.stringify({ events: schedule }));
samerunJson([
  ...['record', gameFile('cave.so'), '--seed', SEED, '--ticks', TICKS],
  ...['--inputs', join(scratch, 'inputs.json'), '-o', nativeFile],
]);
const native = samerunJson(['verify', gameFile('cave.so'), nativeFile]);

/** Plays the schedule as a browser would: each frame delivers the events so far, and draws. */
function play({ fps, jitter = 0, screen = SCREENS[0], stampWithFrame = false }) {
  const [width, height] = screen.split('x').map(Number);
  const originMs = 86_400_000.25;
  const endMs = ((TICKS + 0.5) * 1000) / cave.rate;
  const run = cave.start({ seed: SEED });
  const waiting = [...schedule];
  run.advance(originMs);
  for (let frame = 1; run.tick < TICKS && !run.over; frame++) {
    const nowMs = Math.min(((frame + jitter * Math.sin(frame * frame)) * 1000) / fps, endMs);
    while (waiting[0]?.ms <= nowMs) {
      const { input, value, ms } = waiting.shift();
      run.input(input, value, originMs + (stampWithFrame ? nowMs : ms));
    }
    run.advance(originMs + nowMs);
    run.draw({ width, height });
  }
  const outcome = { digest: run.digest, replay: run.finish() };
  run.destroy();
  return outcome;
}

test('one schedule gives the native digest at every frame rate and on every screen', () => {
  assert.equal(native.ticks, TICKS);
  assert.ok(schedule.length > 10);
  for (const fps of FRAME_RATES) {
    for (const screen of SCREENS) {
      for (const jitter of [0, 0.45]) {
        const where = `${fps} fps, ${screen}, jitter ${jitter}`;
        assert.equal(play({ fps, screen, jitter }).digest, native.digest, where);
      }
    }
  }
});

test('the twin that stamps events with their frame depends on the frame rate', () => {
  const digests = [30, 60, 144].map((fps) => play({ fps, stampWithFrame: true }).digest);
  assert.equal(new Set(digests).size, 3);
});

test('its replay is the native one, byte for byte, and a damaged one gets a reason', async () => {
  const { replay } = play({ fps: 144 });
  assert.deepEqual(Buffer.from(replay), readFileSync(nativeFile));
  const { ok, digest, score, ticks, finished } = native;
  const verdict = cave.verify(replay);
  assert.deepEqual(verdict, { ok, digest, score, ticks, finished, stats: verdict.stats });
  assert.equal((await inspectReplay(replay)).header.seed, SEED);

  assert.equal(cave.verify(replay.subarray(0, -3)).reason, 'truncated');
  assert.equal(probe.verify(replay).reason, 'wrong_game');
  assert.throws(() => cave.open(Buffer.from('not a replay at all')), { reason: 'not_replay' });
});

test('seeking either way gives the state that playing does', () => {
  const run = cave.open(readFileSync(nativeFile));
  while (run.tick < 200) run.step();
  const played = { digest: run.digest, values: run.values() };
  run.seek(Infinity);
  assert.equal(run.judge().ok, true);
  run.seek(200);
  assert.deepEqual({ digest: run.digest, values: run.values() }, played);
  assert.equal(run.get('y.position'), played.values.get('y.position'));
  run.destroy();
});

test('state is read by name, in its own types', () => {
  const run = probe.start({ seed: 2n ** 64n - 1n, params: { aspect: '21:9', bonus: 7 } });
  run.input('move', -5);
  run.step();
  const read = ['leftmost', 'held', 'half', 'ratio', 'seed', 'nothing'].map((p) => run.get(p));
  assert.deepEqual(read, [-5, false, -0.5, 0.25, 2n ** 64n - 1n, undefined]);
  assert.equal(run.result.stats.aspect_percent, 233);
  assert.equal(run.score, 7);
  run.destroy();
});

test('a cue comes once, whatever rollbacks and seeks do', () => {
  const live = probe.start({ rollbackTicks: 4 });
  const tap = () => [1, 0].forEach((value) => live.input('tap', value));
  tap();
  live.step();
  assert.deepEqual(live.takeCues(), [{ name: 'beep', tick: 0, x: 1.5, y: 0, value: 1 }]);
  live.rollback(1);
  tap();
  live.step();
  assert.deepEqual(live.takeCues(), []);

  const playback = probe.open(live.finish());
  const cuesOfOneShowing = () => {
    playback.seek(0);
    playback.step();
    return playback.takeCues().length;
  };
  assert.deepEqual([cuesOfOneShowing(), cuesOfOneShowing()], [1, 0]);
  assert.equal(probe.sound('beep', 8000).length, 400);
  [live, playback].forEach((run) => run.destroy());
});

test('a snapshot restores', () => {
  const run = probe.start();
  const snapshot = run.save();
  run.input('tap', true);
  run.step();
  run.restore(snapshot);
  assert.deepEqual([run.tick, run.get('presses')], [0, 0]);
  run.destroy();
});

test('wrong calls say what is wrong', async () => {
  assert.throws(() => probe.start({ params: { bonsu: 1 } }), /bonsu.*bonus/s);
  assert.throws(() => probe.start({ params: { bonus: 1001 } }), { reason: 'bad_param' });
  for (const seed of [-1, 1.5, 2 ** 60, '18446744073709551616', 'today']) {
    assert.throws(() => probe.start({ seed }), /seed/);
  }
  const run = probe.start();
  assert.throws(() => run.input('jump', 1), /tap, move, card, quit/);
  run.destroy();
  assert.throws(() => run.step(), /destroyed/);
  await assert.rejects(loadGame(gameFile('cave.so')), { reason: 'bad_game' });
  await assert.rejects(loadGame(join(scratch, 'missing.wasm')), /missing\.wasm/);
});

test('a game that traps fails its own run alone', () => {
  const [doomed, other] = [probe.start({ params: { trap_tick: 1 } }), probe.start()];
  doomed.step();
  assert.throws(() => doomed.step(), { reason: 'trap', message: /tick 1/ });
  assert.ok(doomed.over && other.step() && other.step());
  [doomed, other].forEach((run) => run.destroy());
});

test('retrying many times takes no more memory', () => {
  const retry = (times) => {
    for (let i = 0; i < times; i++) {
      const run = probe.start();
      run.step();
      run.draw({ width: 10, height: 10 });
      probe.verify(run.finish());
      run.destroy();
    }
    return probe.core.c.memory.buffer.byteLength;
  };
  assert.equal(retry(3), retry(100));
});
