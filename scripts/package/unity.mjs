// The Unity package, in UPM's layout.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { llvmTool, run } from './tools.mjs';

/** @typedef {Record<string, Record<string, string>>} Platforms where a plug-in is on, and its settings */

/** @type {(OS: string, CPU: string, player: string) => Platforms} */
const desktop = (OS, CPU, player) => ({
  'Editor: Editor': { CPU, DefaultValueInitialized: 'true', OS },
  [`Standalone: ${player}`]: { CPU },
});

/** These are the systems for which Native.cs names the library "__Internal". */
const FROM_SOURCE = {
  'Android: Android': { CPU: 'AnyCPU' },
  'WebGL: WebGL': {},
  'iPhone: iOS': {},
  'tvOS: tvOS': {},
};

// An analyzer serves the assembly in whose folder it lies, and those that refer to that one.
const ANALYZER = 'Runtime/Samerun.Analyzer.dll';

const LIBRARIES = {
  'Plugins/Linux/libsamerun.so': ['linux-x64'],
  'Plugins/Windows/samerun.dll': ['win-x64'],
  'Plugins/macOS/libsamerun.dylib': ['osx-x64', 'osx-arm64'],
};

/** @type {Record<string, Platforms>} */
const PLUGINS = {
  'Plugins/Linux/libsamerun.so': desktop('Linux', 'x86_64', 'Linux64'),
  'Plugins/Windows/samerun.dll': desktop('Windows', 'x86_64', 'Win64'),
  'Plugins/macOS/libsamerun.dylib': desktop('OSX', 'AnyCPU', 'OSXUniversal'),
  'Plugins/Source/samerun.c': FROM_SOURCE,
  'Plugins/Source/samerun.h': FROM_SOURCE,
  'Plugins/WebGL/samerun.jslib': { 'WebGL: WebGL': {} },
  [ANALYZER]: {},
};

/** @type {Record<string, string>} */
const IMPORTERS = {
  '.cs': 'MonoImporter',
  '.asmdef': 'AssemblyDefinitionImporter',
  '.json': 'PackageManifestImporter',
  '.md': 'TextScriptImporter',
};

/** @type {(path: string) => string[]} */
function pluginImporter(path) {
  /** @type {(platform: string, enabled: number, settings: Record<string, string>) => string[]} */
  const entry = (platform, enabled, settings) => [
    ...['  - first:', `      ${platform}`, '    second:', `      enabled: ${enabled}`],
    `      settings:${Object.keys(settings).length ? '' : ' {}'}`,
    ...Object.entries(settings).map(([key, value]) => `        ${key}: ${value}`),
  ];
  const platforms = PLUGINS[path];
  return [
    ...(path === ANALYZER ? ['labels:', '- RoslynAnalyzer'] : []),
    ...['PluginImporter:', '  serializedVersion: 2', '  validateReferences: 0', '  platformData:'],
    ...entry('Any: ', 0, {}),
    ...(platforms['Editor: Editor']
      ? []
      : entry('Editor: Editor', 0, { DefaultValueInitialized: 'true' })),
    ...Object.entries(platforms).flatMap(([platform, settings]) => entry(platform, 1, settings)),
  ];
}

/**
 * Unity ignores a package's file that has no .meta. Scenes refer to scripts by the GUID in it, so
 * that comes from the path, and stays the same from release to release.
 * @type {(top: string, folder?: string) => void}
 */
function writeMetaFiles(top, folder = '') {
  for (const entry of readdirSync(join(top, folder), { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) writeMetaFiles(top, path);
    if (path.endsWith('~')) continue;
    const guid = createHash('sha256')
      .update(`com.samerun.unity/${path}`)
      .digest('hex')
      .slice(0, 32);
    const importer = PLUGINS[path]
      ? pluginImporter(path)
      : [
          ...(entry.isDirectory() ? ['folderAsset: yes'] : []),
          `${IMPORTERS[extname(path)] ?? 'DefaultImporter'}:`,
          '  externalObjects: {}',
        ];
    const lines = ['fileFormatVersion: 2', `guid: ${guid}`, ...importer, '  userData: ', ''];
    writeFileSync(join(top, `${path}.meta`), lines.join('\n'));
  }
}

/** @type {(runtimes: string, top: string) => void} */
function addLibraries(runtimes, top) {
  for (const [path, systems] of Object.entries(LIBRARIES)) {
    const built = systems
      .map((system) => join(runtimes, system, 'native', basename(path)))
      .filter((file) => existsSync(file));
    if (built.length === 1) cpSync(built[0], join(top, path));
    if (built.length > 1) {
      mkdirSync(dirname(join(top, path)));
      run(llvmTool('llvm-lipo'), [...built, '-create', '-output', join(top, path)]);
    }
  }
}

/**
 * @param {import('./nuget.mjs').Project} project
 * @param {{ runtimes: string, amalgamation: string, analyzer: string }} parts
 * @param {string} work
 * @param {string} out
 */
export function packUnity({ root, version }, parts, work, out) {
  const top = join(work, 'package');
  // In this order, since the package's own Json.cs and Platform.cs replace the binding's.
  const files = {
    Runtime: join(root, 'bindings/csharp/src'),
    '.': join(root, 'bindings/unity'),
    'Samples~/Survivors/Survivors.cs': join(root, 'examples/csharp/Survivors.cs'),
    'LICENSE.md': join(root, 'LICENSE'),
    'README.md': join(root, 'docs/csharp.md'),
    'Plugins/Source/samerun.c': parts.amalgamation,
    'Plugins/Source/samerun.h': parts.amalgamation.replace(/c$/, 'h'),
    [ANALYZER]: parts.analyzer,
  };
  for (const [to, from] of Object.entries(files)) cpSync(from, join(top, to), { recursive: true });
  addLibraries(parts.runtimes, top);

  const manifest = join(top, 'package.json');
  const { name, ...rest } = JSON.parse(readFileSync(manifest, 'utf8'));
  writeFileSync(manifest, `${JSON.stringify({ name, version, ...rest }, null, 2)}\n`);
  writeMetaFiles(top);
  const archive = join(out, `${name}-${version}.tgz`);
  run('tar', ['--sort=name', '--owner=0', '--group=0', '-czf', archive, 'package'], work);
}
