// What became of a stored run, in the words that every page uses.
import { element } from './dom.js';

/**
 * @typedef {object} RunStatus
 * @property {'pending' | 'verified' | 'flagged' | 'rejected'} status for its colour
 * @property {string} label a word or two
 * @property {string} text the label with its reason
 */

/** With these the service adds, in brackets, what only the game's developer can act on. */
const DEVELOPERS_REASONS = ['desync', 'wrong_result', 'trap', 'invalid'];

/**
 * @param {{ reason: string | null, message: string | null }} run
 * @returns {{ forPlayer: string | null, forDeveloper: string }}
 */
export function splitMessage({ reason, message }) {
  const parts = DEVELOPERS_REASONS.includes(reason ?? '') && message?.match(/^(.*?) \((.*)\)$/s);
  return parts
    ? { forPlayer: parts[1], forDeveloper: parts[2] }
    : { forPlayer: message, forDeveloper: '' };
}

/**
 * A ban comes first, since it takes even a verified run off its board.
 * @param {{ status: string, reason: string | null, message: string | null, banned?: boolean }} run
 * @returns {RunStatus}
 */
export function describeRun({ status, reason, message, banned }) {
  /** @type {(status: RunStatus['status'], label: string, why: string | null) => RunStatus} */
  const say = (status, label, why) => ({ status, label, text: why ? `${label}. ${why}` : label });
  if (banned) return say('rejected', 'Player banned', 'The runs of a banned player do not rank.');
  if (reason === 'removed') return say('rejected', 'Removed', message);
  switch (status) {
    case 'pending':
      return say(status, 'Being checked', 'The server is playing it again…');
    case 'verified':
      return say(status, 'Verified', null);
    case 'flagged':
      return say(status, 'Held for review', message);
    default:
      return say('rejected', 'Not ranked', splitMessage({ reason, message }).forPlayer);
  }
}

/** @param {Parameters<typeof describeRun>[0]} run */
export function statusLine(run) {
  const { status, text } = describeRun(run);
  return element('p', { class: 'standing', 'data-status': status }, text);
}
