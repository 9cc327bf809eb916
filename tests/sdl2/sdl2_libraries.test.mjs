import assert from 'node:assert/strict';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { samerunJson, scratchCopy, sourceDir } from '../support/samerun.mjs';
import { waveFile } from '../support/wave.mjs';
import { library } from '../web/shared.mjs';

/** A ProTracker song of one pattern, whose 64 rows take 20 ms each, with one looped note. */
function trackerFile() {
  const song = Buffer.alloc(1084 + 1024 + 32);
  song.set([0, 16, 0, 64, 0, 0, 0, 16], 42); // the sample's length, volume and loop
  song.set([1, 127], 950);
  song.write('M.K.', 1080);
  song.set([0x01, 0xac, 0x1f, 0x01], 1084); // the note, and a row a beat
  return song.fill(100, 1084 + 1024, 1084 + 1024 + 16);
}

test('SDL2_image, SDL2_ttf, SDL2_mixer and zlib read their files, and a throw ends the run', async () => {
  const folder = scratchCopy('tests/sdl2/libraries');
  mkdirSync(join(folder, 'data'));
  cpSync(join(sourceDir, 'tests/web/probe/assets/flag.png'), join(folder, 'data/flag.png'));
  cpSync('/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf', join(folder, 'data/font.ttf'));
  writeFileSync(join(folder, 'data/tone.wav'), waveFile(440, 1));
  cpSync(join(sourceDir, 'tests/view/jukebox/assets/theme.ogg'), join(folder, 'data/theme.ogg'));
  writeFileSync(join(folder, 'data/theme.mod'), trackerFile());
  writeFileSync(join(folder, 'data/seven.gz'), gzipSync(Buffer.of(7)));
  samerunJson(['build', folder, '-o', folder]);

  const game = await library.loadGame(join(folder, 'libraries.wasm'));
  const run = game.start();
  const peaks = [];
  while (run.tick < 400 && run.step()) peaks.push(Math.max(0, ...run.takeSound(48000)));
  assert.ok(run.get('image_width') > 0);
  assert.ok(run.get('text_width') > 45 && run.get('text_width') < 55);
  assert.ok(run.get('played_ms') > 950 && run.get('played_ms') < 1050);
  assert.ok(run.get('ogg_ms') > 450 && run.get('ogg_ms') < 600);
  assert.ok(run.get('mod_ms') > 1200 && run.get('mod_ms') < 1400);
  assert.ok([30, 75].every((tick) => peaks[tick] > 0.4 && peaks[tick] < 0.8) && peaks[130] > 0.01);
  assert.equal(run.get('unpacked'), 7n);
  assert.ok(run.result.finished);
  const picture = Buffer.from(run.draw({ width: 640, height: 480 })).toString();
  assert.match(picture, /threw an exception \(\w*runtime_error\)/);
  assert.ok(game.verify(run.finish()).ok, 'it goes the same way unheard');
});
