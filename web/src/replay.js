import { loadCore } from './core.js';

/**
 * What a replay starts from and what it claims, without its game. Nothing in it is proven.
 * @param {Uint8Array} replay
 */
export async function inspectReplay(replay) {
  return readReplay(await loadCore(), replay);
}

/**
 * @param {import('./core.js').Core} core
 * @param {Uint8Array} replay
 */
export function readReplay(core, replay) {
  const { c } = core;
  const player = core.lend(replay, (bytes, size) =>
    core.check(c.sr_player_create(bytes, size, core.errorAddress)),
  );
  try {
    return {
      header: core.answer(c.web_header(c.sr_player_header(player))).header(),
      claim: core.answer(c.web_claim(c.sr_player_claim(player))).claim(),
    };
  } finally {
    c.sr_player_destroy(player);
  }
}
