// The match page: choosing a room, its lobby, and the result, around a MatchHost.
import { MatchHost, Stage } from '../src/browser/index.js';
import { SamerunError } from '../src/error.js';
import { checkChance } from '../src/match.js';
import { Shelf } from '../src/shelf.js';
import { addDiagnostics } from './diagnostics.js';
import { byId, element, notify, setLink, showFailure } from './dom.js';
import { formatNumber, formatRating } from './format.js';
import { setUpName } from './player.js';
import { findGame, openSite, pageLink, query } from './site.js';

/**
 * @typedef {import('../src/match.js').Match} Match
 * @typedef {import('../src/room_link.js').RoomChoice} RoomChoice
 */

/** The room that this tab is in, so that a reload goes straight back to its match. */
const visits = new Shelf('room', 'sessionStorage');

/**
 * @param {boolean} isOwn
 * @param {string[]} texts a mark, a name, a score and a note
 */
const personRow = (isOwn, [mark, name, score, note]) =>
  element(
    'li',
    isOwn ? { class: 'own' } : {},
    element('span', {}, mark),
    element('bdi', {}, name),
    element('b', {}, score),
    element('span', { class: 'quiet' }, note),
  );

/** @param {Match['info']} info */
function describeOutcome({ standing, players, player }) {
  if (standing === 'void') return 'The match is void';
  if (players.length === 1) {
    return players[0].left ? 'The round is lost' : `Score ${formatNumber(players[0].score)}`;
  }
  const winners = players.filter(({ place }) => place === 1);
  if (winners.length > 1) return players[player]?.place > 1 ? 'Others share the win' : 'A draw';
  return winners[0] === players[player] ? 'You win' : `\u2068${winners[0].name}\u2069 wins`;
}

/** @param {Match['room']} room */
function describeWait({ members, member, minPlayers, spectators }) {
  const ready = members.filter((each) => each.ready).length;
  const watching = spectators > 0 ? ` ${formatNumber(spectators)} watching.` : '';
  if (member < 0 || minPlayers === 1) return watching;
  const missing = minPlayers - members.length;
  if (missing > 0) return `Waiting for ${missing} more to join.${watching}`;
  return `${ready} of ${members.length} ready.${watching}`;
}

/** @param {MatchHost} host */
function describeTrouble({ link, match, phase }) {
  if (!link?.connected && match.info.id) return 'The connection is lost. Connecting again…';
  if (phase !== 'playing') return '';
  const { players, player } = match.info;
  const notes = players.map(({ name, away, left }, i) => {
    if (left) return i === player ? 'You have left.' : `\u2068${name}\u2069 has left.`;
    return away && i !== player ? `\u2068${name}\u2069 is away.` : '';
  });
  return [player < 0 ? 'You are watching.' : '', ...notes].join(' ').trim();
}

class MatchPage {
  #account;
  #board;
  #isSolo;

  /**
   * @param {Stage} stage
   * @param {import('../src/account.js').Account} account
   * @param {import('../src/service.js').Board} board
   */
  constructor(stage, account, board) {
    const host = (this.host = new MatchHost(stage));
    this.#account = account;
    this.#board = board.name;
    this.#isSolo = board.matches?.max_players === 1;
    host.addEventListener('change', () => this.#show());
    host.addEventListener('error', (event) => {
      visits.remove(board.name);
      showFailure(/** @type {ErrorEvent} */ (event).error);
    });

    document.title = byId('title').textContent = board.title;
    byId('help').textContent = board.help;
    setLink('ratings', pageLink('matches', { board: board.name }));
    byId('ready').onclick = () => host.setReady(!this.#isReady);
    byId('copy-link').onclick = () => this.#copyLink();
    byId('really-leave').onclick = () => host.leave();
    byId('leave').onclick = () => {
      const { player, players } = host.match.info;
      if (player >= 0 && !players[player].left) byId('leaving', 'dialog').showModal();
      else location.assign(byId('ratings', 'a').href);
    };
    this.#offerRooms();
  }

  get #isReady() {
    const { members, member } = this.host.match.room;
    return members[member]?.ready ?? false;
  }

  #offerRooms() {
    const room = query.get('room') ?? undefined;
    const watched = query.get('watch');
    const onlyOneWay = Boolean(room) || this.#isSolo;
    byId('mode').textContent = room ? `Room ${room}` : this.#isSolo ? 'Live' : 'Online';
    byId('invite').hidden = byId('code-form').hidden = onlyOneWay;
    if (onlyOneWay) byId('enter').textContent = room ? 'Join' : 'Play';
    byId('enter').onclick = () => this.#enter({ room }, !room);
    byId('invite').onclick = () => this.#enter({ private: true });
    byId('code-form').onsubmit = (event) => {
      event.preventDefault();
      this.#enter({ room: byId('code', 'input').value });
    };
    document.body.dataset.phase = 'choosing';
    if (watched !== null) this.#enter({ watch: true, room, match: Number(watched) || undefined });
    else if (room && visits.get(this.#board) === room) this.#enter({ room });
    else if (query.has('quick')) this.#enter({}, true);
  }

  /**
   * @param {Omit<RoomChoice, 'board'>} choice
   * @param {boolean} [ready]
   */
  #enter(choice, ready = false) {
    if (this.host.link) return;
    this.host.enter(this.#account, { board: this.#board, ...choice });
    this.host.setReady(ready);
    this.#show();
  }

  async #copyLink() {
    try {
      await navigator.clipboard.writeText(location.href);
      notify('The link is copied. Whoever opens it joins this room.');
    } catch {
      notify("Send this page's address: whoever opens it joins this room.");
    }
  }

  #show() {
    const { link, phase, match } = this.host;
    if (!link) return;
    const { info, room } = match;
    if (phase !== document.body.dataset.phase && document.activeElement instanceof HTMLElement) {
      document.activeElement.blur();
      byId('leaving', 'dialog').close();
    }
    document.body.dataset.phase = phase;
    if (room.code && room.code !== visits.get(this.#board)) visits.set(this.#board, room.code);
    if (room.code && room.code !== new URLSearchParams(location.search).get('room')) {
      history.replaceState(null, '', pageLink('match', { board: this.#board, room: room.code }));
    }
    const seconds =
      info.phase === 'countdown' && !this.#isSolo && Math.ceil(info.countdownMs / 1000);
    byId('countdown').textContent = seconds ? String(seconds) : '';
    byId('warning').textContent = describeTrouble(this.host);

    const isOver = info.phase === 'over';
    byId('room-name').textContent = room.code && !this.#isSolo ? `Room ${room.code}` : '';
    byId('waiting').textContent = room.maxPlayers ? describeWait(room) : '';
    byId('ready').hidden = room.member < 0;
    const again = this.#isSolo ? 'Play again' : 'Rematch';
    byId('ready').textContent = this.#isReady ? 'Not ready' : isOver ? again : 'Ready';
    byId('ready').classList.toggle('primary', !this.#isReady);
    const meetsOthers = room.member >= 0 && !this.#isSolo;
    byId('copy-link').hidden = !meetsOthers || isOver;
    const quick = pageLink('match', { board: this.#board, quick: 1 });
    setLink('others', meetsOthers && isOver ? quick : undefined);
    const hasReplay = isOver && info.standing === 'verified';
    setLink('watch', hasReplay ? pageLink('watch', { match: info.id }) : undefined);
    if (isOver) this.#showResult(info);
    else this.#showLobby(room);
  }

  /** @param {Match['room']} room */
  #showLobby({ members, member, maxPlayers }) {
    const waits = member < 0 ? 'Waiting for a match' : this.#isSolo ? 'Get ready' : 'Lobby';
    byId('headline').textContent = maxPlayers ? waits : 'Connecting…';
    byId('standing').textContent = '';
    byId('people').replaceChildren(
      ...(this.#isSolo ? [] : members).map(({ name, rating, ready }, i) =>
        personRow(i === member, [ready ? '✓' : '', name, '', formatRating(rating)]),
      ),
    );
  }

  /** @param {Match['info']} info */
  #showResult(info) {
    const { standing, players, player } = info;
    byId('headline').textContent = describeOutcome(info);
    const ranked = players.length > 1 && standing !== 'void' ? [...players] : [];
    byId('people').replaceChildren(
      ...ranked
        .sort((a, b) => a.place - b.place)
        .map((each) =>
          personRow(each === players[player], [
            String(each.place),
            each.name,
            each.left ? 'left' : formatNumber(each.score),
            standing === 'verified' ? formatRating(each.rating, each.ratingChange) : '',
          ]),
        ),
    );
    byId('standing').dataset.status = standing === 'void' ? 'rejected' : standing;
    byId('standing').textContent = {
      pending: 'The server is playing it again…',
      verified: 'Verified',
      void: 'It does not count, and no rating has moved.',
    }[standing];
    const { game, run } = this.host.match;
    if (standing === 'verified' && run?.tick && /[^0]/.test(info.commitment)) {
      const kept = checkChance(game, run.finish()) === info.commitment;
      if (kept) byId('standing').append(' · the server drew what it had committed to');
    }
  }
}

/** @param {Stage} stage */
function setUpSound({ game, speaker }) {
  const settings = new Shelf('settings');
  /** @param {boolean} sound */
  const apply = (sound) => {
    speaker.muted = !sound;
    byId('sound').textContent = sound ? 'Mute' : 'Sound on';
  };
  apply(settings.get(game.name)?.sound !== false);
  byId('sound').onclick = () => {
    byId('sound').blur();
    settings.set(game.name, { ...settings.get(game.name), sound: speaker.muted });
    apply(speaker.muted);
  };
}

async function main() {
  const site = await openSite();
  const { game, board, boardProblem } = await findGame(site);
  if (!site.account || !board?.matches) {
    throw new SamerunError('no_matches', boardProblem ?? 'This game has no online matches.');
  }
  const stage = await Stage.create(byId('stage', 'canvas'), game);
  setUpSound(stage);
  setUpName(site.account);
  const page = new MatchPage(stage, site.account, board);
  addDiagnostics(() => page.host);
}

main().catch(showFailure);
