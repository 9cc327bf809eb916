// Runs Arithmetic.cs on the binding as it is packaged, under .NET and under Mono.
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildBinding } from '../../scripts/package/nuget.mjs';
import { cscProgram, dotnet, run, withoutTools } from '../../scripts/package/tools.mjs';

const [build] = process.argv.slice(2);
const folder = join(build, 'bench/csharp');
const project = JSON.parse(readFileSync(join(build, 'library.json'), 'utf8'));

if (withoutTools) {
  console.log(`Skipped: ${withoutTools}.`);
} else {
  const program = cscProgram(join(folder, 'Arithmetic.exe'), [
    `-r:${buildBinding(project, folder)}`,
    join(project.root, 'bench/csharp/Arithmetic.cs'),
  ]);
  copyFileSync(join(build, 'libsamerun.so'), join(folder, 'libsamerun.so'));
  console.log(`.NET\n${run(dotnet, [program])}Mono\n${run('mono', [program])}`);
}
