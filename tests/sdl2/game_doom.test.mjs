import { testGame } from './games.mjs';

testGame('chocolate-doom', {
  moves: [
    ['', 120],
    ['ArrowUp', 60],
    ['ControlRight', 30],
  ],
  ending: [
    ['F10', 10],
    ['KeyY', 30],
  ],
  colours: 50,
});
