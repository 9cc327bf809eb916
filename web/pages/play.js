// The play page: menus around a Host, and a board's tickets and verdicts.
import { Host, Stage } from '../src/browser/index.js';
import { ListReader } from '../src/browser/list.js';
import { toBase64 } from '../src/bytes.js';
import { messageOf } from '../src/error.js';
import { Ranking, loadGame } from '../src/index.js';
import { Shelf } from '../src/shelf.js';
import { addDiagnostics } from './diagnostics.js';
import { byId, notify, setLink, showFailure } from './dom.js';
import { formatNumber, formatPeriod, formatStanding } from './format.js';
import { ASPECT, Planner } from './planner.js';
import { watchFile } from './reload.js';
import { showResult, showStanding } from './result.js';
import { Settings } from './settings.js';
import { findGame, openSite, pageLink, query } from './site.js';

const PERIOD_CHECK_MS = 1000;

/** @typedef {import('../src/ranking.js').Standing} Standing */

/**
 * Whether bars would take most of a phone that is held upright.
 * @param {import('../src/run.js').Run} run
 */
function isCrampedUpright(run) {
  const phone = { width: 390, height: 844 };
  const fillsScreens = ASPECT in run.header.params;
  return !fillsScreens && new ListReader(run.draw(phone)).topPx > phone.height / 3;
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
    this.#settings = new Settings(game, () => this.#onSettings());
    this.#played = this.#settings.choices;

    stage.fit();
    this.host = new Host(stage, () =>
      this.#planner.plan(this.#settings.choices, canvas.width / canvas.height),
    );
    this.host.addEventListener('phase', () => this.#onPhase());
    this.host.addEventListener('start', () => this.#onStart());
    this.host.addEventListener('end', () => this.#onEnd());
    this.host.addEventListener('error', (e) => showFailure(/** @type {ErrorEvent} */ (e).error));

    byId('play').onclick = byId('retry').onclick = (event) => this.host.start(event.timeStamp);
    byId('pause').onclick = (event) => this.host.pause(event.timeStamp);
    byId('resume').onclick = (event) => this.host.resume(event.timeStamp);
    byId('give-up').onclick = () => this.host.showTitle();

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

  #describeMode() {
    const ranking = this.#ranking;
    if (this.#boardProblem) return `Unranked · ${this.#boardProblem}`;
    if (!ranking) return this.#stage.game.unranked ? 'Unranked' : "Today's world";
    if (this.#planner.isPractice(this.#settings.choices)) return 'Practice · unranked';
    return formatPeriod(ranking.board, ranking.remainingMs);
  }

  #onPhase() {
    const { phase, run } = this.host;
    document.body.dataset.phase = phase;
    if (phase === 'playing' && document.activeElement instanceof HTMLElement) {
      document.activeElement.blur();
    } else if (phase === 'title') {
      const best = this.#planner.best(this.#settings.choices, run.header.seed);
      byId('mode').textContent = this.#describeMode();
      byId('turn').hidden = !isCrampedUpright(run);
      byId('title-best').textContent = best ? `Your best: ${formatNumber(best.score)}` : '';
    } else if (phase === 'paused') {
      const board = this.#entrance && this.#ranking?.board;
      byId('pause-note').textContent = board?.timing
        ? `A ranked run may pause for ${board.max_pause_seconds} seconds in all.`
        : '';
    }
  }

  #onStart() {
    this.#played = this.#settings.choices;
    const ranked = !this.#planner.isPractice(this.#played);
    this.#entrance = ranked ? this.#ranking?.enter(this.host.run.header) : undefined;
  }

  async #onEnd() {
    const { run } = this.host;
    const replay = /** @type {Uint8Array} */ (this.host.replay);
    showResult(run, this.#planner.record(this.#played, run, replay));
    const kept = new Shelf('last').set(run.game.name, toBase64(replay));
    const from = { board: query.get('board'), game: query.get('game') };
    setLink('watch', kept ? pageLink('watch', { ...from, last: 1 }) : undefined);

    if (!this.#ranking || !this.#entrance) {
      const message = this.#boardProblem ?? (this.#ranking && 'This was practice.');
      showStanding(message ? { status: 'unranked', message } : undefined);
      return;
    }
    // The player may be in another run by the time that there is news of this one.
    const report = (/** @type {Standing} */ standing) => {
      if (this.host.run === run) showStanding(standing);
    };
    const ended = { replay, digest: run.digest };
    const standing = await this.#ranking.submit(this.#entrance, ended, report);
    report(standing);
    if (this.host.run !== run && standing.status !== 'verified') {
      notify(`Your last run: ${formatStanding(standing)}`);
    }
  }

  /** Moves on to a new period between runs. New rules need another build, so the page reloads. */
  async keepUp() {
    const ranking = this.#ranking;
    if (!ranking || this.host.stopped) return;
    if (ranking.remainingMs <= 0) await ranking.refresh().catch(() => {});
    const { phase, run } = this.host;
    if (phase !== 'title' && phase !== 'over') return;
    if (ranking.board.rules !== run.game.rules) location.reload();
    const moved = !this.#settings.choices.seed && ranking.board.seed !== run.header.seed;
    if (phase === 'title' && moved) this.host.showTitle();
    byId('mode').textContent = this.#describeMode();
  }
}

/** @type {PlayPage | undefined} */
let page;
const diagnosticsOverlay = addDiagnostics(() => page?.host);

/** @param {import('../src/account.js').Account} account */
function setUpName(account) {
  const input = byId('name', 'input');
  input.value = account.name;
  byId('name-form').onsubmit = (event) => {
    event.preventDefault();
    input.blur();
  };
  input.onchange = async () => {
    try {
      await account.rename(input.value.trim());
      byId('name-problem').textContent = '';
    } catch (error) {
      byId('name-problem').textContent = messageOf(error);
    }
    input.value = account.name;
  };
}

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
    document.querySelector('.failure')?.remove();
    page = new PlayPage(stage);
    if (replay) page.host.takeOver(header, replay, old.phase === 'paused');
    notify('The game was built again.');
  } catch (error) {
    notify(`The new build does not run: ${messageOf(error)}`);
  }
}

async function main() {
  const site = await openSite();
  const { game, board, boardProblem } = await findGame(site);
  const ranking = site.account && board && new Ranking(site.account, board);

  setLink('home', site.game ? undefined : './');
  setLink('title-board', board && pageLink('board', { board: board.name }));
  setLink('result-board', board && pageLink('board', { board: board.name, around: 'me' }));
  byId('name-form').hidden = !ranking;
  if (site.account && ranking) setUpName(site.account);
  setUpFullScreen();

  page = new PlayPage(await Stage.create(byId('stage', 'canvas'), game), ranking, boardProblem);
  if (site.reload && site.game) watchFile(site.game, swapBuild);
  const keepUp = () => page?.keepUp().then(() => setTimeout(keepUp, PERIOD_CHECK_MS));
  if (ranking) keepUp();
}

main().catch(showFailure);
