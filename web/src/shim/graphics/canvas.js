// The canvas element.
import { ATTRIBUTE_CHANGED, HTMLElement, elementClasses, reflect } from '../dom/element.js';
import { REAL, mirror, real } from '../host.js';
import { Resource, addResource } from '../media/files.js';
import { CanvasRenderingContext2D, RESET } from './context2d.js';
import { webglGlobals } from './webgl.js';

/** @type {Record<string, any>} */
const CONTEXTS = {
  '2d': CanvasRenderingContext2D,
  webgl: webglGlobals.WebGLRenderingContext,
  'experimental-webgl': webglGlobals.WebGLRenderingContext,
  webgl2: webglGlobals.WebGL2RenderingContext,
};

let copies = 0;

export class HTMLCanvasElement extends HTMLElement {
  /** @type {any} */
  #context = null;

  getContext(/** @type {string} */ type, /** @type {any} */ options) {
    const Kind = Object.hasOwn(CONTEXTS, type) ? CONTEXTS[type] : undefined;
    if (!Kind || this.#context) return Kind && this.#context instanceof Kind ? this.#context : null;
    const wanted = { ...options, failIfMajorPerformanceCaveat: false };
    return (this.#context = new Kind(
      this,
      mirror(this[REAL], 'getContext', type, wanted),
      options,
    ));
  }

  [ATTRIBUTE_CHANGED](/** @type {string} */ name) {
    if (name === 'width' || name === 'height') this.#context?.[RESET]?.();
  }

  /** An address that an image can load, though it holds no pixels itself. */
  toDataURL() {
    const { width, height } = /** @type {any} */ (this);
    const pixels = real && Object.assign(real.document.createElement('canvas'), { width, height });
    mirror(pixels?.getContext('2d'), 'drawImage', this[REAL], 0, 0);
    const copy = Object.assign(new Resource('image/png', () => new Uint8Array()), {
      pixels,
      size: [width, height],
    });
    if (real) Object.defineProperty(copy, 'realUrl', { get: () => pixels.toDataURL() });
    return addResource(`data:image/png;base64,${String(++copies).padStart(8, '0')}`, copy);
  }
}
const size = (/** @type {number} */ usual) => (/** @type {any} */ value) =>
  parseInt(value) >= 0 ? parseInt(value) : usual;
reflect(HTMLCanvasElement, 'width', size(300));
reflect(HTMLCanvasElement, 'height', size(150));
elementClasses.set('canvas', HTMLCanvasElement);

export function OffscreenCanvas(/** @type {number} */ width, /** @type {number} */ height) {
  return Object.assign(new HTMLCanvasElement('canvas'), { width, height });
}
