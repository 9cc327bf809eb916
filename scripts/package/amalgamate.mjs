// The library as one samerun.c and one samerun.h.
//
// Private headers come first, once each, and then the sources. A file-scope name that several files
// define gets a suffix in all but the first. Finding those names leans on the layout that
// clang-format gives the code; the tests compile the result with three compilers.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';

const INCLUDE = /^#include ["<](.+)[">]/;
const TOKEN = /\/\*.*?\*\/|\/\/[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|->|\w+|\S/gs;
const GUARD = /^#ifndef (\w+_H)\n#define \1\n(.*)#endif\n$/ms;

const PROLOGUE = `
/* Results must not depend on whether the compiler fuses a multiply with an add. */
#if defined(__clang__)
#pragma clang fp contract(off)
#pragma clang diagnostic ignored "-Wunused-function" /* it spares inline functions only in headers */
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__FP_FAST_FMA)
#pragma GCC optimize("fp-contract=off")
#endif

/* The inline functions of the header become real symbols here, for other languages to bind. */
#define SR_UNTRACED
#define SR_INLINE SR_API
#include "samerun.h"
`;

/** @typedef {{ root: string, sources: string[], xxhash: string }} Library */

/** @type {(path: string) => string} */
const read = (path) => readFileSync(path, 'utf8');

/** @type {(text: string, pattern: RegExp) => string[]} */
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/**
 * Replaces each #include line with what `expand` returns for it.
 * @param {string} text
 * @param {(name: string, line: string, isConditional: boolean) => string} expand
 */
function replaceIncludes(text, expand) {
  let depth = GUARD.test(text) ? -1 : 0;
  const lines = text.split('\n').map((line) => {
    depth += Number(line.startsWith('#if')) - Number(line.startsWith('#endif'));
    const name = INCLUDE.exec(line)?.[1];
    return name ? expand(name, line, depth > 0) : line;
  });
  return lines.join('\n').replace(/\n{3,}/g, '\n\n');
}

/** @param {string} root */
function publicHeader(root) {
  const folder = join(root, 'include');
  const done = new Set();
  /** @type {(name: string, line: string, isConditional: boolean) => string} */
  const expand = (name, line, isConditional) => {
    if (!name.startsWith('samerun/')) return line;
    if (done.has(name)) return '';
    if (!isConditional) done.add(name);
    return replaceIncludes(read(join(folder, name)), (inner, innerLine, isInner) =>
      expand(inner, innerLine, isConditional || isInner),
    );
  };
  const names = readdirSync(join(folder, 'samerun')).filter((name) => name.endsWith('.h'));
  return names.map((name) => expand(`samerun/${name}`, '', false)).join('');
}

/**
 * The names that a file defines and no other file may see.
 * @param {string} text
 */
function privateNames(text) {
  const statics = captures(text, /^#define (\w+) .*\bstatic\b/gm);
  const code = text.replace(TOKEN, (token, at) => {
    if (statics.includes(token) && text[at - 1] === '\n') return 'static';
    return token.length > 1 && /^[/"]/.test(token) ? ' ' : token;
  });
  const constants = captures(code, /^(?:typedef )?enum[^{;(]*\{([^}]*)/gm).flatMap((body) =>
    captures(body, /(?:^|,)\s*(\w+)/g),
  );
  return new Set([
    ...captures(code, /^#define (?!restrict\b)(\w+)/gm),
    ...captures(code, /^(?:[A-Z_]+(?:\(\d\))? )*static [^=;{]*?(\w+)(?:\((?!\*)|\)\(|\[| =|;)/gm),
    ...captures(code, /^(?:typedef )?(?:struct|union|enum) (\w+) \{/gm),
    ...captures(code, /^typedef (?!struct (?:sr_\w+) sr_)[^{;]*?(\w+)(?:\)?\([^*]|\[|;)/gm),
    ...captures(code, /^\} \*?(\w+)/gm),
    ...constants,
  ]);
}

/**
 * Renames identifiers, but not the members of a struct that happen to have the same name.
 * @param {string} text
 * @param {Map<string, string>} names
 */
function rename(text, names) {
  const before = ['', ''];
  /** @type {boolean[]} whether each open bracket is a struct's */
  const brackets = [];
  return text.replace(TOKEN, (token, at) => {
    if (/^\/[/*]/.test(token)) return token;
    const [second, last] = before;
    if ('{(['.includes(token)) {
      const opensStruct = token === '{' && before.some((word) => /^(struct|union)$/.test(word));
      const opensPointer = token === '(' && text[at + 1] === '*' && brackets.at(-1) === true;
      brackets.push(opensStruct || opensPointer);
    } else if ('})]'.includes(token)) {
      brackets.pop();
    }
    before.splice(0, 2, last, token);
    const isDeclared = brackets.at(-1) && /[;,[:)]/.test(text[at + token.length]);
    const isMember = (last === '.' && second !== '.') || last === '->' || isDeclared;
    return (!isMember && names.get(token)) || token;
  });
}

/** @param {Library} library */
function source({ root, sources, xxhash }) {
  /** @type {(from: string, name: string) => string | undefined} */
  const find = (from, name) =>
    [join(dirname(from), name), join(root, 'src', name)].find((path) => existsSync(path));

  // A header that no file includes at its start depends on what precedes it, and is copied in place.
  const shared = new Set(sources);
  for (const path of shared) {
    const start = read(path)
      .replace(GUARD, '$2')
      .split(/^#(?:if|define (?!SR_))|;$/m)[0];
    for (const name of captures(start, /^#include "(.+)"/gm)) shared.add(find(path, name) ?? path);
  }

  /** @type {Map<string, Map<string, string>>} each file's new names, with those that it includes */
  const renamed = new Map();
  /** @type {Map<string, number>} */
  const uses = new Map();
  /** @type {string[]} */
  const parts = [];

  /**
   * @param {string} path
   * @param {Map<string, string>} inherited a table may use types that its includer has brought in
   * @returns {Map<string, string>}
   */
  function add(path, inherited = new Map()) {
    const known = renamed.get(path);
    if (known) return known;
    /** @type {Map<string, string>} */
    const names = new Map();
    renamed.set(path, names);
    const copied = new Set();
    /** @type {(from: string, text: string) => string} */
    const expand = (from, text) =>
      replaceIncludes(text, (name, line) => {
        const header = find(from, name);
        if (!header) return name.startsWith('samerun/') ? '' : line;
        if (shared.has(header)) {
          add(header, names).forEach((to, old) => names.set(old, to));
        } else if (!copied.has(header)) {
          copied.add(header);
          return expand(header, read(header).replace(GUARD, '$2'));
        }
        return '';
      });
    const text = expand(path, read(path)).replace(/^#define SR_(UNTRACED|INLINE).*\n/gm, '');
    for (const name of privateNames(text)) {
      const count = (uses.get(name) ?? 0) + 1;
      uses.set(name, count);
      if (count > 1) names.set(name, `${name}_${count}`);
    }
    const code = rename(text, new Map([...inherited, ...names]));
    parts.push(`/* ==== ${relative(root, path)} ==== */\n`, fence(path, code));
    return names;
  }
  sources.forEach((path) => add(path));
  return parts.join('\n').replace('#include <xxhash.h>', () => read(xxhash));
}

/**
 * Keeps a source's macros and optimiser settings from reaching the sources after it.
 * @type {(path: string, text: string) => string}
 */
function fence(path, text) {
  if (basename(path).endsWith('.h')) return text;
  const macros = new Set(captures(text, /^#define (\w+)/gm));
  /** @type {(action: string) => string} */
  const options = (action) =>
    text.includes('#pragma GCC optimize')
      ? `#if defined(__GNUC__) && !defined(__clang__)\n#pragma GCC ${action}_options\n#endif\n`
      : '';
  const undefines = [...macros].map((name) => `#undef ${name}\n`).join('');
  return options('push') + text + undefines + options('pop');
}

/**
 * @param {Library} library
 * @returns {Record<string, string>} the two files' texts, by name
 */
export function amalgamate(library) {
  const licence = read(join(library.root, 'LICENSE')).trim().replace(/^/gm, ' * ');
  const heading = `/* All of Samerun's library, generated from its sources. Compile samerun.c as C11 with the rest of
 * your program, link the maths library, and include samerun.h. Define SR_SHARED to export its
 * functions from a shared library, and SR_DEV=1 everywhere for pilots and cheats.
 *\n${licence.replace(/ +$/gm, '')} */\n`;
  return {
    'samerun.h': heading + publicHeader(library.root),
    'samerun.c': heading + PROLOGUE + source(library),
  };
}
