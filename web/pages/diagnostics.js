import { element } from './dom.js';

const REFRESH_MS = 250;

/** @param {import('../src/browser/meter.js').Meter} meter */
const times = (meter) => `${meter.mean.toFixed(2)} ms, worst ${meter.worst.toFixed(1)}`;

/**
 * @param {import('../src/browser/stage.js').Stage} stage
 * @param {import('../src/run.js').Run} run
 */
function describe(stage, run) {
  const { frame, tick, draw, paint } = stage.meters;
  const audio = stage.speaker.latency;
  return [
    `frame  ${times(frame)} (${frame.mean > 0 ? Math.round(1000 / frame.mean) : 0} fps)`,
    `tick   ${times(tick)}`,
    `draw   ${times(draw)}`,
    `paint  ${times(paint)} (${stage.commands} commands)`,
    audio
      ? `audio  ${audio.ms.toFixed(1)} ms, ${audio.felt} (buffer ${audio.bufferMs.toFixed(1)} ms)`
      : 'audio  not started',
    `screen ${stage.canvas.width} × ${stage.canvas.height}`,
    `run    ${run.tick} ticks, ${run.clock.timing.droppedTicks} dropped`,
    `digest ${run.digest}`,
  ].join('\n');
}

/** @param {import('../src/match.js').Match['info']} info */
const describeMatch = ({ pingMs, rollbacks, rolledBackTicks, inputsLate, inputsSent }) =>
  `\nping   ${pingMs} ms, ${inputsLate} of ${inputsSent} inputs late` +
  `\nback   ${rollbacks} rollbacks, ${rolledBackTicks} ticks`;

/**
 * Adds the overlay of frame, tick and audio times, which F3 shows and hides.
 * @param {() => import('../src/browser/show.js').Show & { run: import('../src/run.js').Run,
 *   match?: import('../src/match.js').Match } | undefined} current
 */
export function addDiagnostics(current) {
  const overlay = document.body.appendChild(element('pre', { class: 'diagnostics', hidden: '' }));
  addEventListener('keydown', (event) => {
    if (event.code !== 'F3') return;
    event.preventDefault();
    overlay.hidden = !overlay.hidden;
  });
  setInterval(() => {
    const show = current();
    if (overlay.hidden || !show || show.stopped) return;
    overlay.textContent = describe(show.stage, show.run);
    if (show.match) overlay.append(describeMatch(show.match.info));
  }, REFRESH_MS);
  return overlay;
}
