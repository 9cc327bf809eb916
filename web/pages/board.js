// The leaderboard page. Its address holds all its state, so that any view can be linked to.
import { byId, element, fill, setLink, showFailure } from './dom.js';
import { formatLabel, formatNumber, formatPeriod, formatPeriodName } from './format.js';
import { formatMoment, formatTicks, keepsOwnTime } from './format.js';
import { keepFresh } from './refresh.js';
import { openSite, pageLink, serviceOf } from './site.js';
import { statusLine } from './status.js';

const PAGE_ENTRIES = 25;

/**
 * @typedef {import('../src/service.js').BoardPage} BoardPage
 * @typedef {import('../src/service.js').Entry} Entry
 * @typedef {{ title: string, of: (entry: Entry) => string }} Detail
 * @typedef {{ board: string, period?: string, around?: 'me', offset?: number }} View
 */

/**
 * @param {import('./site.js').Site} site
 * @returns {View}
 */
function viewOfAddress(site) {
  const query = new URLSearchParams(location.search);
  const offset = Math.min(Math.floor(Number(query.get('offset'))), 2 ** 31 - 1);
  return {
    board: query.get('board') || site.board || '',
    period: query.get('period') || undefined,
    around: query.has('around') ? 'me' : undefined,
    offset: offset > 0 ? offset : undefined,
  };
}

/**
 * The columns after the score: the runs' stats and their length.
 * @param {BoardPage} board
 * @returns {Detail[]}
 */
function detailsOf(board) {
  const names = [...new Set(board.entries.flatMap((entry) => Object.keys(entry.stats)))];
  /** @type {Detail[]} */
  const details = names.map((name) => ({
    title: formatLabel(name),
    of: ({ stats }) => (Object.hasOwn(stats, name) ? formatNumber(stats[name]) : ''),
  }));
  if (board.rate && !keepsOwnTime(names)) {
    details.push({ title: 'Time', of: ({ ticks }) => formatTicks(ticks, board.rate) });
  }
  return details;
}

/** Where their columns would push the links out of view, the details go under the names. */
function fitTable() {
  const frame = byId('frame');
  frame.classList.remove('compact');
  frame.classList.toggle('compact', frame.scrollWidth > frame.clientWidth);
}

/**
 * @param {BoardPage} board
 * @param {number} [me] this browser's player
 */
function showEntries(board, me) {
  const details = detailsOf(board);
  const heading = (/** @type {string} */ kind, /** @type {Node | string} */ text) =>
    element('th', { class: kind, scope: 'col' }, text);
  fill('columns', [
    element(
      'tr',
      {},
      heading('rank', '#'),
      heading('name', 'Player'),
      heading('score', 'Score'),
      ...details.map(({ title }) => heading('detail', title)),
      heading('', element('span', { class: 'unseen' }, 'Replay')),
    ),
  ]);
  const rows = board.entries.map((entry) => {
    const mine = entry.player === me;
    const watch = element(
      'a',
      {
        id: `watch-${entry.player}`,
        href: pageLink('watch', { run: entry.run }),
        'aria-label': `Watch ${entry.name}`,
      },
      'Watch',
    );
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
      element('td', {}, board.build && (mine || board.replays_open) ? watch : ''),
    );
  });
  fill('entries', rows);
  fitTable();
}

/**
 * @param {BoardPage} board
 * @param {View} view
 */
function showPager({ entries, total }, view) {
  const [first, last] = [entries[0]?.rank, entries.at(-1)?.rank];
  const point = (/** @type {string} */ id, /** @type {number | false} */ offset) => {
    if (offset === false) byId(id).removeAttribute('href');
    else byId(id, 'a').href = pageLink('board', { ...view, around: null, offset });
  };
  point('previous', first > 1 && Math.max(0, first - 1 - PAGE_ENTRIES));
  point('next', last !== undefined && last < total && last);
  byId('pager').hidden = last === undefined;
  byId('range').textContent = last
    ? `${formatNumber(first)}–${formatNumber(last)} of ${formatNumber(total)}`
    : '';
}

/**
 * Why the player is not on the board, or not as high as they expect.
 * @param {BoardPage} board
 * @param {boolean} isMissing the player looked for their entry, and has none
 */
function showOwnStanding({ me, build }, isMissing) {
  const notes = [];
  if (me?.banned) {
    notes.push(element('p', {}, 'You are banned from these boards, so your runs do not rank.'));
  } else if (me?.withheld) {
    const { id, score } = me.withheld;
    const watch = element('a', { id: 'watch-withheld', href: pageLink('watch', { run: id }) });
    watch.append('Watch it');
    const which = score === null ? 'Your best run' : `Your run of ${formatNumber(score)}`;
    notes.push(element('p', {}, `${which} is not on the board. `, build ? watch : ''));
    notes.push(statusLine(me.withheld));
  } else if (isMissing) {
    notes.push(element('p', {}, 'You have no ranked run in this period.'));
  }
  fill('own', notes);
}

/** @param {BoardPage} board */
function secrecyOf(board) {
  if (board.replays_open || !board.build) return '';
  if (board.ends_ms === null) return 'Replays are secret here, so that nobody can copy them.';
  const time = formatMoment(board.ends_ms + 1000 * board.grace_seconds);
  return `So that nobody can copy them, replays are secret until ${time}.`;
}

/**
 * Everything on the page comes from one call of this, so its parts always agree.
 * @param {import('./site.js').Site} site
 */
async function load(site) {
  const service = serviceOf(site);
  const view = viewOfAddress(site);
  await site.account?.ready;
  const me = site.account?.player?.id;
  const around = view.around && me;
  const read = (/** @type {{ around?: number, offset?: number }} */ place) =>
    service.board(view.board, { ...place, period: view.period, limit: PAGE_ENTRIES });
  const [asked, present, past] = await Promise.all([
    read(around ? { around } : { offset: view.offset }),
    view.period ? service.board(view.board, { limit: 1 }) : undefined,
    service.periods(view.board),
  ]);
  // Another period may lack the place that the reader had come to: their own, or a late page.
  const lacksPlace = asked.total > 0 && asked.entries.length === 0;
  const offset = around ? 0 : Math.max(0, asked.total - PAGE_ENTRIES);
  const board = lacksPlace ? await read({ offset }) : asked;
  return { view, me, board, current: (present ?? board).period, past };
}

/** @param {Awaited<ReturnType<typeof load>>} loaded */
function show({ view, me, board, current, past }) {
  const isFirst = byId('board').hidden;
  byId('board').hidden = byId('scores').hidden = false;
  byId('title').textContent = board.title;
  document.title = `${board.title} leaderboard`;
  byId('period-note').textContent = formatPeriod(board);
  setLink('play', board.build ? pageLink('play', { board: view.board }) : undefined);
  setLink('ratings', board.matches ? pageLink('matches', { board: view.board }) : undefined);
  setLink('me', me ? pageLink('me') : undefined);

  const periods = new Set([current, ...past.map(({ period }) => period), board.period]);
  fill(
    'period',
    [...periods].map((period) => new Option(formatPeriodName(period, current), period)),
  );
  byId('period', 'select').value = board.period;

  const around = Boolean(view.around && me);
  const top = { board: view.board, period: view.period };
  setLink('top', pageLink('board', top));
  setLink('around', me ? pageLink('board', { ...top, around: 'me' }) : undefined);
  byId(around ? 'around' : 'top').setAttribute('aria-current', 'page');

  showOwnStanding(board, around && !board.entries.some(({ player }) => player === me));
  showEntries(board, me);
  showPager(board, view);
  byId('empty').textContent = board.entries.length > 0 ? '' : 'Nobody has ranked yet.';
  byId('secrecy').textContent = secrecyOf(board);
  if (isFirst && around) document.querySelector('.mine')?.scrollIntoView({ block: 'nearest' });
}

async function main() {
  const site = await openSite();
  const { board } = viewOfAddress(site);
  if (!board) return location.replace('./');
  const toPresent = { 'Current scores': pageLink('board', { board }) };
  const refresh = keepFresh(
    () => load(site),
    show,
    (error) => showFailure(error, Object(error).reason === 'no_period' ? toPresent : {}),
  );
  // The scores of one period must never stand under the name of another.
  const followAddress = () => {
    byId('scores').hidden = true;
    refresh();
  };
  // The page is not loaded anew, so the keyboard stays in the list of periods.
  byId('period').onchange = () => {
    const period = byId('period', 'select').value;
    history.pushState(null, '', pageLink('board', { ...viewOfAddress(site), period }));
    followAddress();
  };
  addEventListener('popstate', followAddress);
  addEventListener('resize', fitTable);
}

main().catch(showFailure);
