// For a simulation that is written in JavaScript. Importing this loads samerun.wasm, and gives
// `Math` the same bits in every engine.
export { Digest } from './digest.js';
export * as fx from './fx.js';
export { SimulationPlayback, SimulationRun, defineGame } from './game.js';
export { findLeak } from './leaks.js';
export { Inputs, Player, Recorder } from './replay.js';
export { Rng } from './rng.js';
export * as vec from './vec.js';
