// Runs the ticks of a file in Node's own engine, and prints the seconds that its main thread took,
// and the last hash. The shim takes the globals over, so this is a process of its own.
import { readFileSync } from 'node:fs';
import { runInThisContext } from 'node:vm';
import { fromPackage } from '../../tests/javascript/shared.mjs';

const [INIT, STEP, HASH] = [1, 2, 3];
const { findPackage, openPackage } = await fromPackage('src/package.js');
const { ScriptGame } = await fromPackage('src/frame/inside/script-game.js');
const { Writer } = await fromPackage('src/wire.js');

const { stdout, argv } = process;
const opened = openPackage(findPackage(readFileSync(argv[2])).bytes);
const { seed, steps } = JSON.parse(readFileSync(argv[3], 'utf8'));
const { instance } = await WebAssembly.instantiate(opened.part(...opened.index.browserWasm));
const threadSeconds = () => parseInt(readFileSync('/proc/thread-self/schedstat', 'utf8')) / 1e9;

const before = threadSeconds();
const game = new ScriptGame(opened, instance.exports, runInThisContext);
game.serve(INIT, new Writer().u64(BigInt(seed)).u32(0).varint(0).finish());
let hash = game.serve(HASH, new Uint8Array());
for (const step of steps) {
  game.serve(STEP, Uint8Array.from(step));
  hash = game.serve(HASH, new Uint8Array());
}
stdout.write(JSON.stringify({ seconds: threadSeconds() - before, hash: hash.join() }));
