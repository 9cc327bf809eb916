// A player's own page: their streak, and each of their runs with what became of it.
import { byId, element, fill, setLink, showFailure } from './dom.js';
import { formatCount, formatMoment, formatNumber } from './format.js';
import { keepFresh } from './refresh.js';
import { openSite, pageLink, query, serviceOf } from './site.js';
import { statusLine } from './status.js';

/**
 * @typedef {import('../src/service.js').StoredRun} StoredRun
 * @typedef {import('../src/service.js').Streak} Streak
 */

/** @param {Streak} streak */
function showStreak({ days, best_days, today }) {
  byId('streak').textContent = formatCount(days, 'day');
  byId('best-streak').textContent = formatCount(best_days, 'day');
  const aim = days > 0 ? 'keep your streak' : 'start a streak';
  byId('streak-note').textContent = today
    ? 'Today counts already.'
    : `Get a run verified before midnight UTC to ${aim}.`;
}

/**
 * @param {StoredRun} run
 * @param {import('../src/service.js').Board[]} boards
 */
function runItem(run, boards) {
  const title = boards.find(({ name }) => name === run.board)?.title ?? run.board;
  const href = pageLink('board', { board: run.board, period: run.period, around: 'me' });
  const rank = run.best && run.rank ? ` · rank ${formatNumber(run.rank)}` : '';
  const watch = element('a', { id: `watch-${run.id}`, href: pageLink('watch', { run: run.id }) });
  watch.append('Watch');
  return element(
    'li',
    {},
    element(
      'div',
      {},
      element('a', { id: `board-${run.id}`, class: 'title', href }, title),
      element('p', { class: 'quiet' }, formatMoment(run.received_ms), rank),
      statusLine(run),
    ),
    element('b', {}, run.score === null ? '' : formatNumber(run.score)),
    run.build && run.has_replay ? watch : '',
  );
}

/** @param {import('./site.js').Site} site */
async function load(site) {
  const service = serviceOf(site);
  await site.account?.ready;
  if (!site.account?.player) return undefined;
  const before = query.get('before') ?? undefined;
  const [own, boards] = await Promise.all([service.myRuns({ before }), service.boards()]);
  return { ...own, boards };
}

/** @param {Awaited<ReturnType<typeof load>>} own */
function show(own) {
  byId('player').hidden = false;
  byId('empty').hidden = Boolean(own?.runs.length);
  byId('streaks').hidden = !own;
  if (!own) return;
  byId('name').textContent = own.name;
  showStreak(own.streak);
  fill(
    'runs',
    own.runs.map((run) => runItem(run, own.boards)),
  );
  setLink('newest', query.has('before') ? pageLink('me') : undefined);
  setLink('older', own.more ? pageLink('me', { before: own.runs.at(-1)?.id }) : undefined);
}

openSite()
  .then((site) => keepFresh(() => load(site), show))
  .catch(showFailure);
