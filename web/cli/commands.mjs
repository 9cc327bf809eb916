// The commands. Each returns whether all was well.
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { SamerunError, messageOf } from '../src/error.js';
import { loadGame } from '../src/game.js';
import { findPackage, openPackage } from '../src/package.js';
import { parseSeed } from '../src/seed.js';
import { findBrowser, openBrowser, showInBrowser } from './browser.mjs';
import { checkGame } from './check.mjs';
import { checkSimulation } from './check-simulation.mjs';
import { PACKAGE } from './esbuild.mjs';
import { readProject } from './project.mjs';
import { serve } from './serve.mjs';
import { GAME_FILE, REPLAY_FILE, SITE_FILE, describeSite, firstPage, writeSite } from './site.mjs';
import { buildIfStale } from './stamp.mjs';

const POLL_MS = 300;
const MAX_REPLAY_BYTES = 16 << 20;

/**
 * @typedef {object} Command
 * @property {string} operands
 * @property {string} summary
 * @property {Record<string, string[]>} options each its value's name, its help and its letter. One
 *   without help is only there for the full program, which passes its own calls on
 * @property {(operands: string[], options: any) => Promise<boolean>} run
 */

const warn = (/** @type {string} */ warning) => console.error(`warning: ${warning}`);

/** @type {(options: any, object: object, text: string) => void} */
function print({ json, quiet }, object, text) {
  if (json || !quiet) console.log(json ? JSON.stringify(object) : text);
}

/** @type {(options: any, name: string, usual: number, least: number, most: number) => number} */
function wholeOption(options, name, usual, least, most) {
  const value = Number(options[name] ?? usual);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new SamerunError('invalid', `--${name} takes a whole number from ${least} to ${most}`);
}

/** A game's folder, which is built if it is stale, or its .wasm. */
async function readModule(/** @type {string} */ game) {
  return readFileSync(
    statSync(game).isDirectory() ? (await buildIfStale(game, undefined, warn)).wasm : game,
  );
}

function readReplay(/** @type {string} */ path) {
  if (statSync(path).size <= MAX_REPLAY_BYTES) return readFileSync(path);
  throw new SamerunError('too_large', `${path} has more than the 16 MiB that a replay may have`);
}

/** @type {Command['run']} */
async function runNew([folder], options) {
  if (!/^javascript$/i.test(options.kind ?? 'javascript')) {
    throw new SamerunError('invalid', '--kind takes "javascript"; leave it out for a game in C');
  }
  const name =
    options.name ??
    basename(resolve(folder))
      .replace(/[^\w-]/g, '-')
      .slice(0, 31);
  if (!/^[\w-]{1,31}$/.test(name)) {
    throw new SamerunError(
      'invalid',
      `a game's name is 1 to 31 letters, digits, "_" or "-", not "${name}"`,
    );
  }
  const { version } = JSON.parse(readFileSync(join(PACKAGE, 'package.json'), 'utf8'));
  // npm would take the starter's .gitignore for the package's own.
  const files = readdirSync(join(PACKAGE, 'starter')).map((file) => [
    file,
    join(folder, file.replace(/^_/, '.')),
  ]);
  const taken = files.find(([, path]) => existsSync(path));
  if (taken)
    throw new SamerunError('invalid', `${taken[1]} is there already, and no file is ever replaced`);
  mkdirSync(folder, { recursive: true });
  for (const [file, path] of files) {
    const text = readFileSync(join(PACKAGE, 'starter', file), 'utf8');
    writeFileSync(path, text.replaceAll('GAME_NAME', name).replaceAll('SAMERUN_VERSION', version));
  }
  const [program, play] = options.kind ? ['samerun', 'play'] : ['npx samerun', 'dev'];
  const next = [
    `  ${program} ${play.padEnd(5)} ${folder}  # saving the source builds it again`,
    `  ${program} check ${folder}  # plays it in a browser and in its module`,
  ].join('\n');
  print(
    options,
    { ok: true, name, folder },
    `Made the game ${name}. Its source is main.ts. Next:\n\n${next}`,
  );
  return true;
}

/** @type {Command['run']} */
async function runBuild([folder = '.'], options) {
  const { name, wasm, dev, changed } = await buildIfStale(folder, options.output, warn);
  const text = `${changed ? 'Built' : 'Nothing to do for'} ${name}:\n  ${wasm} (to ship, and for boards)\n  ${dev} (with bots)`;
  print(options, { ok: true, name, wasm, native: null, dev, changed }, text);
  return true;
}

/** @type {Command['run']} */
async function runDev([folder = '.', replayFile], options) {
  const port = wholeOption(options, 'port', 0, 0, 65535);
  let wasm = await readModule(folder);
  const { server, board } = options;
  const replay = replayFile ? readReplay(replayFile) : undefined;
  // A board ranks one build, so a page that plays for one keeps the build that it has.
  const reload = !server && statSync(folder).isDirectory();
  const site = { ...describeSite(await loadGame(wasm), { server, board, replay }), reload };
  const { address } = await serve(
    {
      '/index.html': () => readFileSync(firstPage({ replay })),
      [`/${SITE_FILE}`]: () => JSON.stringify(site),
      [`/${GAME_FILE}`]: () => wasm,
      ...(replay && { [`/${REPLAY_FILE}`]: () => replay }),
    },
    port,
  );
  print(
    options,
    { ok: true, url: address, port: Number(new URL(address).port) },
    `Play at ${address}`,
  );
  // The command runs in a thread, whose own stream is never a terminal.
  if (isatty(1)) showInBrowser(address);
  if (!reload) return true;
  for (let problem = ''; ; await sleep(problem ? 5 * POLL_MS : POLL_MS)) {
    try {
      const built = await buildIfStale(folder, undefined, problem ? () => {} : warn);
      if (built.changed) {
        wasm = readFileSync(built.wasm);
        console.error('built again');
      }
      problem = '';
    } catch (error) {
      if (messageOf(error) !== problem) console.error((problem = messageOf(error)));
    }
  }
}

/** @typedef {Awaited<ReturnType<typeof checkGame>>} Report */

/** @param {Report} report */
function describeCheck({ leaks, warnings, probes }, verbose = false) {
  const ticks = probes.reduce((sum, probe) => sum + probe.ticks, 0);
  const when = (/** @type {number} */ tick) => (tick < 0 ? 'while loading' : `tick ${tick}`);
  return [
    ...(verbose ? probes.map(({ name, ok }) => `${ok ? 'same  ' : 'DIFFER'} ${name}`) : []),
    ...warnings.map(({ message }) => `warning: ${message}`),
    ...leaks.map(({ file, line, kind, tick, call, message }) => {
      return `${file ? `${file}:${line}: ` : ''}${kind}, ${when(tick)}${call ? `, ${call}` : ''}\n  ${message}`;
    }),
    `${leaks.length === 1 ? '1 leak' : `${leaks.length || 'No'} leaks`} in ${probes.length} runs of ${ticks} ticks in all.`,
  ].join('\n');
}

/** Of a game's folder, or of its NAME-dev.wasm. @type {(game: string, options: any) => Promise<Report>} */
async function checkAny(game, options) {
  const isFolder = statSync(game).isDirectory();
  const plan = {
    seed: BigInt.asUintN(64, parseSeed(options.seed ?? 0)),
    runs: wholeOption(options, 'runs', 6, 1, 1000),
    ticks: wholeOption(options, 'ticks', 1200, 1, 1000000),
    folder: join(options.output ?? (isFolder ? join(game, 'build') : dirname(game)), 'check'),
  };
  const built = isFolder ? await buildIfStale(game, options.output, () => {}) : undefined;
  if (built?.kind === 'simulation') return checkSimulation(readProject(game), built.wasm, plan);

  const wasm = readFileSync(built?.dev ?? game);
  const found = findPackage(wasm);
  const index = found?.kind === 'page' ? openPackage(found.bytes).index : undefined;
  if (!index?.development) {
    throw new SamerunError('invalid', `${game} cannot be traced; check the game's folder`);
  }
  const program = findBrowser(options.browser);
  const browser = await openBrowser(program);
  return checkGame(wasm, browser, { ...plan, keys: index.keys, program }).finally(browser.close);
}

/** @type {Command['run']} */
async function runCheck([game = '.'], options) {
  const report = await checkAny(game, options);
  const ok = report.ok && !(options.strict && report.warnings.length > 0);
  print(options, { ...report, ok }, describeCheck(report, options.verbose));
  return ok;
}

/** @type {Command['run']} */
async function runVerify([path, ...replays], options) {
  const game = await loadGame(await readModule(path));
  const verdicts = replays.map((file) => {
    const verdict = game.verify(readReplay(file));
    const text = verdict.ok
      ? `verified, score ${verdict.score} in ${verdict.ticks} ticks`
      : `${verdict.reason}: ${verdict.message}`;
    print(options, { ...verdict, file }, `${file}: ${text}`);
    return verdict;
  });
  return verdicts.every(({ ok }) => ok);
}

/** @type {Command['run']} */
async function runExport([path = '.'], options) {
  const { output: folder = 'site', server, board } = options;
  const wasm = await readModule(path);
  const game = await loadGame(wasm);
  writeSite(folder, game, wasm, {
    server,
    board,
    replay: options.replay && readReplay(options.replay),
  });
  print(options, { ok: true, folder }, `Wrote ${folder}. Put it on any web host.`);
  return true;
}

const BOARD = {
  server: ['URL', 'the leaderboard service that ranks its runs'],
  board: ['NAME', "the board there (default: the game's name)"],
};
const OUTPUT = ['OUT', 'the folder to write to (DIR/build)', 'o'];

/** @type {Record<string, Command>} */
export const commands = {
  new: {
    operands: 'DIR',
    summary: 'start a game in TypeScript',
    options: {
      name: ['NAME', 'what to call the game (default: after the folder)'],
      kind: ['KIND', ''],
    },
    run: runNew,
  },
  build: {
    operands: '[DIR]',
    summary: "build a game's folder into NAME.wasm",
    options: { output: OUTPUT, quiet: ['', 'print only warnings and errors', 'q'] },
    run: runBuild,
  },
  dev: {
    operands: '[GAME] [REPLAY]',
    summary: 'play a game or watch a replay in the browser, and build again on each save',
    options: { port: ['N', 'where to listen (default: any free port)'], ...BOARD, web: ['', ''] },
    run: runDev,
  },
  check: {
    operands: '[DIR]',
    summary: 'play a game in a browser and in its module, and name the line at which they differ',
    options: {
      browser: ['PROGRAM', 'Chrome, Chromium, Edge or Firefox (default: the first found)'],
      seed: ['N', 'of the first run (default 0)'],
      runs: ['N', 'how many runs with random input (default 6); each bot adds one'],
      ticks: ['N', 'play every run this far, unless it ends (default 1200)'],
      strict: ['', 'count warnings as leaks'],
      verbose: ['', 'list every run', 'v'],
      output: OUTPUT,
    },
    run: runCheck,
  },
  verify: {
    operands: 'GAME REPLAY...',
    summary: 'run replays again in the module, and say whether they verify',
    options: {},
    run: runVerify,
  },
  export: {
    operands: '[GAME]',
    summary: 'write a game and its pages as a folder for any web host',
    options: {
      output: ['FOLDER', 'where to write (site)', 'o'],
      ...BOARD,
      replay: ['FILE', 'open on this replay'],
    },
    run: runExport,
  },
};
