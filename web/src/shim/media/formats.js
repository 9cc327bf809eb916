// The size of a picture and the length of a sound, from their files. Browsers' own decoders
// disagree on lengths, and the module has none.
import { toBinary } from './text.js';

/** What a sound is taken to last if its format is not known here. */
const UNKNOWN_SOUND = { seconds: 1, channels: 2 };
const MP3_KBPS = [
  [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
  [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
];

/** @param {Uint8Array} bytes */
const reader = (bytes) => ({
  view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
  text: (/** @type {number} */ at, size = 4) => toBinary(bytes.subarray(at, at + size)),
});

/** @param {string} svg */
function svgSize(svg) {
  const tag = /<svg\b[^>]*>/.exec(svg)?.[0];
  if (!tag) return undefined;
  const stated = (/** @type {string} */ name) =>
    Number(new RegExp(`\\s${name}=["']([\\d.]+)(px)?["']`).exec(tag)?.[1]);
  const box = /viewBox=["']([^"']*)/
    .exec(tag)?.[1]
    .trim()
    .split(/[\s,]+/);
  const size = [
    stated('width') || Number(box?.[2] ?? 300),
    stated('height') || Number(box?.[3] ?? 150),
  ];
  return size.map(Math.round);
}

/**
 * Of a PNG, JPEG, GIF, WebP, AVIF, BMP or SVG file.
 * @param {Uint8Array} bytes
 * @returns {number[] | undefined} the width and the height
 */
export function pictureSize(bytes) {
  const { view, text } = reader(bytes);
  try {
    if (text(1, 3) === 'PNG') return [view.getUint32(16), view.getUint32(20)];
    if (text(0) === 'GIF8') return [view.getUint16(6, true), view.getUint16(8, true)];
    if (text(0, 2) === 'BM') return [view.getInt32(18, true), Math.abs(view.getInt32(22, true))];
    if (text(8, 8) === 'WEBPVP8X')
      return [24, 27].map((at) => (view.getUint32(at - 1, true) >>> 8) + 1);
    if (text(8, 8) === 'WEBPVP8 ') return [26, 28].map((at) => view.getUint16(at, true) & 0x3fff);
    if (text(8, 8) === 'WEBPVP8L')
      return [0, 14].map((bit) => ((view.getUint32(21, true) >> bit) & 0x3fff) + 1);
    if (text(4, 7) === 'ftypavi')
      return [8, 12].map((at) => view.getUint32(text(0, 2048).indexOf('ispe') + at));
    if (view.getUint16(0) !== 0xffd8) return svgSize(text(0, 4096));
    for (let at = 2; ; at += 2 + view.getUint16(at + 2)) {
      const isFrame = [0xffc0, 0xffc1, 0xffc2].includes(view.getUint16(at));
      if (isFrame) return [view.getUint16(at + 7), view.getUint16(at + 5)];
    }
  } catch {
    return undefined;
  }
}

/** @param {Uint8Array} bytes */
function mp3Length(bytes) {
  const tagged = bytes[0] === 0x49 && bytes[1] === 0x44;
  let at = tagged ? 10 + ((bytes[6] << 21) | (bytes[7] << 14) | (bytes[8] << 7) | bytes[9]) : 0;
  const sound = { seconds: 0, channels: 2 };
  while (at + 4 <= bytes.length) {
    const version = (bytes[at + 1] >> 3) & 3;
    const isLayer3 = bytes[at] === 0xff && (bytes[at + 1] & 0xe6) === 0xe2;
    const kbps = isLayer3 && MP3_KBPS[+(version === 3)][bytes[at + 2] >> 4];
    const rate = kbps && [44100, 48000, 32000][(bytes[at + 2] >> 2) & 3] / [4, NaN, 2, 1][version];
    const samples = version === 3 ? 1152 : 576;
    if (kbps && rate) {
      sound.seconds += samples / rate;
      sound.channels = bytes[at + 3] >> 6 === 3 ? 1 : 2;
      at += Math.floor((samples * 125 * kbps) / rate) + ((bytes[at + 2] >> 1) & 1);
    } else at++;
  }
  return sound;
}

/** @param {Uint8Array} bytes */
function readSound(bytes) {
  const { view, text } = reader(bytes);
  if (text(8) === 'WAVE') {
    /** @type {Record<string, number>} */
    const chunks = {};
    for (let at = 12; !chunks.data; at += 8 + 2 * Math.ceil(view.getUint32(at + 4, true) / 2)) {
      chunks[text(at).trim()] = at + 8;
    }
    const size = Math.min(view.getUint32(chunks.data - 4, true), bytes.length - chunks.data);
    return {
      seconds: size / view.getUint32(chunks.fmt + 8, true),
      channels: bytes[chunks.fmt + 2],
    };
  }
  if (text(0) === 'OggS') {
    const tail = Math.max(0, bytes.length - 66000);
    const samples = view.getUint32(tail + text(tail, 66000).lastIndexOf('OggS') + 6, true);
    if (text(28) === 'Opus')
      return { seconds: (samples - view.getUint16(38, true)) / 48000, channels: bytes[37] };
    return { seconds: samples / view.getUint32(40, true), channels: bytes[39] };
  }
  if (text(0) === 'fLaC') {
    return {
      seconds: view.getUint32(22) / (view.getUint32(18) >>> 12),
      channels: ((bytes[20] >> 1) & 7) + 1,
    };
  }
  if (text(4) !== 'ftyp') return mp3Length(bytes);
  let at = 0;
  while (text(at + 4) !== 'moov') at += Math.max(8, view.getUint32(at));
  at += text(at, 4096).indexOf('mvhd');
  return { seconds: view.getUint32(at + 20) / view.getUint32(at + 16), channels: 2 };
}

/**
 * Of a WAV, Ogg, FLAC, MP3 or MP4 file.
 * @param {Uint8Array} bytes
 */
export function soundLength(bytes) {
  try {
    const sound = readSound(bytes);
    return sound.seconds > 0 && isFinite(sound.seconds) ? sound : UNKNOWN_SOUND;
  } catch {
    return UNKNOWN_SOUND;
  }
}
