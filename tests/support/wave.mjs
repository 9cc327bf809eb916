/** A WAV file of a square wave at half of full scale: mono, 16 bits, 22,050 Hz. */
export function waveFile(hz, seconds) {
  const rate = 22050;
  const samples = Int16Array.from({ length: rate * seconds }, (_, i) =>
    ((i * hz) / rate) % 1 < 0.5 ? 16384 : -16384,
  );
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  return Buffer.concat([
    Buffer.from('RIFF'),
    words(36 + samples.byteLength),
    Buffer.from('WAVEfmt '),
    words(16, 0x10001, rate, 2 * rate, 0x100002),
    Buffer.from('data'),
    words(samples.byteLength),
    Buffer.from(samples.buffer),
  ]);
}
