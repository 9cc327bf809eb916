// One schedule of inputs gives one digest, whatever the frame rate, the screen and the build.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { FRAME_RATES, SCREENS } from '../support/devices.mjs';
import { gameFile, samerunJson, scratchFolder } from '../support/samerun.mjs';

// A hundred runs that draw are worth an optimised wasm.
delete process.env.SAMERUN_QUICK_WASM;

const TICK_MS = 1000 / 60;
const FLIGHT_TICKS = 400;
const folder = scratchFolder();
const replay = join(folder, 'run.srr');

function record(build, flags) {
  const command = ['record', gameFile(build), '--seed', 7, '-o', replay, ...flags];
  const { score, ticks, digest } = samerunJson(command);
  return { score, ticks, digest };
}

function inputsFlag(name, events) {
  writeFileSync(join(folder, name), JSON.stringify({ events }));
  return ['--inputs', join(folder, name)];
}

// The expert's flight and then a fall, with events moved to near the edges of their ticks.
record('cave-dev.so', ['--pilot', 'expert', '--ticks', FLIGHT_TICKS]);
const letGo = { ms: (FLIGHT_TICKS + 0.5) * TICK_MS, input: 'thrust', value: 0 };
const events = [...samerunJson(['inspect', replay]).events, letGo].map((event, i) => ({
  ...event,
  ms: Number((event.ms + [-0.49, 0.49, 0.1][i % 3] * TICK_MS).toFixed(3)),
}));
const schedule = inputsFlag('schedule.json', events);
const expected = record('cave.so', schedule);

test('the schedule is a real flight', () => {
  assert.ok(events.length > 15 && expected.ticks > FLIGHT_TICKS, JSON.stringify(expected));
});

for (const build of ['cave.so', 'cave.wasm']) {
  test(`${build} gives one digest at every frame rate, steady or jittery, on every screen`, () => {
    for (const fps of FRAME_RATES) {
      for (const screen of SCREENS) {
        for (const jitter of [0, 60]) {
          const device = ['--fps', fps, '--jitter', jitter, '--screen', screen];
          assert.deepEqual(record(build, [...schedule, ...device]), expected, device.join(' '));
        }
      }
    }
  });
}

test('events that took the time of the frame that delivers them would not', () => {
  const digests = FRAME_RATES.map((fps) => {
    const frameMs = 1000 / fps;
    const late = events.map((event) => ({
      ...event,
      ms: Number((Math.ceil(event.ms / frameMs) * frameMs + 0.001).toFixed(3)),
    }));
    return record('cave.so', [...inputsFlag('late.json', late), '--fps', fps]).digest;
  });
  assert.ok(new Set(digests).size > FRAME_RATES.length / 2, digests.join(' '));
});
