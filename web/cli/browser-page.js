// The page that browser.mjs opens. It plays a game in its real frame, with made-up input that goes
// through the same controls as a player's.
import { fromBase64, toBase64 } from '../src/bytes.js';
import { Controls, MOUSE_ID } from '../src/controls.js';
import { messageOf } from '../src/error.js';
import { FrameStage } from '../src/frame/stage.js';
import { loadGame } from '../src/game.js';

/**
 * @typedef {object} Trial
 * @property {string} seed of the run, and of its input
 * @property {{ width: number, height: number, touch: boolean, fps: number }} device
 * @property {string[]} keys the codes of those to press
 * @property {number} ticks
 * @property {number} [bot]
 */

const MEAN_GAP_MS = 70;
const MAX_HOLD_MS = 500;

const canvas = document.body.appendChild(document.createElement('canvas'));
/** @type {FrameStage} */
let stage;

/**
 * Presses of keys, and clicks and drags on the game and on its buttons.
 * @param {Trial} trial
 * @param {import('../src/frame/inside/layout.js').Layout} layout
 */
function makeInput({ seed, device, keys, ticks }, { targets, placement }) {
  let state = Number(BigInt(seed) % 2147483646n) + 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  /** @type {<T>(items: T[]) => T} */
  const pick = (items) => items[Math.floor(random() * items.length)];
  /** @type {import('../src/frame/inside/aiming.js').Change[]} */
  const changes = [];
  const controls = new Controls(stage.game, (...change) => void changes.push(change));
  const anywhere = () => stage.place({ x: random() * canvas.width, y: random() * canvas.height });
  const onTarget = ({ x, y } = pick(targets)) => ({
    x: (x - placement.left) / placement.scale,
    y: (y - placement.top) / placement.scale,
  });

  /** @type {[number, (timeMs: number) => void][]} */
  const acts = [];
  for (
    let ms = random(), id = 0;
    ms < (ticks * 1000) / stage.game.rate;
    ms += 2 * MEAN_GAP_MS * random()
  ) {
    const holdMs = MAX_HOLD_MS * random() ** 2;
    if (random() < 0.75) {
      const code = pick(keys);
      acts.push(
        [ms, (at) => controls.key(code, true, at)],
        [ms + holdMs, (at) => controls.key(code, false, at)],
      );
      continue;
    }
    const from = targets.length > 0 && random() < 0.3 ? onTarget() : anywhere();
    const to = random() < 0.3 ? anywhere() : from;
    const pointer = device.touch ? id++ : MOUSE_ID;
    /** @type {(phase: 'down' | 'move' | 'up', place: typeof from) => (at: number) => void} */
    const point = (phase, place) => (at) =>
      controls.touch({ id: pointer, phase, ...place }, stage.list, at);
    acts.push(
      [ms, point('down', from)],
      [ms + holdMs / 2, point('move', to)],
      [ms + holdMs, point('up', to)],
    );
  }
  for (const [ms, act] of acts.sort((a, b) => a[0] - b[0])) act(ms);
  controls.destroy();
  return changes;
}

/**
 * @template T
 * @param {Trial} trial
 * @param {(run: import('../src/frame/run.js').FrameRun) => Promise<T>} use
 */
async function inFrame({ seed, device }, use) {
  canvas.style.cssText += `; width: ${device.width}px; height: ${device.height}px`;
  const run = stage.start({ seed }, true);
  try {
    await run.ready;
    stage.show(run);
    return await use(run);
  } finally {
    run.destroy();
  }
}

/** @type {Record<string, (argument: any) => Promise<object>>} */
const jobs = {
  play: (/** @type {Trial} */ trial) =>
    inFrame(trial, ({ frame, layout }) => {
      const { device, ticks, bot } = trial;
      const changes = bot === undefined && layout ? makeInput(trial, layout) : [];
      return frame.call('simulate', { changes, fps: device.fps, ticks, bot });
    }),
  trace: ({ trial, steps }) =>
    inFrame(trial, async ({ frame }) => ({ calls: await frame.call('traceLastStep', steps) })),
};

for (;;) {
  const text = await (await fetch('job', { method: 'POST' })).text();
  const { name, argument, isNew } = JSON.parse(text, (_, item) =>
    item?.base64 === undefined ? item : fromBase64(item.base64),
  );
  const doJob = async () => {
    if (isNew) {
      stage?.destroy();
      stage?.game.destroy();
      stage = new FrameStage(canvas, await loadGame('game.wasm'));
    }
    return jobs[name](argument);
  };
  const result = await doJob().catch((error) => ({ error: messageOf(error) }));
  const body = JSON.stringify(result, (_, item) =>
    item instanceof Uint8Array ? { base64: toBase64(item) } : item,
  );
  await fetch('result', { method: 'POST', body });
}
