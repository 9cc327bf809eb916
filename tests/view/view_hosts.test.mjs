// A descriptor game's pixels, WAV cue, Ogg music and computed sound, in both hosts.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { launchChromium, openPage, untilPhase } from '../support/browser.mjs';
import { samerunJson, scratchCopy } from '../support/samerun.mjs';
import { serveFolder } from '../support/static.mjs';
import { waveFile } from '../support/wave.mjs';
import { env, play, titled, xdotool } from '../support/window.mjs';

const folder = scratchCopy('tests/view/jukebox');
writeFileSync(join(folder, 'assets/coin.wav'), waveFile(50, 0.2));
samerunJson(['build', folder, '-o', folder]);

/** Whether many samples lie at that level, as those of a square wave do. */
const hasLevel = (samples, level) =>
  samples.filter((sample) => Math.abs(sample - level) < level / 10).length > 1000;

test('Chromium paints and plays them', async (t) => {
  samerunJson(['export', join(folder, 'jukebox.wasm'), '-o', join(folder, 'site')]);
  const host = await serveFolder(join(folder, 'site'));
  t.after(() => host.stop());
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await openPage(browser, host.url, {
    viewport: { width: 400, height: 300 },
    before: () => {
      const { start } = AudioBufferSourceNode.prototype;
      const { decodeAudioData } = BaseAudioContext.prototype;
      window.decoding = [];
      BaseAudioContext.prototype.decodeAudioData = function (bytes) {
        window.decoding.push(decodeAudioData.call(this, bytes));
        return window.decoding.at(-1);
      };
      window.played = { once: [], looped: [] };
      AudioBufferSourceNode.prototype.start = function (...args) {
        window.played[this.loop ? 'looped' : 'once'].push(...this.buffer.getChannelData(0));
        start.apply(this, args);
      };
    },
  });
  await untilPhase(page, 'title');
  // A key starts the audio, which may take longer than the run does to reach its cue.
  await page.keyboard.press('F3');
  await page.getByText(/audio +\d/).waitFor();
  await page.evaluate(() => Promise.all(window.decoding).then(() => {}));
  await page.click('#play');
  await untilPhase(page, 'over');
  const { once, looped } = await page.evaluate(() => window.played);
  assert.deepEqual(
    [hasLevel(once, 0.5), hasLevel(looped, 0.5), hasLevel(once, 1 / 16)],
    [true, true, true],
  );
  const edge = await page.$eval('#stage', (canvas) => [
    ...canvas.getContext('2d').getImageData(199, 150, 2, 1).data,
  ]);
  assert.deepEqual(edge, [255, 0, 0, 255, 0, 0, 255, 255]);
  assert.deepEqual(page.errors, []);
});

test('the window plays them', async () => {
  const player = play(join(folder, 'jukebox.so'), '-o', 'run.srr');
  await titled(/ready/);
  xdotool('getactivewindow', 'windowsize', '--sync', 320, 240, 'key', 'space');
  await player.next('end');
  await player.quit();
  const samples = new Float32Array(new Uint8Array(readFileSync(env.SDL_DISKAUDIOFILE)).buffer);
  assert.deepEqual(
    [0.5, 0.25, 1 / 16].map((level) => hasLevel(samples, level)),
    [true, true, true],
  );
});
