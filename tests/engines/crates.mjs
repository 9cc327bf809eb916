// Games over the Box2D of Debian's source package.
import { execFileSync } from 'node:child_process';
import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { buildDir, samerunJson, sourceDir } from '../support/samerun.mjs';

/** Copies a folder of the source tree to the same path under `root`, with box2d/ in it. */
export function withBox2d(path, root = buildDir) {
  const script = join(sourceDir, 'scripts/debian-source');
  const box2d = execFileSync(script, ['bookworm', 'box2d'], { encoding: 'utf8' }).trim();
  const folder = join(root, path);
  cpSync(join(sourceDir, path), folder, { recursive: true, preserveTimestamps: true });
  rmSync(join(folder, 'box2d'), { force: true });
  symlinkSync(box2d, join(folder, 'box2d'));
  return folder;
}

/** Builds crates/ in the build folder, where tests and benchmarks share it. Returns its .wasm. */
export const buildCrates = () => samerunJson(['build', withBox2d('tests/engines/crates')]).wasm;
