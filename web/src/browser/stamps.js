import { RGB_BITS } from './brush.js';
import { STAMP } from './list.js';
import { tintedCopy, UNTINTED } from './sprites.js';
import { StampLayer } from './stamp_layer.js';

/** Fewer stamps cost less one by one than a layer as large as the canvas does. */
const MIN_LAYER_STAMPS = 128;
/** When looks and their images hold more than this, all are dropped and made again as needed. */
const MAX_KEPT_BYTES = 64_000_000;
/** About what keeping even the smallest costs. */
const ENTRY_BYTES = 4096;
/** Clear pixels round a look's image, which smooth its edges when it is turned. */
const BORDER_PX = 2;
/** These two are in docs/draw-list.md. */
const MAX_SIDE_PX = 1020;
const SMALL_PX = 96;

/** It gives each byte a character of its own. */
const keyDecoder = new TextDecoder('latin1');

/**
 * @typedef {[number, number, number, number]} Box
 *
 * @typedef {object} Look one of a list's
 * @property {Box} box
 * @property {Uint8Array} commands
 * @property {Map<number, LookImage>} images by size; equal looks of all frames share it
 * @property {number} lastPxAUnit
 * @property {LookImage | undefined} lastImage
 *
 * @typedef {object} LookImage
 * @property {ImageBitmap} bitmap
 * @property {Box} box in the look's units, with the border
 * @property {Map<number, OffscreenCanvas>} tinted
 * @property {object | undefined} atlas the layer's, if it holds the image
 * @property {number} cell its number there
 *
 * @callback PaintLook
 * @param {Uint8Array} commands
 * @param {[number, number, number, number, number, number]} matrix from its units to pixels
 * @returns {void}
 */

/** Paints batches of stamps. Each look is painted once, into an image, and that is copied. */
export class Stamps {
  #context;
  #brush;
  #scratch;
  #paintLook;
  /** @type {Map<string, Look['images']>} by a look's bytes */
  #kept = new Map();
  #keptBytes = 0;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import('./brush.js').Brush} brush
   * @param {(scratch: CanvasRenderingContext2D) => PaintLook} painterOn
   */
  constructor(context, brush, painterOn) {
    this.#context = context;
    this.#brush = brush;
    // What is painted in main memory outlives a reset of the GPU.
    const scratch = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    this.#scratch = /** @type {OffscreenCanvasRenderingContext2D} */ (scratch);
    this.#paintLook = painterOn(/** @type {any} */ (scratch));
  }

  /**
   * @param {import('./list.js').CommandReader} input at a look
   * @returns {Look}
   */
  readLook(input) {
    const start = input.offset;
    const [box, commands] = [input.box(), input.bytes(input.word())];
    const key = keyDecoder.decode(input.since(start));
    let images = this.#kept.get(key);
    if (!images) {
      this.#makeRoom(key.length);
      this.#kept.set(key, (images = new Map()));
    }
    return { box, commands, images, lastPxAUnit: 0, lastImage: undefined };
  }

  /**
   * @param {Uint8Array} batch
   * @param {Look[]} looks
   */
  paint(batch, looks) {
    const view = new DataView(batch.buffer, batch.byteOffset, batch.length);
    const { state } = this.#brush;
    const [a, b, c, d] = state.matrix;
    const zoom = Math.max(Math.hypot(a, b), Math.hypot(c, d));
    /** @param {number} at a stamp's offset */
    const imageAt = (at) => {
      const look = looks[view.getUint32(at + STAMP.look, true)];
      const pxAUnit = zoom * Math.abs(view.getFloat32(at + STAMP.scale, true));
      if (look && pxAUnit !== look.lastPxAUnit) {
        look.lastImage = this.#imageOf(look, pxAUnit);
        look.lastPxAUnit = pxAUnit;
      }
      return look?.lastImage;
    };

    const isLarge = batch.length >= MIN_LAYER_STAMPS * STAMP.bytes;
    const layer = isLarge && StampLayer.shared.paint(batch, imageAt, state, this.#context.canvas);
    if (layer) {
      this.#brush.placeLayer();
      this.#context.drawImage(layer, 0, 0);
      return;
    }
    this.#context.imageSmoothingQuality = 'low';
    for (let at = 0; at + STAMP.bytes <= batch.length; at += STAMP.bytes) {
      const image = imageAt(at);
      if (image) this.#paintOne(image, view, at);
    }
  }

  /**
   * @param {LookImage} image
   * @param {DataView} view
   * @param {number} at
   */
  #paintOne(image, view, at) {
    const across = view.getFloat32(at + STAMP.scale, true);
    const down = Math.abs(across);
    const angle = view.getFloat32(at + STAMP.angle, true);
    const tint = view.getUint32(at + STAMP.tint, true);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const [x, y] = [view.getFloat32(at + STAMP.x, true), view.getFloat32(at + STAMP.y, true)];
    this.#brush.placeWithin(across * cos, across * sin, -down * sin, down * cos, x, y);
    this.#brush.blend(tint);
    const { box } = image;
    this.#context.drawImage(this.#tinted(image, tint & RGB_BITS), box[0], box[1], box[2], box[3]);
  }

  /**
   * @param {LookImage} image
   * @param {number} tint
   */
  #tinted({ bitmap, tinted }, tint) {
    if (tint === UNTINTED) return bitmap;
    let copy = tinted.get(tint);
    if (!copy) {
      this.#makeRoom(4 * bitmap.width * bitmap.height);
      tinted.set(tint, (copy = tintedCopy(bitmap, tint)));
    }
    return copy;
  }

  /**
   * @param {Look} look
   * @param {number} pxAUnit
   */
  #imageOf(look, pxAUnit) {
    const [, , width, height] = look.box;
    if (!(width > 0 && height > 0 && pxAUnit > 0)) return undefined;
    const isSmall = Math.max(width, height) * pxAUnit < SMALL_PX;
    const density = 2 ** ((Math.ceil(2 * Math.log2(pxAUnit)) + Number(isSmall)) / 2);
    const columns = Math.min(Math.ceil(width * density), MAX_SIDE_PX);
    const rows = Math.min(Math.ceil(height * density), MAX_SIDE_PX);
    const size = (columns << 16) | rows;
    let image = look.images.get(size);
    if (!image) {
      this.#makeRoom(4 * columns * rows);
      look.images.set(size, (image = this.#makeImage(look, columns, rows)));
    }
    return image;
  }

  /**
   * @param {Look} look
   * @param {number} columns
   * @param {number} rows
   * @returns {LookImage}
   */
  #makeImage({ box, commands }, columns, rows) {
    const [width, height] = [columns + 2 * BORDER_PX, rows + 2 * BORDER_PX];
    const [across, down] = [columns / box[2], rows / box[3]];
    const [left, top] = [box[0] - BORDER_PX / across, box[1] - BORDER_PX / down];
    const canvas = Object.assign(this.#scratch.canvas, { width, height });
    this.#scratch.rect(BORDER_PX, BORDER_PX, columns, rows);
    this.#scratch.clip();
    this.#paintLook(commands, [across, 0, 0, down, -across * left, -down * top]);
    return {
      bitmap: canvas.transferToImageBitmap(),
      box: [left, top, width / across, height / down],
      tinted: new Map(),
      atlas: undefined,
      cell: 0,
    };
  }

  /** @param {number} bytes */
  #makeRoom(bytes) {
    if (this.#keptBytes > MAX_KEPT_BYTES) {
      this.#kept.forEach((images) => images.clear());
      this.#kept.clear();
      this.#keptBytes = 0;
    }
    this.#keptBytes += bytes + ENTRY_BYTES;
  }
}
