// The game's own loop and drawing. Samerun gets the events and the time, and keeps the score honest.
import { Account, Ranking } from 'samerun';
import { RATE, orbit } from './orbit.js';

const RINGS_PX = [260, 400];
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
const status = /** @type {HTMLElement} */ (document.querySelector('p'));

const account = new Account(location.origin, 'Pilot');
const ranking = new Ranking(account, await account.service.board('orbit'));
let run = orbit.start(ranking.runOptions);
// The board's Watch links lead here, with the run in the address.
const watched = new URLSearchParams(location.search).get('run');
let playback = watched ? orbit.open(await account.service.replay(watched)) : undefined;
const openedMs = performance.now();
/** @type {ReturnType<Ranking['enter']> | undefined} set while a run is being played */
let entrance;
status.textContent = playback ? 'Replay' : 'Press Space or tap to start, and to change rings.';

/** @param {Event} event */
function press(event) {
  if (entrance) {
    run.input('jump', true, event.timeStamp);
    run.input('jump', false, event.timeStamp);
    return;
  }
  playback?.destroy();
  playback = undefined;
  run.destroy();
  run = orbit.start(ranking.runOptions);
  const advise = ({ warning = '' }) => (status.textContent = warning || 'Miss the mines.');
  advise({});
  entrance = ranking.enter(run, advise);
}

/** @param {NonNullable<typeof entrance>} entered */
async function submit(entered) {
  const standing = await ranking.submit(entered, { replay: run.finish(), digest: run.digest });
  if (standing.status === 'verified') {
    status.textContent = `Verified: ${standing.score} points, rank ${standing.rank}.`;
  } else if ('message' in standing) {
    status.textContent = standing.message;
  }
}

/** @type {(turns: number, ringPx: number, radiusPx: number, colour: string) => void} */
function dot(turns, ringPx, radiusPx, colour) {
  const angle = turns * 2 * Math.PI;
  pen.beginPath();
  pen.arc(500 + ringPx * Math.sin(angle), 500 - ringPx * Math.cos(angle), radiusPx, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

function draw() {
  const { turns, turnsBefore, outer, mines, score } = (playback ?? run).state;
  pen.clearRect(0, 0, canvas.width, canvas.height);
  for (const ringPx of [...RINGS_PX].reverse()) {
    dot(0, 0, ringPx + 2, '#2c3566');
    dot(0, 0, ringPx - 2, '#0d1022');
  }
  dot(0, 0, 150, '#3b5bdb');
  for (const mine of mines) dot(mine.turns, RINGS_PX[+mine.outer], 22, '#ff6b6b');
  const blend = playback ? 1 : run.clock.blend;
  dot(turnsBefore + (turns - turnsBefore) * blend, RINGS_PX[+outer], 18, '#ffe066');
  pen.font = '120px system-ui';
  pen.textAlign = 'center';
  pen.fillText(String(score), 500, 540);
}

/** @param {number} nowMs */
function frame(nowMs) {
  while (playback && playback.tick < ((nowMs - openedMs) * RATE) / 1000) {
    if (playback.step()) continue;
    status.textContent = `That run scored ${playback.state.score}. Press Space or tap to play.`;
    break;
  }
  if (entrance) {
    run.advance(nowMs);
    if (run.over) {
      submit(entrance);
      entrance = undefined;
    }
  }
  draw();
  requestAnimationFrame(frame);
}

canvas.addEventListener('pointerdown', press);
addEventListener('keydown', (event) => event.code === 'Space' && !event.repeat && press(event));
document.addEventListener('visibilitychange', ({ timeStamp }) =>
  document.hidden ? run.clock.pause(timeStamp) : run.clock.resume(timeStamp),
);
requestAnimationFrame(frame);
