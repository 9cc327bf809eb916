import { testGame } from './games.mjs';

testGame('sopwith', {
  moves: [
    ['', 30],
    ['KeyX', 60],
    ['Comma Space', 12],
    ['Space', 30],
  ],
  ending: [['ControlLeft KeyC', 30]],
  colours: 4,
});
