// Text as bytes, base64 and addresses: what a browser has and QuickJS lacks.
import { ORIGIN, index } from '../host.js';

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const VALUES = new Uint8Array(128);
for (let i = 0; i < DIGITS.length; i++) VALUES[DIGITS.charCodeAt(i)] = i;
const CHUNK_BYTES = 8192;

/** @type {(data: any) => Uint8Array<ArrayBuffer>} of an ArrayBuffer or a view, without copying */
export const bytesOf = (data) =>
  new Uint8Array(data.buffer ?? data, data.byteOffset ?? 0, data.byteLength);

/** A text with one character for each byte. */
export function toBinary(/** @type {Uint8Array} */ bytes) {
  let text = '';
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    text += String.fromCharCode.apply(
      null,
      /** @type {any} */ (bytes.subarray(at, at + CHUNK_BYTES)),
    );
  }
  return text;
}

export function fromBinary(/** @type {string} */ text) {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export const encodeText = (/** @type {any} */ text) =>
  fromBinary(unescape(encodeURIComponent(String(text).replace(/\p{Surrogate}/gu, '\ufffd'))));

export const decodeText = (/** @type {Uint8Array} */ bytes) =>
  toBinary(bytes)
    .replace(/[\x80-\xff]+/g, (run) => {
      try {
        return decodeURIComponent(escape(run));
      } catch {
        return '\ufffd';
      }
    })
    .replace(/^\ufeff/, '');

export function fromBase64(/** @type {string} */ given) {
  const text = String(given).replace(/[\s=]/g, '');
  const bytes = new Uint8Array((text.length * 3) >> 2);
  for (let i = 0, at = 0, bits = 0; i < text.length; i++) {
    bits = (bits << 6) | VALUES[text.charCodeAt(i)];
    if (i % 4 > 0) bytes[at++] = bits >> (6 - 2 * (i % 4));
  }
  return bytes;
}

export function toBase64(/** @type {Uint8Array} */ bytes) {
  let text = '';
  for (let at = 0; at < bytes.length; at += 3) {
    const bits = (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
    for (let i = 0; i < 4; i++)
      text += at + i > bytes.length ? '=' : DIGITS[(bits >> (18 - 6 * i)) & 63];
  }
  return text;
}

/** Undoes percent signs where they make sense. */
export const unescapeUrl = (/** @type {string} */ text) =>
  text.replace(/(%[\da-f]{2})+/gi, (run) => decodeText(fromBinary(unescape(run))));

class URLSearchParams {
  /** @type {string[][]} */
  #pairs;

  constructor(/** @type {any} */ given = '') {
    if (typeof given !== 'string')
      this.#pairs = [...(given.entries ? given : Object.entries(given))];
    else {
      const pairs = given.replace(/^\?/, '').replaceAll('+', ' ').split('&').filter(Boolean);
      this.#pairs = pairs.map((pair) => `${pair}=`.split('=', 2).map(unescapeUrl));
    }
  }

  getAll = (/** @type {string} */ name) =>
    this.#pairs.filter(([key]) => key === name).map(([, value]) => value);
  get = (/** @type {string} */ name) => this.getAll(name)[0] ?? null;
  has = (/** @type {string} */ name) => this.get(name) !== null;
  append = (/** @type {string} */ name, /** @type {any} */ value) =>
    void this.#pairs.push([name, String(value)]);
  delete = (/** @type {string} */ name) =>
    void (this.#pairs = this.#pairs.filter(([key]) => key !== name));
  set = (/** @type {string} */ name, /** @type {any} */ value) => (
    this.delete(name),
    this.append(name, value)
  );
  forEach = (/** @type {any} */ visit) =>
    this.#pairs.forEach(([name, value]) => visit(value, name));
  entries = () => this.#pairs.values();
  [Symbol.iterator] = this.entries;
  toString = () => this.#pairs.map((pair) => pair.map(encodeURIComponent).join('=')).join('&');
}

export class URL {
  protocol = '';
  host = '';
  hostname = '';
  pathname = '';
  search = '';
  hash = '';

  constructor(/** @type {any} */ given, /** @type {any} */ base = ORIGIN + index.pagePath) {
    const [, protocol, host, path, search = '', hash = ''] = /** @type {string[]} */ (
      /^([a-z][a-z\d+.-]*:)?(?:\/\/([^/?#]*))?([^?#]*)(\?[^#]*)?(#[^]*)?$/i.exec(
        String(given).trim(),
      )
    );
    /** @type {URL} */
    const from = protocol ? this : new URL(base);
    const folder = from.pathname.replace(/[^/]*$/, '');
    const relative = !protocol && host === undefined && !path.startsWith('/');
    const parts = [];
    for (const part of (relative ? (path ? folder + path : from.pathname) : path || '/').split(
      '/',
    )) {
      if (part !== '..' && part !== '.') parts.push(part);
      else if (part === '..' && parts.length > 1) parts.pop();
    }
    this.protocol = protocol ?? from.protocol;
    this.host = this.hostname = host ?? from.host;
    this.origin = `${this.protocol}//${this.host}`;
    this.pathname = parts.join('/') || '/';
    Object.assign(this, { search, hash, port: '', searchParams: new URLSearchParams(search) });
  }

  get href() {
    return (this.host ? this.origin : this.protocol) + this.pathname + this.search + this.hash;
  }

  toString() {
    return this.href;
  }
}

export const textGlobals = {
  ...{ URL, URLSearchParams },
  atob: (/** @type {string} */ text) => toBinary(fromBase64(text)),
  btoa: (/** @type {string} */ text) => toBase64(fromBinary(String(text))),
  TextEncoder: class TextEncoder {
    encode = (text = '') => encodeText(text);
  },
  TextDecoder: class TextDecoder {
    decode = (data = new Uint8Array()) => decodeText(bytesOf(data));
  },
};
