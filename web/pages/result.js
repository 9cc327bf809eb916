// The card that follows a run.
import { byId, element } from './dom.js';
import { formatLabel, formatNumber, formatStanding, formatTicks, keepsOwnTime } from './format.js';

/** @param {import('../src/run.js').Run} run */
export function showResult(run) {
  const { score, stats } = run.result;
  byId('score').textContent = formatNumber(score);

  // What never happened in a run is left out.
  const rows = Object.entries(stats)
    .filter(([, value]) => value !== 0)
    .map(([name, value]) => [formatLabel(name), formatNumber(value)]);
  if (!keepsOwnTime(Object.keys(stats))) {
    rows.push(['Time', formatTicks(run.tick, run.header.rate)]);
  }
  byId('stats').replaceChildren(
    ...rows.map(([name, value]) =>
      element('div', {}, element('dt', {}, name), element('dd', {}, value)),
    ),
  );
}

/**
 * @param {number | undefined} before the best score before this run
 * @param {boolean} improved
 */
export function showBest(before, improved) {
  const line = byId('best');
  line.classList.toggle('new', improved);
  if (before === undefined) line.textContent = '';
  else line.textContent = improved ? 'New best' : `Your best: ${formatNumber(before)}`;
}

/** @param {import('../src/ranking.js').Standing} [standing] none for a game without a board */
export function showStanding(standing) {
  const line = byId('standing');
  line.dataset.status = standing?.status ?? '';
  line.textContent = standing ? formatStanding(standing) : '';
}

/**
 * Shows a ranked run's risk, and its pause allowance.
 * @param {import('../src/progress.js').ProgressStatus} [status] none clears them
 */
export function showProgress(status) {
  /** @type {(id: string, text: string) => void} A live region would speak at every change. */
  const write = (id, text) => {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  };
  write('warning', status?.warning ?? '');
  if (!status || status.pauseLeftMs === 0) return write('pause-note', '');
  const { pauseLeftMs, pausesLeft } = status;
  const more = `${pausesLeft} more ${pausesLeft === 1 ? 'pause' : 'pauses'}`;
  write(
    'pause-note',
    `This ranked run has ${formatTicks(pauseLeftMs, 1000)} of pause time left, and ${more}.`,
  );
}
