// What the tests of the web package and its pages share.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { TIMEOUT_MS } from '../support/browser.mjs';
import { buildDir, scratchCopy } from '../support/samerun.mjs';

/** The package as it is built, with samerun.wasm beside it. */
export const library = await import(
  pathToFileURL(join(buildDir, 'share/samerun/web/src/index.js'))
);

/** Painting without a GPU is most of what these tests cost. */
export const SMALL = { viewport: { width: 480, height: 360 } };

export const probeWasm = join(buildDir, 'tests/web/probe.wasm');

/** A folder with the source of the probe's next rules. */
export function nextProbe() {
  const folder = scratchCopy('tests/web/probe');
  const source = join(folder, 'probe.c');
  writeFileSync(source, `#define RULES 2\n${readFileSync(source, 'utf8')}`);
  return folder;
}

/** The replay that a page has kept of its last run. */
export async function lastReplay(page, game) {
  const kept = await page.evaluate((key) => localStorage.getItem(key), `samerun last ${game}`);
  return Buffer.from(JSON.parse(kept), 'base64');
}

/** Waits, in either browser, until an element's text matches, and returns the match. */
export async function untilText(page, selector, pattern) {
  const found = await page.waitForFunction(
    `document.querySelector(${JSON.stringify(selector)})?.textContent.match(${pattern})?.slice()`,
    ...(page.context ? [] : [{ timeout: TIMEOUT_MS }]),
  );
  return found.jsonValue();
}

/** Closes a page, if there is one, and fails if its scripts threw. */
export async function closeClean(page) {
  const errors = page?.errors.splice(0) ?? [];
  await page?.context().close();
  assert.deepEqual(errors, []);
}
