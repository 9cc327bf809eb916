// The README's commands and the Containerfile's steps, on the last commit, in a fresh Debian 13.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { sourceDir } from '../support/samerun.mjs';
import {
  askServer,
  assertEachVerifiesTheOther,
  assertReadmeGame,
  bootstrap,
  inside,
  root,
  skip,
} from './chroot.mjs';

test('make run installs what it lacks, and serves the sample boards', { skip }, () => {
  bootstrap();
  inside('apt-get update && apt-get install -y --no-install-recommends make');
  inside('make -C /src');
  assert.match(inside(askServer('make -C /src run PORT=0', '/v1/boards/cave')), /200 OK.*"seed"/s);
});

test("the README's game is checked, built and put on a board", { skip }, () =>
  assertReadmeGame(inside),
);

test("each system verifies the other's modules", { skip }, () =>
  assertEachVerifiesTheOther(inside),
);

test("the Containerfile's steps give a service that takes a game to a board", { skip }, () => {
  const file = readFileSync(join(sourceDir, 'Containerfile'), 'utf8').replaceAll('\\\n', '');
  const steps = (word) => [...file.matchAll(RegExp(`^${word} (.*)`, 'gm'))].map((step) => step[1]);
  cpSync(join(root, 'src/tests/package/first-game.sh'), join(root, 'tmp/first-game.sh'));
  steps('RUN').forEach((step) => inside(step));

  const [user] = steps('USER');
  assert.match(inside('sh /tmp/first-game.sh', user), /is verified: score [1-9]/);
  const [program, args] = ['ENTRYPOINT', 'CMD'].map((word) => JSON.parse(steps(word)[0]).join(' '));
  inside(`${program} board add daily mygame/build/mygame.wasm`, user);
  const onLoopback = args.replace('0.0.0.0', '127.0.0.1').replace('8080', '0');
  assert.match(inside(askServer(`${program} ${onLoopback}`, '/healthz'), user), /200 OK/);
});
