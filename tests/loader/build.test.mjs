import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import {
  buildDir,
  gameFile,
  program,
  samerun,
  samerunJson,
  scratchFolder,
} from '../support/samerun.mjs';
import { recordRun, tinySource, writeGame } from './tiny.mjs';

const build = (folder, options) => samerunJson(['build', folder], 0, options);
const withEnv = (settings) => ({ env: { ...process.env, ...settings } });
const moduleAt = (path) => new WebAssembly.Module(readFileSync(path));

/** Builds a folder that must fail, and returns all that was said. */
function refusal(folder, options) {
  const result = samerun(['build', folder], options);
  assert.equal(result.status, 2, result.stderr);
  return result.stderr;
}

/** The score of a run that is recorded natively and verified on the wasm. */
function agreedScore(built) {
  assert.deepEqual(WebAssembly.Module.imports(moduleAt(built.wasm)), []);
  return samerunJson(['verify', built.wasm, recordRun(built.native).replay]).score;
}

test('modules export the door and nothing else', () => {
  const names = WebAssembly.Module.exports(moduleAt(gameFile('cave.wasm'))).map((e) => e.name);
  const functions = 'abi_version describe draw hash init load request save step values';
  assert.deepEqual(names.sort(), ['memory', ...functions.split(' ').map((name) => `sr_${name}`)]);

  const symbols = (file) =>
    execFileSync('nm', ['-Dj', '--defined-only', gameFile(file)], { encoding: 'utf8' })
      .replaceAll('sr_module_', '')
      .split('\n')
      .join(' ');
  assert.equal(symbols('cave.so'), 'abi_version call close open ');
  assert.equal(symbols('cave-dev.so'), 'abi_version call close open set_sink ');
});

test('shipped modules hold no pilot, clock or replay code', () => {
  const holds = (file, text) => readFileSync(gameFile(file)).includes(text);
  assert.ok(holds('cave-dev.so', 'expert'));
  assert.ok(!holds('cave.wasm', 'expert'));
  const symbols = execFileSync('nm', [gameFile('cave.so')], { encoding: 'utf8' });
  assert.match(symbols, /sr_guest_call/);
  assert.doesNotMatch(symbols, /expert|sr_clock_|sr_recorder_|sr_player_|sr_run_/);
});

test('the wasm is the same bytes wherever the game and the SDK are', () => {
  const files = {
    'game.c': tinySource({ top: '#include "where.h"', points: 'where[sr_ctx_tick(ctx)]' }),
    'inc/where.h': 'static const char *const where = __FILE__ __BASE_FILE__;',
    'assets/b.txt': 'b',
    'assets/a "ü"/c.txt': 'c',
    'samerun.json': '{"include": ["inc"]}',
  };
  const plain = readFileSync(build(writeGame(files)).wasm);

  const odd = join(scratchFolder(), "a b=[c]$d#'ü");
  cpSync(join(buildDir, 'share/samerun'), join(odd, 'sdk, moved'), { recursive: true });
  writeGame({ 'wasm-opt': '#!/bin/sh\nexit 1\n' }, odd);
  chmodSync(join(odd, 'wasm-opt'), 0o755);
  const options = {
    cwd: writeGame(files, join(odd, 'tiny')),
    ...withEnv({ SAMERUN_SDK: join(odd, 'sdk, moved'), PATH: `${odd}:${process.env.PATH}` }),
  };
  assert.deepEqual(readFileSync(join(options.cwd, build('.', options).wasm)), plain);
  assert.equal(build('.', options).changed, false);
  assert.ok(
    plain.includes('where.h') && !plain.includes('samerun-test') && !plain.includes(buildDir),
  );
});

test('only what is stale is built, whatever the dates say', () => {
  const source = tinySource({ top: '#include "points.h"', points: 'POINTS' });
  const folder = writeGame({ 'game.c': source, 'points.h': '#define POINTS 1' });
  const { wasm, native } = build(folder);
  const date = statSync(wasm).mtimeMs;
  writeGame({ 'game.c': source }, folder);
  assert.equal(build(folder).changed, false);
  assert.equal(statSync(wasm).mtimeMs, date);

  writeGame({ 'points.h': '#define POINTS 2' }, folder);
  utimesSync(join(folder, 'points.h'), 0, 0);
  assert.equal(recordRun(folder).score, 2);
  rmSync(native);
  assert.equal(recordRun(build(folder).native).score, 2);

  writeGame({ 'assets/new.txt': 'a new asset', 'assets/.hidden': 'a hidden file' }, folder);
  build(folder);
  assert.ok(readFileSync(wasm).includes('a new asset'));
  assert.ok(!readFileSync(wasm).includes('a hidden file'));
});

test('builds of one folder can run at once', async () => {
  const folder = writeGame({ 'game.c': tinySource() });
  const start = () => promisify(execFile)(program, ['build', folder, '--json']);
  const results = await Promise.all([start(), start(), start()]);
  assert.equal(results.filter(({ stdout }) => JSON.parse(stdout).changed).length, 1);
});

test('a mistake is shown once, at its line, and the last good build stays', () => {
  const folder = writeGame({ 'game.c': tinySource({ points: 7 }) });
  const { native } = build(folder);
  writeGame({ 'game.c': tinySource({ points: 'missing' }) }, folder);
  const said = refusal(folder);
  assert.equal(said.match(/error: /g).length, 1);
  assert.ok(said.includes(`${folder}/game.c:8:`));
  assert.equal(recordRun(native).score, 7);
});

test('a wrong game is refused with its cause', () => {
  const cases = [
    [tinySource({ name: 'other' }), /calls itself "other".*would be named "tiny"/],
    ['int nothing;', /exactly one SR_GAME/],
    [tinySource().replace('.step = step', '.step = step, .rate = 100000'), /rate/],
    [tinySource({ top: '#include <setjmp.h>' }), /tiny\.wasm, though it builds natively/],
    [tinySource({ top: 'int absent(void);', points: 'absent()' }), /absent/],
    [
      tinySource({
        top: '#ifdef __wasm__\n__attribute__((import_module("js"), import_name("now"))) int now(void);\n#else\n#define now() 0\n#endif',
        points: 'now()',
      }),
      /imports js\.now/,
    ],
  ];
  for (const [source, expected] of cases) {
    const folder = writeGame({ 'game.c': source });
    assert.match(refusal(folder), expected);
    assert.ok(!existsSync(join(folder, 'build/tiny.so')));
  }
});

test('a missing folder, source or compiler is a wrong call', () => {
  assert.match(refusal(join(scratchFolder(), 'absent')), /absent.*No such file/);
  assert.match(refusal(scratchFolder()), /holds no C or C\+\+ file/);
  const folder = writeGame({ 'game.c': tinySource() });
  assert.match(refusal(join(folder, 'game.c')), /not a game's folder/);
  assert.match(refusal(folder, withEnv({ CC: 'absent-cc' })), /needs the compiler absent-cc/);
});

test('a manifest gives name, sources, include folders, defines and data', () => {
  const manifest = {
    name: 'named',
    sources: ['src/*.c', 'lib/game.c', './src/game.c'],
    include: ['lib'],
    defines: ['BASE=1000', 'WORD="two words"'],
    data: { level: 'levels/all bytes.bin' },
  };
  const folder = writeGame({
    'samerun.json': `\ufeff${JSON.stringify(manifest, null, 2).replaceAll('\n', '\r\n')}`,
    'main.c': 'not listed',
    'src/game.c': tinySource({ name: 'named', top: '#include <sum.h>', points: 'sum()' }),
    'lib/sum.h': 'int sum(void);',
    'lib/game.c': `#include <samerun/base.h>
      extern const sr_bytes level;
      int sum(void) {
        int total = BASE + sizeof WORD;
        for (size_t i = 0; i <= level.size; i++) total += level.data[i];
        return total;
      }`,
    'levels/all bytes.bin': Uint8Array.from({ length: 256 }, (_, i) => i),
  });
  const built = build(folder, withEnv({ CC: 'env  clang' }));
  assert.equal(built.wasm, join(folder, 'build/named.wasm'));
  assert.equal(recordRun(built.native).score, 1000 + 10 + (255 * 256) / 2);
});

test('a wrong manifest is refused with its cause', () => {
  const cases = [
    ['{"source": []}', /no key "source"; the keys are name, sources, include/],
    ['{"sources": "game.c"}', /"sources" must be a list/],
    ['{"sources": ["gone/*.c"]}', /gone\/\*\.c, but no C or C\+\+ file matches/],
    ['{"sources": ["src\\\\game.c"]}', /with \/ between its parts/],
    ['{"include": ["gone"]}', /no such folder/],
    ['{"defines": ["-O3"]}', /"defines" must be/],
    ['{"data": {"a b": "game.c"}}', /"data" must be C names/],
    ['{"data": {"a": "gone.txt"}}', /no such file/],
    ['{"name": "../up"}', /"name" must be/],
    ['[]', /must hold an object/],
    ['{\n"name": }', /samerun\.json.*2/],
  ];
  for (const [manifest, expected] of cases) {
    const folder = writeGame({ 'game.c': tinySource(), 'samerun.json': manifest });
    assert.match(refusal(folder), expected);
  }
});

test('the heap, maths, printing, clocks and files leave no imports', () => {
  const headers = 'assert errno math stdio stdlib string sys/time time'.split(' ');
  const top = `${headers.map((name) => `#include <${name}.h>`).join('\n')}
    static int compare(const void *a, const void *b) { return *(int *)a - *(int *)b; }`;
  const body = `int *values = malloc(100000 * sizeof *values);
    for (int i = 0; i < 100000; i++) values[i] = 100000 - i;
    qsort(values, 100000, sizeof *values, compare);
    struct timeval now;
    gettimeofday(&now, NULL);
    printf("%f %ld %ld %d %p\\n", sin(values[1]), (long)time(NULL), (long)clock(), rand(), getenv("A"));
    puts("a stray line");
    fprintf(stderr, "%s\\n", fopen("absent.txt", "r") ? "" : strerror(errno));
    if (values[0] != 1) exit(1);
    assert(values[0] == 1);`;
  const source = tinySource({ top, body, points: '(int)pow(values[2], values[3])' });
  assert.equal(agreedScore(build(writeGame({ 'game.c': source }))), 81);
});

test('C++ builds, and its constructors run once', () => {
  const top = `#include <memory>
    #include <vector>
    struct counter { virtual int next() { return ++count; } virtual ~counter() {} int count = 40; };
    static std::unique_ptr<counter> shared = std::make_unique<counter>();
    static int before = shared->next();`;
  const body = 'std::vector<int> list(3, before);';
  const source = tinySource({ top, body, points: 'list.at(2) + shared->next()' });
  assert.equal(agreedScore(build(writeGame({ 'game.cpp': source }))), 41 + 42);
});
