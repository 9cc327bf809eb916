import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { tool, withoutTools } from '../../scripts/package/tools.mjs';
import { sourceDir } from '../support/samerun.mjs';
import { succeed } from './tools.mjs';

const workflow = join(sourceDir, '.github/workflows/ci.yml');

test('the GitHub workflow passes actionlint', { skip: withoutTools }, () => {
  assert.equal(succeed(tool('actionlint'), [workflow]), '');
});

test('it makes every target that .ci/run makes', () => {
  const targets = /target: \[(.*)\]/.exec(readFileSync(workflow, 'utf8'))[1].split(', ');
  const wanted = readFileSync(join(sourceDir, '.ci/run'), 'utf8').match(/(?<=^make )[\w-]+/gm);
  assert.deepEqual(
    wanted.filter((target) => !targets.includes(target)),
    [],
  );
});
