// A small web server on this machine alone, for `dev` and `check`.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { SamerunError, messageOf } from '../src/error.js';
import { PACKAGE } from './esbuild.mjs';

/** @type {Record<string, string | undefined>} */
const TYPES = {
  ...{
    '.html': 'text/html; charset=utf-8',
    '.js': 'text/javascript',
    '.mjs': 'text/javascript',
    '.css': 'text/css',
  },
  ...{ '.svg': 'image/svg+xml', '.wasm': 'application/wasm', '.json': 'application/json' },
};

/** @typedef {(body: Buffer) => Uint8Array | string | Promise<Uint8Array | string>} Route */

/**
 * Serves the package's pages and modules, and some routes before them.
 * @param {Record<string, Route>} routes by path
 * @param {number} [port] default: any that is free
 */
export async function serve(routes, port = 0) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? '', 'http://localhost').pathname.replace(
      /\/$/,
      '/index.html',
    );
    try {
      // Another site's page can make a name of its own lead here.
      if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? '')) throw new Error();
      const pieces = [];
      for await (const piece of request) pieces.push(piece);
      const body = await (Object.hasOwn(routes, path)
        ? routes[path](Buffer.concat(pieces))
        : readFile(join(PACKAGE, path)));
      const etag = `"${createHash('sha1').update(body).digest('hex')}"`;
      const headers = {
        'content-type': TYPES[extname(path)] ?? 'text/plain',
        'cache-control': 'no-cache',
        etag,
      };
      response.writeHead(request.headers['if-none-match'] === etag ? 304 : 200, headers).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error) => {
    throw new SamerunError('system', `cannot listen on port ${port}: ${messageOf(error)}`);
  });
  return {
    address: `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}/`,
    close: () => void server.close().closeAllConnections(),
  };
}
