// Promises with a queue of the shim's own. A browser runs its own queue only between tasks, and
// several ticks may run in one. The build turns `async` functions into generators that use these.

const [PENDING, FULFILLED, REJECTED] = [0, 1, 2];

/** @type {(() => void)[]} */
const jobs = [];
let running = false;
/** @type {Set<Promise>} */
const unhandled = new Set();
/** Failures that a page shrugs off, such as that of a request to another site. */
const harmless = new WeakSet();

/** @type {<T extends object>(error: T) => T} */
export const markHarmless = (error) => (harmless.add(error), error);

export const queueMicrotask = (/** @type {() => void} */ job) => void jobs.push(job);

/** Runs every job, and throws what an `async` function threw and nobody caught. */
export function runJobs() {
  if (running || (jobs.length === 0 && unhandled.size === 0)) return;
  running = true;
  for (let i = 0; i < jobs.length; i++) jobs[i]();
  jobs.length = 0;
  running = false;
  const reasons = [...unhandled].map(Promise.reasonOf);
  unhandled.clear();
  const error = reasons.find((reason) => reason instanceof Error && !harmless.has(reason));
  if (error) throw error;
}

/**
 * @param {Iterable<any>} items
 * @param {((value: any) => any) | null} keepValue null: the first value settles it
 * @param {((reason: any) => any) | null} keepReason null: the first failure settles it
 */
const gather = (items, keepValue, keepReason) =>
  new Promise((resolve, reject) => {
    const results = [...items];
    let left = results.length;
    const finish = () => (keepValue ? resolve(results) : reject(new AggregateError(results)));
    if (left === 0) finish();
    results.forEach((item, i) => {
      const keeper = (/** @type {any} */ keep) => (/** @type {any} */ outcome) => {
        results[i] = keep(outcome);
        if (--left === 0) finish();
      };
      Promise.resolve(item).then(
        keepValue ? keeper(keepValue) : resolve,
        keepReason ? keeper(keepReason) : reject,
      );
    });
  });

const same = (/** @type {any} */ value) => value;

export class Promise {
  #state = PENDING;
  /** @type {any} */
  #value;
  /** @type {(() => void)[]} */
  #reactions = [];

  /** @param {(resolve: (value?: any) => void, reject: (reason?: any) => void) => void} executor */
  constructor(executor) {
    this.#follow(executor);
  }

  /** @param {Function} executor */
  #follow(executor) {
    let done = false;
    const once = (/** @type {any} */ act) => (/** @type {any} */ outcome) => {
      if (!done) act(outcome, (done = true));
    };
    const reject = once((/** @type {any} */ reason) => this.#settle(REJECTED, reason));
    try {
      executor(
        once((/** @type {any} */ value) => this.#resolve(value)),
        reject,
      );
    } catch (error) {
      reject(error);
    }
  }

  #resolve(/** @type {any} */ value) {
    try {
      const then = Object(value) === value ? value.then : undefined;
      if (typeof then === 'function') jobs.push(() => this.#follow(then.bind(value)));
      else this.#settle(FULFILLED, value);
    } catch (error) {
      this.#settle(REJECTED, error);
    }
  }

  #settle(/** @type {number} */ state, /** @type {any} */ value) {
    this.#state = state;
    this.#value = value;
    if (state === REJECTED && this.#reactions.length === 0) unhandled.add(this);
    jobs.push(...this.#reactions.splice(0));
  }

  then(/** @type {any} */ onValue, /** @type {any} */ onReason = undefined) {
    unhandled.delete(this);
    return new Promise((resolve, reject) => {
      const react = () => {
        const fulfilled = this.#state === FULFILLED;
        const handler = fulfilled ? onValue : onReason;
        try {
          if (typeof handler === 'function') resolve(handler(this.#value));
          else (fulfilled ? resolve : reject)(this.#value);
        } catch (error) {
          reject(error);
        }
      };
      (this.#state === PENDING ? this.#reactions : jobs).push(react);
    });
  }

  catch(/** @type {any} */ onReason) {
    return this.then(undefined, onReason);
  }

  finally(/** @type {any} */ act) {
    const after = (/** @type {any} */ pass) => (/** @type {any} */ outcome) =>
      Promise.resolve(act?.()).then(() => pass(outcome));
    return this.then(after(same), after(Promise.reject));
  }

  get [Symbol.toStringTag]() {
    return 'Promise';
  }

  static reasonOf = (/** @type {Promise} */ promise) => promise.#value;
  /** @type {(value?: any) => Promise} */
  static resolve = (value) => (value instanceof Promise ? value : new Promise((ok) => ok(value)));
  /** @type {(reason?: any) => Promise} */
  static reject = (reason) => new Promise((_, reject) => reject(reason));
  static try = (/** @type {any} */ act, /** @type {any[]} */ ...args) =>
    new Promise((resolve) => resolve(act(...args)));
  static all = (/** @type {any} */ items) => gather(items, same, null);
  static any = (/** @type {any} */ items) => gather(items, null, same);
  static allSettled = (/** @type {any} */ items) =>
    gather(
      items,
      (value) => ({ status: 'fulfilled', value }),
      (reason) => ({ status: 'rejected', reason }),
    );
  static race = (/** @type {any} */ items) =>
    new Promise((resolve, reject) => {
      for (const item of items) Promise.resolve(item).then(resolve, reject);
    });

  static withResolvers() {
    const parts = {};
    const promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
    return { promise, ...parts };
  }
}
