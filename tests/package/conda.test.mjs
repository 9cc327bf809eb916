// environment.yml alone builds the last commit, for a user who is not root on a Linux with no compiler.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { sourceDir } from '../support/samerun.mjs';
import * as chroot from './chroot.mjs';
import { succeed } from './tools.mjs';

const skip = chroot.skip || (spawnSync('micromamba').error && 'it needs micromamba');
const PREFIX = '/opt/samerun';
let mirror;

// As `micromamba activate` would set it up.
function asUser(script) {
  const state = readFileSync(join(chroot.root, PREFIX, 'conda-meta/state'), 'utf8');
  const variables = {
    ...JSON.parse(state).env_vars,
    CONDA_PREFIX: PREFIX,
    PATH: `${PREFIX}/bin:$PATH`,
    DEBIAN_MIRROR: mirror,
  };
  const lines = Object.entries(variables).map(([name, value]) => `export ${name}=${value}`);
  const hooks = `for hook in ${PREFIX}/etc/conda/activate.d/*.sh; do . $hook || true; done`;
  return chroot.inside([...lines, hooks, script].join('\n'), 'ada');
}

test('make run serves the sample boards', { skip }, () => {
  mirror = chroot.bootstrap();
  const folder = join(chroot.root, PREFIX);
  if (!existsSync(folder)) {
    const where = ['--prefix', folder, '--relocate-prefix', PREFIX, '--always-copy'];
    succeed('micromamba', ['create', '-yq', '-f', join(sourceDir, 'environment.yml'), ...where]);
  }
  chroot.inside('id ada || useradd --create-home ada; chown -R ada /src');
  asUser('make -C /src');
  assert.match(asUser(chroot.askServer('make -C /src run PORT=0', '/v1/boards/cave')), /200 OK/);
});

test("the README's game is checked, built and put on a board", { skip }, () =>
  chroot.assertReadmeGame(asUser),
);

test("each system verifies the other's modules", { skip }, () =>
  chroot.assertEachVerifiesTheOther(asUser),
);
