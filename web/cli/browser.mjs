// Drives a browser that is installed on this machine. It needs no driver: the browser opens a page
// (browser-page.js) that asks for jobs and posts their results.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { SamerunError } from '../src/error.js';
import { serve } from './serve.mjs';

const JOB_SECONDS = 600;
const PROGRAMS = [
  'chromium',
  'google-chrome',
  'chromium-browser',
  'microsoft-edge',
  'firefox',
  'firefox-esr',
];
const APPLICATIONS = [
  ...['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
    (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
  ),
  '/Applications/Firefox.app/Contents/MacOS/firefox',
  ...['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((variable) =>
    [
      'Google/Chrome/Application/chrome',
      'Microsoft/Edge/Application/msedge',
      'Mozilla Firefox/firefox',
    ].map((program) => join(process.env[variable] ?? '/', `${program}.exe`)),
  ),
];

/** The module is in English and UTC, so a browser is put somewhere else. */
export const PLACE = { locale: 'de-DE', timeZone: 'Asia/Kathmandu' };

/** @param {string} [wanted] a program's name or path */
export function findBrowser(wanted) {
  const onPath = (/** @type {string} */ name) =>
    (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));
  const candidates = wanted
    ? [...onPath(wanted), wanted]
    : [...PROGRAMS.flatMap(onPath), ...APPLICATIONS];
  const found = candidates.find(existsSync);
  if (found) return found;
  const problem = wanted
    ? `there is no browser ${wanted}`
    : 'no Chrome, Chromium, Edge or Firefox was found';
  throw new SamerunError('system', `${problem}; install one, or give its path with --browser`);
}

/** Opens an address in the user's own browser. Where there is none, the printed address is enough. */
export function showInBrowser(/** @type {string} */ address) {
  const opener = { darwin: 'open', win32: 'explorer' }[/** @type {string} */ (process.platform)];
  spawn(opener ?? 'xdg-open', [address], { stdio: 'ignore' }).on('error', () => {});
}

/** Neither browser can look up any name, so nothing leaves this machine. */
function argumentsFor(/** @type {string} */ program, /** @type {string} */ profile) {
  if (!/firefox/i.test(program)) {
    return [
      ...['--headless=new', `--user-data-dir=${profile}`, '--no-first-run', '--mute-audio'],
      ...['--enable-unsafe-swiftshader', '--disable-background-networking', '--no-proxy-server'],
      ...[`--lang=${PLACE.locale}`, '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
      // Chromium refuses to run as root with its own sandbox, as in a container.
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ];
  }
  const preferences = {
    ...{ 'network.dns.disabled': true, 'network.proxy.type': 0, 'media.volume_scale': '0.0' },
    ...{ 'intl.locale.requested': PLACE.locale, 'intl.accept_languages': PLACE.locale },
    ...{ 'dom.max_script_run_time': 0, 'datareporting.policy.dataSubmissionEnabled': false },
  };
  const lines = Object.entries(preferences).map(
    (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`,
  );
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
  return ['--headless', '--no-remote', '--profile', profile];
}

/** Byte arrays travel as base64. */
const encode = (/** @type {unknown} */ value) =>
  JSON.stringify(value, (_, item) =>
    item instanceof Uint8Array ? { base64: Buffer.from(item).toString('base64') } : item,
  );
const decode = (/** @type {Buffer} */ body) =>
  JSON.parse(String(body), (_, item) =>
    item?.base64 === undefined ? item : new Uint8Array(Buffer.from(item.base64, 'base64')),
  );

/** @param {string} program */
export async function openBrowser(program) {
  /** @type {Uint8Array} */
  let wasm = new Uint8Array();
  /** @type {(job: string) => void} */
  let giveJob;
  const newJob = () => new Promise((resolve) => (giveJob = resolve));
  let nextJob = newJob();
  /** @type {(result: any) => void} */
  let finish = () => {};
  const server = await serve({
    '/index.html': () =>
      '<!doctype html><body style="margin: 0"><script type="module" src="cli/browser-page.js"></script>',
    '/game.wasm': () => wasm,
    '/job': () => nextJob,
    '/result': (body) => {
      nextJob = newJob();
      finish(decode(body));
      return '';
    },
  });

  const profile = mkdtempSync(join(tmpdir(), 'samerun-browser-'));
  const env = {
    ...process.env,
    TZ: PLACE.timeZone,
    LANGUAGE: 'de',
    LC_ALL: '',
    LANG: 'de_DE.UTF-8',
  };
  const child = spawn(program, [...argumentsFor(program, profile), server.address], {
    env,
    stdio: 'ignore',
  });
  const ended = once(child, 'exit').catch(() => {});

  return {
    /**
     * Has the page do one of its jobs with a game.
     * @param {Uint8Array} module
     * @param {string} name
     * @param {object} argument
     * @returns {Promise<any>}
     */
    async run(module, name, argument) {
      const isNew = wasm !== module;
      wasm = module;
      /** @type {NodeJS.Timeout | undefined} */
      let timer;
      const result = await new Promise((resolve, reject) => {
        const fail = (/** @type {string} */ why) =>
          reject(new SamerunError('system', `${program} ${why}`));
        finish = resolve;
        giveJob(encode({ name, argument, isNew }));
        ended.then(() => fail('stopped before it had played the game'));
        timer = setTimeout(
          () => fail(`did not finish a run in ${JOB_SECONDS} s`),
          JOB_SECONDS * 1000,
        );
      }).finally(() => clearTimeout(timer));
      if (result.error) throw new SamerunError('trap', result.error);
      return result;
    },

    async close() {
      child.kill();
      await ended;
      server.close();
      // The browser's other processes may still be writing, and only this `rm` looks again for new files.
      await rm(profile, { recursive: true, force: true, maxRetries: 20 });
    },
  };
}
