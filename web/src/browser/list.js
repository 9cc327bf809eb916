// Reads a draw list. docs/draw-list.md gives the bytes.

export const OP = {
  rect: 1,
  roundRect: 2,
  circle: 3,
  ring: 4,
  polyline: 5,
  polygon: 6,
  gradient: 7,
  radial: 8,
  text: 9,
  sprite: 10,
  mask: 11,
  maskOut: 12,
  region: 13,
  ghost: 14,
  push: 15,
  pop: 16,
  transform: 17,
  alpha: 18,
  additive: 19,
  pixels: 20,
  music: 21,
  look: 22,
  stamps: 23,
};

/** The offsets in one stamp of a batch, and its size. */
export const STAMP = { x: 0, y: 4, scale: 8, angle: 12, tint: 16, look: 20, bytes: 24 };

/** Of the header's scale, which its offset and background follow. */
const SCALE_OFFSET = 24;

const FLAGS_OFFSET = 6;
/** In the order of `sr_mouse_mode`. */
const MOUSE_MODES = /** @type {const} */ (['shown', 'hidden', 'captured']);

/**
 * What the game that drew a list wants of the mouse.
 * @param {Uint8Array} list
 */
export const mouseModeOf = (list) => MOUSE_MODES[(list[FLAGS_OFFSET] >> 1) & 3] ?? 'shown';

/** @type {(list: Uint8Array, mode: (typeof MOUSE_MODES)[number]) => void} */
export const setMouseMode = (list, mode) =>
  void (list[FLAGS_OFFSET] = MOUSE_MODES.indexOf(mode) << 1);

const decoder = new TextDecoder();

/** Reads each field that is asked for. Past the end it throws. */
export class CommandReader {
  #list;
  #view;
  #at = 0;

  /** @param {Uint8Array} list */
  constructor(list) {
    this.#list = list;
    this.#view = new DataView(list.buffer, list.byteOffset, list.length);
  }

  get offset() {
    return this.#at;
  }

  get done() {
    return this.#at >= this.#list.length;
  }

  byte() {
    return this.#view.getUint8(this.#at++);
  }

  count() {
    return this.byte() | (this.byte() << 8);
  }

  number() {
    this.#at += 4;
    return this.#view.getFloat32(this.#at - 4, true);
  }

  word() {
    this.#at += 4;
    return this.#view.getUint32(this.#at - 4, true);
  }

  /** @returns {[number, number, number, number]} */
  box() {
    return [this.number(), this.number(), this.number(), this.number()];
  }

  /** @param {number} length */
  bytes(length) {
    this.#at += length;
    if (this.#at > this.#list.length) throw new RangeError('the draw list is cut short');
    return this.#list.subarray(this.#at - length, this.#at);
  }

  /** @param {number} offset */
  since(offset) {
    return this.#list.subarray(offset, this.#at);
  }

  text() {
    return decoder.decode(this.bytes(this.byte()));
  }

  /** @param {number} bytes */
  skip(bytes) {
    this.#at += bytes;
  }
}

/** Reads a list's header, and stands at its commands. */
export class ListReader extends CommandReader {
  /** @param {Uint8Array} list */
  constructor(list) {
    super(list);
    this.skip(SCALE_OFFSET);
    this.scale = this.number();
    this.leftPx = this.number();
    this.topPx = this.number();
    this.background = this.word();
  }
}
