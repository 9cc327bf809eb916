// A board's ratings, and its matches to watch. Its address holds all its state.
import { messageOf } from '../src/error.js';
import { byId, element, setLink, showFailure } from './dom.js';
import { formatNumber, formatRating, formatTicks } from './format.js';
import { openSite, pageLink, query, serviceOf } from './site.js';

const PAGE_ENTRIES = 15;
const REFRESH_MS = 5000;

/**
 * @param {string} tag
 * @param {[kind: string, content: Node | string][]} cells
 * @param {boolean} [isMine]
 */
const row = (tag, cells, isMine) =>
  element(
    'tr',
    isMine ? { class: 'mine' } : {},
    ...cells.map(([kind, content]) =>
      element(tag === 'th' ? 'th' : 'td', { class: kind }, content),
    ),
  );

/**
 * Leaves a table alone unless it has changed, so that a link in it keeps the focus.
 * @param {string} id
 * @param {HTMLElement[]} rows
 */
function fillTable(id, rows) {
  const body = element('tbody', {}, ...rows);
  if (!byId(id).firstChild?.isEqualNode(body)) byId(id).replaceChildren(body);
}

/**
 * @param {import('../src/service.js').Ratings} ratings
 * @param {boolean} isSolo
 */
function showRatings({ entries, me }, isSolo) {
  const shown =
    me && !entries.some(({ player }) => player === me.player) ? [...entries, me] : entries;
  const heading = row('th', [
    ['rank', '#'],
    ['name', 'Player'],
    ['score', isSolo ? 'Best score' : 'Rating'],
    ['detail', isSolo ? 'Rounds' : 'Won'],
  ]);
  const rows = shown.map(({ rank, player, name, rating, score, wins, matches }) =>
    row(
      'td',
      [
        ['rank', formatNumber(rank)],
        ['name', element('bdi', {}, name)],
        ['score', rating === undefined ? formatNumber(score ?? 0) : formatRating(rating)],
        ['detail', `${isSolo ? '' : `${formatNumber(wins)} of `}${formatNumber(matches)}`],
      ],
      player === me?.player,
    ),
  );
  fillTable('ratings', rows.length > 0 ? [heading, ...rows] : []);
  byId('no-ratings').textContent = rows.length > 0 ? '' : 'Nobody has ranked yet.';
}

/**
 * @param {import('../src/service.js').StoredMatch} match
 * @param {number} rate
 * @param {number} [me]
 */
function matchRow({ id, board, status, players, ticks, started_ms }, rate, me) {
  const isLive = status === 'playing';
  const names = [...players]
    .sort((a, b) => a.place - b.place)
    .map(({ name, score, left }) => {
      const outcome = isLive ? '' : ` ${left ? '(left)' : formatNumber(score)}`;
      return `\u2068${name || 'A former player'}\u2069${outcome}`;
    });
  const href = isLive ? pageLink('match', { board, watch: id }) : pageLink('watch', { match: id });
  const began = new Date(started_ms).toLocaleString([], { dateStyle: 'short', timeStyle: 'short' });
  return row(
    'td',
    [
      ['name', element('bdi', { dir: 'ltr' }, names.join(' · '))],
      ['detail', began],
      ['detail', isLive ? '' : formatTicks(ticks, rate)],
      ['', element('a', { href }, isLive ? 'Watch live' : 'Watch')],
    ],
    players.some(({ player }) => player === me),
  );
}

async function main() {
  const site = await openSite();
  const service = serviceOf(site);
  const name = query.get('board') ?? site.board;
  if (!name) return location.replace('./');
  const offset = Math.max(0, Math.floor(Number(query.get('offset'))) || 0);
  const before = query.get('before') ?? undefined;
  const [board] = await Promise.all([service.board(name, { limit: 1 }), site.account?.ready]);
  const isSolo = board.matches?.max_players === 1;
  /** @type {(id: string, values: object | false) => void} */
  const point = (id, values) =>
    setLink(
      id,
      values ? pageLink('matches', { board: name, offset, before, ...values }) : undefined,
    );

  const load = async () => {
    const [ratings, matches] = await Promise.all([
      service.ratings(name, { offset, limit: PAGE_ENTRIES }),
      service.matches(name, { before, limit: PAGE_ENTRIES }),
    ]);
    showRatings(ratings, isSolo);
    fillTable(
      'matches',
      matches.map((match) => matchRow(match, board.rate, site.account?.player?.id)),
    );
    byId('no-matches').textContent = matches.length > 0 ? '' : 'There are no matches here.';
    point('higher', offset > 0 && { offset: Math.max(0, offset - PAGE_ENTRIES) });
    point('lower', offset + PAGE_ENTRIES < ratings.total && { offset: offset + PAGE_ENTRIES });
    point('newest', before !== undefined && { before: undefined });
    point('older', matches.length === PAGE_ENTRIES && { before: matches.at(-1)?.id });
    byId('problem').textContent = '';
  };
  await load();
  document.title = byId('title').textContent = board.title;
  byId('ranked-by').textContent = isSolo ? 'Best scores' : 'Ratings';
  setLink('play', board.matches ? pageLink('match', { board: name }) : undefined);
  byId('board').hidden = false;

  const refresh = () =>
    load().catch((error) => {
      byId('problem').textContent = `${messageOf(error)} This page may be out of date.`;
    });
  setInterval(() => document.hidden || refresh(), REFRESH_MS);
}

main().catch(showFailure);
