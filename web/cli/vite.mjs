// The Vite plug-in: `plugins: [samerun()]`.
import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { buildGame, writeModules } from './build.mjs';
import { readProject } from './project.mjs';

/** Outside a run there is nothing to report to, so the game's calls only show in the console. */
const STAND_IN = `globalThis.samerun ??= {
  seed: '0', score: 0, stats() {}, digest() {}, bot() {},
  setScore(score) { this.score = Math.floor(score); },
  end() { console.info('samerun: the run would end here, with a score of ' + this.score); },
};`;

/**
 * Under `vite`, and in the page that `vite build` makes, the game runs as it always has. `vite
 * build` also makes NAME.wasm of that page, so that the game's other plug-ins apply to it.
 * @param {{ output?: string }} [options] `output` is the folder for the modules; default: build
 * @returns {{ name: string }} a Vite plug-in
 */
export default function samerun({ output = 'build' } = {}) {
  /** @type {import('vite').ResolvedConfig} */
  let config;
  /** @type {import('vite').Plugin} */
  const plugin = {
    name: 'samerun',
    // A verdict finds the author's line through the maps. The game has no other origin to preload.
    config: ({ build }) => ({
      build: { sourcemap: build?.sourcemap || true, modulePreload: false },
    }),
    configResolved: (resolved) => void (config = resolved),
    transformIndexHtml: () => [{ tag: 'script', children: STAND_IN, injectTo: 'head-prepend' }],
    async writeBundle() {
      const source = readProject(config.root);
      const folder = resolve(config.root, config.build.outDir);
      const base = config.base.startsWith('/') ? config.base : '/';
      const files = Object.entries(source.files).map(([at, path]) => [
        at,
        resolve(config.root, path),
      ]);
      const entry = existsSync(join(folder, source.entry)) ? source.entry : 'index.html';
      const project = {
        ...source,
        root: config.root,
        folder,
        entry,
        base,
        files: Object.fromEntries(files),
      };
      const built = await buildGame(project, (warning) =>
        config.logger.warn(`samerun: ${warning}`),
      );
      const { wasm } = writeModules(built, resolve(config.root, output));
      config.logger.info(`samerun: built ${relative(config.root, wasm)}`);
    },
  };
  return plugin;
}
