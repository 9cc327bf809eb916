// What this folder is: site.json names its service and, in an export, its one game.
import { readBytes } from '../src/bytes.js';
import { Account, Outbox, SamerunError, loadGame } from '../src/index.js';
import { persist } from '../src/retry.js';
import { notify } from './dom.js';
import { formatStanding } from './format.js';

/** As long as a restart takes. After that the page says that the service is away. */
const PATIENCE_MS = 2000;

const MOODS = 'Bold Brisk Calm Clever Keen Lucky Nimble Quiet Sly Swift Tidy Wild'.split(' ');
const BEASTS = 'Badger Crane Falcon Fox Gecko Heron Lynx Moth Newt Otter Stoat Wren'.split(' ');

/**
 * @typedef {object} SiteFile site.json; docs/web.md describes it
 * @property {string} [service]
 * @property {string} [board]
 * @property {string} [game]
 * @property {string} [page]
 * @property {string} [replay]
 * @property {boolean} [reload]
 *
 * @typedef {SiteFile & { account?: Account }} Site
 * @typedef {import('../src/service.js').Board} Board
 */

export const query = new URLSearchParams(location.search);

/**
 * The address of one of the pages.
 * @param {string} page
 * @param {Record<string, string | number | null | undefined>} [values] those not set are left out
 */
export function pageLink(page, values = {}) {
  const set = Object.entries(values).filter(([, value]) => value !== undefined && value !== null);
  const search = new URLSearchParams(set.map(([name, value]) => [name, String(value)]));
  return `${page}.html${set.length > 0 ? `?${search}` : ''}`;
}

function suggestName() {
  const pick = (/** @type {string[]} */ words) => words[Math.floor(Math.random() * words.length)];
  return `${pick(MOODS)} ${pick(BEASTS)} ${10 + Math.floor(Math.random() * 90)}`;
}

/** @param {Account} account */
function sendKeptRuns(account) {
  for (const sent of new Outbox(account.service.address, account).resume()) {
    sent.then(
      (run) => {
        if (run) notify(`Your earlier run on ${run.board}: ${formatStanding(run)}`);
        account.dispatchEvent(new Event('change')); // The player's best may have.
      },
      (refusal) => notify(`An earlier run was not ranked. ${refusal.message}`),
    );
  }
}

/** @returns {Promise<Site>} */
export async function openSite() {
  const text = new TextDecoder().decode(await readBytes('site.json'));
  /** @type {SiteFile} */
  let file;
  try {
    file = JSON.parse(text);
  } catch (error) {
    throw new SamerunError('invalid', `site.json is not JSON: ${error}`);
  }
  if (!file.service) return file;
  const account = new Account(
    new URL(file.service, location.href).href.replace(/\/+$/, ''),
    suggestName,
  );
  account.addEventListener('notice', (event) => notify(/** @type {CustomEvent} */ (event).detail));
  sendKeptRuns(account);
  return { ...file, account };
}

/** @param {Site} site */
export function serviceOf(site) {
  if (!site.account) throw new SamerunError('no_board', 'This game has no leaderboard.');
  return site.account.service;
}

/**
 * @param {Site} site
 * @param {string | null} build its path on the service
 */
export async function loadBuild(site, build) {
  if (!build) throw new SamerunError('unsupported', 'This game is not played on these pages.');
  return loadGame(await serviceOf(site).build(build));
}

/**
 * @param {Site} site
 * @param {string} name
 */
function readBoard(site, name) {
  const untilMs = Date.now() + PATIENCE_MS;
  return persist(
    () => serviceOf(site).board(name, { limit: 1 }),
    () => Date.now() < untilMs,
  );
}

/**
 * Leaves for the game's own page, if it has one. That page gets this one's query.
 * @param {Site} site
 * @param {import('../src/game.js').Game} game
 */
export function leaveForOwnPage(site, game) {
  if (!game.hasOwnPage) return false;
  if (!site.page)
    throw new SamerunError('unsupported', 'This game is played on a page of its own.');
  location.replace(site.page + location.search);
  return true;
}

/**
 * An export plays its own file, unranked if the board is out of reach or another game's, and the
 * board's build only where that has other rules.
 * @param {Site} site
 * @param {string} file
 */
async function findExported(site, file) {
  const [game, board] = await Promise.all([
    loadGame(file),
    site.board && readBoard(site, site.board).catch((error) => error),
  ]);
  if (!board) return { game };
  if (board instanceof Error) return { game, boardProblem: board.message, boardIsAway: true };
  if (board.game && board.game !== game.name) {
    return {
      game,
      boardProblem: `The board ${board.name} is for ${board.game}, not ${game.name}.`,
    };
  }
  if (board.game === game.name && board.rules === game.rules) return { game, board };
  game.destroy();
  return { game: await loadBuild(site, board.build), board };
}

/**
 * The game that the page's address names, with its board if it has one.
 * @param {Site} site
 * @returns {Promise<{ game: import('../src/game.js').Game, board?: Board, boardProblem?: string,
 *   boardIsAway?: boolean }>}
 */
export async function findGame(site) {
  if (site.game) return findExported(site, site.game);
  const service = serviceOf(site);
  const boardName = query.get('board');
  if (boardName) {
    const board = await readBoard(site, boardName);
    return { game: await loadBuild(site, board.build), board };
  }
  const games = await service.games();
  const served = games.find(({ game }) => game === query.get('game'));
  if (!served) throw new SamerunError('not_found', 'No such game is served here.');
  return { game: await loadBuild(site, served.build) };
}
