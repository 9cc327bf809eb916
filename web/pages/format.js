// Numbers, times and standings in words.
const MINUTE_MS = 60_000;
const CYCLES = { daily: 'Daily challenge', weekly: 'Weekly challenge', all: 'All-time board' };

/** @param {number} number */
export const formatNumber = (number) => number.toLocaleString();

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
      return `${standing.message} Your run is kept, and will be sent.`;
    case 'pending':
      return 'The server is playing it again…';
    case 'verified':
      if (standing.rank === null) return 'Verified';
      return `Verified · ${standing.best ? 'rank' : 'your best has rank'} ${formatNumber(standing.rank)}`;
    case 'flagged':
      return `Held for review. ${standing.message}`;
    case 'unranked':
      return `Unranked. ${standing.message}`;
    default:
      return `Not ranked. ${standing.message}`;
  }
}
