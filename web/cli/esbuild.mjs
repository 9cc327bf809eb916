import { createRequire } from 'node:module';
import { machine } from 'node:os';
import { fileURLToPath } from 'node:url';
import { SamerunError } from '../src/error.js';

/** The package's own folder. */
export const PACKAGE = fileURLToPath(new URL('..', import.meta.url));

const DEBIAN_MODULES = `/usr/lib/${machine()}-linux-gnu/nodejs`;

/**
 * npm installs esbuild beside this package. Where `make install` put the package, it is the game's
 * esbuild, or else Debian's.
 * @param {string} folder the game's
 * @returns {typeof import('esbuild')}
 */
export function loadEsbuild(folder) {
  const require = createRequire(import.meta.url);
  for (const name of ['esbuild', `${DEBIAN_MODULES}/esbuild`]) {
    try {
      const path = require.resolve(name, { paths: [PACKAGE, folder] });
      // Debian's finds its program by its own name, which only Debian's Node can resolve.
      if (path.startsWith(DEBIAN_MODULES)) process.env.ESBUILD_BINARY_PATH ??= '/usr/bin/esbuild';
      return require(path);
    } catch {
      // On to the next.
    }
  }
  throw new SamerunError('system', 'esbuild is missing; run `npm install --save-dev esbuild`');
}
