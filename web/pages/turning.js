// Phones that are held one way or the other.
import { ListReader } from '../src/browser/list.js';
import { byId } from './dom.js';
import { ASPECT } from './planner.js';

/** How many times more of the screen a picture must cover to be worth showing sideways. */
const WORTH_TURNING = 1.7;

/** @typedef {import('../src/run.js').Run} Run */

/**
 * The share of a screen that is not bars.
 * @param {Run} run
 * @param {number} width
 * @param {number} height
 */
function coverage(run, width, height) {
  const { leftPx, topPx } = new ListReader(run.draw({ width, height }));
  return (1 - (2 * leftPx) / width) * (1 - (2 * topPx) / height);
}

/**
 * Whether bars would take most of a phone that is held upright.
 * @param {Run} run
 */
export const isCrampedUpright = (run) =>
  !(ASPECT in run.header.params) && coverage(run, 390, 844) < 1 / 3;

const isUpright = () => innerHeight > innerWidth;

/**
 * A run keeps the shape that it began with, which is a narrow strip on a phone that has been turned
 * since. So the picture turns with the phone, as if the screen were locked.
 */
export class Turning {
  #wasUpright = isUpright();
  #isUpright = this.#wasUpright;
  #angle = screen.orientation?.angle ?? 0;

  /** Whether the phone has been turned since the last call. */
  hasTurned() {
    const before = this.#isUpright;
    this.#isUpright = isUpright();
    return before !== this.#isUpright && matchMedia('(pointer: coarse)').matches;
  }

  /** @param {Run} run */
  follow(run) {
    const turns =
      isUpright() !== this.#wasUpright &&
      coverage(run, innerHeight, innerWidth) >
        WORTH_TURNING * coverage(run, innerWidth, innerHeight);
    const wentRight = ((screen.orientation?.angle ?? 0) - this.#angle + 360) % 360 === 270;
    Turning.show(turns ? (wentRight ? 1 : -1) : 0);
  }

  /** @param {number} quarters of a turn, clockwise */
  static show(quarters) {
    byId('picture').dataset.turn = String(quarters);
    byId('turned').hidden = quarters === 0;
  }
}
