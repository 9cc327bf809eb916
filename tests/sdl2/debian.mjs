// Debian's SDL2 games, each with what games/NAME adds to it. Builds are kept in the build folder.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildDir, samerunJson, scratchFolder, sourceDir } from '../support/samerun.mjs';

export const FREEDOOM = '/usr/share/games/doom';

const RELEASES = { sopwith: 'trixie' };

export const addedTo = (name, file) =>
  readFileSync(join(sourceDir, 'tests/sdl2/games', name, file), 'utf8');

/** The folder of a game's source, as Debian has it. */
export const debianSource = (name) =>
  execFileSync(join(sourceDir, 'scripts/debian-source'), [RELEASES[name] ?? 'bookworm', name], {
    encoding: 'utf8',
  }).trim();

function prepare(name) {
  const folder = join(buildDir, 'tests/sdl2', name);
  const patch = addedTo(name, 'added.patch');
  const applied = join(folder, '.added.patch');
  if (!existsSync(applied) || readFileSync(applied, 'utf8') !== patch) {
    rmSync(folder, { recursive: true, force: true });
    cpSync(debianSource(name), folder, { recursive: true, verbatimSymlinks: true });
    execFileSync('patch', ['-s', '-p1'], { cwd: folder, input: patch });
    if (name === 'chocolate-doom') symlinkSync(FREEDOOM, join(folder, 'freedoom'));
    writeFileSync(applied, patch);
  }
  return folder;
}

/** Returns the path of the game's .wasm, which the next build of that game replaces. */
export function buildGame(name, changes = {}) {
  const folder = prepare(name);
  const manifest = { ...JSON.parse(addedTo(name, 'samerun.json')), ...changes };
  writeFileSync(join(folder, 'samerun.json'), JSON.stringify(manifest));
  samerunJson(['build', folder, '-o', `${folder}-built`]);
  return join(`${folder}-built`, `${name}.wasm`);
}

/** Doom without a level to start on, so that it plays the demos of `wad` in turn. */
export const buildDoomDemos = (wad) =>
  buildGame('chocolate-doom', { args: ['-iwad', `/doom/${wad}.wad`, '-window'] });

/** The command and the options of spawnSync for Debian's own Doom, with no screen or speaker. */
export function nativeDoom(wad, args, env = {}) {
  const home = scratchFolder();
  return [
    [
      '/usr/games/chocolate-doom',
      '-iwad',
      join(FREEDOOM, `${wad}.wad`),
      '-window',
      '-nogui',
      ...args,
    ],
    {
      encoding: 'utf8',
      cwd: home,
      env: { HOME: home, SDL_VIDEODRIVER: 'dummy', SDL_AUDIODRIVER: 'dummy', ...env },
    },
  ];
}
