// The shared library for every desktop system, cross-built from the amalgamation by zig.
import { execFile } from 'node:child_process';
import { copyFileSync, mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { tool } from './tools.mjs';

/** By .NET's name for each system: zig's, with the oldest release that is served; and the file. */
export const TARGETS = {
  'linux-x64': ['x86_64-linux-gnu.2.17', 'libsamerun.so'],
  'linux-arm64': ['aarch64-linux-gnu.2.17', 'libsamerun.so'],
  'win-x64': ['x86_64-windows-gnu', 'samerun.dll'],
  'win-arm64': ['aarch64-windows-gnu', 'samerun.dll'],
  'osx-x64': ['x86_64-macos.11.0', 'libsamerun.dylib'],
  'osx-arm64': ['aarch64-macos.11.0', 'libsamerun.dylib'],
};

/**
 * Leaves each library at OUT/SYSTEM/native/FILE, which is the layout of NuGet's runtimes/.
 * @type {(systems: string[], amalgamation: string, work: string, out: string) => Promise<void>}
 */
export async function buildLibraries(systems, amalgamation, work, out) {
  const flags = ['-O2', '-s', '-shared', '-fPIC', '-fvisibility=hidden', '-DSR_SHARED'];
  const builds = systems.map(async (system) => {
    const [target, file] = TARGETS[system];
    // The linker leaves import libraries and the like beside its output.
    const [made, kept] = [join(work, system, file), join(out, system, 'native', file)];
    [made, kept].forEach((path) => mkdirSync(dirname(path), { recursive: true }));
    const args = ['cc', '-target', target, ...flags, basename(amalgamation), '-o', made];
    await promisify(execFile)(tool('zig'), args, { cwd: dirname(amalgamation) });
    copyFileSync(made, kept);
  });
  await Promise.all(builds);
}
