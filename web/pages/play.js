// The play page: menus around a Host, and a board's tickets and verdicts.
import { Host, Stage } from '../src/browser/index.js';
import { toBase64 } from '../src/bytes.js';
import { messageOf } from '../src/error.js';
import { Ranking, loadGame } from '../src/index.js';
import { persist } from '../src/retry.js';
import { Shelf } from '../src/shelf.js';
import { addDiagnostics } from './diagnostics.js';
import { openDialog } from './dialog.js';
import { byId, hideFailure, notify, setLink, showFailure } from './dom.js';
import { formatNumber, formatPeriod, formatStanding } from './format.js';
import { Planner } from './planner.js';
import { placePlayer, setUpPlayer } from './player.js';
import { watchFile } from './reload.js';
import { showBest, showProgress, showResult, showStanding } from './result.js';
import { Settings } from './settings.js';
import { findGame, leaveForOwnPage, openSite, pageLink, query, serviceOf } from './site.js';
import { Turning, isCrampedUpright } from './turning.js';

const PERIOD_CHECK_MS = 1000;
/** A fresh reading of the board says more exactly when the next run began. */
const BOARD_STALE_MS = 60_000;

/** @typedef {import('../src/ranking.js').Standing} Standing */

/**
 * Keeps a replay for the viewer: as this tab's last run, and as the browser's.
 * @param {string} game
 * @param {Uint8Array} replay
 */
function keepLastRun(game, replay) {
  const text = toBase64(replay);
  new Shelf('last').set(game, text);
  const kept = new Shelf('last', 'sessionStorage').set(game, text);
  const from = { board: query.get('board'), game: query.get('game') };
  setLink('watch', kept ? pageLink('watch', { ...from, last: 1 }) : undefined);
}

/** One build of a game on the page. */
class PlayPage {
  #stage;
  #ranking;
  #boardProblem;
  #planner;
  #settings;
  /** The choices that the present run began with. */
  #played;
  /** @type {import('../src/ranking.js').Entrance | undefined} */
  #entrance;
  #knowsStanding = false;
  #turning = new Turning();

  /**
   * @param {Stage} stage
   * @param {Ranking} [ranking]
   * @param {string} [boardProblem] why a game that has a board is played without it
   */
  constructor(stage, ranking, boardProblem) {
    const { game, canvas } = stage;
    this.#stage = stage;
    this.#ranking = ranking;
    this.#boardProblem = boardProblem;
    this.#planner = new Planner(game, ranking);
    this.#settings = new Settings(
      game,
      () => this.#onSettings(),
      () => stage.hasGhost,
    );
    this.#played = this.#settings.choices;

    stage.fit();
    this.host = Host.create(stage, () =>
      this.#planner.plan(this.#settings.choices, canvas.width / canvas.height),
    );
    this.host.addEventListener('phase', () => this.#onPhase());
    this.host.addEventListener('start', () => this.#onStart());
    this.host.addEventListener('end', () => this.#onEnd());
    this.host.addEventListener('error', (e) => showFailure(/** @type {ErrorEvent} */ (e).error));

    byId('play').onclick = byId('retry').onclick = (event) => this.host.start(event.timeStamp);
    byId('pause').onclick = (event) => this.host.pause(event.timeStamp);
    byId('resume').onclick = (event) => this.host.resume(event.timeStamp);
    byId('give-up').onclick = () => openDialog('giving-up');
    byId('end-run').onclick = () => this.host.showTitle();
    window.onresize = (event) => this.#onResize(event.timeStamp);

    document.title = byId('title').textContent = ranking?.board.title ?? game.title;
    byId('help').textContent = game.help;
    byId('practice-note').hidden = !ranking;
    this.#applySettings();
    this.#onPhase();
  }

  #applySettings() {
    const { sound, diagnostics } = this.#settings.choices;
    this.#stage.speaker.muted = !sound;
    diagnosticsOverlay.hidden = !diagnostics;
  }

  #onSettings() {
    this.#applySettings();
    if (this.host.phase !== 'paused') this.host.showTitle();
  }

  /** @param {number} timeMs */
  #onResize(timeMs) {
    const { phase, stopped, run } = this.host;
    if (stopped || (phase !== 'playing' && phase !== 'paused') || !this.#turning.hasTurned())
      return;
    this.host.pause(timeMs);
    this.#turning.follow(run);
  }

  #describeMode() {
    const ranking = this.#ranking;
    if (this.#boardProblem) return `Unranked · ${this.#boardProblem}`;
    if (!ranking) return this.#stage.game.unranked ? 'Unranked' : "Today's world";
    if (this.#planner.isPractice(this.#settings.choices)) return 'Practice · unranked';
    const period = formatPeriod(ranking.board, ranking.remainingMs);
    const left = ranking.attemptsLeft;
    if (left === undefined) return period;
    return `${period} · ${left === 0 ? 'no tries left, so unranked' : left === 1 ? '1 try' : `${left} tries`}`;
  }

  #onPhase() {
    const { phase, run } = this.host;
    document.body.dataset.phase = phase;
    placePlayer(phase);
    if (phase === 'title' || phase === 'over') Turning.show(0);
    if (phase === 'playing' && document.activeElement instanceof HTMLElement) {
      document.activeElement.blur();
    } else if (phase === 'title') {
      byId('mode').textContent = this.#describeMode();
      byId('turn').hidden = !isCrampedUpright(run);
      this.#showTitleBest();
    } else if (phase === 'paused') {
      this.#entrance?.reporter?.update();
    }
  }

  /** On a board, the best is the board's. A better run that did not rank is named apart. */
  #showTitleBest() {
    const { choices } = this.#settings;
    const own = this.#planner.best(choices, this.host.run.header.seed)?.score;
    const ranking = this.#planner.isPractice(choices) ? undefined : this.#ranking;
    const best = ranking ? ranking.best : own;
    const parts = best === undefined ? [] : [`Your best: ${formatNumber(best)}`];
    if (ranking && this.#knowsStanding && own !== undefined && this.#planner.beats(own, best)) {
      parts.push(`Not ranked: ${formatNumber(own)}`);
    }
    byId('title-best').textContent = parts.join(' · ');
  }

  /** New rules need another build, and so a reload, which waits until the result has been read. */
  get #hasOldRules() {
    return this.#ranking !== undefined && this.#ranking.board.rules !== this.host.run.game.rules;
  }

  #onStart() {
    const { run } = this.host;
    this.#entrance = undefined;
    if (this.#hasOldRules) return location.reload();
    this.#played = this.#settings.choices;
    const ranking = this.#planner.isPractice(this.#played) ? undefined : this.#ranking;
    this.#turning = new Turning();
    if (ranking?.board.attempts) this.#knowsStanding = false;
    showProgress();
    this.#entrance = ranking?.enter(run, showProgress);
    // The run stays in this period, even if it ends in the next.
    const { name, period } = this.#ranking?.board ?? {};
    setLink('result-board', name && pageLink('board', { board: name, period, around: 'me' }));
  }

  async #onEnd() {
    const { run } = this.host;
    const replay = /** @type {Uint8Array} */ (this.host.replay);
    const ranking = this.#ranking;
    // The player may be in another run by the time that there is news of this one.
    const report = (/** @type {Standing} */ standing) => {
      if (this.host.run === run) showStanding(standing);
    };
    // This comes first, so that if storage is nearly full, the room goes to the run that counts.
    const submitted =
      this.#entrance && ranking?.submit(this.#entrance, { replay, digest: run.digest }, report);
    const { before, improved } = this.#planner.record(this.#played, run, replay);
    showResult(run);
    keepLastRun(run.game.name, replay);

    if (!ranking || !submitted) {
      const message = this.#boardProblem ?? (ranking && 'This was practice.');
      showBest(before, improved);
      showStanding(message ? { status: 'unranked', message } : undefined);
      return;
    }
    const { best } = ranking;
    const { score } = run.result;
    showBest(best, false);
    const standing = await submitted;
    report(standing);
    // A run that repeats the best one exactly is that run.
    const isBest = standing.status === 'verified' && standing.best && score !== best;
    if (this.host.run === run) showBest(best, isBest);
    else notify(`Your last run: ${formatStanding(standing)}`);
    if (standing.status === 'verified') this.readBoard();
  }

  /** Reads the board again, with the player's best on it. */
  async readBoard() {
    try {
      await this.#ranking?.refresh();
      this.#knowsStanding = true;
    } catch {
      // The next check tries again.
    }
    if (this.host.phase === 'title' && !this.host.stopped) this.#showTitleBest();
  }

  /** Moves on to a new period between runs. */
  async keepUp() {
    const ranking = this.#ranking;
    if (!ranking || this.host.stopped) return;
    const isStale = !this.#knowsStanding || ranking.ageMs > BOARD_STALE_MS;
    if (ranking.remainingMs <= 0 || (isStale && !document.hidden && this.host.phase !== 'playing'))
      await this.readBoard();
    const { phase, run } = this.host;
    if (phase !== 'title' && phase !== 'over') return;
    if (phase === 'title' && this.#hasOldRules) return location.reload();
    const moved = !this.#settings.choices.seed && ranking.board.seed !== run.header.seed;
    if (phase === 'title' && moved) this.host.showTitle();
    byId('mode').textContent = this.#describeMode();
    byId('retry').textContent = ranking.attemptsLeft === 0 ? 'Play unranked' : 'Play again';
  }
}

/** @type {PlayPage | undefined} */
let page;
const diagnosticsOverlay = addDiagnostics(() => page?.host);

function setUpFullScreen() {
  const button = byId('full-screen');
  button.hidden = !document.fullscreenEnabled;
  button.onclick = () => {
    button.blur();
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  };
}

/**
 * Swaps in a new build, and plays the inputs so far on it.
 * @param {Uint8Array} wasm
 */
async function swapBuild(wasm) {
  try {
    const stage = await Stage.create(byId('stage', 'canvas'), await loadGame(wasm));
    const old = /** @type {PlayPage} */ (page).host;
    const underWay = !old.stopped && (old.phase === 'playing' || old.phase === 'paused');
    const replay = underWay ? old.run.finish() : undefined;
    const header = old.run.header;
    old.destroy();
    old.stage.destroy();
    old.stage.game.destroy();
    hideFailure();
    page = new PlayPage(stage);
    if (replay) page.host.takeOver(header, replay, old.phase === 'paused');
    notify('The game was built again.');
  } catch (error) {
    notify(`The new build does not run: ${messageOf(error)}`);
  }
}

/**
 * An export that started without its board would stay unranked.
 * @param {import('./site.js').Site} site
 */
async function reloadWhenBoardIsBack(site) {
  await persist(() => serviceOf(site).board(String(site.board), { limit: 1 }));
  const reloadOnTitle = () => page?.host.phase === 'title' && location.reload();
  page?.host.addEventListener('phase', reloadOnTitle);
  page?.host.addEventListener('start', () => location.reload());
  reloadOnTitle();
}

async function main() {
  const site = await openSite();
  const { game, board, boardProblem, boardIsAway } = await findGame(site);
  if (leaveForOwnPage(site, game)) return;
  const online = board?.matches ? pageLink('match', { board: board.name }) : undefined;
  if (online && board?.matches?.chance) return location.replace(online);
  setLink('online', online);
  const ranking = site.account && board && new Ranking(site.account, board);

  setLink('home', site.game ? undefined : './');
  setLink('title-board', board && pageLink('board', { board: board.name }));
  if (site.account && ranking) setUpPlayer(site.account);
  site.account?.addEventListener('change', () => page?.readBoard());
  setUpFullScreen();

  page = new PlayPage(await Stage.create(byId('stage', 'canvas'), game), ranking, boardProblem);
  if (site.reload && site.game) watchFile(site.game, swapBuild);
  const keepUp = () => page?.keepUp().then(() => setTimeout(keepUp, PERIOD_CHECK_MS));
  if (ranking) keepUp();
  if (boardIsAway) reloadWhenBoardIsBack(site).catch(() => {});
}

main().catch(showFailure);
