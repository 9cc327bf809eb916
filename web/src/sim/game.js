// A game that is written in JavaScript, around a recorder and a player.
import { digestText, fxToNumber } from '../core.js';
import { SamerunError, messageOf } from '../error.js';
import { Digest } from './digest.js';
import { c, core, slot, slots } from './library.js';
import { Player, Recorder } from './replay.js';
import { Rng } from './rng.js';

/**
 * @typedef {object} Simulation one run's state
 * @property {number | bigint} score a whole number
 * @property {boolean} ended set it to make this tick the run's last
 * @property {(inputs: import('./replay.js').Inputs, tick: number) => void} step
 * @property {(digest: Digest) => void} digest adds every value that outlives a tick, in one order
 *
 * @typedef {object} World what a run starts from
 * @property {string} seed in decimal
 * @property {number} rules
 * @property {Record<string, number>} params
 * @property {Uint8Array} setup
 * @property {(name: string) => Rng} stream the random stream of that name in this run
 *
 * @typedef {number | string} ParamValue a number, a decimal or a ratio such as "21:9"
 * @typedef {{ default: ParamValue, min: ParamValue, max: ParamValue, fractions?: boolean }} ParamDesc
 *
 * @typedef {{ seed?: string | number | bigint, params?: Record<string, ParamValue>,
 *   setup?: Uint8Array }} Start
 */

/**
 * @template {Simulation} S
 * @typedef {object} GameDesc
 * @property {string} name
 * @property {import('./replay.js').InputDesc[]} inputs
 * @property {(world: World) => S} create makes the state before the first tick
 * @property {number} [rules] raise it with every change of behaviour; default 1
 * @property {number} [rate] ticks a second; default 60
 * @property {number} [players] default 1
 * @property {Record<string, ParamDesc>} [params] whole numbers unless `fractions`; a default must
 *   never change
 * @property {string[]} [stats] the names of digest values that a result shows, rounded down
 */

/**
 * @param {string} name
 * @param {ParamDesc} desc
 * @param {ParamValue} given
 */
export function readParam(name, { min, max, fractions: isFx = false }, given) {
  const parse = (/** @type {ParamValue} */ value) =>
    core.lend(String(value), (text) => c.sr_param_parse_value(text, isFx, slot(0)))
      ? slots()[0]
      : NaN;
  const value = parse(given);
  if (typeof value === 'bigint' && value >= parse(min) && value <= parse(max)) {
    return { name, value, isFx };
  }
  const kind = isFx ? 'a number' : 'a whole number';
  throw new SamerunError(
    'bad_param',
    `${name} must be ${kind} from ${min} to ${max}, not ${given}`,
  );
}

/**
 * A simulation, with its digest and its count of ticks.
 * @template {Simulation} S
 */
export class Stepper {
  tick = 0;

  /**
   * @param {GameDesc<S>} desc
   * @param {Start} start
   */
  constructor(desc, { seed = 0, params = {}, setup = new Uint8Array() }) {
    const { params: descs = {}, rules = 1 } = desc;
    const unknown = Object.keys(params).find((name) => !Object.hasOwn(descs, name));
    if (unknown !== undefined) {
      const known = Object.keys(descs).join(', ') || 'none';
      throw new SamerunError('bad_param', `no parameter "${unknown}"; the game has: ${known}`);
    }
    this.params = Object.entries(descs).map(([name, param]) =>
      readParam(name, param, params[name] ?? param.default),
    );
    const numbers = this.params.map((p) => [
      p.name,
      p.isFx ? fxToNumber(p.value) : Number(p.value),
    ]);
    /** @type {World} */
    this.world = {
      seed: String(seed),
      rules,
      params: Object.fromEntries(numbers),
      setup,
      stream: (name) => Rng.stream(seed, name),
    };
    this.stats = desc.stats ?? [];
    this.state = desc.create(this.world);
    this.digest = new Digest();
  }

  hash() {
    this.state.digest(this.digest);
    return this.digest.finish(this.state.score, this.state.ended);
  }

  /** @param {import('./replay.js').Inputs} inputs */
  step(inputs) {
    this.state.step(inputs, this.tick++);
    return this.hash();
  }

  values() {
    return this.digest.valuesOf(() => this.state.digest(this.digest));
  }

  outcome() {
    const values = this.values();
    const stats = this.stats.map((name) => {
      const found = values.find(({ path }) => path === name);
      if (!found) throw new SamerunError('bad_game', `the stat ${name} is no value of the digest`);
      const { value, isFx } = found;
      const number = isFx ? fxToNumber(BigInt(value)) : Number(value);
      return [name, typeof value === 'bigint' && !isFx ? value : Math.floor(number)];
    });
    return {
      score: this.state.score,
      finished: this.state.ended,
      stats: Object.fromEntries(stats),
    };
  }
}

/** @param {GameDesc<Simulation>} desc */
const identityOf = ({ name, inputs, rules, rate, players }) => ({
  game: name,
  inputs,
  rules,
  rate,
  players,
});

/**
 * A live run, which records itself. Times are milliseconds from any origin, such as an event's
 * `timeStamp`. Destroy it when done.
 * @template {Simulation} S
 */
export class SimulationRun {
  #stepper;
  #recorder;
  #stopped = false;

  /**
   * Use `game.start`.
   * @param {GameDesc<S>} desc
   * @param {Start & import('./replay.js').Pacing} start
   */
  constructor(desc, start) {
    const stepper = new Stepper(desc, start);
    const header = { ...identityOf(desc), ...stepper.world, params: stepper.params };
    this.#stepper = stepper;
    this.#recorder = new Recorder(header, stepper.hash(), start);
    this.state = stepper.state;
    this.header = { game: desc.name, rate: desc.rate ?? 60, ...stepper.world };
    this.clock = this.#recorder.clock;
    /** The chained digest as of the last tick, as 16 hex digits. */
    this.digest = this.#recorder.commit(0n);
  }

  /** The number of ticks that have run. */
  get tick() {
    return this.#stepper.tick;
  }

  /** Whether no tick can follow. */
  get over() {
    return this.#stopped || this.state.ended;
  }

  /** @type {Recorder['input']} */
  input = (...event) => this.#recorder.input(...event);

  /** @type {Recorder['progress']} */
  progress = (limits) => this.#recorder.progress(limits);

  /** @type {Recorder['command']} */
  command = (...event) => this.#recorder.command(...event);

  /**
   * Call once a frame: runs the ticks that are due and returns how many. The first call starts the
   * clock.
   * @param {number} nowMs
   * @param {() => void} [afterTick]
   */
  advance(nowMs, afterTick) {
    const due = this.over ? 0 : this.#recorder.advance(nowMs);
    let ticks = 0;
    for (; ticks < due && this.step(); ticks++) afterTick?.();
    return ticks;
  }

  /** Runs one tick whatever the time, for a host that never advances. False if the run was over. */
  step() {
    const inputs = this.over ? null : this.#recorder.next();
    if (inputs) this.digest = this.#recorder.commit(this.#stepper.step(inputs));
    this.#stopped = !inputs;
    return !this.#stopped;
  }

  /** Every value of the digest, by name. */
  values() {
    return this.#stepper.values();
  }

  /** Ends the run and returns its replay. */
  finish() {
    this.#stopped = true;
    return this.#recorder.finish(this.#stepper.outcome());
  }

  destroy() {
    this.#recorder.destroy();
    this.#stepper.digest.destroy();
  }
}

/**
 * A replay that is being played back, a tick at each `step`. Destroy it when done.
 * @template {Simulation} S
 */
export class SimulationPlayback {
  #player;
  #stepper;
  #agrees;

  /**
   * Use `game.open`.
   * @param {GameDesc<S>} desc
   * @param {Uint8Array} replay
   */
  constructor(desc, replay) {
    this.#player = new Player(identityOf(desc), replay);
    try {
      this.#stepper = new Stepper(desc, this.#player.header);
      this.#agrees = this.#player.start(this.#stepper.hash());
    } catch (error) {
      this.#player.destroy();
      throw error;
    }
    this.state = this.#stepper.state;
  }

  /** The number of ticks that have run. */
  get tick() {
    return this.#stepper.tick;
  }

  /** Runs one tick. False at the replay's end, and once the run has diverged from it. */
  step() {
    const inputs = this.#agrees && !this.state.ended && this.#player.next();
    if (inputs) this.#agrees = this.#player.commit(this.#stepper.step(inputs));
    return !!inputs;
  }

  /** The verdict, once `step` has returned false. */
  judge() {
    return this.#player.judge(this.#stepper.outcome());
  }

  destroy() {
    this.#player.destroy();
    this.#stepper.digest.destroy();
  }
}

/**
 * Makes a game of a simulation.
 * @template {Simulation} S
 * @param {GameDesc<S>} desc
 */
export const defineGame = (desc) => ({
  description: desc,

  /** @param {Start & import('./replay.js').Pacing} [start] */
  start: (start = {}) => new SimulationRun(desc, start),

  /** @param {Uint8Array} replay */
  open: (replay) => new SimulationPlayback(desc, replay),

  /**
   * Runs a replay again. What the simulation throws is the reason "trap".
   * @param {Uint8Array} replay
   * @param {(state: S, tick: number) => void} [afterTick] to keep a ghost's path, say
   * @returns {import('../core.js').Verdict} what a board's verifier must print, as JSON
   */
  verify(replay, afterTick) {
    let playback;
    try {
      playback = new SimulationPlayback(desc, replay);
      while (playback.step()) afterTick?.(playback.state, playback.tick);
      return playback.judge();
    } catch (error) {
      const reason = error instanceof SamerunError ? error.reason : 'trap';
      const nothing = { ticks: 0, digest: digestText(0n), score: 0, finished: false, stats: {} };
      return { ok: false, reason, message: messageOf(error), ...nothing };
    } finally {
      playback?.destroy();
    }
  },
});
