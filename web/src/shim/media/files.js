// The game's files, which are all that it can load: the package's, `data:` addresses and blobs.
import { Platform, ORIGIN, define, host, index, real } from '../host.js';
import { Promise } from '../language/promise.js';
import { URL, bytesOf, decodeText, encodeText, fromBase64, unescapeUrl } from './text.js';

/** @type {Record<string, string | undefined>} */
const TYPES = {
  ...{ svg: 'image/svg+xml', jpg: 'image/jpeg', json: 'application/json', xml: 'text/xml' },
  ...{ png: 'image/png', gif: 'image/gif', webp: 'image/webp', css: 'text/css', html: 'text/html' },
  ...{ mp3: 'audio/mpeg', ogg: 'audio/ogg', wav: 'audio/wav', m4a: 'audio/mp4' },
};

/** Bytes that the game can load. They are fetched only when asked for. */
export class Resource extends Platform {
  /** @type {string | undefined} */
  #realUrl;

  /**
   * @param {string} type
   * @param {() => Uint8Array<ArrayBuffer>} bytes gives a copy
   * @param {() => string} [text]
   */
  constructor(type, bytes, text = () => decodeText(bytes())) {
    super();
    this.type = type;
    this.bytes = bytes;
    this.text = text;
  }

  /** Its address in the real page. */
  get realUrl() {
    const { type } = this;
    return (this.#realUrl ??= real.URL.createObjectURL(new real.Blob([this.bytes()], { type })));
  }
}

/** @type {Map<string, Resource>} by path, or by `blob:` or `data:` address */
const resources = new Map();
for (const [path, span] of Object.entries(index.files)) {
  const type = TYPES[path.replace(/.*\./, '').toLowerCase()] ?? '';
  const text = () => host.text(...span).replace(/^\ufeff/, '');
  resources.set(path, new Resource(type, () => new Uint8Array(host.bytes(...span)), text));
}

export const packagedFiles = [...resources];

/** @type {Set<string>} what the game asked for and did not get; `check` lists them */
export const missing = new Set();

/** The path of an address of the game's own site; any other address as it is. */
export function pathOf(/** @type {any} */ address, /** @type {string=} */ base = undefined) {
  const url = new URL(address, base || undefined);
  return url.origin === ORIGIN ? unescapeUrl(url.pathname).replace(/\/+/g, '/') : url.href;
}

/** @param {string} address */
function readData(address) {
  const [, type, base64] = /^data:([^;,]*)[^,]*?(;base64)?,/.exec(address) ?? [];
  const body = address.slice(address.indexOf(',') + 1);
  return new Resource(type ?? '', () =>
    base64 ? fromBase64(body) : encodeText(unescapeUrl(body)),
  );
}

/** @type {(address: any, base?: string) => Resource | undefined} */
function lookUp(address, base) {
  const text = String(address);
  if (text.startsWith('data:')) return resources.get(text) ?? readData(text);
  if (text.startsWith('blob:')) return resources.get(text);
  return resources.get(pathOf(text, base));
}

/** @type {(address: any, base?: string) => Resource | undefined} */
export function findFile(address, base) {
  const found = lookUp(address, base);
  if (!found && String(address)) missing.add(pathOf(address, base));
  return found;
}

/** @type {(address: string, base?: string) => string} */
export const realUrl = (address, base) =>
  /^(data:|#)/.test(address) && !resources.has(address)
    ? address
    : (lookUp(address, base)?.realUrl ?? 'data:,');

/** @type {(address: string, resource: Resource) => string} */
export const addResource = (address, resource) => (resources.set(address, resource), address);

export const RESOURCE = Symbol('resource');

export class Blob extends Platform {
  constructor(/** @type {any[]} */ parts = [], { type = '' } = {}) {
    super();
    const pieces = parts.map((part) => {
      if (part instanceof Blob) return part[RESOURCE].bytes();
      return part?.byteLength === undefined ? encodeText(part) : bytesOf(part);
    });
    const bytes = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
    pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
    this.size = bytes.length;
    this.type = type;
    define(this, { [RESOURCE]: new Resource(type, () => bytes.slice()) });
  }

  arrayBuffer = () => Promise.resolve(this[RESOURCE].bytes().buffer);
  text = () => Promise.resolve(this[RESOURCE].text());
  slice = (/** @type {number} */ start, /** @type {number} */ end, /** @type {string} */ type) =>
    new Blob([this[RESOURCE].bytes().subarray(start, end)], { type });
}

let blobCount = 0;
define(URL, {
  createObjectURL: (/** @type {any} */ blob) =>
    addResource(`blob:${ORIGIN}/${++blobCount}`, blob[RESOURCE]),
  revokeObjectURL: (/** @type {string} */ address) => void resources.delete(address),
});
