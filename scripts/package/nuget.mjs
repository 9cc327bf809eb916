// The C# binding's assemblies, and the NuGet package.
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csc, csharpIn, dotnet, inSdk, run } from './tools.mjs';

/** @typedef {{ root: string, version: string, description: string }} Project */

/**
 * Compiles NAME.dll into a folder, and returns its path.
 * @type {(project: Project, folder: string, name: string, args: string[]) => string}
 */
function assembly({ version }, folder, name, args) {
  mkdirSync(folder, { recursive: true });
  const about = join(folder, `${name}.cs`);
  writeFileSync(
    about,
    `[assembly: System.Reflection.AssemblyVersion("${version}")]\n` +
      '[assembly: System.Runtime.Versioning.TargetFramework(".NETStandard,Version=v2.0")]\n',
  );
  const path = join(folder, `${name}.dll`);
  csc(['-target:library', '-warnaserror', `-out:${path}`, about, ...args]);
  return path;
}

/**
 * It is not Samerun.dll, which on Windows would be one file with the native samerun.dll.
 * @type {(project: Project, folder: string) => string}
 */
export const buildBinding = (project, folder) =>
  assembly(project, folder, 'Samerun.Managed', [
    ...['-langversion:7', '-nowarn:1591', `-doc:${join(folder, 'Samerun.Managed.xml')}`],
    ...csharpIn(join(project.root, 'bindings/csharp/src')),
  ]);

/** @type {(project: Project, folder: string) => string} */
export function buildAnalyzer(project, folder) {
  // The old SDK's only builds of these for .NET Standard, which every host of an analyzer can load.
  const references = [
    'Sdks/Microsoft.NET.Sdk.Razor/tools/netcoreapp3.0/Microsoft.CodeAnalysis.dll',
    'Sdks/Microsoft.NET.Sdk.WindowsDesktop/tools/net472/System.Collections.Immutable.dll',
  ];
  return assembly(project, folder, 'Samerun.Analyzer', [
    '-nowarn:1702', // The second is a patch release newer than the first asks for.
    ...references.map((path) => `-r:${inSdk(path, 'roslyn')}`),
    ...csharpIn(join(project.root, 'bindings/csharp/analyzer')),
  ]);
}

/**
 * @param {Project} project
 * @param {{ runtimes: string, binding: string, analyzer: string }} parts
 * @param {string} work
 * @param {string} out
 */
export function packNuget({ root, version, description }, parts, work, out) {
  const files = {
    runtimes: parts.runtimes,
    'lib/netstandard2.0/Samerun.Managed.dll': parts.binding,
    'lib/netstandard2.0/Samerun.Managed.xml': parts.binding.replace(/dll$/, 'xml'),
    'analyzers/dotnet/cs/Samerun.Analyzer.dll': parts.analyzer,
    'buildTransitive/Samerun.targets': join(root, 'bindings/csharp/Samerun.targets'),
    'README.md': join(root, 'docs/csharp.md'),
  };
  for (const [to, from] of Object.entries(files)) cpSync(from, join(work, to), { recursive: true });
  writeFileSync(
    join(work, 'Samerun.nuspec'),
    `<package><metadata>
      <id>Samerun</id>
      <version>${version}</version>
      <authors>The Samerun authors</authors>
      <description>${description}</description>
      <license type="expression">MIT</license>
      <readme>README.md</readme>
      <tags>deterministic replay leaderboard fixed-point godot monogame</tags>
      <dependencies><group targetFramework=".NETStandard2.0" /></dependencies>
    </metadata></package>`,
  );
  run(dotnet, ['pack', 'Samerun.nuspec', '--output', out], work);
}
