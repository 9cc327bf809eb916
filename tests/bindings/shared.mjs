// What the tests of both bindings use.
import { join } from 'node:path';
import { buildDir, sourceDir } from '../support/samerun.mjs';

export const packageDir = join(buildDir, 'share/samerun/web');
export const vectorsFile = join(sourceDir, 'tests/math/vectors.txt');

/** Joins, has `makeReplay` play a ticket, sends that, and resolves with the verdict. */
export async function compete(url, board, makeReplay) {
  const { Service } = await import(join(packageDir, 'src/index.js'));
  const service = new Service(url);
  await service.join('Mallory');
  const ticket = await service.ticket(board);
  return service.verdict((await service.submit(ticket.ticket, makeReplay(ticket))).id);
}
