// The home page: a card for each board, and for each game without one.
import { Stage } from '../src/browser/index.js';
import { FrameStage } from '../src/frame/stage.js';
import { byId, element, fill, setLink, showFailure } from './dom.js';
import { formatNumber, formatPeriod } from './format.js';
import { ASPECT, aspectOf } from './planner.js';
import { keepFresh } from './refresh.js';
import { loadBuild, openSite, pageLink, serviceOf } from './site.js';

const LEADERS = 3;
/** A poster shows the game left to itself for this long, or for half of its run if that is less. */
const POSTER_SECONDS = 14;

/**
 * @typedef {import('./site.js').Site} Site
 * @typedef {import('../src/service.js').Board} Board
 * @typedef {Board | import('../src/service.js').ServedGame} Listing
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import('../src/game.js').Game} game
 * @param {string} [seed]
 */
async function paintPoster(canvas, game, seed = '1') {
  if (game.hasOwnPage) return canvas.remove();
  if (game.package) return new FrameStage(canvas, game).showPoster(seed);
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
  new ResizeObserver(() => stage.show(run)).observe(canvas);
}

/** @param {import('../src/service.js').Entry} entry */
function leaderItem({ rank, name, score }) {
  return element(
    'li',
    {},
    element('span', { class: 'rank', 'data-rank': String(rank) }, String(rank)),
    element('bdi', {}, name),
    element('b', {}, formatNumber(score)),
  );
}

/**
 * A card is of use without its poster, so a failure of that is not shown.
 * @param {Site} site
 * @param {Listing} about
 */
function makeCard(site, about) {
  const board = 'period' in about ? about : undefined;
  const play = pageLink('play', board ? { board: board.name } : { game: about.game });
  const buttons = element('div', { class: 'row' });
  const article = element(
    'article',
    { class: 'game' },
    element(
      'div',
      { class: 'about' },
      element('p', { class: 'eyebrow' }, board ? 'Online' : 'Unranked'),
      element('h2', {}, about.title),
      element('p', { class: 'quiet' }, about.help),
      element('ol', { class: 'leaders' }),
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
  if (board?.matches) {
    const link = (/** @type {string} */ page, /** @type {string} */ text) =>
      element('a', { class: 'button', href: pageLink(page, { board: board.name }) }, text);
    if (!board.matches.chance) buttons.append(link('match', 'Play online'));
    buttons.append(link('matches', 'Leaderboard'));
  } else if (board) {
    const href = pageLink('board', { board: board.name });
    buttons.append(element('a', { class: 'button', href }, 'Leaderboard'));
  }
  return article;
}

/** @param {Site} site */
async function load(site) {
  const service = serviceOf(site);
  /** @type {Listing[]} */
  const all = (await Promise.all([service.boards(), service.games()])).flat();
  return Promise.all(
    all.map(async (about) => {
      if (!('period' in about) || about.matches) return { about };
      const { name, period } = about;
      return { about, scores: await service.board(name, { period, limit: LEADERS }) };
    }),
  );
}

/**
 * A card lasts as long as its world does, so a refresh leaves its poster and the focus alone.
 * @type {Map<string, HTMLElement>}
 */
const cards = new Map();

/**
 * @param {Site} site
 * @param {{ about: Listing, scores?: import('../src/service.js').BoardPage }} loaded
 */
function cardOf(site, { about, scores }) {
  const world = 'period' in about ? [about.name, about.seed] : [];
  const key = JSON.stringify([about.title, about.build, ...world]);
  const card = cards.get(key) ?? makeCard(site, about);
  cards.set(key, card);
  if (scores) {
    card.querySelector('.eyebrow')?.replaceChildren(formatPeriod(scores));
    card.querySelector('.leaders')?.replaceChildren(...scores.entries.map(leaderItem));
  }
  return card;
}

async function main() {
  const site = await openSite();
  keepFresh(
    () => load(site),
    (all) => {
      fill(
        'games',
        all.map((loaded) => cardOf(site, loaded)),
      );
      byId('empty').hidden = all.length > 0;
    },
  );
  await site.account?.ready;
  setLink('me', site.account?.player ? pageLink('me') : undefined);
}

main().catch(showFailure);
