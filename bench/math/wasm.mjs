// Times each function inside wasm, beside wasi-libc's doubles: node --no-liftoff wasm.mjs FILE
import { readFileSync } from 'node:fs';

const ROUNDS = 60;

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const { memory, prepare, run } = instance.exports;

function textAt(address) {
  const bytes = Buffer.from(memory.buffer, address);
  return bytes.toString('utf8', 0, bytes.indexOf(0));
}

function bestNs(floating) {
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const start = process.hrtime.bigint();
    const calls = run(floating);
    best = Math.min(best, Number(process.hrtime.bigint() - start) / calls);
  }
  return Number.isFinite(best) ? best.toFixed(2) : '-';
}

function printRow(name, ...cells) {
  console.log(name.padEnd(10), ...cells.map((cell) => cell.padStart(10)));
}

console.log(`ns a call in wasm under Node ${process.version}, best of ${ROUNDS} rounds`);
printRow('', 'samerun', 'double');
for (let index = 0, name; (name = prepare(index)) !== 0; index++) {
  printRow(textAt(name), bestNs(false), bestNs(true));
}
