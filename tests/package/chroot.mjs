// A fresh Debian 13. With SAMERUN_CHROOT, that folder is used and kept, to look into a failure.
import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gameFile, samerunJson, scratchFolder, sourceDir } from '../support/samerun.mjs';
import { GAMES, assertGoldens } from './goldens.mjs';
import { succeed } from './tools.mjs';

export const skip = process.getuid() !== 0 && 'a chroot needs root';
export const root = process.env.SAMERUN_CHROOT ?? scratchFolder();

/** Runs a script in namespaces of its own, so that no mount or server outlives it. */
export function inside(script, user = 'root') {
  const enter = `mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" &&
    exec chroot "$0" runuser --login "$1" --shell /bin/bash --command "$2"`;
  const namespaces = ['--mount', '--pid', '--fork', '--kill-child'];
  return succeed('unshare', [...namespaces, 'sh', '-c', enter, root, user, `set -e; ${script}`]);
}

/** Starts a server, and prints its answer to a GET. */
export const askServer = (command, path) => `
  ${command} >/tmp/$USER.log 2>&1 &
  until port=$(grep -oPm1 'http://[0-9.]+:\\K[0-9]+' /tmp/$USER.log); do
    kill -0 $! || { cat /tmp/$USER.log; exit 1; }
    sleep 1
  done
  exec 3<>/dev/tcp/127.0.0.1/$port
  printf 'GET ${path} HTTP/1.0\\r\\n\\r\\n' >&3
  cat <&3`;

/** Puts the last commit at /src, and returns the mirror's address. */
export function bootstrap() {
  const where = ['indextargets', '--format', '$(REPO_URI)', 'Label: Debian'];
  const mirror = process.env.DEBIAN_MIRROR ?? succeed('apt-get', where).split('\n')[0];
  if (!existsSync(join(root, 'etc/debian_version'))) {
    succeed('debootstrap', ['--variant=minbase', 'trixie', root, mirror]);
  }
  cpSync('/etc/hosts', join(root, 'etc/hosts'));
  const settings = succeed('apt-config', ['dump']).match(/^Acquire::(https?::|Check-).*\n/gm);
  writeFileSync(join(root, 'etc/apt/apt.conf.d/99host'), settings?.join('') ?? '');
  mkdirSync(join(root, 'src'), { recursive: true });
  succeed('sh', ['-c', 'git -C "$0" archive HEAD | tar -x -C "$1/src"', sourceDir, root]);
  return mirror;
}

/** `there(script)` runs a script where /src has been built. */
export function assertEachVerifiesTheOther(there) {
  for (const game of GAMES) {
    const theirs = join(root, `src/build/games/${game}.wasm`);
    assert.ok(!readFileSync(theirs).equals(readFileSync(gameFile(`${game}.wasm`))));
    assertGoldens(game, (replay) => samerunJson(['verify', theirs, join(sourceDir, replay)]));

    cpSync(gameFile(`${game}.wasm`), join(root, 'tmp/ours.wasm'));
    const verify = 'cd /src; SAMERUN_QUICK_WASM=1 build/samerun verify --json /tmp/ours.wasm';
    assertGoldens(game, (replay) => JSON.parse(there(`${verify} ${replay}`)));
  }
}

/** The README's game by the README's commands, but for the window and the server. */
export function assertReadmeGame(there) {
  const readme = readFileSync(join(sourceDir, 'README.md'), 'utf8');
  const [, file, source] = /^```c (\S+)\n(.*?)^```/ms.exec(readme);
  const commands = readme.match(/^samerun (check|build|board add) [^#&\n]*/gm);
  assert.ok(commands.length >= 3);
  writeFileSync(join(root, 'tmp/game.c'), source);
  const setUp = ['PATH=/src/build:$PATH', 'cd $(mktemp -d)', `install -D /tmp/game.c ${file}`];
  there([...setUp, 'samerun doctor', ...commands].join('\n'));
}
