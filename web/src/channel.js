import { SamerunError } from './error.js';

/** `SR_MAX_INPUTS`: a channel is player × this + input. */
const CHANNELS_A_PLAYER = 32;

/**
 * The library's number for one input of one player.
 * @param {{ name: string }[]} inputs the game's
 * @param {string | number} input its name, or a channel
 * @param {number} player
 */
export function channelOf(inputs, input, player) {
  const index = typeof input === 'number' ? input : inputs.findIndex(({ name }) => name === input);
  if (index < 0) {
    const names = inputs.map(({ name }) => name).join(', ');
    throw new SamerunError('invalid', `no input "${input}"; the game has: ${names}`);
  }
  return player * CHANNELS_A_PLAYER + index;
}
