// The built programs and games, for end-to-end tests.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const sourceDir = fileURLToPath(new URL('../..', import.meta.url));
export const buildDir = process.env.SAMERUN_BUILD ?? join(sourceDir, 'build');
export const program = join(buildDir, 'samerun');

// Most tests run a module for a moment. Those that need it optimised undo this.
process.env.SAMERUN_QUICK_WASM = '1';

/** The path of a built sample game's file, such as "cave.wasm". */
export const gameFile = (name) => join(buildDir, 'games', name);

/** Runs `samerun` to its end: { status, stdout, stderr }. */
export function samerun(args, options = {}) {
  const result = spawnSync(program, args.map(String), {
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    ...options,
  });
  if (result.error) throw result.error;
  return result;
}

/** Runs `samerun ARGS --json`, insists on the exit status, and returns the parsed object. */
export function samerunJson(args, status = 0, options = {}) {
  const result = samerun([...args, '--json'], options);
  if (result.status !== status) {
    throw new Error(
      `samerun ${args.join(' ')}: status ${result.status}, not ${status}\n` +
        `${result.stdout}${result.stderr}`,
    );
  }
  return JSON.parse(result.stdout);
}

const scratchFolders = [];
process.on('exit', () => {
  scratchFolders.forEach((folder) => rmSync(folder, { recursive: true, force: true }));
});

/** A new folder that is removed when the process ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'samerun-test-'));
  scratchFolders.push(folder);
  return folder;
}

/** A copy of a folder of the source tree, under its own name, in a scratch folder. */
export function scratchCopy(path) {
  const folder = join(scratchFolder(), basename(path));
  cpSync(join(sourceDir, path), folder, { recursive: true });
  return folder;
}
