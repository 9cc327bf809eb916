// `samerun play` in a real window. Importing this starts Xvfb and a window manager.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after } from 'node:test';
import { program, scratchFolder } from './samerun.mjs';
import { until } from './server.mjs';

export const SCREEN = [1400, 900];
export const scratch = scratchFolder();
const children = [];
const stopAll = () => children.reverse().forEach((child) => child.kill());
after(stopAll);
process.on('exit', stopAll);

export function start(command, args, options) {
  children.push(spawn(command, args.map(String), options));
  return children.at(-1);
}

const screen = ['-screen', 0, `${SCREEN.join('x')}x24`, '-fbdir', scratch];
const xvfb = start('Xvfb', ['-displayfd', 1, '-nolisten', 'tcp', '-noreset', ...screen]);
const [display] = await once(createInterface(xvfb.stdout), 'line');
export const env = {
  ...process.env,
  DISPLAY: `:${display}`,
  SDL_RENDER_DRIVER: 'software',
  SDL_FRAMEBUFFER_ACCELERATION: '0',
  SDL_AUDIODRIVER: 'disk',
  SDL_DISKAUDIOFILE: join(scratch, 'sound.raw'),
  XDG_STATE_HOME: scratch,
};
start('openbox', [], { env, stdio: 'ignore' });

export function xdotool(...args) {
  try {
    return execFileSync('xdotool', args.map(String), { env, encoding: 'utf8', stdio: 'pipe' });
  } catch {
    return '';
  }
}
await until(() => xdotool('get_desktop'), 'the window manager');

export const titled = (pattern) =>
  until(() => pattern.exec(xdotool('getactivewindow', 'getwindowname').trim()), pattern);
export const size = () => xdotool('getactivewindow', 'getwindowgeometry').match(/\d+x\d+/)?.[0];

/** The screen's pixels. With SCREENSHOTS set, it is also kept in that folder. */
export function pixels(name) {
  const file = join(scratch, 'Xvfb_screen0');
  if (process.env.SCREENSHOTS) cpSync(file, join(process.env.SCREENSHOTS, `${name}.xwd`));
  const bytes = new Uint8Array(readFileSync(file).subarray(-4 * SCREEN[0] * SCREEN[1]));
  return new Uint32Array(bytes.buffer);
}

export const colours = (name) => new Set(pixels(name)).size;

export function play(...args) {
  const child = start(program, ['play', ...args, '--json'], { env, cwd: scratch });
  const events = [];
  const closed = once(child, 'close');
  createInterface(child.stdout).on('line', (line) => events.push(JSON.parse(line)));
  child.stderr.resume();
  return {
    next: (name) =>
      until(() => {
        const index = events.findIndex(({ event }) => event === name);
        return index >= 0 && events.splice(index, 1)[0];
      }, `the event ${name}`),
    async quit() {
      xdotool('key', 'ctrl+q');
      assert.deepEqual(await closed, [0, null]);
    },
  };
}
