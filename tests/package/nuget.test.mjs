// The NuGet package in new projects, by the commands of docs/csharp.md. No feed but build/dist is asked.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { csc, dotnet, dotnetEnv, withoutTools as skip } from '../../scripts/package/tools.mjs';
import { buildDir, scratchFolder, sourceDir } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer } from '../support/server.mjs';
import { distDir, succeed, unpack } from './tools.mjs';

const home = scratchFolder();
const project = join(home, 'survivors');
const env = {
  ...dotnetEnv,
  HOME: home,
  PATH: `${dirname(dotnet)}:${buildDir}:${process.env.PATH}`,
  SAMERUN: join(home, 'clone'),
  MSBUILDDISABLENODEREUSE: '1',
  UseSharedCompilation: 'false',
};
const shell = (script, cwd) => succeed('bash', ['-ec', script], { cwd, env });

mkdirSync(join(env.SAMERUN, 'build'), { recursive: true });
symlinkSync(distDir('linux-x64'), join(env.SAMERUN, 'build/dist'));
symlinkSync(join(sourceDir, 'examples'), join(env.SAMERUN, 'examples'));
writeFileSync(
  join(home, 'nuget.config'),
  '<configuration><packageSources><clear /></packageSources></configuration>',
);

test("the page's commands end with a verified score", { skip }, async (t) => {
  const page = readFileSync(join(sourceDir, 'docs/csharp.md'), 'utf8');
  const [, script] = /^```sh\n(dotnet new .*?)^```/ms.exec(page);
  const [before, after] = script.split('samerun serve &\n');
  assert.doesNotMatch(shell(before, home), /warning \w+\d/);

  // A timed run would depend on this machine's load. tests/bindings has those.
  shell('samerun board set survivors --timing off', project);
  const { DOTNET_ROOT } = env;
  const server = await startServer(join(project, 'samerun.db'), [], { env: { DOTNET_ROOT } });
  t.after(() => server.stop());
  const play = `${after.trim().replace('http://127.0.0.1:8080', server.url)} --auto`;
  assert.match(shell(play, project), /verified: [1-9]\d* points, rank 1\n$/);
});

test('a run that is played under Mono is verified under .NET', { skip }, async (t) => {
  const [contents, folder] = [unpack('linux-x64', /nupkg$/), scratchFolder()];
  for (const part of ['lib/netstandard2.0', 'runtimes/linux-x64/native']) {
    cpSync(join(contents, part), folder, { recursive: true });
  }
  csc([
    ...[`-r:${join(folder, 'Samerun.Managed.dll')}`, `-out:${join(folder, 'Survivors.exe')}`],
    ...['Program.cs', 'Survivors.cs'].map((name) => join(project, name)),
  ]);
  const db = scratchDb();
  const options = ['--timing', 'off', '--param', 'aspect=9:21..32:9'];
  process.env.DOTNET_ROOT = env.DOTNET_ROOT;
  addBoard(db, 'survivors', null, ['--verifier', join(project, 'out/survivors'), ...options]);
  const server = await startServer(db);
  t.after(() => server.stop());
  assert.match(shell(`mono Survivors.exe play ${server.url} Ada --auto`, folder), /verified: /);
});

test('a build warns of each leak, and Game stays MonoGame’s in its projects', { skip }, () => {
  const monoGame = join(home, 'MonoGame.Framework.dll');
  writeFileSync(
    join(home, 'Game.cs'),
    'namespace Microsoft.Xna.Framework { public class Game {} }',
  );
  csc(['-target:library', `-out:${monoGame}`, join(home, 'Game.cs')]);
  const settings = join(project, 'survivors.csproj');
  const reference = `<ItemGroup><Reference Include="${monoGame}" /></ItemGroup>$&`;
  writeFileSync(settings, readFileSync(settings, 'utf8').replace('</Project>', reference));
  const game =
    'using Microsoft.Xna.Framework; using Samerun; class Game1 : Game { public Fx X = 1; }';
  writeFileSync(join(project, 'Game1.cs'), game);
  for (const name of ['Leaky.cs', 'Engine.cs']) {
    cpSync(join(sourceDir, 'tests/bindings/unity', name), join(project, name));
  }

  const output = shell('dotnet build --no-restore -c Release', project);
  const found = [...output.matchAll(/(\w+\.cs)\((\d+),\d+\): warning (SR\d+)/g)];
  const wanted = readFileSync(join(project, 'Leaky.cs'), 'utf8')
    .split('\n')
    .flatMap((line, i) => line.match(/SR\d+$/)?.map((rule) => `Leaky.cs ${i + 1} ${rule}`) ?? []);
  assert.ok(wanted.length > 10);
  assert.deepEqual(new Set(found.map((match) => match.slice(1).join(' '))), new Set(wanted));
});
