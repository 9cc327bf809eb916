// A client that holds every response to docs/openapi.json, and what the service's tests share.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import Ajv from 'ajv/dist/2020.js';

import { gameFile, samerunJson, scratchFolder, sourceDir } from '../support/samerun.mjs';
import { until } from '../support/server.mjs';

export const spec = JSON.parse(readFileSync(join(sourceDir, 'docs/openapi.json'), 'utf8'));
const ajv = new Ajv({ strict: false }).addSchema(spec, 'spec');

/** Every "operationId status" and every refusal's reason that this process has met. */
export const seen = new Set();

function assertValid(pointer, json) {
  const escaped = pointer.map((part) => encodeURIComponent(part.replaceAll('/', '~1')));
  const validate = ajv.getSchema(`spec#/${escaped.join('/')}/content/application~1json/schema`);
  assert.ok(validate(json), `${ajv.errorsText(validate.errors)} in ${JSON.stringify(json)}`);
}

/** Fails unless the OpenAPI file allows this answer to this request. */
export function assertConforms(method, path, { status, headers, json }) {
  const template = Object.keys(spec.paths).find((each) =>
    new RegExp(`^${each.replace(/{\w+}/, '[^/]+')}(\\?.*)?$`).test(path),
  );
  const verb = method.toLowerCase();
  const operation = spec.paths[template]?.[verb];
  const response = operation?.responses[status];
  assert.ok(response || !operation, `${method} ${path} has no ${status}: ${JSON.stringify(json)}`);
  if (status >= 400) {
    assertValid(['components', 'responses', 'Refused'], json);
    assert.ok(!operation || response.description.split(', ').includes(json.reason), json.reason);
    assert.equal(headers.has('retry-after'), status === 429 || status === 503);
    seen.add(json.reason);
  } else if (operation) {
    assert.ok(headers.get('content-type').split(';')[0] in response.content);
    if (json) assertValid(['paths', template, verb, 'responses', String(status)], json);
    seen.add(`${operation.operationId} ${status}`);
  }
}

/** One request: { status, headers, bytes, json }. A body is a Buffer, or JSON. */
export async function ask(server, method, path, { token, body, headers = {} } = {}) {
  const response = await fetch(server.url + path, {
    method,
    headers: token ? { ...headers, authorization: `Bearer ${token}` } : headers,
    body: Buffer.isBuffer(body) ? body : JSON.stringify(body),
  });
  const bytes = Buffer.from(await response.arrayBuffer());
  const isJson = response.headers.get('content-type') === 'application/json';
  const answer = { status: response.status, headers: response.headers, bytes };
  answer.json = isJson ? JSON.parse(bytes) : undefined;
  assertConforms(method, path, answer);
  return answer;
}

export const get = async (server, path) => (await ask(server, 'GET', path)).json;

export const joinAs = async (server, name) =>
  (await ask(server, 'POST', '/v1/players', { body: { name } })).json;

export const takeTicket = async (server, { token }, board, body) =>
  (await ask(server, 'POST', `/v1/boards/${board}/tickets`, { token, body })).json;

export const send = (server, { token }, { ticket }, body) =>
  ask(server, 'POST', `/v1/runs?ticket=${ticket}`, { token, body });

export const verdictOf = (server, { id }) =>
  until(async () => {
    const run = await get(server, `/v1/runs/${id}`);
    return run.status !== 'pending' && run;
  }, `the verdict on run ${id}`);

/** Takes a ticket and sends a replay with it; resolves to the run as it was acknowledged. */
export async function sendNew(server, player, board, replay, proposal) {
  const { json } = await send(
    server,
    player,
    await takeTicket(server, player, board, proposal),
    replay,
  );
  assert.ok(json.id, json.message);
  return json;
}

const folder = scratchFolder();
let recorded = 0;

/** Records a run, by default the novice's in cave: { path, bytes, score, digest }. */
export function record(seed, game = gameFile('cave-dev.so'), flags = ['--pilot', 'novice']) {
  const path = join(folder, `${recorded++}.srr`);
  const result = samerunJson([
    'record',
    game,
    '--seed',
    seed,
    '--screen',
    'none',
    '-o',
    path,
    ...flags,
  ]);
  return { ...result, path, bytes: readFileSync(path) };
}

/** Starts a real PostgreSQL; tests/support/postgres lists what `ask` takes. */
export function startPostgres() {
  const script = spawn(join(sourceDir, 'tests/support/postgres'), {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const answers = createInterface(script.stdout)[Symbol.asyncIterator]();
  return {
    async ask(command) {
      script.stdin.write(`${command}\n`);
      return (await answers.next()).value ?? assert.fail('PostgreSQL did not start');
    },
    stop() {
      script.stdin.end();
      return once(script, 'close');
    },
  };
}
