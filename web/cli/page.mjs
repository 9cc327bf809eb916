// Reads a game's HTML page, and compiles the scripts that it names.
import { existsSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { SamerunError } from '../src/error.js';
import { parseHtml } from '../src/shim/dom/html.js';
import { MANIFEST, readText } from './project.mjs';

/** @typedef {import('../src/shim/dom/html.js').Tag} Tag */
/** @typedef {import('../src/shim/dom/html.js').Tree} Tree */

const HEAD_TAGS = /^(title|meta|link|style|script|base)$/;
const MODULES = 'modules';
/** These serve npm's packages as they are, so a script from one is in node_modules too. */
const NPM_ADDRESS =
  /^https?:\/\/(?:unpkg\.com|cdn\.jsdelivr\.net\/npm)\/((?:@[^/]+\/)?[^/@]+)[^/]*(\/.*)/;

/** @type {(trees: Tree[]) => Tag[]} in the page's order */
const tagsOf = (trees) =>
  trees.flatMap((tree) => (typeof tree === 'string' ? [] : [tree, ...tagsOf(tree.children)]));

/**
 * Sorts a page into its head and body, whichever of those tags it has.
 * @param {Tree[]} trees
 */
function arrange(trees) {
  /** @type {import('../src/package.js').Index['page']} */
  const page = { head: [], body: [], htmlAttributes: {}, bodyAttributes: {} };
  let inBody = false;
  const place = (/** @type {Tree} */ tree) => {
    if (typeof tree !== 'string' && /^(html|head|body)$/.test(tree.tag)) {
      inBody ||= tree.tag === 'body';
      if (tree.tag !== 'head')
        Object.assign(inBody ? page.bodyAttributes : page.htmlAttributes, tree.attributes);
      tree.children.forEach(place);
      return;
    }
    inBody ||= typeof tree === 'string' ? tree.trim() !== '' : !HEAD_TAGS.test(tree.tag);
    (inBody ? page.body : page.head).push(tree);
  };
  trees.forEach(place);
  return page;
}

/**
 * The address and the file of a script's `src`; no file for one of another site.
 * @param {import('./project.mjs').Project} project
 * @param {string} src
 */
function locate({ folder, base, entry, files }, src) {
  const address = src.replace(/^\/\//, 'https://');
  if (/^https?:/.test(address)) {
    const [, name, path] = NPM_ADDRESS.exec(address) ?? [];
    const local = files[src] ?? files[address] ?? (name && `node_modules/${name}${path}`);
    const file = local && resolve(folder, local);
    return { address, source: local, file: file && existsSync(file) ? file : undefined };
  }
  const { pathname } = new URL(src, `https://game.invalid${base}${entry}`);
  const path = decodeURI(pathname).replace(base, '/');
  const file = ['', 'public'].map((top) => join(folder, top, path)).find(existsSync);
  if (!file)
    throw new SamerunError('bad_game', `${entry} names the script ${src}, which is missing`);
  return { address: path, source: path.slice(1), file };
}

/**
 * @param {import('./project.mjs').Project} project
 * @param {import('./scripts.mjs').Compiler} compiler
 * @param {(warning: string) => void} warn
 */
export async function compilePage(project, compiler, warn) {
  const { folder, entry } = project;
  const html = /\.html?$/i.test(entry)
    ? readText(join(folder, entry))
    : `<body style="margin: 0"><script type="module" src="${encodeURI(posix.basename(entry))}"></script>`;
  const trees = parseHtml(html);
  const tags = tagsOf(trees);
  /** @type {Map<string, import('./scripts.mjs').Script>} */
  const scripts = new Map();
  /** @type {Map<string, string>} */
  const inline = new Map();
  /** @type {string[]} */
  const imports = [];

  for (const [i, tag] of tags.entries()) {
    const { src, type = '' } = tag.attributes;
    if (tag.tag !== 'script' || !/^$|script$|^module$/i.test(type)) continue;
    // Blank lines keep the numbers of the page's own.
    const padding = html.slice(0, tag.at).replace(/[^\n]/g, '');
    const text = padding + tag.children.splice(0).join('');
    const { address, source, file } = src
      ? locate(project, src)
      : { address: `inline-${i}`, source: entry, file: '' };
    if (file === undefined) {
      warn(
        `${entry} loads ${src}, which a run cannot reach. If the game needs it, save a copy and add {"${src}": "the copy"} to "files" in ${MANIFEST}`,
      );
    } else if ('nomodule' in tag.attributes) tag.attributes.type = 'text/plain';
    else if (type !== 'module') {
      if (file) compiler.inputs.push(file);
      scripts.set(address, await compiler.classic(file ? readText(file) : text, source));
      tag.attributes['data-samerun'] = address;
    } else {
      // All of a page's modules are one bundle, so that they share what they import.
      if (imports.length === 0) tag.attributes['data-samerun'] = MODULES;
      else tag.attributes.type = 'text/plain';
      if (!file) inline.set(`${entry}?${i}`, text);
      imports.push(`import ${JSON.stringify(file || `inline:${entry}?${i}`)};`);
    }
  }
  if (imports.length > 0) scripts.set(MODULES, await compiler.modules(imports.join('\n'), inline));
  const title =
    tags
      .find(({ tag }) => tag === 'title')
      ?.children.join('')
      .trim() ?? '';
  return { page: arrange(trees), scripts, title, hasModules: imports.length > 0 };
}
