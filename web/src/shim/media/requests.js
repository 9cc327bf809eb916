// fetch, XMLHttpRequest and FileReader. Each answer arrives on the next tick, and a request to any
// other site fails as it does offline.
import { Event, EventTarget, fire } from '../dom/events.js';
import { ORIGIN, define, global, nothing } from '../host.js';
import { Promise, markHarmless } from '../language/promise.js';
import { nextTick } from '../loop.js';
import { Blob, RESOURCE, Resource, findFile, pathOf } from './files.js';
import { toBase64 } from './text.js';

const NOT_FOUND = new Resource('text/plain', () => new Uint8Array());

/** @returns {{ status: number, resource: Resource }} with a status of 0 for another site */
function request(/** @type {any} */ address) {
  const resource = findFile(address);
  const status = resource ? 200 : pathOf(address).startsWith('/') ? 404 : 0;
  return { status, resource: resource ?? NOT_FOUND };
}

/** @type {Record<string, (resource: Resource) => any>} by `responseType` */
const READERS = {
  text: (resource) => resource.text(),
  json: (resource) => JSON.parse(resource.text()),
  arraybuffer: (resource) => resource.bytes().buffer,
  blob: (resource) => new Blob([resource.bytes()], resource),
  document: (resource) => new global.DOMParser().parseFromString(resource.text(), resource.type),
};

class Headers extends Map {
  constructor(/** @type {any} */ given = {}) {
    super(Object.entries(given).map(([name, value]) => [name.toLowerCase(), value]));
  }

  get = (/** @type {string} */ name) => super.get(name.toLowerCase()) ?? null;
  append = this.set;
}

class Response {
  #resource;

  constructor(/** @type {any} */ body, { status = 200, url = '' } = {}) {
    this.#resource = body instanceof Resource ? body : new Blob([body ?? ''])[RESOURCE];
    this.status = status;
    this.ok = status === 200;
    this.statusText = this.ok ? 'OK' : 'Not Found';
    this.url = url;
    this.headers = new Headers({ 'content-type': this.#resource.type });
  }

  #read(/** @type {string} */ type) {
    return Promise.try(READERS[type], this.#resource).catch((/** @type {any} */ error) => {
      throw this.ok ? error : markHarmless(error);
    });
  }

  text = () => this.#read('text');
  json = () => this.#read('json');
  blob = () => this.#read('blob');
  arrayBuffer = () => this.#read('arraybuffer');
  clone = () => new Response(this.#resource, this);
}

class Request {
  constructor(/** @type {any} */ url) {
    this.url = String(url);
  }
}

const fetch = (/** @type {any} */ given) =>
  new Promise((resolve, reject) => {
    const url = String(given?.url ?? given);
    const { status, resource } = request(url);
    nextTick(() => {
      if (status === 0) reject(markHarmless(new TypeError('Failed to fetch')));
      else resolve(new Response(resource, { status, url }));
    });
  });

class XMLHttpRequest extends EventTarget {
  readyState = 0;
  status = 0;
  statusText = '';
  responseType = '';
  responseURL = '';
  /** @type {any} */
  response = null;
  upload = new EventTarget();
  withCredentials = false;
  #url = '';
  #waits = false;
  #resource = NOT_FOUND;

  open(/** @type {string} */ _method, /** @type {string} */ url, async = true) {
    this.#url = String(url);
    this.#waits = !async;
    this.readyState = 1;
  }

  send() {
    const { status, resource } = request(this.#url);
    const arrive = () => {
      if (this.readyState !== 1) return;
      this.#resource = resource;
      const statusText = status === 200 ? 'OK' : '';
      Object.assign(this, {
        readyState: 4,
        status,
        statusText,
        responseURL: ORIGIN + pathOf(this.#url),
      });
      this.response = status === 200 ? READERS[this.responseType || 'text'](resource) : null;
      for (const type of ['readystatechange', status ? 'load' : 'error', 'loadend']) {
        this.dispatchEvent(new Event(type));
      }
    };
    if (this.#waits) arrive();
    else nextTick(arrive);
  }

  get responseText() {
    return typeof this.response === 'string' ? this.response : this.#resource.text();
  }

  get responseXML() {
    return READERS.document(this.#resource);
  }

  abort = () => void (this.readyState = 0);
  getResponseHeader = (/** @type {string} */ name) =>
    /^content-type$/i.test(name) ? this.#resource.type : null;
  getAllResponseHeaders = () => `content-type: ${this.#resource.type}\r\n`;
}
const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };
define(XMLHttpRequest, STATES);
define(XMLHttpRequest.prototype, {
  ...STATES,
  setRequestHeader: nothing,
  overrideMimeType: nothing,
});

class FileReader extends EventTarget {
  #deliver(/** @type {any} */ result) {
    nextTick(() => {
      Object.assign(this, { result, readyState: 2 });
      for (const type of ['load', 'loadend']) fire(this, type);
    });
  }

  readAsText = (/** @type {any} */ blob) => this.#deliver(blob[RESOURCE].text());
  readAsArrayBuffer = (/** @type {any} */ blob) => this.#deliver(blob[RESOURCE].bytes().buffer);
  readAsDataURL = (/** @type {any} */ blob) =>
    this.#deliver(`data:${blob.type};base64,${toBase64(blob[RESOURCE].bytes())}`);
}

class WebSocket extends EventTarget {
  readyState = 3;
  send = nothing;
  close = nothing;

  constructor() {
    super();
    nextTick(() => ['error', 'close'].forEach((type) => fire(this, type)));
  }
}

export const requestGlobals = {
  ...{ fetch, Headers, Request, Response, XMLHttpRequest, FileReader, WebSocket },
  ...{ Blob, File: Blob },
};
