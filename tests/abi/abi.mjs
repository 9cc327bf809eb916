// The public ABI as lines of text, each a promise: functions, struct layouts, constants.
//   node tests/abi/abi.mjs          adds what is new to baseline.txt, and refuses any other change
//   node tests/abi/abi.mjs --break  writes the baseline afresh, for a new major version
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sourceDir } from '../support/samerun.mjs';

const baselinePath = fileURLToPath(new URL('baseline.txt', import.meta.url));
const linesOf = (text) => text.split('\n').filter(Boolean);

export const readBaseline = () =>
  existsSync(baselinePath) ? linesOf(readFileSync(baselinePath, 'utf8')) : [];

/** What clang prints for all public headers, as the shared library sees them. */
function clang(includeDir, flags) {
  const headers = readdirSync(join(includeDir, 'samerun')).filter((name) => name.endsWith('.h'));
  return execFileSync(
    'clang',
    ['-xc', '-', '-fsyntax-only', '-DSR_SHARED', '-DSR_INLINE=SR_API', '-I', includeDir, ...flags],
    {
      input: headers.map((name) => `#include <samerun/${name}>\n`).join(''),
      encoding: 'utf8',
      maxBuffer: 1 << 28,
    },
  );
}

function enumLines(node) {
  const valueIn = (part) => part.value ?? part.inner?.map(valueIn).find(Boolean);
  let next = 0;
  return node.inner
    .filter(({ name }) => name?.startsWith('SR_'))
    .map((constant) => {
      const value = Number(valueIn(constant) ?? next);
      next = value + 1;
      return `constant ${constant.name} = ${value}`;
    });
}

function declarationLines(includeDir) {
  return JSON.parse(clang(includeDir, ['-Xclang', '-ast-dump=json'])).inner.flatMap((node) => {
    if (node.kind === 'EnumDecl') return enumLines(node);
    if (!node.name?.startsWith('sr_')) return [];
    if (
      node.kind === 'TypedefDecl' &&
      !/^(struct|enum) /.test(node.type.qualType) &&
      !node.name.startsWith('sr_ctype_')
    ) {
      return [`type ${node.name}: ${node.type.qualType}`];
    }
    const exported = node.inner?.some(({ kind }) => kind === 'VisibilityAttr');
    return exported ? [`function ${node.name}: ${node.type.qualType}`] : [];
  });
}

/** Offsets are those of 64-bit Linux. A struct that starts with its own size may grow. */
function layoutLines(includeDir) {
  const dump = clang(includeDir, [
    '-Xclang',
    '-fdump-record-layouts-complete',
    '-Xclang',
    '-fdump-record-layouts-canonical',
  ]);
  return dump.split('*** Dumping').flatMap((record) => {
    const name = record.match(/\| (?:struct|union) (sr_\w+)\n/)?.[1];
    if (!name) return [];
    const fields = [...record.matchAll(/^ *(\d+) \| {3}(\S.*)$/gm)].map(
      ([, offset, field]) =>
        `struct ${name} at ${offset}: ${field.replace(/\((unnamed|anonymous).*\)/, '')}`,
    );
    const grows = fields[0].endsWith(': unsigned int size');
    return grows ? fields : [...fields, `struct ${name}: ${record.match(/\[(sizeof.*)\]/)[1]}`];
  });
}

export function describeAbi(includeDir = join(sourceDir, 'include')) {
  const lines = new Set([...declarationLines(includeDir), ...layoutLines(includeDir)]);
  return [...lines].sort(new Intl.Collator('en', { numeric: true }).compare);
}

/** The promises that were broken, and those that are new. */
export const compareAbi = (before, after) => ({
  broken: before.filter((line) => !after.includes(line)),
  added: after.filter((line) => !before.includes(line)),
});

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const lines = describeAbi();
  const { broken, added } = compareAbi(readBaseline(), lines);
  if (broken.length > 0 && !process.argv.includes('--break')) {
    console.error(`Programs built with earlier headers rely on these:\n${broken.join('\n')}`);
    process.exit(1);
  }
  writeFileSync(baselinePath, `${lines.join('\n')}\n`);
  console.log(`${added.length} added, ${broken.length} removed`);
}
