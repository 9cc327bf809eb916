// The Unity package as it is packed, under Mono and a stand-in for Unity's API. No editor runs it.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as tools from '../../scripts/package/tools.mjs';
import { samerunJson, scratchFolder, sourceDir } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer } from '../support/server.mjs';
import { succeed, unpack } from './tools.mjs';

const { csc, csharpIn, inSdk, withoutTools: skip } = tools;
const top = skip ? '' : join(unpack('linux-x64', /^com\.samerun\..*tgz$/), 'package');
const player = scratchFolder();
const text = (path) => readFileSync(join(top, path), 'utf8');
const standIn = (name) => join(sourceDir, 'tests/bindings/unity', name);

/** Compiles an assembly as the editor would: C# 9, with the package's analyzer. */
function assembly(file, references, args) {
  csc([
    ...['-langversion:9', '-warnaserror', `-out:${join(player, file)}`],
    `-target:${file.endsWith('.dll') ? 'library' : 'exe'}`,
    `-analyzer:${join(top, 'Runtime/Samerun.Analyzer.dll')}`,
    ...references.map((name) => `-r:${join(player, name)}.dll`),
    ...args,
  ]);
}
const runtime = (file, ...flags) =>
  assembly(file, ['UnityEngine', 'Newtonsoft.Json'], [...flags, ...csharpIn(join(top, 'Runtime'))]);

test('every file has a .meta with a GUID of its own, and the manifest is whole', { skip }, () => {
  const paths = readdirSync(top, { recursive: true }).filter((path) => !/(\.meta|~)$/.test(path));
  const guids = paths.map((path) => /^guid: ([0-9a-f]{32})$/m.exec(text(`${path}.meta`))[1]);
  assert.equal(new Set(guids).size, paths.length);

  const manifest = JSON.parse(text('package.json'));
  assert.match(manifest.version, /^\d+\.\d+\.\d+$/);
  assert.ok(manifest.samples.every(({ path }) => existsSync(join(top, path))));
  assert.match(text('Runtime/Samerun.Analyzer.dll.meta'), /^- RoslynAnalyzer$/m);
  assert.match(text('Plugins/Source/samerun.c.meta'), /WebGL: WebGL\n.*\n *enabled: 1/);
});

test('its assemblies and samples compile', { skip }, () => {
  cpSync(inSdk('Newtonsoft.Json.dll', 'roslyn'), join(player, 'Newtonsoft.Json.dll'));
  cpSync(join(top, 'Plugins/Linux/libsamerun.so'), join(player, 'libsamerun.so'));
  assembly('UnityEngine.dll', [], [standIn('Engine.cs')]);
  runtime('Samerun.Managed.dll');
  const both = ['UnityEngine', 'Samerun.Managed'];
  assembly('Samerun.InputSystem.dll', both, csharpIn(join(top, 'InputSystem')));
  const scripts = [...csharpIn(join(top, 'Samples~')), standIn('Player.cs'), standIn('Script.cs')];
  assembly('Game.exe', [...both, 'Samerun.InputSystem'], scripts);
  assert.throws(() => assembly('Leaky.dll', both, [standIn('Leaky.cs')]), /SR0001.*Mathf.Sin/);
});

test('the sample ranks on one thread, with the headless verifier', { skip }, async (t) => {
  cpSync(join(top, 'Samples~/Verifier/verify'), join(player, 'verify'));
  const launcher = '#!/bin/sh\nexec mono "$(dirname "$0")/Game.exe" "$@"\n';
  writeFileSync(join(player, 'Game.x86_64'), launcher, { mode: 0o755 });
  const db = scratchDb();
  const options = ['--timing', 'off', '--param', 'aspect=9:21..2'];
  addBoard(db, 'survivors', null, ['--verifier', join(player, 'verify'), ...options]);
  const server = await startServer(db);
  t.after(() => server.stop());
  const play = (board) => succeed('./Game.x86_64', [server.url, board], { cwd: player });

  assert.match(play('survivors'), /^\n0 ticks in the background\nverified [1-9]\d*\n$/);
  const { params, events } = samerunJson(['inspect', join(player, 'run.srr')]);
  assert.equal(Number(params.aspect), 2, "the screen's 21:9, within the board's bounds");
  assert.deepEqual(
    events.map(({ value }) => value),
    [1, 0],
  );
  assert.equal(
    Math.round(((events[1].ms - events[0].ms) * 30) / 1000),
    3,
    'a tap of 0.11 s within one frame',
  );

  assert.match(play('unknown'), /^This run will not rank\. There is no.*unranked/s);
  await server.stop();
  assert.match(play('away'), /^This run will not rank\. .*cannot be reached.*unranked/s);
});

// In WebAssembly a call by another signature than the function's own is a trap.
test('for WebGL, each import is declared once, with the signature of samerun.c', { skip }, () => {
  runtime('WebGL.dll', '-define:UNITY_WEBGL');
  assembly('Imports.exe', [], [standIn('Imports.cs')]);
  const imports = succeed('mono', ['Imports.exe', 'WebGL.dll'], { cwd: player }).trim().split('\n');

  const source = join(top, 'Plugins/Source/samerun.c');
  const code = succeed('clang', ['--target=wasm32-wasi', '-S', '-o', '-', source]);
  const defined = [...code.matchAll(/\.functype\t(.*)/g)].map(([, signature]) => signature);
  const inJs = /\w+(?=: function \(\))/.exec(text('Plugins/WebGL/samerun.jslib'));
  const known = new Set([...defined, `${inJs} () -> ()`]);
  assert.ok(imports.length > 100);
  assert.deepEqual(
    imports.filter((signature) => !known.delete(signature)),
    [],
  );
});
