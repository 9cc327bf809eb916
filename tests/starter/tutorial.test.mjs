// Follows docs/tutorial.md as a reader would: runs its commands, makes its edits, and compares what
// it shows of the source and of the output. In output, … stands for the rest of a line.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { buildDir, scratchFolder, sourceDir } from '../support/samerun.mjs';
import { startServer } from '../support/server.mjs';

const SERVE = 'samerun serve --port 8080 ';
const SERVER_URL = 'http://127.0.0.1:8080';

const tutorial = readFileSync(join(sourceDir, 'docs', 'tutorial.md'), 'utf8');
const folder = scratchFolder();
const source = join(folder, 'stars', 'stars.c');
const env = {
  ...process.env,
  PATH: buildDir + delimiter + process.env.PATH,
  SAMERUN_DB: join(folder, 'samerun.db'),
  XDG_STATE_HOME: folder,
};
let server;

async function runCommand(t, command, shown) {
  if (command.includes('# opens a window')) {
    return t.test(command, { skip: 'it waits for a person' }, () => {});
  }
  if (command.startsWith(SERVE)) {
    server = await startServer(env.SAMERUN_DB);
    return t.after(() => server.stop());
  }
  const line = command.includes(SERVER_URL) ? command.replace(SERVER_URL, server.url) : command;
  const { status, stdout, stderr } = spawnSync('sh', ['-c', line], { cwd: folder, env });
  const report = `${line}\n${stdout}${stderr}`;
  assert.equal(status, command.includes('# fails') ? 1 : 0, report);
  const printed = `${stdout}${stderr}`.split('\n');
  for (const wanted of shown) {
    const matches = (got) =>
      wanted.endsWith('…') ? got.startsWith(wanted.slice(0, -1)) : got === wanted;
    assert.ok(printed.some(matches), `no line "${wanted}" from ${report}`);
  }
}

const blocks = {
  async console(t, text) {
    for (const part of text.split(/^\$ /m).slice(1)) {
      const [command, ...shown] = part.trimEnd().split('\n');
      await runCommand(t, command, shown);
    }
  },
  c(t, text) {
    assert.ok(readFileSync(source, 'utf8').includes(text), `the starter lacks ${text}`);
  },
  diff(t, text) {
    const side = (sign) =>
      text
        .split(/^/m)
        .flatMap((line) => (line.startsWith(sign) ? [line.slice(1)] : []))
        .join('');
    const parts = readFileSync(source, 'utf8').split(side('-'));
    assert.equal(parts.length, 2, `this must be in the source once: ${side('-')}`);
    writeFileSync(source, parts.join(side('+')));
  },
};

test('the tutorial leads from nothing to a verified score', async (t) => {
  for (const [, kind, text] of tutorial.matchAll(/^```(\w*)\n([^]*?)^```$/gm)) {
    await blocks[kind](t, text);
  }
  const { entries } = await (await fetch(`${server.url}/v1/boards/stars`)).json();
  assert.equal(entries[0].name, 'Ada');
  assert.ok(entries[0].score > 0);
});
