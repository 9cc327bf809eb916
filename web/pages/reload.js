import { readBytes } from '../src/bytes.js';
import { sleep } from '../src/service.js';

const POLL_MS = 300;

/**
 * Calls back with the bytes of a file each time that they have changed, for as long as the page
 * lasts. While the file cannot be read, as during a build, it waits.
 * @param {string} file
 * @param {(bytes: Uint8Array) => Promise<void>} onChange
 */
export async function watchFile(file, onChange) {
  const read = () => readBytes(`${file}?at=${Date.now()}`).catch(() => undefined);
  let known = await read();
  for (;;) {
    await sleep(POLL_MS);
    const bytes = await read();
    const same = known?.length === bytes?.length && known?.every((byte, i) => byte === bytes?.[i]);
    if (!bytes || same) continue;
    known = bytes;
    await onChange(bytes);
  }
}
