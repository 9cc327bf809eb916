// Plays and shows games on a canvas.
export { Devices } from './devices.js';
export { Host } from './host.js';
export { MatchHost } from './match_host.js';
export { Painter } from './painter.js';
export { Speaker } from './speaker.js';
export { Sprites } from './sprites.js';
export { Stage } from './stage.js';
export { Viewer } from './viewer.js';
