#!/usr/bin/env node
// The `samerun` command for JavaScript games. It runs in a thread with a deep stack, as a game's
// module lets its script recurse as deeply as a browser does.
import { Worker } from 'node:worker_threads';

const STACK_MIB = 32;

const options = { argv: process.argv.slice(2), resourceLimits: { stackSizeMb: STACK_MIB } };
new Worker(new URL('main.mjs', import.meta.url), options).on('exit', (code) => {
  process.exitCode = code;
});
