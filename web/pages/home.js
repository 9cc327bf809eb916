// The home page: a card for each board, and for each game without one.
import { Stage } from '../src/browser/index.js';
import { byId, element, showFailure } from './dom.js';
import { formatNumber, formatPeriod } from './format.js';
import { ASPECT, aspectOf } from './planner.js';
import { loadBuild, openSite, pageLink, serviceOf } from './site.js';

const LEADERS = 3;
/** A poster shows the game left to itself for this long, or for half of its run if that is less. */
const POSTER_SECONDS = 14;

/**
 * @typedef {import('./site.js').Site} Site
 * @typedef {import('../src/service.js').Board} Board
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import('../src/game.js').Game} game
 * @param {string} [seed]
 */
async function paintPoster(canvas, game, seed = '1') {
  const stage = await Stage.create(canvas, game);
  stage.fit();
  const aspect = aspectOf(game);
  const shape = canvas.width / canvas.height;
  const fits = aspect && shape >= aspect.min && shape <= aspect.max;
  const options = { seed, params: fits ? { [ASPECT]: shape } : undefined };

  let run = game.start(options);
  while (run.tick < POSTER_SECONDS * game.rate && !run.over) run.step();
  if (run.over) {
    const replay = run.finish();
    const middle = Math.floor(run.tick / 2);
    run.destroy();
    run = game.open(replay);
    run.seek(middle);
  }
  new ResizeObserver(() => stage.show(run, { blend: 1 })).observe(canvas);
}

/**
 * @param {Site} site
 * @param {Board} board
 * @param {HTMLElement} list
 */
async function fillLeaders(site, board, list) {
  const { entries } = await serviceOf(site).board(board.name, { limit: LEADERS });
  list.append(
    ...entries.map(({ rank, name, score }) =>
      element(
        'li',
        {},
        element('span', { class: 'rank', 'data-rank': String(rank) }, String(rank)),
        element('bdi', {}, name),
        element('b', {}, formatNumber(score)),
      ),
    ),
  );
}

/**
 * A card is of use without its poster and its leaders, so their failures are not shown.
 * @param {Site} site
 * @param {Board | import('../src/service.js').ServedGame} about
 */
function card(site, about) {
  const board = 'period' in about ? about : undefined;
  const play = pageLink('play', board ? { board: board.name } : { game: about.game });
  const leaders = element('ol', { class: 'leaders' });
  const buttons = element('div', { class: 'row' });
  const article = element(
    'article',
    { class: 'game' },
    element(
      'div',
      { class: 'about' },
      element('p', { class: 'eyebrow' }, board ? formatPeriod(board) : 'Unranked'),
      element('h2', {}, about.title),
      element('p', { class: 'quiet' }, about.help),
      leaders,
      buttons,
    ),
  );
  if (about.build) {
    const poster = element('canvas');
    article.prepend(element('a', { href: play, tabindex: '-1', 'aria-hidden': 'true' }, poster));
    buttons.append(element('a', { class: 'button primary', href: play }, 'Play'));
    loadBuild(site, about.build)
      .then((game) => paintPoster(poster, game, board?.seed))
      .catch(console.warn);
  }
  if (board) {
    const href = pageLink('board', { board: board.name });
    buttons.append(element('a', { class: 'button', href }, 'Leaderboard'));
    fillLeaders(site, board, leaders).catch(console.warn);
  }
  return article;
}

async function main() {
  const site = await openSite();
  const service = serviceOf(site);
  const all = (await Promise.all([service.boards(), service.games()])).flat();
  byId('games').replaceChildren(...all.map((about) => card(site, about)));
  byId('empty').hidden = all.length > 0;
}

main().catch(showFailure);
