// Numbers, times and standings in words.
import { describeRun } from './status.js';

const MINUTE_MS = 60_000;
const CYCLES = { daily: 'Daily challenge', weekly: 'Weekly challenge', all: 'All-time board' };

/** @param {number} number */
export const formatNumber = (number) => number.toLocaleString();

/**
 * @param {number} rating
 * @param {number} [change]
 */
export function formatRating(rating, change) {
  return change === undefined
    ? `${rating}`
    : `${rating} (${change < 0 ? '−' : '+'}${Math.abs(change)})`;
}

/**
 * Such as "1 day" or "2 days".
 * @param {number} count
 * @param {string} noun
 */
export const formatCount = (count, noun) =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

/** @param {number} ms since 1970 */
export const formatMoment = (ms) =>
  new Date(ms).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });

/**
 * A game that keeps its own time leaves out its menus, so ours would seem to disagree with it.
 * @param {string[]} stats their names
 */
export const keepsOwnTime = (stats) => stats.some((name) => /(^|_)(seconds|time)($|_)/i.test(name));

/**
 * @param {string} period "2026-07-22", "2026-W30", "all" or "all-rules-2"
 * @param {string} current the board's
 */
export function formatPeriodName(period, current) {
  if (period.startsWith('all')) {
    if (period === current) return 'All time';
    return period === 'all' ? 'First version (ended)' : `Version ${period.split('-')[2]} (ended)`;
  }
  const [year, week] = period.split('-W');
  if (week) return `Week ${Number(week)} of ${year}`;
  return new Date(period).toLocaleDateString([], { dateStyle: 'medium', timeZone: 'UTC' });
}

/**
 * As m:ss.
 * @param {number} ticks
 * @param {number} rate
 */
export function formatTicks(ticks, rate) {
  const seconds = Math.floor(ticks / rate);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/**
 * A stat's or a parameter's name: "near_misses" is "Near misses".
 * @param {string} name
 */
export const formatLabel = (name) => name[0].toUpperCase() + name.slice(1).replaceAll('_', ' ');

/** @param {number} ms */
function formatSpan(ms) {
  const minutes = Math.max(1, Math.ceil(ms / MINUTE_MS));
  if (minutes < 60) return `${minutes} min`;
  const hours = Math.round(minutes / 60);
  return hours < 48 ? `${hours} h` : `${Math.round(hours / 24)} days`;
}

/**
 * @param {import('../src/service.js').Board} board
 * @param {number} [remainingMs] of its period
 */
export function formatPeriod(board, remainingMs = (board.ends_ms ?? Infinity) - board.now_ms) {
  if (remainingMs === Infinity) return CYCLES[board.cycle];
  const end = remainingMs > 0 ? `${formatSpan(remainingMs)} left` : 'ended';
  return `${CYCLES[board.cycle]} · ${end}`;
}

/** @param {import('../src/ranking.js').Standing} standing */
export function formatStanding(standing) {
  switch (standing.status) {
    case 'sending':
      return 'Sending…';
    case 'delayed':
      return `${standing.message} ${standing.kept ? 'Your run is kept, and will be sent.' : 'Keep this page open until your run is sent.'}`;
    case 'unranked':
      return `Unranked. ${standing.message}`;
    case 'refused':
      return `Not ranked. ${standing.message}`;
    default: {
      const { status, text } = describeRun(standing);
      if (status !== 'verified' || standing.rank === null) return text;
      return `${text} · ${standing.best ? 'rank' : 'your best has rank'} ${formatNumber(standing.rank)}`;
    }
  }
}
