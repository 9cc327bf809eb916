// `samerun play` in a real window, under Xvfb and a window manager, worked by real key presses.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { gameFile, program, samerun, samerunJson, scratchCopy } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer, until } from '../support/server.mjs';
import {
  SCREEN,
  colours,
  env,
  pixels,
  play,
  scratch,
  size,
  start,
  titled,
  xdotool,
} from '../support/window.mjs';

test('cave is played with keys, sounds, is recorded and ranks', async (t) => {
  const db = scratchDb();
  addBoard(db, 'cave', gameFile('cave.wasm'));
  const server = await startServer(db);
  t.after(() => server.stop());
  const player = play(gameFile('cave.so'), '--server', server.url, '--name', 'Ada', '-o', 'a.srr');
  await titled(/^Cave: ready$/);
  xdotool('key', 'space', 'sleep', 0.2, 'key', 'Up', 'Escape');
  await titled(/paused/);
  xdotool('key', 'Escape');
  const end = await player.next('end');
  const standing = await player.next('standing');
  assert.deepEqual([standing.status, standing.rank, standing.name], ['verified', 1, 'Ada']);
  assert.equal(standing.score, end.score);
  await titled(/over/);
  assert.ok(colours('cave-result') > 200);

  xdotool('key', 'Return');
  assert.equal((await player.next('end')).file, 'a-2.srr');
  await player.quit();

  const file = join(scratch, 'a.srr');
  assert.equal(samerunJson(['verify', gameFile('cave.wasm'), file]).digest, end.digest);
  const { events, pauses } = samerunJson(['inspect', file]);
  assert.deepEqual([events.map(({ value }) => value), pauses], [[1, 0, 1, 0], 1]);
  assert.ok(
    readFileSync(env.SDL_DISKAUDIOFILE).some((byte) => byte !== 0),
    'a sound',
  );
});

test('horde takes its aspect from the window as a run starts, and follows the mouse', async () => {
  const player = play(gameFile('horde.wasm'), '-o', 'horde.srr');
  await titled(/ready/);
  xdotool('getactivewindow', 'windowsize', '--sync', 800, 600);
  xdotool('getactivewindow', 'mousemove', '--window', '%1', 200, 300, 'mousedown', 1);
  await titled(/playing/);
  xdotool('mousemove_relative', 150, 0);
  // The replay is written as the run goes.
  const file = join(scratch, 'horde.srr');
  const walksRight = /"input": "x", "value": 1\b/;
  await until(() => walksRight.test(samerun(['inspect', file]).stdout), 'a walk to the right');
  xdotool('mouseup', 1, 'key', 'F11');
  await until(() => size() === SCREEN.join('x'), 'the full screen');
  const outsideTheWindow = () => pixels('horde')[850 * SCREEN[0] + 1200] & 0xffffff;
  await until(outsideTheWindow, 'a picture that fills it');
  await until(() => colours('horde') > 200, 'a picture');
  await player.quit();

  assert.ok(Math.abs(samerunJson(['inspect', file]).params.aspect - 4 / 3) < 1e-9);
  assert.equal(samerunJson(['verify', gameFile('horde.so'), file]).finished, false);
});

test('the viewer pauses, steps, seeks, changes speed and shows the fields', async () => {
  const file = join(scratch, 'lob.srr');
  const round = ['--seed', 4, '--param', 'target=1000', '-o', file];
  const { ticks, digest } = samerunJson(['record', gameFile('lob.so'), ...round]);
  const viewer = play(gameFile('lob.wasm'), file);
  await titled(/replay/);
  xdotool('key', 'period', 'Home', 'Right', 'period', 'period', 'comma');
  await titled(/paused at tick 301$/);
  const skyBlue = (name) => pixels(name)[200 * SCREEN[0] + 1100] & 0xff;
  await until(() => skyBlue('lob-viewer') > 200, 'the sky');
  xdotool('key', 'F2');
  await until(() => skyBlue('lob-fields') < 100, 'the fields, over the sky');
  xdotool('getactivewindow', 'mousemove', '--window', '%1', 640, 700, 'click', 1);
  await titled(new RegExp(`paused at tick ${Math.round(ticks / 2)}$`));
  xdotool('key', 'Up', 'Up', 'Up', 'space');
  await titled(/at 8x/);
  const end = await viewer.next('end');
  assert.deepEqual([end.ok, end.digest], [true, digest]);
  await viewer.quit();
});

test('saving the source builds the game again and replays its inputs', async () => {
  const folder = scratchCopy('tests/bindings/twin');
  const file = join(folder, 'twin.c');
  const source = readFileSync(file, 'utf8').replace('== 399', '== 39999');
  writeFileSync(file, source);
  const player = play(folder);
  await titled(/ready/);
  xdotool('key', 'space', 'space', 'space', 'sleep', 1, 'key', 'Escape');
  await titled(/paused/);

  writeFileSync(file, `${source}\nnot C`);
  assert.match((await player.next('broken')).message, /could not build/);
  writeFileSync(file, source.replace('sr_ctx_presses(ctx, 0)', '100 * sr_ctx_presses(ctx, 0)'));
  const { ticks } = await player.next('reloaded');
  await player.quit();
  const end = await player.next('end');
  assert.deepEqual([end.score, end.ticks], [300, ticks]);
});

test('--web serves the game, and serves it anew when its source is saved', async () => {
  const folder = scratchCopy('tests/bindings/twin');
  const child = start(program, ['play', folder, '--web', '--json']);
  const { url } = JSON.parse((await once(createInterface(child.stdout), 'line'))[0]);
  const get = async (path) =>
    Buffer.from(await (await fetch(url + path)).arrayBuffer()).toString('latin1');
  assert.equal(JSON.parse(await get('site.json')).reload, true);
  const before = await get('game.wasm');
  const file = join(folder, 'twin.c');
  writeFileSync(file, readFileSync(file, 'utf8').replace('399', '499'));
  await until(async () => (await get('game.wasm')) !== before, 'the new build');
  child.kill('SIGINT');
  assert.deepEqual(await once(child, 'close'), [0, null]);
});

test('a wrong call is explained before any window opens', () => {
  const noDisplay = { env: { PATH: process.env.PATH, HOME: scratch } };
  for (const [args, words] of [
    [['--param', 'strat=1'], /it has: start/],
    [['--pilot', 'expert'], /cave-dev\.so/],
    [['--board', 'cave'], /needs a --server/],
    [[], /cannot open a window.*--web/],
  ]) {
    assert.match(samerunJson(['play', gameFile('cave.so'), ...args], 2, noDisplay).message, words);
  }
});
