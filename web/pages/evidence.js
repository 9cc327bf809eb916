// Why a run was flagged, as charts: its pace, and its inputs beside those of the run that it is like.
import { element } from './dom.js';
import { formatCount, formatLabel } from './format.js';

/** Moves are drawn this far apart in time, in a strip that scrolls. */
const PX_PER_TICK = 2;
const LANE_PX = 30;

/**
 * @typedef {[playedMs: number, stoppedMs: number, elapsedMs: number]} Moment
 * @typedef {{ tick: number, input: string, value: number }} Move
 * @typedef {import('../src/service.js').CopyEvidence} CopyEvidence
 */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {number} ms */
const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

/** @type {(...moment: Moment) => string} */
const describe = (played, stopped, took) =>
  `${seconds(played)} of play and ${seconds(stopped)} of pauses took ${seconds(took)}.`;

/**
 * A bar for each stretch between two receipts, as high as the game's speed in it.
 * @param {Moment[]} moments
 */
export function paceChart(moments) {
  const [playedMs, stoppedMs, elapsedMs] = moments[moments.length - 1];
  const percent = (/** @type {number} */ ms) => `${(100 * ms) / Math.max(1, playedMs)}%`;
  const y = (/** @type {number} */ speed) => 125 - 100 * speed;
  const bars = moments.slice(1).map((to, i) => {
    const from = moments[i];
    const [played, stopped, took] = to.map((ms, part) => ms - from[part]);
    const speed = Math.min(1.2, played / Math.max(1, took - stopped));
    const place = { x: percent(from[0]), width: percent(Math.max(0, played)) };
    return shape(
      'g',
      {},
      shape('title', {}, describe(played, stopped, took)),
      shape('rect', {
        ...place,
        y: y(speed),
        height: 100 * speed,
        class: speed < 0.9 ? 'odd' : '',
      }),
      stopped > 0 ? shape('rect', { ...place, y: 129, height: 6, class: 'paused' }) : '',
    );
  });
  const summary = describe(playedMs, stoppedMs, elapsedMs);
  const chart = shape(
    'svg',
    { role: 'img', 'aria-label': summary, width: '100%', height: 136 },
    ...bars,
    shape('line', { x1: 0, x2: '100%', y1: y(1), y2: y(1) }),
    shape('text', { x: 4, y: y(1) - 7 }, 'true speed'),
  );
  const key = 'Each bar is the speed between two receipts, and a mark below it is a pause.';
  return element(
    'figure',
    { class: 'pace' },
    chart,
    element('figcaption', {}, `${summary} ${key}`),
  );
}

/**
 * Each input's changes in both runs, one above the other and lined up in time.
 * @param {Move[]} own
 * @param {Move[]} original
 * @param {CopyEvidence} copy
 */
export function movesChart(own, original, { original: id, shift_ticks, within_ticks }) {
  const runs = [own, original.map((move) => ({ ...move, tick: move.tick + shift_ticks }))];
  const all = runs.flat();
  const inputs = [...new Set(all.map(({ input }) => input))];
  const start = Math.min(...all.map(({ tick }) => tick));
  const end = Math.min(...runs.map((moves) => moves.at(-1)?.tick ?? start));
  const laneOf = (/** @type {string} */ input) => 20 + inputs.indexOf(input) * (LANE_PX + 24);

  const marks = runs.flatMap((moves, side) =>
    moves
      .filter(({ tick }) => tick <= end)
      .map(({ tick, input, value }) => {
        const isShared = runs[1 - side].some(
          (other) =>
            other.input === input &&
            other.value === value &&
            Math.abs(other.tick - tick) <= within_ticks,
        );
        return shape('rect', {
          x: (tick - start) * PX_PER_TICK,
          y: laneOf(input) + (side * LANE_PX) / 2,
          width: PX_PER_TICK,
          height: LANE_PX / 2 - 1,
          class: isShared ? 'odd' : '',
        });
      }),
  );
  const labels = inputs.map((input) =>
    shape('text', { x: 0, y: laneOf(input) - 6 }, formatLabel(input)),
  );
  const size = { width: (end - start + 60) * PX_PER_TICK, height: inputs.length * (LANE_PX + 24) };
  const strip = element(
    'div',
    { class: 'strip', role: 'img', tabindex: '0', 'aria-label': 'The moves of both runs' },
    shape('svg', size, ...labels, ...marks),
  );
  const moved = shift_ticks ? `, moved by ${formatCount(Math.abs(shift_ticks), 'tick')}` : '';
  const key = `The first moves of this run are above those of run ${id}${moved}. Shared moves are red.`;
  return element('figure', { class: 'moves' }, strip, element('figcaption', {}, key));
}
