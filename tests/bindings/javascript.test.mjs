// "samerun/sim", and examples/javascript from a key press to a verified score.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { TIMEOUT_MS, launchChromium, openPage } from '../support/browser.mjs';
import { samerunJson, scratchCopy, scratchFolder, sourceDir } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer } from '../support/server.mjs';
import { compete, packageDir, vectorsFile } from './shared.mjs';

const example = scratchCopy('examples/javascript');
cpSync(packageDir, join(example, 'node_modules/samerun'), { recursive: true });
const { orbit } = await import(join(example, 'orbit.js'));
const sim = await import(join(example, 'node_modules/samerun/src/sim/index.js'));
const { Digest, Player, Recorder, Rng, defineGame, findLeak, fx, vec } = sim;

const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const doubleOf = (bits) => new Float64Array(BigInt64Array.of(bits).buffer)[0];
const bitsOf = (double) => new BigInt64Array(Float64Array.of(double).buffer)[0];
const flat = (value) => (typeof value === 'object' ? Object.values(value) : [value]);

function callFx(name, n, text) {
  if (name === 'from_double') return [fx.fromNumber(doubleOf(n[0]))];
  if (name === 'to_double') return [bitsOf(fx.toNumber(n[0]))];
  if (name !== 'parse') return flat(fx[camel(name)](...n));
  try {
    return [1, fx.parse(text)];
  } catch {
    return [0, 0];
  }
}

function callVec(name, n) {
  const [a, b] = [0, 2].map((i) => ({ x: n[i], y: n[i + 1] }));
  const byCount = [[], [n[0]], [a], [a, n[2]], [a, b], [a, b, n[4]]];
  return flat(vec[camel(name)](...byCount[n.length]));
}

function callRng(name, n, text) {
  if (name === 'stream') return [Rng.stream(BigInt.asUintN(64, n[0]), text).key];
  if (name === 'seed_from_text') return [BigInt(Rng.seedFromText(text))];
  if (name === 'seed_from_time') return [BigInt(Rng.seedFromTime(n[0]))];
  const narrow = (values) => values.map((value) => Number(BigInt.asIntN(32, value)));
  if (name === 'seed_from_date') return [BigInt(Rng.seedFromDate(...narrow(n)))];
  const [rng, rest] = [new Rng(n[0], n[1]), n.slice(2)];
  if (name.startsWith('keyed')) return [rng.keyed(...rest).key];
  const special = { below: narrow(rest), range: narrow(rest), pick: [narrow(rest)] };
  const given = name === 'shuffle' ? [[0, 1, 2, 3, 4]] : (special[name] ?? rest);
  return [...flat(rng[camel(name)](...given)), rng.draws];
}

function callDigest(_, [a, b, c, repeats, score, ended]) {
  const digest = new Digest();
  for (let i = 0; i < repeats; i++) {
    digest.i32('a', Number(BigInt.asIntN(32, a)));
    digest.bool('bit', (a & 1n) === 1n);
    digest.f32('narrow', new Float32Array(BigInt64Array.of(a).buffer)[1]);
    digest.fx('b', b);
    digest.f64('c', doubleOf(c));
  }
  const hash = digest.finish(score, ended === 1n);
  digest.destroy();
  return [hash];
}

test('every vector gives the bits that it gives in C', () => {
  const calls = { fx: callFx, vec: callVec, rng: callRng, digest: callDigest };
  const hex = (value) => BigInt.asUintN(64, BigInt(value)).toString(16).padStart(16, '0');
  const lines = readFileSync(vectorsFile, 'utf8').match(/^sr_.*/gm);
  for (const line of lines) {
    const [, part, name, numbers, text, expected] = line.match(
      /^sr_([a-z]+)_?(\w*)([ \w]*?)(?: "(.*)")? = (.*)$/,
    );
    const n = (numbers.match(/\w+/g) ?? []).map((bits) => BigInt.asIntN(64, BigInt(`0x${bits}`)));
    const results = calls[part](name, n, text);
    const got = results.map((value) => (typeof value === 'string' ? `"${value}"` : hex(value)));
    assert.equal(got.join(' '), expected, line);
  }
  assert.ok(lines.length > 1400 && lines.at(-1).startsWith('sr_digest'));
});

const taps = Array.from({ length: 40 }, (_, i) => ({
  ms: 105 + 310 * (i >> 1) + 5 * (i % 2),
  input: 'jump',
  value: i % 2 === 0,
}));

/** Plays orbit by looking ahead, and stops steering at `score`. */
function playOrbit(start, score) {
  const run = orbit.start(start);
  while (!run.over) {
    const { mines, outer } = run.state;
    const jumps = run.state.score < score && mines[0]?.outer === outer;
    run.input('jump', jumps);
    run.input('jump', false);
    run.step();
  }
  return run;
}

test('a replay verifies, and `samerun inspect` reads it', () => {
  const run = playOrbit({ seed: '18446744073709551615' }, 20);
  const file = join(scratchFolder(), 'orbit.srr');
  writeFileSync(file, run.finish());
  const verdict = orbit.verify(readFileSync(file));
  assert.ok(verdict.ok && verdict.score >= 20, verdict.message);
  assert.equal(verdict.digest, run.digest);

  const inspected = samerunJson(['inspect', file]);
  assert.equal(inspected.seed, '18446744073709551615');
  for (const key of ['score', 'ticks', 'digest', 'finished', 'stats']) {
    assert.deepEqual(inspected[key], verdict[key]);
  }
  assert.ok(inspected.events.length > 10);
  assert.equal(orbit.verify(readFileSync(file).subarray(0, -1)).reason, 'truncated');
  const other = readFileSync(join(sourceDir, 'tests/run/stored/format-1.srr'));
  assert.equal(orbit.verify(other).reason, 'wrong_game');
  run.destroy();
  assert.throws(() => run.input('jump', true), /destroyed/);
});

test('a twin of a C game in JavaScript writes the same bytes', () => {
  const folder = scratchCopy('tests/bindings/twin');
  const twin = defineGame({
    name: 'twin',
    inputs: [{ name: 'jump' }],
    params: { pull: { default: '0.1', min: 0, max: 4, fractions: true } },
    stats: ['height'],
    create: (world) => ({
      score: 0,
      ended: false,
      height: 0n,
      dice: world.stream('dice'),
      step(inputs, tick) {
        this.height += fx.mul(fx.sin(this.dice.fx()), fx.fromNumber(world.params.pull));
        this.score += inputs.presses('jump');
        this.ended = tick === 399;
      },
      digest(digest) {
        digest.fx('height', this.height);
        digest.rng('dice', this.dice);
      },
    }),
  });
  const run = twin.start({ seed: 7, params: { pull: '21:9' } });
  for (const { input, value, ms } of taps) run.input(input, value, ms);
  for (let nowMs = 0; !run.over; nowMs += 1000 / 144) run.advance(nowMs);

  const [inputs, native] = [join(folder, 'taps.json'), join(folder, 'native.srr')];
  writeFileSync(inputs, JSON.stringify({ events: taps }));
  const start = ['--seed', 7, '--param', 'pull=21:9'];
  samerunJson(['record', folder, ...start, '--inputs', inputs, '-o', native]);
  assert.deepEqual(Buffer.from(run.finish()), readFileSync(native));
  assert.ok(twin.verify(readFileSync(native)).ok);
  assert.throws(() => twin.start({ params: { pul: 1 } }), /the game has: pull/);
  assert.throws(() => twin.start({ params: { pull: 5 } }), /from 0 to 4/);
  assert.throws(() => twin.start({ seed: -1 }), /the seed "-1" is not a whole number/);
});

test('the recorder and the player carry axes, players and commands', () => {
  const identity = { game: 'duel', players: 2, inputs: [{ name: 'aim', steps: 50 }] };
  const recorder = new Recorder(identity, 1n);
  recorder.input('aim', -20, undefined, 1);
  recorder.command(Uint8Array.of(4, 12), undefined, 1);
  recorder.next();
  recorder.commit(2n);
  const player = new Player(identity, recorder.finish({ score: 5, finished: true }));
  assert.ok(player.start(1n));
  const inputs = player.next();
  assert.deepEqual([inputs.value('aim'), inputs.value('aim', 1)], [0, -20]);
  assert.deepEqual([...inputs.command(1)], [4, 12]);
  assert.ok(player.commit(2n));
  assert.equal(player.judge({ score: 6, finished: true }).reason, 'wrong_result');
  assert.throws(() => new Recorder({ ...identity, game: 'x'.repeat(32) }, 0n), /1 to 31/);
});

/** A game of two walkers, the second of which moves by `speed()`. */
const walkers = (speed) =>
  defineGame({
    name: 'walkers',
    inputs: [{ name: 'jump' }],
    create: () => ({
      score: 0,
      ended: false,
      all: [{ x: 0 }, { x: 0 }],
      step(inputs) {
        if (inputs.presses('jump')) this.all[1].x += speed(this);
      },
      digest(digest) {
        digest.list('all', this.all, ({ x }) => digest.f64('x', x));
      },
    }),
  });

test('findLeak names the first tick and value that differ, and no others', () => {
  let [width, frames] = [0, 0];
  const options = {
    events: taps,
    maxSeconds: 2,
    useDevice: (device) => ([width, frames] = [device.width, 0]),
    draw: () => frames++,
  };
  const found = (speed) => findLeak(walkers(speed), options);
  assert.equal(
    found(() => width / 2).message,
    'on 667x375 at 60 fps, all[1].x is 333.5 and not 478 after tick 6',
  );
  assert.equal(found(() => frames).device.fps, 12);
  assert.deepEqual(found(Math.random).device, { fps: 60, width: 956, height: 440 });
  assert.equal(
    found(() => 3),
    null,
  );
  assert.equal(findLeak(orbit, { events: taps }), null);
  assert.throws(() => found((state) => (state.score = 0.5)), /the score must be a whole number/);
});

test('orbit goes from a key press to a verified score, and a forged score is rejected', async (t) => {
  const db = scratchDb();
  addBoard(db, 'orbit', null, ['--verifier', join(example, 'verify.mjs')]);
  addBoard(db, 'offline', null, ['--verifier', join(example, 'verify.mjs'), '--timing', 'off']);
  const server = await startServer(db, ['--web', example]);
  const browser = await launchChromium();
  t.after(() => Promise.all([server.stop(), browser.close()]));

  const page = await openPage(browser, server.url);
  await page.getByText('Press Space').waitFor({ timeout: TIMEOUT_MS });
  await page.keyboard.press('Space');
  await page.keyboard.press('Space');
  const standing = page.getByRole('status').filter({ hasNotText: 'Miss the mines' });
  assert.match(await standing.textContent({ timeout: TIMEOUT_MS }), /Verified: \d+ points, rank 1/);
  assert.deepEqual(page.errors, []);
  const { entries } = await (await fetch(`${server.url}/v1/boards/orbit`)).json();
  assert.equal(entries[0].name, 'Pilot');

  const honest = await compete(server.url, 'offline', (ticket) =>
    playOrbit({ seed: ticket.seed }, 3).finish(),
  );
  assert.equal(honest.status, 'verified');
  const forged = await compete(server.url, 'offline', (ticket) => {
    const run = playOrbit({ seed: ticket.seed }, 8);
    run.state.score = 6666;
    return run.finish();
  });
  assert.deepEqual([forged.status, forged.reason], ['rejected', 'wrong_result']);
});
