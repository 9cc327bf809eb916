import { testGame } from './games.mjs';

const fire = ['ControlLeft', 40];

// Through the title, two menus, a cutscene and a briefing.
testGame('starfighter', {
  moves: [
    ['', 60],
    fire,
    fire,
    fire,
    fire,
    ['', 90],
    ['Escape', 90],
    fire,
    ['', 120],
    ['ControlLeft ArrowRight', 60],
  ],
  // Escape gives up only in a pause.
  ending: [
    ['KeyP', 10],
    ['Escape', 60],
  ],
  colours: 100,
});
