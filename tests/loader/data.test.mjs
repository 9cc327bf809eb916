// What a game carries besides its code: data, assets and files; and flags and others' sources.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { samerun, samerunJson, scratchFolder } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer } from '../support/server.mjs';
import { memorySource, printedBy, recordRun, tinySource, writeGame } from './tiny.mjs';

const MIB = 1 << 20;
const manifest = (keys) => ({ 'samerun.json': JSON.stringify(keys) });
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** A game that scores the last byte of its data, and a byte of a large block from the heap. */
function gameWithData(bytes, last) {
  const top = '#include <stdlib.h>\n#include <string.h>\nextern const sr_bytes level;';
  const body = `volatile char *heap = memset(malloc(3 << 20), 1, 3 << 20);`;
  const points = 'level.data[level.size - 1] + level.data[0] + heap[5]';
  return writeGame({
    'game.c': tinySource({ top, body, points }),
    'level.bin': Buffer.alloc(bytes, 7).fill(last, bytes - 1),
    ...manifest({ data: { level: 'level.bin' } }),
  });
}

test('17 MB of data verifies, on the library that was compiled for a game with 2 bytes', async () => {
  const env = { ...process.env, SAMERUN_CACHE: scratchFolder() };
  const verifiedScore = (built) =>
    samerunJson(['verify', built.wasm, recordRun(built.native).replay], 0, { env }).score;
  const [small, large] = [gameWithData(2, 20), gameWithData(17_000_000, 30)].map((folder) =>
    samerunJson(['build', folder]),
  );
  assert.deepEqual([small, large].map(verifiedScore), [28, 38]);
  assert.equal(readdirSync(join(env.SAMERUN_CACHE, 'wasm')).length, 1);

  const db = scratchDb();
  addBoard(db, 'large', large.wasm);
  const server = await startServer(db);
  const wasm = readFileSync(large.wasm);
  const download = async (path) =>
    sha256(Buffer.from(await (await fetch(`${server.url}${path}`)).arrayBuffer()));
  const { build } = await (await fetch(`${server.url}/v1/boards/large`)).json();
  const downloads = await Promise.all([build, build, build].map(download));
  await server.stop();
  assert.deepEqual(downloads, Array(3).fill(sha256(wasm)));
});

test('assets beyond what the sandbox passes on do not stop a verdict', () => {
  const folder = writeGame({ 'game.c': tinySource(), 'assets/film.bin': '' });
  truncateSync(join(folder, 'assets/film.bin'), 33 * MIB);
  const built = samerunJson(['build', folder]);
  samerunJson(['verify', built.wasm, recordRun(built.native).replay]);
});

test('more than 256 MiB is refused before anything is read or compiled', () => {
  const folder = gameWithData(2, 0);
  const { replay } = recordRun(folder);
  truncateSync(join(folder, 'level.bin'), 256 * MIB + 1);
  const noTools = { env: { ...process.env, PATH: folder } };
  assert.match(samerun(['build', folder], noTools).stderr, /level\.bin.*more than 256 MiB/);

  const huge = join(folder, 'huge.wasm');
  writeFileSync(huge, '\0asm\x01\0\0\0');
  truncateSync(huge, 300 * MIB);
  const uses = [
    ['verify', huge, replay],
    ['record', huge, '-o', replay],
    ['export', huge, '-o', scratchFolder()],
    ['board', 'add', 'huge', huge, '--db', scratchDb()],
  ];
  for (const args of uses) assert.match(samerun(args, noTools).stderr, /larger than the limit/);
});

test('files open, list in the order of their names, and take writes for the run', () => {
  const top = `#include <dirent.h>
    #include <errno.h>
    #include <stdio.h>
    #include <string.h>
    #include <sys/stat.h>
    #include <unistd.h>
    static void list(const char *path) {
        DIR *folder = opendir(path);
        for (struct dirent *entry; (entry = readdir(folder));)
            printf("%s%s ", entry->d_name, entry->d_type == DT_DIR ? "/" : "");
        closedir(folder);
        puts("");
    }
    static void show(const char *path) {
        char text[64] = "";
        FILE *file = fopen(path, "r");
        if (file) { fread(text, 1, 63, file); fclose(file); }
        puts(file ? text : errno == ENOENT ? "absent" : "refused");
    }
    static void put(const char *path, const char *mode, long offset, const char *text) {
        FILE *file = fopen(path, mode);
        fseek(file, offset, SEEK_SET); fputs(text, file); fclose(file);
    }`;
  const body = `list("/usr/share/game"); list(".");
    show("/usr/share/game/sub/../b.txt"); show("notes.txt"); show("/etc/passwd"); show("notes.txt/x");
    struct stat status; stat("/usr/share/game/B", &status); printf("%d\\n", (int)status.st_size);
    put("notes.txt", "r+", 1, "E"); put("notes.txt", "a", 0, "!"); show("notes.txt"); show("/twin");
    mkdir("saves", 0777); chdir("saves");
    char name[16];
    for (int i = 500; i > 0; i--) { sprintf(name, "slot-%03d", i); put(name, "w", 0, name); }
    rename("slot-007", "../kept"); show("/kept");
    DIR *folder = opendir("."); int removed = 0;
    for (struct dirent *entry; (entry = readdir(folder));) removed += unlink(entry->d_name) == 0;
    closedir(folder); chdir("/");
    printf("%d %d\\n", removed, rmdir("saves"));`;
  const folder = writeGame({
    'game.c': memorySource({ top, body }),
    'stuff/b.txt': 'bee',
    'stuff/B': '12345',
    'stuff/sub/deep': '',
    'stuff/.hidden': '',
    'hello.txt': 'hello',
    ...manifest({
      files: { '/usr/share/game/': 'stuff', './notes.txt': 'hello.txt', twin: 'hello.txt' },
    }),
  });
  mkdirSync(join(folder, 'stuff/empty'));
  const expected = [
    './ ../ B b.txt empty/ sub/ ',
    './ ../ notes.txt twin usr/ ',
    ...['bee', 'hello', 'absent', 'refused', '5', 'hEllo!', 'hello', 'slot-007', '499 0', ''],
  ];
  assert.deepEqual(printedBy(folder).split('\n'), expected);
  assert.equal(readFileSync(join(folder, 'hello.txt'), 'utf8'), 'hello');
});

test('a game with a schema and files runs as wasm, and never embeds its own build', () => {
  const points = 'fgetc(fopen("/game/points", "r"))';
  const folder = writeGame({
    'game.c': tinySource({ top: '#include <stdio.h>', points }),
    points: 'A',
    ...manifest({ files: { '/game': '.' } }),
  });
  assert.equal(recordRun(folder).score, 65);
  assert.equal(samerunJson(['build', folder]).native, null);
  assert.equal(samerunJson(['build', folder]).changed, false);
});

test('flags reach every build, each -std its own language', () => {
  const folder = writeGame({
    'game.c': tinySource({ top: 'int other(void);', points: 'FORCED + other() + ((char)-1 > 0)' }),
    'other.cpp': 'extern "C" int other() { return __cplusplus / 100 % 100; }',
    'config/forced.h': '#define FORCED (__STDC_VERSION__ / 100 % 100 * 100)',
    ...manifest({
      flags: ['-std=gnu11', '-std=c++14', '-funsigned-char', '-include', 'config/forced.h', '-lm'],
    }),
  });
  const built = samerunJson(['build', folder]);
  assert.equal(samerunJson(['verify', built.wasm, recordRun(built.native).replay]).score, 1115);
});

test("only the author's own warnings are shown", () => {
  const sloppy = (name) => `int ${name}(void) { int unused_in_${name}; return 0; }\n`;
  const notice = '/* Copyright (c) the makers of a library */\n';
  const folder = writeGame({
    'game.c': tinySource({ top: `#include "physics.h"\n${sloppy('game')}` }),
    'helper.c': sloppy('helper'),
    'dropped_in.c': notice + sloppy('dropped_in'),
    'vendor/src/physics.c': sloppy('physics'),
    'vendor/include/physics.h': `${notice}static inline ${sloppy('header')}`,
    ...manifest({ sources: ['*.c', 'vendor/src/*.c'], include: ['vendor/include'] }),
  });
  const { status, stderr } = samerun(['build', folder]);
  assert.equal(status, 0);
  const named = new Set(stderr.match(/unused_in_\w+/g));
  assert.deepEqual([...named], ['unused_in_game', 'unused_in_helper']);
});

test('the new keys of a manifest are refused with their cause', () => {
  const cases = [
    [{ files: ['a'] }, /"files" must be the paths that the game opens/],
    [{ files: { '/a': 'gone' } }, /gone, but there is no such file or folder/],
    [{ files: { '/a/../b': 'game.c' } }, /must be the whole path/],
    [{ files: { '/a': 'game.c', '/a.b': 'game.c', '/a/b': 'game.c' } }, /two things at \/a\n/],
    [{ flags: '-O3' }, /"flags" must be a list/],
    [{ flags: ['-O3 -g'] }, /not one flag/],
    [{ flags: ['-ffast-math'] }, /would not give one result everywhere/],
    [{ kind: 'cobol' }, /no kind "cobol"/],
    [{ rate: 30 }, /"rate" is only for a game with a "kind"/],
    [{ rate: '30', kind: 'sdl2' }, /"rate" must be a whole number from 1 to 1000/],
  ];
  for (const [keys, expected] of cases) {
    const result = samerun(['build', writeGame({ 'game.c': tinySource(), ...manifest(keys) })]);
    assert.equal(result.status, 2);
    assert.match(result.stderr, expected);
  }
});
