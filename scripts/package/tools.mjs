// The programs that packaging runs.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
const folder = process.env.SAMERUN_TOOLS ?? join(cache, 'samerun/tools');

/** Why what needs the tools of conda-forge cannot be done; false if it can. */
export const withoutTools =
  !['current', 'roslyn'].every((name) => existsSync(join(folder, name, '.complete'))) &&
  'it needs zig and the .NET SDK, which scripts/conda-tools installs';

/** @type {(name: string) => string} */
export const tool = (name) => join(folder, 'current/bin', name);

const dotnetRoot = join(folder, 'current/lib/dotnet');
export const dotnet = join(dotnetRoot, 'dotnet');

export const dotnetEnv = {
  ...process.env,
  DOTNET_ROOT: dotnetRoot,
  DOTNET_CLI_TELEMETRY_OPTOUT: '1',
  DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: '1',
  DOTNET_GENERATE_ASPNET_CERTIFICATE: 'false',
  DOTNET_NOLOGO: '1',
};

/**
 * A path in the current .NET SDK, or in the old one.
 * @type {(path: string, which?: 'current' | 'roslyn') => string}
 */
export function inSdk(path, which = 'current') {
  const sdks = join(folder, which, 'lib/dotnet/sdk');
  return join(sdks, readdirSync(sdks)[0], path);
}

/**
 * Runs a program that must succeed, and returns what it printed.
 * @type {(program: string, args: string[], cwd?: string) => string}
 */
export function run(program, args, cwd) {
  try {
    return execFileSync(program, args, { cwd, env: dotnetEnv, encoding: 'utf8' });
  } catch (failure) {
    throw new Error(`${program} failed:\n${Object(failure).stdout ?? ''}`, { cause: failure });
  }
}

/** @type {(name: string) => string} Debian keeps some of these out of PATH. */
export const llvmTool = (name) => join(run('llvm-config', ['--bindir']).trim(), name);

/** @type {(parent: string) => string[]} */
export const csharpIn = (parent) =>
  readdirSync(parent, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.cs'))
    .sort()
    .map((path) => join(parent, path));

/**
 * Compiles for .NET Standard 2.0 with the SDK's own compiler and references, and so without a feed.
 * @type {(args: string[]) => string}
 */
export const csc = (args) =>
  run(dotnet, [
    inSdk('Roslyn/bincore/csc.dll'),
    ...['-nologo', '-noconfig', '-nostdlib', '-optimize', '-deterministic'],
    ...['netstandard', 'mscorlib'].map((name) => `-r:${inSdk(`ref/${name}.dll`)}`),
    ...args,
  ]);

/**
 * The same for NAME.exe, which both `dotnet` and `mono` then run. Returns its path.
 * @type {(path: string, args: string[]) => string}
 */
export function cscProgram(path, args) {
  csc([`-out:${path}`, ...args]);
  const framework = { name: 'Microsoft.NETCore.App', version: '8.0.0' };
  const runtimeOptions = { framework, rollForward: 'Major' };
  writeFileSync(path.replace(/exe$/, 'runtimeconfig.json'), JSON.stringify({ runtimeOptions }));
  return path;
}
