// Turns a game's sources into scripts that the shim can run on both sides.
import { existsSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { dirname, extname, join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { SamerunError } from '../src/error.js';
import { PACKAGE, loadEsbuild } from './esbuild.mjs';
import { ASSET_FILE } from './project.mjs';

/** @typedef {{ code: string, lines: string }} Script `lines` gives each line's source, as JSON */

/** A browser lets no script replace these, so a game gets the shim's under other names. */
const UNFORGEABLE = Object.fromEntries([
  ['document', '$document'],
  ['location', '$location'],
  ...['window', 'self', 'globalThis'].flatMap((holder) =>
    ['location', 'top'].map((name) => [`${holder}.${name}`, `$${name}`]),
  ),
]);

/** @type {import('esbuild').TransformOptions} */
const LOWERING = {
  target: 'es2022',
  // `**` would bypass the shim's Math.pow, and `async` its promises.
  supported: {
    'exponent-operator': false,
    'async-await': false,
    'async-generator': false,
    'for-await': false,
  },
  define: UNFORGEABLE,
  // Libraries keep the window under names of their own, and ask that for its document.
  mangleProps: /^document$/,
  mangleCache: { document: '$document' },
  mangleQuoted: true,
  sourcemap: 'external',
  sourcesContent: false,
  legalComments: 'eof',
  logLevel: 'silent',
};

const ENVIRONMENT = { MODE: 'production', PROD: true, DEV: false, SSR: false, BASE_URL: '/' };

export const slashed = (/** @type {string} */ path) => path.replaceAll('\\', '/');

/** @param {any} failure esbuild's */
function refuse(failure) {
  if (!failure.errors?.length) throw failure;
  const [{ text, location }] = failure.errors;
  const where = location ? `${location.file.replace(/^inline:/, '')}:${location.line}: ` : '';
  throw new SamerunError('bad_game', where + text);
}

/**
 * For each line of a script, the number of its source and its line there.
 * @param {{ code: string, map: string }} result
 * @param {(source: string) => string} nameOf
 * @returns {Script}
 */
function withLines({ code, map }, nameOf) {
  const entries = new SourceMap(JSON.parse(map));
  /** @type {Map<string, number>} */
  const sources = new Map();
  const lines = code.split('\n').flatMap((text, line) => {
    /** @type {any} */
    const found = entries.findEntry(line, text.length - text.trimStart().length);
    if (found.originalSource === undefined) return [0, 0];
    const source = nameOf(found.originalSource);
    if (!sources.has(source)) sources.set(source, sources.size);
    return [sources.get(source), found.originalLine + 1];
  });
  return { code, lines: JSON.stringify({ sources: [...sources.keys()], lines }) };
}

export class Compiler {
  #folder;
  #root;
  #esbuild;

  /** @type {Map<string, string>} the files that modules import, by their address */
  imported = new Map();
  /** @type {string[]} every source that has been read */
  inputs = [];
  /** Whether a module imports `samerun/sim`. */
  usesSimulation = false;

  /**
   * @param {string} folder
   * @param {string} [root] the author's own folder, if another tool has built `folder` from it
   */
  constructor(folder, root = folder) {
    this.#folder = folder;
    this.#root = root;
    this.#esbuild = loadEsbuild(folder);
  }

  /**
   * A classic script, whose top-level names are globals.
   * @param {string} text
   * @param {string} source its name in messages
   */
  async classic(text, source) {
    const loader = source.endsWith('.ts') ? 'ts' : 'js';
    // `define` passes over a `window` that is the parameter of a script's wrapper.
    const redirected = text.replace(/\bwindow\.location\b/g, 'window.$$location');
    const result = await this.#esbuild
      .transform(redirected, { ...LOWERING, loader, sourcefile: source })
      .catch(refuse);
    return withLines(/** @type {any} */ (result), (name) => this.#nameOf(name));
  }

  /**
   * Modules and all that they import, as one script.
   * @param {string} text a module that imports them
   * @param {Map<string, string>} [inline] the text of those that it imports as "inline:NAME"
   */
  async modules(text, inline = new Map()) {
    const bundled = await this.#esbuild
      .build({
        stdin: { contents: text, resolveDir: this.#folder, sourcefile: 'samerun-entry' },
        ...{
          absWorkingDir: this.#folder,
          bundle: true,
          write: false,
          format: 'esm',
          logLevel: 'silent',
        },
        ...{ target: 'es2022', sourcemap: 'inline', sourcesContent: false, metafile: true },
        define: {
          'import.meta.env': JSON.stringify(ENVIRONMENT),
          'import.meta.hot': 'undefined',
          'import.meta.url': '"https://game.invalid/"',
          'process.env.NODE_ENV': '"production"',
        },
        // Inside a function, a module may await at its top level.
        banner: { js: '(async () => { "use strict";' },
        footer: { js: '})();' },
        plugins: [{ name: 'samerun', setup: (build) => this.#resolve(build, inline) }],
      })
      .catch(refuse);
    const { outputFiles, metafile } = /** @type {any} */ (bundled);
    this.inputs.push(...Object.keys(metafile.inputs).map((path) => join(this.#folder, path)));
    return this.classic(outputFiles[0].text, 'samerun-bundle');
  }

  /** A simulation as a module for Node, as its author's own bundler would leave it. */
  async forNode(/** @type {string} */ entry) {
    const sim = pathToFileURL(join(PACKAGE, 'src/sim/index.js')).href;
    /** @param {import('esbuild').PluginBuild} build */
    const setup = (build) =>
      build.onResolve({ filter: /^samerun\/sim$/ }, () => ({ path: sim, external: true }));
    const { outputFiles } = await this.#esbuild.build({
      ...{
        entryPoints: [entry],
        absWorkingDir: this.#folder,
        bundle: true,
        write: false,
        format: 'esm',
      },
      plugins: [{ name: 'samerun', setup }],
    });
    return outputFiles[0].text;
  }

  /** How a verdict names a source. This package's own count as a library's. */
  #nameOf(/** @type {string} */ source) {
    const path = resolve(this.#folder, source.replace(/^inline:|\?\d+$/g, ''));
    const named = path.replace(join(PACKAGE, 'src'), join(PACKAGE, 'node_modules/samerun/src'));
    return slashed(relative(this.#root, named)).replace(/^.*\/(?=node_modules\/)/, '');
  }

  /** The address under which the game finds a file. */
  #addressOf(/** @type {string} */ path) {
    return `/${slashed(relative(this.#folder, path)).replace(/^(\.\.\/)+/, '')}`;
  }

  /**
   * Imports work as in Vite: a picture gives its address, `?raw` a file's text, and CSS is applied.
   * @param {import('esbuild').PluginBuild} build
   * @param {Map<string, string>} inline
   */
  #resolve(build, inline) {
    const sim = join(PACKAGE, 'src', 'sim');
    build.onResolve({ filter: /^inline:/ }, ({ path }) => ({
      path: path.slice(7),
      namespace: 'inline',
    }));
    build.onLoad({ filter: /^/, namespace: 'inline' }, ({ path }) => ({
      contents: inline.get(path),
      resolveDir: dirname(join(this.#folder, path)),
    }));
    build.onResolve({ filter: /^samerun\/sim$/ }, () => {
      this.usesSimulation = true;
      return { path: join(sim, 'index.js') };
    });
    build.onResolve({ filter: /^\.\/library\.js$|samerun\.wasm\.js$/ }, ({ resolveDir }) =>
      resolveDir.startsWith(dirname(sim)) ? { path: join(sim, 'module-library.js') } : undefined,
    );
    build.onResolve({ filter: /^\// }, ({ path }) => {
      const [, file, suffix] = /** @type {string[]} */ (/^([^?]*)(.*)$/.exec(path));
      const found = ['', 'public'].map((top) => join(this.#folder, top, file)).find(existsSync);
      return found ? { path: found, suffix } : undefined;
    });
    build.onLoad({ filter: /^/, namespace: 'file' }, ({ path, suffix }) => {
      if (suffix === '?raw') return { contents: readFileSync(path), loader: 'text' };
      const address = JSON.stringify(this.#addressOf(path));
      if (suffix !== '?url' && (!ASSET_FILE.test(path) || path.endsWith('.json'))) {
        const isOwn = /\.m?[jt]s$/.test(path) && !path.includes('node_modules');
        const text = isOwn ? readFileSync(path, 'utf8') : '';
        if (!text.includes('import.meta.url')) return undefined;
        const contents = text.replaceAll(
          'import.meta.url',
          `("https://game.invalid" + ${address})`,
        );
        return { contents, loader: extname(path).endsWith('ts') ? 'ts' : 'js' };
      }
      this.imported.set(this.#addressOf(path), path);
      const link = `Object.assign(document.createElement('link'), { rel: 'stylesheet', href: ${address} })`;
      const applies = path.endsWith('.css') && !suffix;
      return {
        contents: applies ? `document.head.append(${link});` : `export default ${address};`,
      };
    });
  }

  /** The shim, as an expression: a function that takes the host and returns the shim's exports. */
  async shim() {
    const { outputFiles } = await this.#esbuild.build({
      entryPoints: ['src/shim/index.js'],
      ...{ absWorkingDir: PACKAGE, bundle: true, write: false, format: 'iife', globalName: 'shim' },
      ...{ target: 'es2022', minifyWhitespace: true },
    });
    // Games have a `Map` or an `escape` of their own.
    const builtIns = 'const { Map, Set, Symbol, Proxy, escape, unescape } = globalThis;';
    return `(function (samerunHost) { "use strict"; ${builtIns} ${outputFiles[0].text}; return shim; })`;
  }
}
