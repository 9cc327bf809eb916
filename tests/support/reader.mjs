// Follows a page of the docs as a reader would: runs its commands, makes its edits, and compares what
// it shows of the source and of the output. In output, … stands for the rest of a line.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { buildDir, sourceDir } from './samerun.mjs';
import { startServer } from './server.mjs';

const SERVE = 'samerun serve --port 8080 ';
const SERVER_URL = 'http://127.0.0.1:8080';

/**
 * Commands run in `folder`, edits go to the file `source`, and a block of JSON is the manifest.
 * Returns the server that the page has started.
 */
export async function followPage(t, page, folder, source) {
  const env = {
    ...process.env,
    PATH: buildDir + delimiter + process.env.PATH,
    SAMERUN_DB: join(folder, 'samerun.db'),
    XDG_STATE_HOME: folder,
  };
  let server;

  async function runCommand(command, shown) {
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
    async console(text) {
      for (const part of text.split(/^\$ /m).slice(1)) {
        const [command, ...shown] = part.trimEnd().split('\n');
        await runCommand(command, shown);
      }
    },
    c(text) {
      assert.ok(readFileSync(source, 'utf8').includes(text), `the source lacks ${text}`);
    },
    json(text) {
      writeFileSync(join(folder, 'samerun.json'), text);
    },
    diff(text) {
      const side = (sign) =>
        text
          .split(/^/m)
          .flatMap((line) => (line[0] === sign || line[0] === ' ' ? [line.slice(1)] : []))
          .join('');
      const parts = readFileSync(source, 'utf8').split(side('-'));
      assert.equal(parts.length, 2, `this must be in the source once: ${side('-')}`);
      writeFileSync(source, parts.join(side('+')));
    },
  };

  const text = readFileSync(join(sourceDir, 'docs', page), 'utf8');
  for (const [, kind, block] of text.matchAll(/^```(\w*)\n([^]*?)^```$/gm)) {
    await blocks[kind](block);
  }
  return server;
}
