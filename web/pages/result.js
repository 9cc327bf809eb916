// The card that follows a run.
import { byId, element } from './dom.js';
import { formatLabel, formatNumber, formatStanding, formatTicks } from './format.js';

/**
 * @param {import('../src/run.js').Run} run
 * @param {{ before?: number, improved: boolean }} best
 */
export function showResult(run, { before, improved }) {
  const { score, stats } = run.result;
  byId('score').textContent = formatNumber(score);
  const against = before ? `Best ${formatNumber(before)}` : 'Score';
  byId('best').textContent = improved && before !== undefined ? 'New best' : against;

  const rows = [
    ...Object.entries(stats).map(([name, value]) => [formatLabel(name), formatNumber(value)]),
    ['Time', formatTicks(run.tick, run.game.rate)],
  ];
  byId('stats').replaceChildren(
    ...rows.map(([name, value]) =>
      element('div', {}, element('dt', {}, name), element('dd', {}, value)),
    ),
  );
}

/** @param {import('../src/ranking.js').Standing} [standing] none for a game without a board */
export function showStanding(standing) {
  const line = byId('standing');
  line.dataset.status = standing?.status ?? '';
  line.textContent = standing ? formatStanding(standing) : '';
}
