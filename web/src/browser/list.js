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
};

/** Of the header's scale, which its offset and background follow. */
const SCALE_OFFSET = 24;

const decoder = new TextDecoder();

/** Reads the header, and then each field that is asked for. Past the end it throws. */
export class ListReader {
  #list;
  #view;
  #at = SCALE_OFFSET;

  /** @param {Uint8Array} list */
  constructor(list) {
    this.#list = list;
    this.#view = new DataView(list.buffer, list.byteOffset, list.length);
    this.scale = this.number();
    this.leftPx = this.number();
    this.topPx = this.number();
    this.background = this.word();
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

  text() {
    const length = this.byte();
    this.#at += length;
    return decoder.decode(this.#list.subarray(this.#at - length, this.#at));
  }

  /** @param {number} bytes */
  skip(bytes) {
    this.#at += bytes;
  }
}
