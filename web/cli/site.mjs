// The pages for one game: as a folder for any web host, or as `dev` serves them.
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SamerunError } from '../src/error.js';
import { PACKAGE } from './esbuild.mjs';

export const [GAME_FILE, REPLAY_FILE, SITE_FILE] = ['game.wasm', 'replay.srr', 'site.json'];
/** What the pages load, of all that the package has. */
const COPIED = /^(pages|src|frame\.js|samerun\.wasm\.js|(?!index)\w+\.html)$/;

/** @typedef {{ server?: string, board?: string, replay?: Uint8Array }} SiteOptions */

/** @type {(message: string) => never} */
const refuse = (message) => {
  throw new SamerunError('invalid', message);
};

/** @param {string} server */
function serviceAddress(server) {
  const address = server.replace(/\/v1\/?$/, '') || '/';
  if (/^(https?:\/\/[^/]|\/)[^\s?#]*$/.test(address) && !address.includes('/v1/')) return address;
  return refuse(`"${server}" is not a server's address, such as https://scores.example.com`);
}

/**
 * The content of site.json. This finds what would otherwise show only in a player's browser.
 * @param {import('../src/game.js').Game} game
 * @param {SiteOptions} options
 */
export function describeSite(game, { server, board, replay }) {
  if (board && !server) refuse('a board needs the address of its server too');
  if (server && game.unranked) refuse(`${game.name} is unranked: leave the server out`);
  if (replay) game.open(replay).destroy();
  return {
    game: GAME_FILE,
    ...(server && { service: serviceAddress(server), board: board ?? game.name }),
    ...(replay && { replay: REPLAY_FILE }),
  };
}

/** @param {SiteOptions} options */
export const firstPage = ({ replay }) => join(PACKAGE, replay ? 'watch.html' : 'play.html');

/**
 * @param {string} folder
 * @param {import('../src/game.js').Game} game
 * @param {Uint8Array} wasm
 * @param {SiteOptions} options
 */
export function writeSite(folder, game, wasm, options) {
  if (game.hasOwnPage) refuse(`${game.name} draws itself on a page of its own; publish that page`);
  const site = describeSite(game, options);
  // Someone's own index.html must not be lost to a mistyped folder.
  const present = existsSync(folder) ? readdirSync(folder).filter((name) => name[0] !== '.') : [];
  if (present.length > 0 && !(present.includes(GAME_FILE) && present.includes(SITE_FILE))) {
    refuse(`${folder} has other files in it; name a new folder, an empty one or an earlier export`);
  }

  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, GAME_FILE), wasm);
  writeFileSync(join(folder, SITE_FILE), JSON.stringify(site, null, 2));
  const filter = (/** @type {string} */ path) => path !== join(PACKAGE, 'src', 'shim');
  for (const name of readdirSync(PACKAGE).filter((found) => COPIED.test(found))) {
    cpSync(join(PACKAGE, name), join(folder, name), { recursive: true, filter });
  }
  cpSync(firstPage(options), join(folder, 'index.html'));
  if (options.replay) writeFileSync(join(folder, REPLAY_FILE), options.replay);
  else rmSync(join(folder, REPLAY_FILE), { force: true });
}
