// Makes the library's packages for other systems and languages.
//     node scripts/package/main.mjs BUILD_FOLDER OUT_FOLDER [SYSTEM...]
// Naming systems, such as linux-x64, leaves out the libraries of the others, which saves minutes.
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { amalgamate } from './amalgamate.mjs';
import { TARGETS, buildLibraries } from './libraries.mjs';
import { buildAnalyzer, buildBinding, packNuget } from './nuget.mjs';
import { run, withoutTools } from './tools.mjs';
import { packUnity } from './unity.mjs';

const [build, out] = process.argv.slice(2, 4).map((path) => resolve(path));
const systems = process.argv.length > 4 ? process.argv.slice(4) : Object.keys(TARGETS);
const project = JSON.parse(readFileSync(join(build, 'library.json'), 'utf8'));

mkdirSync(out, { recursive: true });
for (const [name, text] of Object.entries(amalgamate(project)))
  writeFileSync(join(out, name), text);

if (withoutTools) {
  console.error(
    `Not made: the cross-built libraries, and the NuGet and Unity packages; ${withoutTools}.`,
  );
} else {
  const work = mkdtempSync(join(tmpdir(), 'samerun-package-'));
  process.on('exit', () => rmSync(work, { recursive: true }));
  const parts = {
    amalgamation: join(out, 'samerun.c'),
    runtimes: join(work, 'runtimes'),
    binding: buildBinding(project, join(work, 'managed')),
    analyzer: buildAnalyzer(project, join(work, 'managed')),
  };
  await buildLibraries(systems, parts.amalgamation, join(work, 'zig'), parts.runtimes);
  packNuget(project, parts, join(work, 'nuget'), out);
  packUnity(project, parts, join(work, 'unity'), out);

  copyFileSync(join(out, 'samerun.h'), join(work, 'samerun.h'));
  const archive = join(out, `libsamerun-${project.version}.zip`);
  run('cmake', ['-E', 'tar', 'cf', archive, '--format=zip', 'samerun.h', 'runtimes'], work);
}
