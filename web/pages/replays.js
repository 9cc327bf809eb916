// Finds what the viewer is to show: a replay, and the build that plays it.
import { fromBase64, readBytes } from '../src/bytes.js';
import { SamerunError, inspectReplay, loadGame } from '../src/index.js';
import { Shelf } from '../src/shelf.js';
import { findGame, loadBuild } from './site.js';

/** `SR_MAX_REPLAY_BYTES` */
const MAX_REPLAY_BYTES = 16 << 20;

/**
 * @typedef {import('./site.js').Site} Site
 * @typedef {import('../src/game.js').Game} Game
 *
 * @typedef {object} Showing
 * @property {Game} game
 * @property {Uint8Array} replay
 * @property {string} name
 * @property {import('./status.js').RunStatus} [standing] of a run that a board has
 */

/**
 * The build of a replay's game and rules: the one at hand, or else the service's.
 * @param {Site} site
 * @param {Uint8Array} replay
 * @param {Game} [atHand] by default an export's own. It is destroyed if it does not fit.
 */
async function findBuild(site, replay, atHand) {
  const { game, rules } = (await inspectReplay(replay)).header;
  const own = atHand ?? (site.game ? await loadGame(site.game) : undefined);
  if (own?.name === game && own.rules === rules) return own;
  own?.destroy();
  const build = await site.account?.service.findBuild(game, rules);
  if (build) return loadBuild(site, build);
  throw new SamerunError(
    'not_found',
    `This site cannot play it, as it does not have version ${rules} of the game "${game}".`,
  );
}

/**
 * This tab's last run of the game that the address names, or else the browser's.
 * @param {Site} site
 * @returns {Promise<Showing>}
 */
export async function findLastRun(site) {
  const { game } = await findGame(site);
  const last =
    new Shelf('last', 'sessionStorage').get(game.name) ?? new Shelf('last').get(game.name);
  if (!last) throw new SamerunError('not_found', 'This browser has kept no run of that game.');
  const replay = fromBase64(last);
  return { game: await findBuild(site, replay, game), replay, name: 'Your last run' };
}

/**
 * @param {Site} site
 * @param {File | string} file or the address of one
 * @param {string} name
 * @returns {Promise<Showing>}
 */
export async function readReplay(site, file, name) {
  // One byte past the limit is enough to be refused for it.
  const replay = await readBytes(
    file instanceof File ? await file.slice(0, MAX_REPLAY_BYTES + 1).arrayBuffer() : file,
  );
  return { game: await findBuild(site, replay), replay, name };
}
