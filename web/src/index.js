// What works both in browsers and in Node. "samerun/browser" adds the canvas, sound and devices.
export { Account } from './account.js';
export { Controls } from './controls.js';
export { Play } from './play.js';
export { loadCore } from './core.js';
export { SamerunError } from './error.js';
export { Game, loadGame } from './game.js';
export { Match, checkChance } from './match.js';
export { Outbox } from './outbox.js';
export { Ranking } from './ranking.js';
export { inspectReplay } from './replay.js';
export { RoomLink } from './room_link.js';
export { Run } from './run.js';
export { Refusal, Service } from './service.js';
