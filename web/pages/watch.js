// The replay viewer: a board's run, the player's last one, or a file.
import { Stage, Viewer } from '../src/browser/index.js';
import { messageOf } from '../src/error.js';
import { Refusal } from '../src/service.js';
import { Shelf } from '../src/shelf.js';
import { addDiagnostics } from './diagnostics.js';
import { byId, element, setLink, showFailure } from './dom.js';
import { formatNumber } from './format.js';
import { operatorService } from './operator-key.js';
import { findLastRun, readReplay } from './replays.js';
import { leaveForOwnPage, loadBuild, openSite, pageLink, query, serviceOf } from './site.js';
import { describeRun } from './status.js';
import { setUpTransport } from './transport.js';

const ALTERED = 'It has been altered, or was made with another build of the game.';
/**
 * The library's own messages are for a developer.
 * @type {Record<string, string | undefined>}
 */
const FAULTS = {
  not_replay: 'It is not a replay.',
  truncated: 'It was cut short, so its end is missing.',
  damaged: 'It is damaged.',
  version: 'It was made with a newer version of the game.',
  too_large: 'It is too large to be a replay.',
  cheat: 'It was played with a cheat on.',
  desync: ALTERED,
  wrong_result: ALTERED,
};

/**
 * @typedef {import('./site.js').Site} Site
 * @typedef {import('./replays.js').Showing} Showing
 */

/** @type {Viewer | undefined} */
let viewer;
addDiagnostics(() => viewer);

/** @param {string} text "" closes the message */
function showMessage(text) {
  byId('message-text').textContent = text;
  byId('message').hidden = !text;
}

/** @param {{ status: string, label: string }} [standing] */
function showStanding(standing) {
  byId('verdict').dataset.status = standing?.status ?? '';
  byId('verdict').textContent = standing?.label ?? '';
}

/**
 * That a run plays out as it says is not the last word on one that its board has not ranked.
 * @param {Viewer} shown
 * @param {Showing['standing']} standing
 */
function showVerdict(shown, standing) {
  const isUnranked = standing && standing.status !== 'verified';
  showStanding(standing);
  showMessage(isUnranked ? standing.text : '');
  if (isUnranked) return;
  const onChange = () => {
    if (!shown.verdict) return;
    shown.removeEventListener('change', onChange);
    const { ok, reason, message } = shown.verdict;
    if (ok) return showStanding({ status: 'verified', label: 'Same run, bit for bit' });
    showStanding({ status: 'rejected', label: 'Not verified' });
    showMessage(`This replay does not prove its score. ${FAULTS[String(reason)] ?? message}`);
  };
  shown.addEventListener('change', onChange);
}

/**
 * @param {Showing} showing
 * @param {string | null} [tick] at which to wait; without one it plays
 */
async function watch({ game, replay, name, standing }, tick) {
  const stage = await Stage.create(byId('stage', 'canvas'), game);
  stage.speaker.muted = new Shelf('settings').get(game.name)?.sound === false;
  const shown = Viewer.create(stage, replay);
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
  const download = byId('download', 'a');
  URL.revokeObjectURL(download.href);
  download.href = URL.createObjectURL(new Blob([new Uint8Array(replay)]));
  download.download = `${game.name}-${claim.score}.srr`;

  showVerdict(shown, standing);
  shown.addEventListener('error', (event) => showFailure(/** @type {ErrorEvent} */ (event).error));
  setUpTransport(shown);
  document.body.dataset.phase = 'watching';
  if (tick && /^\d+$/.test(tick)) shown.seek(Number(tick));
  else shown.play();
}

/**
 * Back leads to the very page that linked here, if that is one of this site's.
 * @param {string} otherwise
 */
function setBack(otherwise) {
  const folder = new URL('.', location.href).href;
  const { referrer } = document;
  const isOurs = referrer.startsWith(folder) && new URL(referrer).pathname !== location.pathname;
  setLink('back', isOurs ? referrer : otherwise);
}

/**
 * @param {Site} site
 * @param {string} id
 */
async function watchStoredRun(site, id) {
  const service = operatorService(site) ?? serviceOf(site);
  await site.account?.ready;
  const run = await service.run(id);
  const standing = describeRun(run);
  setBack(pageLink('board', { board: run.board, period: run.period }));
  let replay;
  try {
    replay = await service.replay(id);
  } catch (error) {
    if (!(error instanceof Refusal) || error.temporary) throw error;
    byId('title').replaceChildren(element('bdi', {}, run.name));
    showStanding(standing);
    byId('why-not').textContent = standing.status === 'verified' ? error.message : standing.text;
    document.body.dataset.phase = 'unavailable';
    return;
  }
  const game = await loadBuild(site, run.build);
  if (leaveForOwnPage(site, game)) return;
  await watch({ game, replay, name: run.name, standing }, query.get('tick'));
}

/**
 * @param {Site} site
 * @param {string} id
 */
async function watchMatch(site, id) {
  const service = serviceOf(site);
  const [match, replay] = await Promise.all([service.match(id), service.matchReplay(id)]);
  setLink('back', pageLink('matches', { board: match.board }));
  const name = match.players.map((each) => each.name || 'A former player').join(' · ');
  await watch({ game: await loadBuild(site, match.build), replay, name }, query.get('tick'));
}

/** @param {Site} site */
function acceptFiles(site) {
  const open = async (/** @type {File | undefined} */ file) => {
    if (!file) return;
    try {
      await watch(await readReplay(site, file, file.name));
      history.replaceState(null, '', 'watch.html');
    } catch (error) {
      const fault = FAULTS[Object(error).reason] ?? messageOf(error);
      showMessage(`${file.name} did not open. ${fault}`);
    }
  };
  const chooser = byId('file', 'input');
  byId('open').onclick = byId('choose').onclick = () => chooser.click();
  chooser.onchange = async () => {
    await open(chooser.files?.[0]);
    chooser.value = '';
  };
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
}

async function main() {
  byId('close-message').onclick = () => showMessage('');
  addEventListener('keydown', ({ code }) => code === 'Escape' && showMessage(''));
  const site = await openSite();
  acceptFiles(site);
  // The first page of an export may be this one.
  setBack(site.game ? 'play.html' : './');
  const id = query.get('run');
  if (query.has('match')) return watchMatch(site, String(query.get('match')));
  if (id) return watchStoredRun(site, id);
  if (query.has('last')) {
    setLink('back', pageLink('play', { board: query.get('board'), game: query.get('game') }));
    return watch(await findLastRun(site), query.get('tick'));
  }
  if (site.replay) {
    if (byId('back', 'a').href !== document.referrer) byId('back').textContent = 'Play';
    return watch(await readReplay(site, site.replay, 'Replay'), query.get('tick'));
  }
  document.body.dataset.phase = 'choosing';
}

main().catch(showFailure);
