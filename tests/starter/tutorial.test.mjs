import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { followPage } from '../support/reader.mjs';
import { scratchFolder } from '../support/samerun.mjs';

test('the tutorial leads from nothing to a verified score', async (t) => {
  const folder = scratchFolder();
  const server = await followPage(t, 'tutorial.md', folder, join(folder, 'stars', 'stars.c'));
  const { entries } = await (await fetch(`${server.url}/v1/boards/stars`)).json();
  assert.equal(entries[0].name, 'Ada');
  assert.ok(entries[0].score > 0);
});
