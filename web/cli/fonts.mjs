// Reads the widths of a game's own font, which the shim gives as the size of text in it.
import { brotliDecompressSync, inflateSync } from 'node:zlib';

const [FIRST_CHARACTER, LAST_CHARACTER] = [32, 255];
/** The first of the tags that WOFF2 gives by number. */
const KNOWN_TAGS = ['cmap', 'head', 'hhea', 'hmtx'];
const [GLYF, LOCA, SPELLED_OUT] = [10, 11, 63];

/** @param {Buffer} file */
function woff2Tables(file) {
  let at = 48;
  /** @type {(sum?: number) => number} */
  const base128 = (sum = 0) =>
    file[at] & 128 ? base128(sum * 128 + file[at++] - 128) : sum * 128 + file[at++];
  const entries = Array.from({ length: file.readUInt16BE(12) }, () => {
    const [tag, transform] = [file[at] & 63, file[at++] >> 6];
    if (tag === SPELLED_OUT) at += 4;
    const size = base128();
    const transformed = tag === GLYF || tag === LOCA ? transform === 0 : transform !== 0;
    return { name: transformed ? '' : KNOWN_TAGS[tag], size: transformed ? base128() : size };
  });
  const data = brotliDecompressSync(file.subarray(at, at + file.readUInt32BE(20)));
  at = 0;
  return Object.fromEntries(
    entries.map(({ name, size }) => [name, data.subarray(at, (at += size))]),
  );
}

/** @type {(file: Buffer) => Record<string, Buffer>} */
function tablesOf(file) {
  const signature = file.toString('latin1', 0, 4);
  if (signature === 'wOF2') return woff2Tables(file);
  const isWoff = signature === 'wOFF';
  const tables = Array.from({ length: file.readUInt16BE(isWoff ? 12 : 4) }, (_, i) => {
    const entry = isWoff ? 44 + 20 * i : 12 + 16 * i;
    const [offset, size] = (isWoff ? [4, 8] : [8, 12]).map((field) =>
      file.readUInt32BE(entry + field),
    );
    const stored = file.subarray(offset, offset + size);
    const isPacked = isWoff && size < file.readUInt32BE(entry + 12);
    return [file.toString('latin1', entry, entry + 4), isPacked ? inflateSync(stored) : stored];
  });
  return Object.fromEntries(tables);
}

/** Looks a character up in the character map of format 4, which every font for the web has. */
function glyphOf(/** @type {Buffer} */ cmap, /** @type {number} */ character) {
  const starts = Array.from({ length: cmap.readUInt16BE(2) }, (_, i) =>
    cmap.readUInt32BE(8 + 8 * i),
  );
  const map = cmap.subarray(starts.find((start) => cmap.readUInt16BE(start) === 4));
  const stride = map.readUInt16BE(6);
  let at = 14;
  while (map.readUInt16BE(at) < character) at += 2;
  const [first, delta, range] = [1, 2, 3].map((list) => map.readUInt16BE(at + 2 + list * stride));
  if (character < first) return 0;
  const found = range
    ? map.readUInt16BE(at + 2 + 3 * stride + range + 2 * (character - first))
    : character;
  return found && (found + delta) & 0xffff;
}

/**
 * @param {Buffer} file TrueType, OpenType, WOFF or WOFF2
 * @returns {import('../src/package.js').Font | undefined} nothing for a file that cannot be read
 */
export function measureFont(file) {
  try {
    const { cmap, head, hhea, hmtx } = tablesOf(file);
    const scaled = (/** @type {number} */ units) =>
      Math.round((units * 1000) / head.readUInt16BE(18));
    const widths = Array.from({ length: LAST_CHARACTER - FIRST_CHARACTER + 1 }, (_, i) => {
      const glyph = Math.min(glyphOf(cmap, FIRST_CHARACTER + i), hhea.readUInt16BE(34) - 1);
      return scaled(hmtx.readUInt16BE(4 * glyph));
    });
    return {
      widths,
      ascent: scaled(hhea.readInt16BE(4)),
      descent: Math.abs(scaled(hhea.readInt16BE(6))),
    };
  } catch {
    return undefined;
  }
}
