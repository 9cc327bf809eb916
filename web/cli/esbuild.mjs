import { createRequire } from 'node:module';
import { machine } from 'node:os';
import { fileURLToPath } from 'node:url';
import { SamerunError } from '../src/error.js';

/** The package's own folder. */
export const PACKAGE = fileURLToPath(new URL('..', import.meta.url));

/**
 * npm installs esbuild beside this package. Where `make install` put the package, it is the game's
 * esbuild, or else Debian's.
 * @param {string} folder the game's
 * @returns {typeof import('esbuild')}
 */
export function loadEsbuild(folder) {
  const require = createRequire(import.meta.url);
  for (const name of ['esbuild', `/usr/lib/${machine()}-linux-gnu/nodejs/esbuild`]) {
    try {
      return require(require.resolve(name, { paths: [PACKAGE, folder] }));
    } catch {
      // On to the next.
    }
  }
  throw new SamerunError('system', 'esbuild is missing; run `npm install --save-dev esbuild`');
}
