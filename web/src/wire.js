// The terms of docs/replay-format.md, for the module ABI and for a wasm file's sections.

export class Writer {
  /** @type {number[]} */
  #bytes = [];

  u8(/** @type {number | boolean} */ value) {
    this.#bytes.push(Number(value));
    return this;
  }

  u32(/** @type {number} */ value) {
    this.#bytes.push(value & 255, (value >> 8) & 255, (value >> 16) & 255, value >>> 24);
    return this;
  }

  u64(/** @type {number | bigint} */ value) {
    if (typeof value === 'number') return this.u32(value).u32(Math.floor(value / 4294967296));
    return this.u32(Number(BigInt.asUintN(32, value))).u32(
      Number(BigInt.asUintN(32, value >> 32n)),
    );
  }

  /** @returns {this} */
  varint(/** @type {number | bigint} */ value) {
    const big = BigInt(value);
    return big < 128n ? this.u8(Number(big)) : this.u8(128 + Number(big & 127n)).varint(big >> 7n);
  }

  signed(/** @type {bigint} */ value) {
    return this.varint(value < 0n ? -2n * value - 1n : 2n * value);
  }

  raw(/** @type {Iterable<number>} */ bytes) {
    for (const byte of bytes) this.#bytes.push(byte);
    return this;
  }

  text(/** @type {string} */ text) {
    const bytes = new TextEncoder().encode(text);
    return this.varint(bytes.length).raw(bytes);
  }

  /**
   * @template T
   * @param {T[]} items
   * @param {(item: T) => void} write
   */
  list(items, write) {
    this.varint(items.length);
    items.forEach(write);
    return this;
  }

  finish() {
    return new Uint8Array(this.#bytes);
  }
}

/** Throws a RangeError past the end. */
export class Reader {
  at = 0;

  constructor(/** @type {Uint8Array} */ bytes) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get left() {
    return this.bytes.length - this.at;
  }

  u8() {
    return this.view.getUint8(this.at++);
  }

  i16() {
    return this.view.getInt16((this.at += 2) - 2, true);
  }

  u32() {
    return this.view.getUint32((this.at += 4) - 4, true);
  }

  i64() {
    return this.view.getBigInt64((this.at += 8) - 8, true);
  }

  /** @returns {number} */
  varint() {
    const byte = this.u8();
    return byte < 128 ? byte : byte - 128 + 128 * this.varint();
  }

  raw(/** @type {number} */ size) {
    if (size > this.left) throw new RangeError('the bytes end too soon');
    return this.bytes.subarray(this.at, (this.at += size));
  }

  blob() {
    return this.raw(this.varint());
  }

  text() {
    return new TextDecoder().decode(this.blob());
  }
}
