// Orbit: circle a planet, and change rings to miss the mines. This file is the whole simulation; it
// knows no canvas, clock or Math.random, so the browser and the verifier can both run it.
import { defineGame } from 'samerun/sim';

export const RATE = 60;
const HIT_TURNS = 0.02;

export class Orbit {
  score = 0;
  ended = false;
  /** How far round the ship has come, in turns. Plain numbers are fine for + − × ÷. */
  turns = 0;
  turnsBefore = 0;
  outer = false;
  /** @type {{ turns: number, outer: boolean }[]} */
  mines = [];

  /** @param {import('samerun/sim').Rng} dice */
  constructor(dice) {
    this.dice = dice;
  }

  /** @param {import('samerun/sim').Inputs} inputs */
  step(inputs) {
    if (inputs.presses('jump') % 2 === 1) this.outer = !this.outer;
    this.turnsBefore = this.turns;
    this.turns += (0.2 + Math.min(this.score, 60) * 0.004) / RATE;

    const last = this.mines.at(-1)?.turns ?? 0.2;
    if (last < this.turns + 0.5) {
      const gap = 0.09 + this.dice.random() * 0.12;
      this.mines.push({ turns: last + gap, outer: this.dice.below(2) === 1 });
    }
    const [next] = this.mines;
    this.ended = next.outer === this.outer && Math.abs(next.turns - this.turns) < HIT_TURNS;
    if (next.turns < this.turns - HIT_TURNS) {
      this.mines.shift();
      this.score++;
    }
  }

  /** @param {import('samerun/sim').Digest} digest */
  digest(digest) {
    digest.f64('turns', this.turns);
    digest.bool('outer', this.outer);
    digest.rng('dice', this.dice);
    digest.list('mines', this.mines, (mine) => {
      digest.f64('turns', mine.turns);
      digest.bool('outer', mine.outer);
    });
  }
}

export const orbit = defineGame({
  name: 'orbit',
  rules: 1,
  rate: RATE,
  inputs: [{ name: 'jump' }],
  stats: ['turns'],
  create: (world) => new Orbit(world.stream('mines')),
});
