// The leaderboard page. Its address holds all its state, so that any view can be linked to.
import { byId, element, setLink, showFailure } from './dom.js';
import { formatLabel, formatNumber, formatPeriod, formatTicks } from './format.js';
import { openSite, pageLink, query, serviceOf } from './site.js';

const PAGE_ENTRIES = 25;
const REFRESH_MS = 15_000;

/**
 * @typedef {import('../src/service.js').BoardPage} BoardPage
 * @typedef {import('../src/service.js').Entry} Entry
 * @typedef {{ title: string, of: (entry: Entry) => string }} Detail
 */

/**
 * The columns after the score: the runs' stats and their length.
 * @param {BoardPage} board
 * @returns {Detail[]}
 */
function detailsOf(board) {
  const names = new Set(board.entries.flatMap((entry) => Object.keys(entry.stats)));
  /** @type {Detail[]} */
  const details = [...names].map((name) => ({
    title: formatLabel(name),
    of: ({ stats }) => (Object.hasOwn(stats, name) ? formatNumber(stats[name]) : ''),
  }));
  if (board.rate) details.push({ title: 'Time', of: (e) => formatTicks(e.ticks, board.rate) });
  return details;
}

/**
 * @param {BoardPage} board
 * @param {number} [me] this browser's player
 */
function showEntries(board, me) {
  const details = detailsOf(board);
  const heading = (/** @type {string} */ kind, /** @type {string} */ text) =>
    element('th', { class: kind, scope: 'col' }, text);
  byId('columns').replaceChildren(
    element(
      'tr',
      {},
      heading('rank', '#'),
      heading('name', 'Player'),
      heading('score', 'Score'),
      ...details.map(({ title }) => heading('detail', title)),
      element('th', { 'aria-label': 'Replay' }),
    ),
  );
  const open = (board.ends_ms ?? Infinity) > board.now_ms;
  const rows = board.entries.map((entry) => {
    const mine = entry.player === me;
    const watchable = board.build && (mine || board.replays === 'public' || !open);
    const watch = element('a', { href: pageLink('watch', { run: entry.run }) }, 'Watch');
    const brief = details
      .map(({ title, of }) => `${title} ${of(entry)}`.replaceAll(' ', '\u00a0'))
      .join(' · ');
    return element(
      'tr',
      mine ? { class: 'mine' } : {},
      element('td', { class: 'rank', 'data-rank': String(entry.rank) }, formatNumber(entry.rank)),
      element(
        'td',
        { class: 'name' },
        element('bdi', {}, entry.name),
        element('span', { class: 'brief' }, brief),
      ),
      element('td', { class: 'score' }, formatNumber(entry.score)),
      ...details.map(({ of }) => element('td', { class: 'detail' }, of(entry))),
      element('td', {}, watchable ? watch : ''),
    );
  });
  byId('entries').replaceChildren(...rows);
}

/**
 * @param {BoardPage} board
 * @param {(values: object) => string} linkTo
 */
function showPager({ entries, total }, linkTo) {
  const [first, last] = [entries[0]?.rank, entries.at(-1)?.rank];
  const point = (/** @type {string} */ id, /** @type {number | false} */ offset) => {
    if (offset === false) byId(id).removeAttribute('href');
    else byId(id, 'a').href = linkTo({ offset });
  };
  point('previous', first > 1 && Math.max(0, first - 1 - PAGE_ENTRIES));
  point('next', last !== undefined && last < total && last);
  byId('range').textContent = last
    ? `${formatNumber(first)}–${formatNumber(last)} of ${formatNumber(total)}`
    : '';
}

/**
 * @param {string[]} periods newest first
 * @param {string} shown
 * @param {string} boardName
 */
function showPeriods(periods, shown, boardName) {
  const select = byId('period', 'select');
  select.replaceChildren(...periods.map((p) => new Option(p === 'all' ? 'All time' : p, p)));
  select.value = shown;
  select.onchange = () =>
    location.assign(pageLink('board', { board: boardName, period: select.value }));
}

async function main() {
  const site = await openSite();
  const service = serviceOf(site);
  const name = query.get('board') ?? site.board;
  if (!name) return location.replace('./');
  const period = query.get('period') ?? undefined;
  const me = site.account?.player?.id;
  const around = query.has('around') ? me : undefined;
  const offset = around ? undefined : Math.max(0, Math.floor(Number(query.get('offset'))) || 0);
  const linkTo = (/** @type {object} */ values) =>
    pageLink('board', { board: name, period, ...values });

  const load = async () => {
    const board = await service.board(name, { period, around, offset, limit: PAGE_ENTRIES });
    showEntries(board, me);
    showPager(board, linkTo);
    byId('period-note').textContent = formatPeriod(board);
    const nobody = board.total === 0 ? 'Nobody has ranked yet.' : 'The board ends before here.';
    const emptyNote = around ? 'You have no ranked run in this period.' : nobody;
    byId('empty').textContent = board.entries.length > 0 ? '' : emptyNote;
    return board;
  };
  const [board, present, past] = await Promise.all([
    load(),
    service.board(name, { limit: 1 }),
    service.periods(name),
  ]);

  byId('title').textContent = board.title;
  document.title = `${board.title} leaderboard`;
  const periods = new Set([present.period, ...past.map((p) => p.period), board.period]);
  showPeriods([...periods], board.period, name);
  setLink('play', board.build ? pageLink('play', { board: name }) : undefined);
  setLink('home', site.game ? undefined : './');
  setLink('top', linkTo({}));
  setLink('around', me ? linkTo({ around: 'me' }) : undefined);
  byId(around ? 'around' : 'top').setAttribute('aria-current', 'page');
  byId('board').hidden = false;
  document.querySelector('.mine')?.scrollIntoView({ block: 'nearest' });

  // If a refresh fails, the last entries stay.
  setInterval(() => document.hidden || load().catch(console.warn), REFRESH_MS);
}

main().catch(showFailure);
