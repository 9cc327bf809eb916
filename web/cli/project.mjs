// What a JavaScript game's folder holds, as its samerun.json says.
import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { basename, join, posix, resolve } from 'node:path';
import { SamerunError, messageOf } from '../src/error.js';

export const MANIFEST = 'samerun.json';
const USUAL_ENTRY = 'index.html';
const MAX_SCREEN_PX = 8192;

/** The kinds of file that go into a game without being named in `files`. */
export const ASSET_FILE =
  /\.(png|jpe?g|gif|webp|avif|bmp|svg|mp3|ogg|oga|opus|wav|m4a|aac|flac|ttf|otf|woff2?|fnt|json|xml|csv|txt|tmx|tmj|atlas|css|glsl|frag|vert|gltf|glb|obj|bin|dat)$/i;
const LEFT_OUT_ANYWHERE = /^(\..*|node_modules)$/;
const LEFT_OUT_AT_TOP = /^(build|dist|site|(samerun|package|package-lock|[tj]sconfig.*)\.json)$/;

/**
 * @typedef {object} Project
 * @property {string} folder
 * @property {string} [root] the author's folder, if `folder` is what a bundler made of it
 * @property {string} base the address of the folder, such as "/"
 * @property {string} entry from the folder, with forward slashes
 * @property {Record<string, string>} files
 * @property {string} name
 * @property {string} title
 * @property {string} help
 * @property {string} keys
 * @property {number} rules
 * @property {number} rate
 * @property {boolean} unranked
 * @property {[number, number]} screen
 */

const isText = (/** @type {any} */ value) => typeof value === 'string';
/** @type {(most: number) => (value: any) => boolean} */
const isWhole = (most) => (value) => Number.isInteger(value) && value >= 1 && value <= most;

/** @type {Record<string, [(value: any) => boolean, string]>} */
const KEYS = {
  kind: [(value) => String(value).toLowerCase() === 'javascript', '"javascript" for this command'],
  name: [
    (value) => isText(value) && /^[\w-]{1,31}$/.test(value),
    '1 to 31 letters, digits, "_" or "-"',
  ],
  entry: [isText, 'the path of an HTML page or a script'],
  title: [isText, 'a text'],
  help: [isText, 'a text'],
  keys: [isText, 'a text such as "ArrowLeft ArrowRight Space:Fire"'],
  rules: [isWhole(2 ** 31 - 1), 'a whole number from 1'],
  rate: [isWhole(1000), 'a whole number from 1 to 1000'],
  unranked: [(value) => typeof value === 'boolean', 'true or false'],
  screen: [
    (value) => Array.isArray(value) && value.length === 2 && value.every(isWhole(MAX_SCREEN_PX)),
    `a width and a height of up to ${MAX_SCREEN_PX} pixels, such as [800, 600]`,
  ],
  files: [
    (value) => value?.constructor === Object && Object.values(value).every(isText),
    'an object such as {"/levels": "data/levels"}',
  ],
};

/** A text file as an editor may have saved it: in UTF-8 or UTF-16, with or without a mark. */
export function readText(/** @type {string} */ path) {
  const bytes = readFileSync(path);
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  return new TextDecoder(encoding).decode(bytes);
}

/** @param {string} path */
function readManifest(path) {
  /** @type {(problem: string) => never} */
  const refuse = (problem) => {
    throw new SamerunError('invalid', `${path}: ${problem}`);
  };
  let given;
  try {
    given = JSON.parse(readText(path));
  } catch (error) {
    refuse(messageOf(error));
  }
  if (given?.constructor !== Object) refuse('it must hold an object');
  const entries = Object.entries(given).map(([key, value]) => [key.trim().toLowerCase(), value]);
  for (const [key, value] of entries) {
    if (!Object.hasOwn(KEYS, key))
      refuse(`"${key}" is not one of: ${Object.keys(KEYS).join(', ')}`);
    if (!KEYS[key][0](value)) refuse(`"${key}" must be ${KEYS[key][1]}`);
  }
  return Object.fromEntries(entries);
}

/**
 * A folder with an index.html needs no manifest.
 * @param {string} folder
 * @returns {Project}
 */
export function readProject(folder) {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new SamerunError('system', `there is no folder ${folder}`);
  }
  const path = join(folder, MANIFEST);
  const name = basename(resolve(folder))
    .replace(/[^\w-]/g, '-')
    .slice(0, 31);
  const project = {
    ...{ name, entry: USUAL_ENTRY, files: {}, title: '', help: '', keys: '' },
    ...{ rules: 1, rate: 60, unranked: false, screen: [1280, 720] },
    ...(existsSync(path) ? readManifest(path) : {}),
    folder: resolve(folder),
    base: '/',
  };
  project.entry = posix.normalize(project.entry.replaceAll('\\', '/'));
  if (!statSync(join(folder, project.entry), { throwIfNoEntry: false })?.isFile()) {
    const advice = `name the game's page or script as "entry" in ${MANIFEST}`;
    throw new SamerunError('system', `there is no ${join(folder, project.entry)}; ${advice}`);
  }
  return project;
}

/**
 * Every file at or below a path, sorted, as the path that the game opens and the file's own.
 * @param {string} at
 * @param {string} path
 * @returns {[string, string][]}
 */
function walk(at, path, skip = LEFT_OUT_ANYWHERE) {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found?.isDirectory()) return found ? [[at, path]] : [];
  const names = readdirSync(path).filter(
    (name) => !skip.test(name) && !LEFT_OUT_ANYWHERE.test(name),
  );
  // An earlier export would hold the game inside itself.
  if (at !== '/' && names.includes('site.json') && names.includes('game.wasm')) return [];
  return names.sort().flatMap((name) => walk(posix.join(at, name), join(path, name)));
}

/** Every file of a folder that a build could look at. */
export const listFolder = (/** @type {string} */ folder) =>
  walk('/', folder, /^(build|dist|site)$/).map(([, path]) => path);

/**
 * The files that the game may load, by their address. As in Vite, `public` is served from the top.
 * @param {Project} project
 * @param {boolean} withScripts whether the page may load scripts as it runs
 */
export function listFiles({ folder, files }, withScripts) {
  const wanted = (/** @type {string} */ at) =>
    ASSET_FILE.test(at) || (withScripts && at.endsWith('.js'));
  const listed = new Map([
    ...walk('/', folder, LEFT_OUT_AT_TOP).filter(([at]) => wanted(at)),
    ...walk('/', join(folder, 'public')),
  ]);
  for (const [at, source] of Object.entries(files)) {
    const path = resolve(folder, source.replaceAll('\\', '/'));
    if (!existsSync(path)) throw new SamerunError('system', `${MANIFEST}: there is no ${path}`);
    const address = /^https?:/.test(at) ? at : posix.join('/', at);
    for (const [inner, file] of walk(address, path))
      listed.set(inner.replace(/^https?:\/(?!\/)/, '$&/'), file);
  }
  return listed;
}
