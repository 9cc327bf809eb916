import { SamerunError } from '../error.js';

export const UNTINTED = 0xffffff;
/** When tinted copies hold more than this, all are dropped and made again as needed. */
const MAX_TINTED_PIXELS = 16_000_000;

/** A game's PNG assets, decoded, and tinted copies of them. */
export class Sprites {
  #images;
  /** @type {Map<number, OffscreenCanvas>} */
  #tinted = new Map();
  #tintedPixels = 0;

  /** @param {(ImageBitmap | undefined)[]} images by asset index */
  constructor(images = []) {
    this.#images = images;
  }

  /** @param {import('../game.js').Game} game */
  static async load(game) {
    const decoded = game.assets.map(async ({ name, bytes }) => {
      if (!/\.png$/i.test(name)) return undefined;
      // Other hosts take a PNG's numbers as they are, whatever colour profile it names.
      return createImageBitmap(new Blob([bytes]), { colorSpaceConversion: 'none' }).catch(() => {
        throw new SamerunError('bad_game', `the asset ${name} is not a PNG that can be read`);
      });
    });
    return new Sprites(await Promise.all(decoded));
  }

  /**
   * @param {number} asset its index
   * @param {number} tint 0xRRGGBB
   */
  get(asset, tint) {
    const image = this.#images[asset];
    if (!image || tint === UNTINTED) return image;
    const key = asset * (UNTINTED + 1) + tint;
    let copy = this.#tinted.get(key);
    if (!copy) {
      if (this.#tintedPixels > MAX_TINTED_PIXELS) {
        this.#tinted.clear();
        this.#tintedPixels = 0;
      }
      copy = tintedCopy(image, tint);
      this.#tinted.set(key, copy);
      this.#tintedPixels += image.width * image.height;
    }
    return copy;
  }
}

/**
 * Multiplies pixel by pixel: the canvas's own "multiply" brightens edges that are partly clear.
 * @param {ImageBitmap} image
 * @param {number} tint
 */
export function tintedCopy(image, tint) {
  const canvas = new OffscreenCanvas(image.width, image.height);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    canvas.getContext('2d', { willReadFrequently: true })
  );
  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, image.width, image.height);
  for (const [channel, shift] of [16, 8, 0].entries()) {
    const factor = ((tint >> shift) & 0xff) / 255;
    for (let i = channel; i < pixels.data.length; i += 4) pixels.data[i] *= factor;
  }
  context.putImageData(pixels, 0, 0);
  return canvas;
}
