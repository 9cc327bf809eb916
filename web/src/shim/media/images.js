// Pictures. One loads on the next tick, with the size that its file states. The real page has by
// then decoded every picture that it could know of, so that drawing one never has to wait.
import { ATTRIBUTE_CHANGED, HTMLElement, elementClasses, reflect } from '../dom/element.js';
import { fire } from '../dom/events.js';
import { ORIGIN, REAL, host, index, real } from '../host.js';
import { Promise, markHarmless } from '../language/promise.js';
import { nextTick } from '../loop.js';
import { findFile, packagedFiles, pathOf } from './files.js';
import { pictureSize } from './formats.js';

const PICTURE_FILE = /\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i;
const INLINE_PICTURE = /data:image\/[\w+]+;base64,[\w+/=]+/g;

/** On anything that can be drawn: what the real page draws for it. */
export const PIXELS = Symbol('pixels');

/** @type {Map<string, any>} real images, by their content, as a game may pass it through a blob */
const decoded = new Map();

function keyOf(/** @type {Uint8Array} */ bytes) {
  let hash = 0;
  for (let i = 0; i < bytes.length; i++) hash = (Math.imul(hash, 16777619) ^ bytes[i]) | 0;
  return `${bytes.length} ${hash}`;
}

/** @param {import('./files.js').Resource} resource */
function realImage(resource) {
  const key = keyOf(resource.bytes());
  if (!decoded.has(key))
    decoded.set(key, Object.assign(new real.Image(), { src: resource.realUrl }));
  return decoded.get(key);
}

/** In a browser, before the run. */
export async function decodePictures() {
  const texts = [
    ...Object.values(index.scripts).map(({ code }) => host.text(...code)),
    ...packagedFiles.filter(([path]) => path.endsWith('.json')).map(([, file]) => file.text()),
  ];
  const resources = [
    ...packagedFiles.filter(([path]) => PICTURE_FILE.test(path)).map(([, file]) => file),
    ...texts.flatMap((text) => text.match(INLINE_PICTURE) ?? []).map((url) => findFile(url)),
  ];
  const loading = resources.map((resource) => realImage(/** @type {any} */ (resource)));
  const loaded = (/** @type {any} */ image) =>
    new real.Promise((/** @type {any} */ done) => (image.onload = image.onerror = done));
  await real.Promise.all([...new Set(loading)].map(loaded));
}

export class HTMLImageElement extends HTMLElement {
  complete = true;
  naturalWidth = 0;
  naturalHeight = 0;
  #loads = 0;

  [ATTRIBUTE_CHANGED](/** @type {string} */ name) {
    if (name !== 'src') return;
    /** @type {any} */
    const resource = findFile(this.getAttribute('src'));
    const size = resource && (resource.size ?? pictureSize(resource.bytes()));
    const load = ++this.#loads;
    if (real) this[PIXELS] = size && (resource.pixels ?? realImage(resource));
    // A page's own pictures are usually there by the time that its scripts ask for their size.
    [this.naturalWidth, this.naturalHeight] = size ?? [0, 0];
    this.complete = false;
    nextTick(() => {
      if (load !== this.#loads) return;
      this.complete = true;
      fire(this, size ? 'load' : 'error');
    });
  }

  decode() {
    const failure = markHarmless(new Error('The source image cannot be decoded.'));
    return new Promise((resolve, reject) =>
      nextTick(() => (this.naturalWidth > 0 ? resolve() : reject(failure))),
    );
  }
}

/** What `src` gives back. */
export const absoluteUrl = (/** @type {string | null} */ value) =>
  !value || /^\w+:/.test(value) ? (value ?? '') : ORIGIN + pathOf(value);

reflect(HTMLImageElement, 'src currentSrc=src', absoluteUrl);
reflect(HTMLImageElement, 'width', (value, image) => parseInt(value ?? image.naturalWidth) || 0);
reflect(HTMLImageElement, 'height', (value, image) => parseInt(value ?? image.naturalHeight) || 0);
elementClasses.set('img', HTMLImageElement);

export function Image(/** @type {number} */ width, /** @type {number} */ height) {
  const image = new HTMLImageElement('img');
  return Object.assign(image, width === undefined ? {} : { width, height });
}
Image.prototype = HTMLImageElement.prototype;

/** What to hand the real page for an argument that may be one of the shim's objects. */
export const unwrap = (/** @type {any} */ value) =>
  typeof value === 'object' && value !== null ? (value[PIXELS] ?? value[REAL] ?? value) : value;
