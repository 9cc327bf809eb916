// `samerun`, the global through which a game reports its run. web/global.d.ts documents it.
import { flatten } from './digest.js';

const NAME = /^[\w-]{1,31}$/;
const MAX_DECLARED = 8;

/** What the game has said. */
export const report = {
  score: 0,
  ended: false,
  /** @type {Map<string, () => number>} */
  stats: new Map(),
  /** @type {Map<string, (controls: object) => void>} */
  bots: new Map(),
  /** @type {(() => unknown) | undefined} */
  digest: undefined,
  /** Whether the game has started, after which its description is fixed. */
  started: false,
};

/** @type {(list: Map<string, any>, kind: string, name: string, value: unknown) => void} */
function declare(list, kind, name, value) {
  const problem =
    (typeof value !== 'function' && 'must be a function') ||
    (!NAME.test(name) && 'needs a name of 1 to 31 letters, digits, "_" or "-"') ||
    (!list.has(name) && report.started && 'must be declared while the game loads') ||
    (!list.has(name) &&
      list.size === MAX_DECLARED &&
      `is one more than the ${MAX_DECLARED} allowed`);
  if (problem) throw new TypeError(`the ${kind} "${name}" ${problem}`);
  list.set(name, value);
}

export const samerun = {
  seed: '0',

  setScore(/** @type {number} */ score) {
    if (!Number.isSafeInteger(Math.floor(score)) || score === null) {
      throw new TypeError(`samerun.setScore takes a number, not ${score}`);
    }
    // A game may well reset its score in the tick in which it ends.
    if (!report.ended) report.score = Math.floor(score) + 0;
  },

  end() {
    report.ended = true;
    endingStats ??= statValues();
  },

  stats(/** @type {Record<string, () => number>} */ stats) {
    for (const [name, read] of Object.entries(stats)) declare(report.stats, 'stat', name, read);
  },

  digest(/** @type {() => unknown} */ read) {
    if (typeof read !== 'function') throw new TypeError('samerun.digest takes a function');
    report.digest = read;
  },

  bot(/** @type {string} */ name, /** @type {(controls: object) => void} */ decide) {
    declare(report.bots, 'bot', name, decide);
  },
};

/** @type {import('./digest.js').Value[] | undefined} */
let endingStats;

/** @type {() => import('./digest.js').Value[]} */
const statValues = () => [...report.stats].map(([name, read]) => [name, Number(read())]);

/** The stats, and the values that the author gives for the digest. */
export function reportedValues() {
  const values = [...(endingStats ?? statValues())];
  if (report.digest) flatten(values, 'digest', report.digest());
  return values;
}
