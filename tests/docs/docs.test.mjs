// The samples and the links of the README and docs/. The tutorial has a test of its own.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { buildDir, samerunJson, scratchFolder, sourceDir } from '../support/samerun.mjs';

const scratch = scratchFolder();
const docs = readdirSync(join(sourceDir, 'docs')).filter((name) => name.endsWith('.md'));
const pages = new Map(
  ['README.md', 'web/README.md', ...docs.map((name) => `docs/${name}`)].map((page) => [
    page,
    readFileSync(join(sourceDir, page), 'utf8'),
  ]),
);
const run = (program, ...args) => execFileSync(program, args, { cwd: scratch, encoding: 'utf8' });
const compile = (...args) =>
  run('cc', '-std=c11', '-Werror', '-I', join(sourceDir, 'include'), '-I.', ...args);

function save(name, text) {
  mkdirSync(dirname(join(scratch, name)), { recursive: true });
  writeFileSync(join(scratch, name), text);
}

// A fence that names a file holds a whole program; "text output" after it is what it prints.
test('whole programs run, and print what their page says', () => {
  cpSync(join(buildDir, 'share/samerun/web'), join(scratch, 'node_modules/samerun'), {
    recursive: true,
  });
  const fence = /^```(?:c|js) (\S+)\n(.*?)^```\n(?:\n```text output\n(.*?)^```)?/gms;
  const programs = [...pages.values()].flatMap((text) => [...text.matchAll(fence)]);
  for (const [, file, source, output] of programs) {
    save(file, source);
    if (file.includes('/')) {
      const [game, replay] = [join(scratch, dirname(file)), join(scratch, 'run.srr')];
      assert.ok(samerunJson(['record', game, '-o', replay]).finished);
      continue;
    }
    if (file.endsWith('.c')) compile(file, join(buildDir, 'libsamerun.a'), '-lm');
    const printed = file.endsWith('.c') ? run('./a.out') : run('node', file);
    assert.ok(output === undefined ? printed : printed === output, `${file} printed: ${printed}`);
  }
  assert.ok(programs.length >= 4);
});

const atTop = (before = '', after = '') => [before, after];
const inFunction = (parameters, before = '', type = 'void') => [
  `${before}\n${type} sample(${parameters}) {`,
  '}',
];
const streams = 'struct state { sr_rng spawns, world; }; bool is_free(sr_vec);';

/** What goes around each of a page's fragments of C. */
const surroundings = {
  'controls-and-sound': [atTop('sr_game game = {', '};')],
  drawing: [
    atTop('SR_STRUCT(flap, (sr_fx, y));'),
    inFunction(
      'sr_frame *frame, uint32_t count, uint32_t tick, float *x, float *y, float scale, float angle',
    ),
    inFunction('sr_frame *frame'),
  ],
  'heap-games': [atTop('typedef struct { struct { int count; sr_point *bodies; } *space; } pegs;')],
  motion: [inFunction('struct held *h, sr_ctx *ctx', 'struct held { sr_motion y; };')],
  numbers: [inFunction('sr_vec velocity, sr_vec position'), inFunction('void')],
  odds: [inFunction('sr_ctx *ctx')],
  'own-loop': [
    inFunction(
      'uint64_t seed, sr_error error, struct event event',
      `struct event { int64_t time_ns; int input, is_down; }; bool next_event(struct event *);
       int64_t now_ns(void); void draw(const void *, const void *, float); sr_game dodge_game;`,
    ),
  ],
  presentation: [
    atTop('SR_STRUCT(game, (sr_vec, ball));'),
    inFunction(
      'sr_frame *frame, sr_camera *camera, game *state',
      'SR_STRUCT(game, (sr_vec, cannon));',
    ),
    inFunction('sr_frame *frame, sr_camera *camera'),
    inFunction('sr_effect effect'),
  ],
  random: [
    inFunction('struct state *state, uint64_t seed', streams),
    inFunction('struct state *state', streams, 'sr_vec'),
    inFunction('struct state *state, int column, int row', streams),
  ],
  terrain: [
    inFunction('sr_fx x', '#include "hills_heightmap.h"'),
    inFunction('sr_terrain hills', 'sr_fx left_x, right_x, ball_x, ball_y, radius;'),
  ],
};

test('fragments of C compile against the headers', () => {
  save('hills_heightmap.h', 'extern const sr_heightmap hills_heightmap;');
  for (const name of docs.filter((page) => !['tutorial.md', 'module-abi.md'].includes(page))) {
    const fragments = [...pages.get(`docs/${name}`).matchAll(/^```c\n(.*?)^```/gms)];
    const around = surroundings[name.replace('.md', '')] ?? [];
    assert.equal(fragments.length, around.length, `the fragments of ${name}`);
    fragments.forEach(([, fragment], i) => {
      // A fragment may define a function and then call it.
      const split = around[i][1] === '}' && /^(static void .*?^}\n)(.*)/ms.exec(fragment);
      const [functions, body] = split ? split.slice(1) : ['', fragment];
      const headers = ['math.h', 'stdio.h', 'samerun/samerun.h'].map((h) => `#include <${h}>\n`);
      save(`${name}.c`, [...headers, functions, around[i][0], '\n', body, around[i][1]].join(''));
      compile('-fsyntax-only', '-DSR_DEV=1', `${name}.c`);
    });
  }
});

const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

test('every link leads somewhere, and every page and header is linked', () => {
  const linked = new Set();
  for (const [page, text] of pages) {
    for (const [, path, anchor] of text.matchAll(/\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      const headings = [...(pages.get(target) ?? '').matchAll(/^#+ (.*)/gm)];
      assert.ok(existsSync(join(sourceDir, target)), `${page} links to ${path}`);
      assert.ok(!anchor || headings.some(([, h]) => anchorOf(h) === anchor), `${page}: #${anchor}`);
      linked.add(target);
    }
  }
  const headers = readdirSync(join(sourceDir, 'include/samerun'))
    .filter((name) => name.endsWith('.h') && name !== 'samerun.h')
    .map((name) => `include/samerun/${name}`);
  const wanted = [...docs.map((name) => `docs/${name}`), ...headers];
  assert.deepEqual(
    wanted.filter((path) => !linked.has(path)),
    [],
  );
});
