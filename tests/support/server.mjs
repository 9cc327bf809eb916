// A real `samerun serve` or `samerun worker`, and a client for it, for end-to-end tests.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

import { program, samerunJson, scratchFolder } from './samerun.mjs';

// A daily board starts afresh at midnight, which no test expects.
const untilMidnightMs = 86_400_000 - (Date.now() % 86_400_000);
if (untilMidnightMs < 300_000) await sleep(untilMidnightMs + 1000);

const running = new Set();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

/** Flags for a server that a test sends more requests than a person would. */
export const noRateLimits = ['--address-rate', 0, '--player-rate', 0, '--join-rate', 0];

/** The path of a SQLite database that does not exist yet. */
export const scratchDb = () => join(scratchFolder(), 'scores.db');

/** `samerun board add`. `game` is a .wasm, or null where `flags` has a --verifier. */
export const addBoard = (db, name, game, flags = []) =>
  samerunJson(['board', 'add', name, ...(game ? [game] : []), '--db', db, ...flags]);

/** Waits until `probe` gives something truthy, and returns that. */
export async function until(probe, what, timeoutMs = 120_000) {
  const deadline = Date.now() + timeoutMs;
  for (let pauseMs = 5; Date.now() < deadline; pauseMs = Math.min(2 * pauseMs, 200)) {
    const found = await probe();
    if (found) return found;
    await sleep(pauseMs);
  }
  throw new Error(`gave up waiting for ${what}`);
}

async function start(args, { env } = {}) {
  const child = spawn(program, [...args, '--json'].map(String), {
    env: { ...process.env, ...env },
  });
  running.add(child);
  const log = [];
  createInterface(child.stderr).on('line', (line) => log.push(line));
  const exited = once(child, 'close').then(([status]) => {
    running.delete(child);
    return status;
  });
  const [line] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then(() => []),
  ]);
  const ready = JSON.parse(line ?? '{}');
  if (!ready.ok) throw new Error(`samerun ${args.join(' ')}: ${line}\n${log.join('\n')}`);
  const stop = (signal = 'SIGTERM') => {
    child.kill(signal);
    return exited;
  };
  return { url: ready.url, port: ready.port, pid: child.pid, log, stop };
}

/**
 * Starts `samerun serve`, on a free port unless `flags` names one: { url, port, pid, log, stop }.
 * `stop(signal)` resolves to the exit status. `options.env` adds to the environment.
 */
export function startServer(db, flags = [], options = {}) {
  // A test that blocks for long would not notice its idle connections being closed.
  const defaults = [
    ['--port', 0],
    ['--idle-seconds', 3600],
    ['--request-seconds', 3600],
  ];
  const missing = defaults.filter(([flag]) => !flags.includes(flag)).flat();
  return start(['serve', '--db', db, '--create', ...missing, ...flags], options);
}

/** The same for `samerun worker`. */
export const startWorker = (db, flags = [], options = {}) =>
  start(['worker', '--db', db, ...flags], options);
