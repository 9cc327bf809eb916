// Real browsers, for end-to-end tests and screenshots.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer-core';

/** Generous, since tests share the machine with builds. */
export const TIMEOUT_MS = Number(process.env.BROWSER_TIMEOUT_MS ?? 90_000);

/** Options for `openPage`. */
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

/** These call home, or start two more renderers for each window's address bar. */
const UNWANTED_FEATURES = [
  'AimEnabled',
  'HttpsUpgrades',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxPopup',
];

const onPath = (name) => execFileSync('which', [name], { encoding: 'utf8' }).trim();

/** Chromium then rasterises in its GPU process, as with a real one. */
const SOFTWARE_GPU = ['--use-gl=angle', '--use-angle=swiftshader', '--ignore-gpu-blocklist'];

/** Chromium, as a Playwright browser. Close it when done. */
export function launchChromium({ gpu = false, backForwardCache = false } = {}) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath('chromium'),
    ignoreDefaultArgs: backForwardCache ? ['--disable-back-forward-cache'] : [],
    args: [
      ...(gpu ? SOFTWARE_GPU : ['--disable-gpu']),
      '--disable-quic',
      `--disable-features=${UNWANTED_FEATURES}`,
    ],
    timeout: TIMEOUT_MS,
  });
}

/** A `before` for `openPage`, without which a page declines the GPU of `launchChromium`. */
export function hideRendererName() {
  const { getExtension } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getExtension = function (name) {
    return name === 'WEBGL_debug_renderer_info' ? null : getExtension.call(this, name);
  };
}

/** Firefox, as a Puppeteer browser. Close it when done. */
export function launchFirefox({ width, height }) {
  return puppeteer.launch({
    browser: 'firefox',
    executablePath: process.env.FIREFOX ?? onPath('firefox-esr'),
    // Puppeteer's viewport needs a command that Firefox 140 lacks, so the window gives the size.
    defaultViewport: null,
    args: [`--width=${width}`, `--height=${height}`],
    timeout: TIMEOUT_MS,
  });
}

/**
 * Opens `url` in Chromium as a new visitor. `page.errors` gathers uncaught exceptions, and `before`
 * is a function that runs in each page ahead of its scripts.
 */
export async function openPage(browser, url, { before, ...device } = DESKTOP) {
  const context = await browser.newContext({ ...DESKTOP, ...device });
  context.setDefaultTimeout(TIMEOUT_MS);
  if (before) await context.addInitScript(before);
  const page = await context.newPage();
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.message));
  await page.goto(url);
  return page;
}

/** With SCREENSHOTS set, keeps a picture of the page in that folder. */
export async function keepScreenshot(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}

/** Waits, in either browser, for the host's phase: "title", "playing", "paused" or "over". */
export const untilPhase = (page, phase) =>
  page.waitForSelector(`body[data-phase="${phase}"]`, { timeout: TIMEOUT_MS });
