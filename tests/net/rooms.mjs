// Players for the tests of matches: `samerun join`, the package's client, and a link that is slow.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { after } from 'node:test';
import { pathToFileURL } from 'node:url';
import { WebSocket } from 'ws';

import { buildDir, gameFile, program, scratchFolder } from '../support/samerun.mjs';
import { until } from '../support/server.mjs';

globalThis.WebSocket ??= WebSocket;
export const web = await import(pathToFileURL(join(buildDir, 'share/samerun/web/src/index.js')));
export const sumo = await web.loadGame(gameFile('sumo.wasm'));

const env = { ...process.env, XDG_STATE_HOME: scratchFolder() };
const cleanUps = [];
after(() => cleanUps.forEach((cleanUp) => cleanUp()));

/** Resolves to what `samerun join --json` prints, with its `exit` status. */
export function joinAs(name, url, board, ...flags) {
  const args = ['join', url, board, '--name', name, '--json', ...flags].map(String);
  return new Promise((resolve) => {
    const child = execFile(program, args, { env }, (error, stdout, stderr) =>
      resolve({ ...JSON.parse(stdout || '{}'), stderr, exit: error?.code ?? 0 }),
    );
    cleanUps.push(() => child.kill());
  });
}

/** A player, or with `choice.watch` a spectator, who presses nothing. `error` is why it stopped. */
export async function enter(url, name, choice, { game = sumo, token, ready = true } = {}) {
  const service = new web.Service(url, token);
  const player = choice.watch || token ? {} : await service.join(name);
  const match = new web.Match(game);
  const link = new web.RoomLink({ service, asPlayer: (act) => act() }, match, choice);
  const frames = setInterval(() => {
    if (guest.error) return;
    try {
      match.advance(performance.now());
      link.flush();
    } catch (error) {
      guest.error = error;
      link.close();
    }
  }, 30);
  const guest = {
    ...player,
    match,
    link,
    /** Waits for a phase or a standing, and gives the match's info. */
    reach: (state, id = 0) =>
      until(() => {
        if (guest.error) throw guest.error;
        const { info } = match;
        const reached = info.phase === state || (info.phase === 'over' && info.standing === state);
        return reached && info.id > id && info;
      }, `${name} to be ${state}`),
    seated: () => until(() => match.room.maxPlayers, `${name} to be in a room`),
    failure: () => until(() => guest.error, `${name} to be refused`),
    close() {
      clearInterval(frames);
      link.close();
    },
  };
  link.addEventListener('error', ({ detail }) => (guest.error = detail));
  cleanUps.push(guest.close);
  match.setReady(ready);
  return guest;
}

/** A way to a server on this machine that holds bytes up by `lagMs` there and back, and can be cut. */
export async function slowLink({ port }, lagMs) {
  const sockets = new Set();
  const carry = (from, to) => {
    sockets.add(from.setNoDelay());
    from.on('data', (bytes) => setTimeout(() => to.write(bytes), lagMs / 2));
    from.on('close', () => setTimeout(() => to.end(), lagMs / 2));
    from.on('error', () => {});
  };
  const proxy = createServer((near) => {
    const far = connect(port, '127.0.0.1');
    carry(near, far);
    carry(far, near);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const cut = () => sockets.forEach((socket) => socket.destroy());
  cleanUps.push(() => {
    cut();
    proxy.close();
  });
  return { url: `http://127.0.0.1:${proxy.address().port}`, cut };
}
