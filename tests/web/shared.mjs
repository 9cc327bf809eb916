// What the tests of the web package and its pages share.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PHONE, TIMEOUT_MS, untilPhase } from '../support/browser.mjs';
import { buildDir, scratchCopy } from '../support/samerun.mjs';

/** The package as it is built, with samerun.wasm beside it. */
export const library = await import(
  pathToFileURL(join(buildDir, 'share/samerun/web/src/index.js'))
);

/** Painting without a GPU is most of what these tests cost. */
export const SMALL = { viewport: { width: 480, height: 360 } };
export const SMALL_PHONE = {
  ...PHONE,
  viewport: { width: 320, height: 568 },
  deviceScaleFactor: 1,
};

export const probeWasm = join(buildDir, 'tests/web/probe.wasm');

/** A folder with the source of the probe's next rules. */
export function nextProbe() {
  const folder = scratchCopy('tests/web/probe');
  const source = join(folder, 'probe.c');
  writeFileSync(source, `#define RULES 2\n${readFileSync(source, 'utf8')}`);
  return folder;
}

/** Plays the probe from the title or a result, doing `meanwhile` before it ends. */
export async function playProbe(page, taps, meanwhile = () => {}) {
  await page.click(':is(#play, #retry):visible');
  await untilPhase(page, 'playing');
  for (let tap = 0; tap < taps; tap++) await page.keyboard.press('KeyT');
  await meanwhile();
  await page.keyboard.press('KeyQ');
  await untilPhase(page, 'over');
}

/** Fails unless those elements that are shown are whole, on the screen and clear of each other. */
export async function assertApart(page, selector) {
  const faults = await page.evaluate((selector) => {
    const shown = [...document.querySelectorAll(selector)].filter((each) => each.offsetHeight);
    const name = (each) => each.id || each.className || each.localName;
    return shown.flatMap((each, i) => {
      const a = each.getBoundingClientRect();
      const room = (each.closest('.card') ?? document.body).getBoundingClientRect();
      const isCut =
        a.left < Math.max(0, room.left) ||
        a.top < Math.max(0, room.top) ||
        a.right > Math.min(innerWidth, room.right) ||
        a.bottom > Math.min(innerHeight, room.bottom);
      const overlaps = shown.slice(0, i).filter((other) => {
        const b = other.getBoundingClientRect();
        return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      });
      const faults = overlaps.map((other) => `${name(each)} overlaps ${name(other)}`);
      return isCut ? [...faults, `${name(each)} is cut off`] : faults;
    });
  }, selector);
  assert.deepEqual(faults, [], JSON.stringify(page.viewportSize()) + faults);
}

let probe;

/**
 * Sends a run of the probe from Node, with the package alone, and resolves to its verdict. Its presses
 * are uneven, and the same each time. `alter` may hold the replay up, or replace it.
 */
export async function sendProbeRun(url, { token }, board, presses, alter = (replay) => replay) {
  const client = new library.Service(url, token);
  const { ticket, seed, params } = await client.ticket(board);
  const run = (await (probe ??= library.loadGame(probeWasm))).start({ seed, params });
  const wait = (ticks) => Array.from({ length: ticks }, () => run.step());
  for (let press = 0; press < presses; press++) {
    run.input('tap', 1);
    wait(2 + ((press * press) % 11));
    run.input('tap', 0);
    wait(3 + ((press * press * press) % 17));
  }
  run.input('quit', 1);
  run.step();
  const replay = run.finish();
  run.destroy();
  return client.verdict((await client.submit(ticket, await alter(replay))).id);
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
