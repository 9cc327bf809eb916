// Builds a JavaScript game: the prebuilt engine, with the game's package added as data.
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SamerunError, messageOf } from '../src/error.js';
import { HEADER_BYTES, MARKER, SECTIONS, sectionsOf } from '../src/package.js';
import { Reader, Writer } from '../src/wire.js';
import { PACKAGE } from './esbuild.mjs';
import { measureFont } from './fonts.mjs';
import { Instance } from './instance.mjs';
import { compilePage } from './page.mjs';
import { MANIFEST, listFiles, readText } from './project.mjs';
import { Compiler } from './scripts.mjs';

const PAGE_BYTES = 65536;
const MAX_FILES_MIB = 240;
/** Parts of the shim that are on only for a game whose scripts show a sign of using them. */
const COSTLY_FEATURES = {
  awaitsAnimations: /(animation|transition)end/i,
  readsLastMatch: /RegExp\.(\$\d|lastMatch)/,
};
const [I32_CONST, END] = [0x41, 0x0b];

/** @typedef {import('../src/package.js').Span} Span */

/** A package as it is put together. */
class Parts {
  /** @type {Uint8Array[]} */
  pieces = [];
  size = HEADER_BYTES;

  /** @returns {Span} */
  add(/** @type {Uint8Array | string} */ content) {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    this.pieces.push(bytes, Uint8Array.of(0));
    this.size += bytes.length + 1;
    return [this.size - bytes.length - 1, bytes.length];
  }

  /** @type {(shim: Span, index: object, description?: Uint8Array) => Buffer} */
  finish(shim, index, description = new Uint8Array()) {
    const all = Object.assign(new Parts(), { pieces: [...this.pieces], size: this.size });
    const spans = [all.add(description), shim, all.add(JSON.stringify(index))];
    const header = [all.size, ...spans.flat()].reduce(
      (out, number) => out.u32(number),
      new Writer(),
    );
    return Buffer.concat([header.finish(), ...all.pieces]);
  }
}

/** @type {(id: number, ...content: Uint8Array[]) => Uint8Array[]} */
const section = (id, ...content) => [
  new Writer()
    .u8(id)
    .varint(content.reduce((size, piece) => size + piece.length, 0))
    .finish(),
  ...content,
];

/** Signed LEB128, of a number that is not negative. @type {(number: number) => number[]} */
const signed = (number) =>
  number < 64 ? [number] : [128 | (number & 127), ...signed(number >> 7)];

/**
 * Puts a package where the engine's memory ends. The code stays as it is, so that a server compiles
 * it once for all games.
 * @param {Buffer} engine
 * @param {Buffer} bytes
 */
function link(engine, bytes) {
  let pages = 0;
  const sections = [...sectionsOf(engine)].flatMap(({ id, content }) => {
    const reader = new Reader(content);
    if (id === SECTIONS.memory) {
      pages = (reader.raw(2), reader.varint());
      return section(
        id,
        new Writer()
          .raw([1, 0])
          .varint(pages + Math.ceil(bytes.length / PAGE_BYTES))
          .finish(),
      );
    }
    if (id !== SECTIONS.data) return id === SECTIONS.dataCount ? [] : section(id, content);
    const count = new Writer().varint(reader.varint() + 1).finish();
    const head = new Writer()
      .raw([0, I32_CONST, ...signed(pages * PAGE_BYTES), END])
      .varint(bytes.length);
    return section(id, count, reader.raw(reader.left), head.finish(), bytes);
  });
  const marker = section(SECTIONS.custom, new Writer().text(MARKER).u32(bytes.length).finish());
  return Buffer.concat([engine.subarray(0, 8), ...marker, ...sections]);
}

/**
 * @param {import('./project.mjs').Project} project
 * @param {Compiler} compiler
 * @param {(warning: string) => void} warn
 */
async function compile(project, compiler, warn) {
  const compiled = await compilePage(project, compiler, warn);
  if (!compiler.usesSimulation) return { kind: 'page', ...compiled };
  if (/\.html?$/i.test(project.entry)) {
    const advice = `name the module that exports the game as "entry" in ${MANIFEST}`;
    throw new SamerunError('bad_game', `${project.entry} uses samerun/sim; ${advice}`);
  }
  const script = await compiler.modules(`
    import { serveSimulation } from ${JSON.stringify(join(PACKAGE, 'src/sim/module.js'))};
    import * as exported from ${JSON.stringify(join(project.folder, project.entry))};
    serveSimulation(exported);`);
  return { ...compiled, kind: 'simulation', scripts: new Map([['simulation', script]]) };
}

/** Refuses too many bytes before any is read. @param {Map<string, string>} files */
function checkSize(files) {
  const sizes = [...new Set(files.values())].map((path) => ({
    path,
    mib: statSync(path).size / 2 ** 20,
  }));
  const total = sizes.reduce((sum, { mib }) => sum + mib, 0);
  if (total <= MAX_FILES_MIB) return;
  const [largest] = sizes.sort((a, b) => b.mib - a.mib);
  const message = `the game's files have ${Math.ceil(total)} MiB, and the limit is ${MAX_FILES_MIB}`;
  throw new SamerunError('too_large', `${message}; the largest is ${largest.path}`);
}

/**
 * Returns the game's two modules. The development one has its bots, and can be traced by `check`.
 * @param {import('./project.mjs').Project} project
 * @param {(warning: string) => void} warn
 */
export async function buildGame(project, warn) {
  const compiler = new Compiler(project.folder, project.root);
  const [shimText, { kind, page, scripts, title, hasModules }] = await Promise.all([
    compiler.shim(),
    compile(project, compiler, warn),
  ]);
  const listed = new Map([
    ...(kind === 'page' ? listFiles(project, !hasModules) : []),
    ...compiler.imported,
  ]);
  checkSize(listed);

  const inputs = [...listed.values(), ...compiler.inputs];
  const parts = new Parts();
  const { folder, entry, name, help, keys, rules, rate, unranked, screen } = project;
  const based = (/** @type {string} */ address) => address.replace(/^\//, project.base);
  /** @type {any} */
  const index = {
    ...{
      kind,
      name,
      title: project.title || title.slice(0, 60),
      help,
      keys,
      rules,
      rate,
      unranked,
      screen,
    },
    ...{ page, pagePath: based(`/${entry}`), scripts: {}, files: {}, fonts: {} },
    browserWasm: parts.add(readFileSync(join(PACKAGE, 'engine/browser.wasm'))),
  };
  /** @type {Map<string, Span>} */
  const added = new Map();
  for (const [address, path] of listed) {
    if (scripts.has(address)) continue;
    if (address.endsWith('.js')) {
      // It may be no script of the game's at all, so it is no error if it does not compile.
      const script = await compiler.classic(readText(path), address.slice(1)).catch(() => {});
      if (script) scripts.set(address, script);
      continue;
    }
    const bytes = readFileSync(path);
    if (!added.has(path)) added.set(path, parts.add(bytes));
    index.files[based(address)] = added.get(path);
    if (/\.(ttf|otf|woff2?)$/i.test(path)) index.fonts[address] = measureFont(bytes);
  }
  for (const [address, { code, lines }] of scripts) {
    index.scripts[address] = { code: parts.add(code), lines: parts.add(lines) };
  }

  for (const [feature, sign] of Object.entries(COSTLY_FEATURES)) {
    index[feature] = [...scripts.values()].some(({ code }) => sign.test(code));
  }

  const engine = readFileSync(join(PACKAGE, 'engine/engine.wasm'));
  const shim = parts.add(shimText);
  // The game is loaded once, since it is then that it declares its stats and bots.
  const first = new Instance(await WebAssembly.compile(link(engine, parts.finish(shim, index))));
  try {
    if (kind === 'page') first.start(0n);
    const [release, development] = [false, true].map((isDevelopment) => {
      const description = Uint8Array.from(first.ask('describe', isDevelopment));
      return link(
        engine,
        parts.finish(shim, { ...index, development: isDevelopment }, description),
      );
    });
    for (const path of first.ask('missing'))
      warn(`the game asks for ${path}, which it will not get`);
    const described = new Reader(Uint8Array.from(first.ask('describe', false)).subarray(2));
    return { name: described.text(), kind, release, development, inputs };
  } catch (error) {
    throw new SamerunError('bad_game', `${join(folder, entry)} does not load: ${messageOf(error)}`);
  }
}

/** Whoever reads the file meanwhile gets the old one or the new one. */
export function writeWhole(/** @type {string} */ path, /** @type {Uint8Array | string} */ content) {
  writeFileSync(`${path}.${process.pid}`, content);
  renameSync(`${path}.${process.pid}`, path);
  return path;
}

/**
 * Leaves NAME.wasm and NAME-dev.wasm in a folder.
 * @param {Awaited<ReturnType<typeof buildGame>>} built
 * @param {string} folder
 */
export function writeModules({ name, release, development }, folder) {
  mkdirSync(folder, { recursive: true });
  return {
    wasm: writeWhole(join(folder, `${name}.wasm`), release),
    dev: writeWhole(join(folder, `${name}-dev.wasm`), development),
  };
}
