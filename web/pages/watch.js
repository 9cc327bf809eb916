// The replay viewer: a board's run, the player's last one, or a file.
import { isForPage } from '../src/browser/devices.js';
import { Stage, Viewer } from '../src/browser/index.js';
import { fromBase64, readBytes } from '../src/bytes.js';
import { SamerunError, messageOf } from '../src/error.js';
import { inspectReplay, loadGame } from '../src/index.js';
import { Shelf } from '../src/shelf.js';
import { addDiagnostics } from './diagnostics.js';
import { byId, element, setLink, showFailure } from './dom.js';
import { formatNumber, formatTicks } from './format.js';
import { findGame, loadBuild, openSite, pageLink, query, serviceOf } from './site.js';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
const SKIP_SECONDS = 5;
/** `SR_MAX_REPLAY_BYTES` */
const MAX_REPLAY_BYTES = 16 << 20;

/**
 * @typedef {import('./site.js').Site} Site
 * @typedef {{ game: import('../src/game.js').Game, replay: Uint8Array, name: string }} Showing
 */

/** @type {Viewer | undefined} */
let viewer;
addDiagnostics(() => viewer);

/** @param {Viewer} shown */
function showProgress({ playing, tick, ticks, run, verdict }) {
  const toggle = byId('toggle');
  toggle.className = `icon ${playing ? 'pause' : 'play'}`;
  toggle.setAttribute('aria-label', playing ? 'Pause' : 'Play');
  byId('scrubber', 'input').value = String(tick);
  const { rate } = run.game;
  byId('time').textContent = `${formatTicks(tick, rate)} / ${formatTicks(ticks, rate)}`;
  if (verdict && !byId('verdict').dataset.status) {
    byId('verdict').dataset.status = verdict.ok ? 'verified' : 'rejected';
    byId('verdict').textContent = verdict.ok ? 'Same run, bit for bit' : String(verdict.message);
  }
}

/** @param {Viewer} shown */
function setUpTransport(shown) {
  const toggle = () => (shown.playing ? shown.pause() : shown.play());
  byId('toggle').onclick = byId('stage').onclick = toggle;

  const scrubber = byId('scrubber', 'input');
  scrubber.max = String(shown.ticks);
  scrubber.oninput = () => shown.seek(scrubber.valueAsNumber);

  const speed = byId('speed', 'select');
  speed.replaceChildren(...SPEEDS.map((s) => new Option(`${s}×`, String(s), false, s === 1)));
  speed.onchange = () => shown.setSpeed(Number(speed.value));

  const skip = (/** @type {number} */ ticks) => shown.seek(shown.tick + ticks);
  const stepBy = (/** @type {number} */ ticks) => {
    shown.pause();
    skip(ticks);
  };
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    Space: toggle,
    ArrowLeft: () => skip(-SKIP_SECONDS * shown.run.game.rate),
    ArrowRight: () => skip(SKIP_SECONDS * shown.run.game.rate),
    Comma: () => stepBy(-1),
    Period: () => stepBy(1),
    Home: () => shown.seek(0),
    End: () => shown.seek(shown.ticks),
  };
  window.onkeydown = (event) => {
    const act = keys[event.code];
    if (!act || event.altKey || shown.stopped || isForPage(event)) return;
    event.preventDefault();
    act();
  };
}

/** @param {Showing} showing */
async function watch({ game, replay, name }) {
  const stage = await Stage.create(byId('stage', 'canvas'), game);
  stage.speaker.muted = new Shelf('settings').get(game.name)?.sound === false;
  const shown = new Viewer(stage, replay);
  viewer?.destroy();
  viewer?.stage.destroy();
  viewer?.stage.game.destroy();
  viewer = shown;

  const claim = /** @type {import('../src/core.js').Claim} */ (shown.run.claim);
  const outcome = claim.truncated ? 'cut short' : `score ${formatNumber(claim.score)}`;
  byId('title').replaceChildren(
    element('bdi', {}, name),
    element('small', {}, `${game.title} · ${outcome}`),
  );
  document.title = `${game.title} replay`;
  byId('verdict').textContent = byId('verdict').dataset.status = '';
  const download = byId('download', 'a');
  URL.revokeObjectURL(download.href);
  download.href = URL.createObjectURL(new Blob([new Uint8Array(replay)]));
  download.download = `${game.name}-${claim.score}.srr`;

  shown.addEventListener('change', () => showProgress(shown));
  shown.addEventListener('error', (event) => showFailure(/** @type {ErrorEvent} */ (event).error));
  setUpTransport(shown);
  document.body.dataset.phase = 'watching';
  shown.play();
}

/**
 * @param {Site} site
 * @param {string} id
 */
async function findStoredRun(site, id) {
  const service = serviceOf(site);
  const [run, replay] = await Promise.all([service.run(id), service.replay(id)]);
  setLink('back', pageLink('board', { board: run.board, period: run.period }));
  return { game: await loadBuild(site, run.build), replay, name: run.name };
}

/** @param {Site} site */
async function findLastRun(site) {
  const { game } = await findGame(site);
  const last = new Shelf('last').get(game.name);
  if (!last) throw new SamerunError('not_found', 'This browser has kept no run of that game.');
  setLink('back', pageLink('play', { board: query.get('board'), game: query.get('game') }));
  return { game, replay: fromBase64(last), name: 'Your last run' };
}

/**
 * The build that plays a replay: an export's own, or one of the service's with its game and rules.
 * @param {Site} site
 * @param {Uint8Array} replay
 */
async function findBuild(site, replay) {
  const { header } = await inspectReplay(replay);
  if (site.game) return loadGame(site.game);
  const service = serviceOf(site);
  const all = (await Promise.all([service.boards(), service.games()])).flat();
  const builds = all.filter(({ game, build }) => build && game === header.game);
  // With other rules it fails to open, and the message names both.
  const found = builds.find(({ rules }) => rules === header.rules) ?? builds[0];
  if (!found) throw new SamerunError('wrong_game', `The game "${header.game}" is not served here.`);
  return loadBuild(site, found.build);
}

/** @param {Site} site */
function acceptFiles(site) {
  const open = async (/** @type {File | undefined} */ file) => {
    if (!file) return;
    try {
      // One byte past the limit is enough to be refused for it.
      const replay = await readBytes(await file.slice(0, MAX_REPLAY_BYTES + 1).arrayBuffer());
      await watch({ game: await findBuild(site, replay), replay, name: file.name });
    } catch (error) {
      viewer?.pause();
      byId('file-problem').textContent = `${file.name}: ${messageOf(error)}`;
      document.body.dataset.phase = 'choosing';
    }
  };
  const chooser = byId('file', 'input');
  chooser.onchange = () => open(chooser.files?.[0]);
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
}

async function main() {
  const site = await openSite();
  acceptFiles(site);
  const id = query.get('run');
  if (id) return watch(await findStoredRun(site, id));
  if (query.has('last')) return watch(await findLastRun(site));
  if (site.replay) {
    const replay = await readBytes(site.replay);
    return watch({ game: await findBuild(site, replay), replay, name: site.replay });
  }
  document.body.dataset.phase = 'choosing';
}

main().catch(showFailure);
