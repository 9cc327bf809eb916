// What tests of the installed Samerun share.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { amalgamate } from '../../scripts/package/amalgamate.mjs';
import { buildDir, scratchFolder, sourceDir } from '../support/samerun.mjs';

/** Packages with the libraries of all systems, or of this one: CMakeLists.txt has both made. */
export const distDir = (which) => join(buildDir, 'tests/package', which);

/** Runs a program that must succeed, and returns its standard output. */
export function succeed(program, args, options = {}) {
  const result = spawnSync(program, args, { encoding: 'utf8', maxBuffer: 1 << 28, ...options });
  assert.ifError(result.error);
  assert.equal(result.status, 0, `${program} ${args.join(' ')}\n${result.stderr}${result.stdout}`);
  return result.stdout;
}

/** Installs a build, moves the install to a path with a space, and returns that. */
export function installAndMove(build = buildDir) {
  const folder = scratchFolder();
  succeed('cmake', ['--install', build, '--prefix', join(folder, 'first')]);
  renameSync(join(folder, 'first'), join(folder, 'moved here'));
  return join(folder, 'moved here');
}

/** Configures and builds a CMake project, and returns its build folder. */
export function buildProject(source, settings) {
  const build = scratchFolder();
  const flags = Object.entries(settings).map(([name, value]) => `-D${name}=${value}`);
  succeed('cmake', ['-S', source, '-B', build, ...flags]);
  succeed('cmake', ['--build', build, '--parallel', '2']);
  return build;
}

export const buildConsumer = (settings) =>
  buildProject(join(sourceDir, 'tests/package/consumer'), settings);

/** What the consumer prints on every platform and by every way of linking. */
export function assertConsumerOutput(output) {
  const lines = output.trim().split(/\r?\n/);
  assert.deepEqual(lines, ['pegs: score 370, digest 37ea3fd84160dba6', 'signs/a note.txt: hello']);
}

/** Runs first-game.sh in an empty folder, with the `samerun` in `bin` and no cache or settings. */
export function assertFirstGame(bin) {
  const env = { PATH: `${bin}:/usr/bin:/bin`, HOME: scratchFolder() };
  const script = join(sourceDir, 'tests/package/first-game.sh');
  assert.match(succeed('sh', [script], { cwd: scratchFolder(), env }), /is verified: score [1-9]/);
}

/** Writes samerun.c and samerun.h into a new folder, and returns that. */
export function writeAmalgamation() {
  const folder = scratchFolder();
  const library = JSON.parse(readFileSync(join(buildDir, 'library.json'), 'utf8'));
  for (const [name, text] of Object.entries(amalgamate(library))) {
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** Unpacks the one package whose name matches, and returns where. */
export function unpack(which, pattern) {
  const folder = scratchFolder();
  const names = readdirSync(distDir(which)).filter((name) => pattern.test(name));
  assert.equal(names.length, 1, `${pattern} in ${distDir(which)}`);
  succeed('cmake', ['-E', 'tar', 'xf', join(distDir(which), names[0])], { cwd: folder });
  return folder;
}

/** Returns a function that runs a Windows program in a new Wine. Windows looks for DLLs in `cwd`. */
export function newWine(cwd) {
  const env = { ...process.env, WINEPREFIX: scratchFolder(), WINEDEBUG: '-all' };
  return (...args) => succeed('wine', args, { env, cwd });
}
