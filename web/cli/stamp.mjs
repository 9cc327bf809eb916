// Builds a game only if something that it was built from has changed.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buildGame, writeModules, writeWhole } from './build.mjs';
import { PACKAGE } from './esbuild.mjs';
import { listFolder, readProject } from './project.mjs';

const STAMP_FILE = '.samerun-stamp.json';

/** @param {string[]} paths */
function fingerprint(paths) {
  const facts = [...new Set(paths)].sort().map((path) => {
    const found = statSync(path, { throwIfNoEntry: false });
    return [path, found?.size, found?.mtimeMs];
  });
  return createHash('sha1').update(JSON.stringify(facts)).digest('hex');
}

/**
 * @param {string} folder
 * @param {string | undefined} output default: FOLDER/build
 * @param {(warning: string) => void} warn
 * @returns {Promise<{ name: string, kind: string, wasm: string, dev: string, changed: boolean }>}
 */
export async function buildIfStale(folder, output, warn) {
  const project = readProject(folder);
  const out = output ?? join(folder, 'build');
  const stampPath = join(out, STAMP_FILE);
  const isOutput = (/** @type {string} */ path) =>
    path.endsWith('.srr') || (path.startsWith(resolve(out)) && path.endsWith('.wasm'));
  const always = [...listFolder(project.folder), ...listFolder(PACKAGE)].filter(
    (path) => !isOutput(path),
  );
  const before = fingerprint(always);

  const stamp = existsSync(stampPath) ? JSON.parse(readFileSync(stampPath, 'utf8')) : undefined;
  if (stamp?.always === before && stamp.rest === fingerprint(stamp.inputs) && stamp.out === out) {
    return { ...stamp.result, changed: false };
  }
  const built = await buildGame(project, warn);
  const result = { name: built.name, kind: built.kind, ...writeModules(built, out) };
  const inputs = [...built.inputs, resolve(result.wasm), resolve(result.dev)];
  writeWhole(
    stampPath,
    JSON.stringify({ always: before, rest: fingerprint(inputs), inputs, out, result }),
  );
  return { ...result, changed: true };
}
