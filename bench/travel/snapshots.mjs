// What it costs in Node to keep every tick of a large game.
import { join } from 'node:path';
import { load } from '../../tests/engines/shared.mjs';
import { buildDir } from '../../tests/support/samerun.mjs';
import { bestMs } from './timing.mjs';

const GAME_BYTES = 32 << 20;
const TICKS = 2000;

const game = await load(join(buildDir, 'bench/travel/scribble.wasm'));
const run = game.start({ rollbackTicks: 8 });
const tickMs =
  bestMs(5, () => {
    for (let i = 0; i < TICKS; i++) run.step();
  }) / TICKS;

const [from, to] = [1, 2].map((byte) => new Uint8Array(GAME_BYTES).fill(byte));
const copyMs = bestMs(40, () => to.set(from));
console.log(
  `32 MiB, 64 pages changed, in Node: a tick and its snapshot ${tickMs.toFixed(3)} ms, memcpy ` +
    `${copyMs.toFixed(2)} ms: ${(tickMs / copyMs).toFixed(3)} of it (target: 0.25)`,
);
