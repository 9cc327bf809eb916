#!/usr/bin/env node
// The board's verifier: `samerun board add orbit --verifier ./verify.mjs`.
import { readFileSync } from 'node:fs';
import { orbit } from './orbit.js';

const verdict = orbit.verify(readFileSync(process.argv[2]));
console.log(JSON.stringify(verdict));
process.exitCode = verdict.ok ? 0 : 1;
