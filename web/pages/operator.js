// The operator's page: the queue, flagged runs with their evidence, and desyncs from the field.
import { messageOf } from '../src/error.js';
import { Refusal } from '../src/service.js';
import { byId, element, fill, notify, setLink, showFailure } from './dom.js';
import { movesChart, paceChart } from './evidence.js';
import { formatCount, formatMoment, formatNumber } from './format.js';
import { keepOperatorKey, operatorService } from './operator-key.js';
import { keepFresh } from './refresh.js';
import { openSite, pageLink, query } from './site.js';
import { splitMessage, statusLine } from './status.js';

/**
 * @typedef {import('../src/service.js').Service} Service
 * @typedef {import('./evidence.js').Move} Move
 * @typedef {{ run: import('../src/service.js').StoredRun, can_approve: boolean,
 *   pace: import('./evidence.js').Moment[] | null, moves: Move[] | null,
 *   original_moves: Move[] | null }} Case
 * @typedef {{ name: string, title: string, total: number, pending: number, flagged: number }} Queue
 * @typedef {{ when: string, desyncs: number, run: number | null }} Divergence
 * @typedef {{ board: string, build: string, rules: number, client: string, runs: number,
 *   desyncs: number, players: number, diverged: Divergence[] }} DesyncGroup
 * @typedef {(path: string, done: string) => Promise<void>} Act
 */

/** @param {(Node | string)[]} cells */
const row = (cells) => element('tr', {}, ...cells.map((cell) => element('td', {}, cell)));

/** @param {number} id @param {string} from tells the links to one run apart */
const runLink = (id, from) =>
  element('a', { id: `${from}-${id}`, href: pageLink('operator', { run: id }) }, `run ${id}`);

/** @param {Case} found @param {Act} act */
function actionsOf({ run, can_approve }, act) {
  /** @type {(label: string, path: string, done: string) => HTMLElement} */
  const button = (label, path, done) => {
    const made = element('button', { id: `${label.split(' ')[0].toLowerCase()}-${run.id}` }, label);
    made.onclick = () => act(path, done);
    return made;
  };
  const watch = {
    id: `watch-${run.id}`,
    class: 'button',
    href: pageLink('watch', { run: run.id }),
  };
  const [ofRun, ofPlayer] = [`runs/${run.id}`, `players/${run.player}`];
  return [
    run.build && run.has_replay && element('a', watch, 'Watch'),
    can_approve && button('Approve', `${ofRun}/approve`, `Approved run ${run.id}.`),
    run.reason !== 'removed' && button('Remove', `${ofRun}/remove`, `Removed run ${run.id}.`),
    run.banned
      ? button('Unban player', `${ofPlayer}/unban`, `Unbanned ${run.name}.`)
      : button('Ban player', `${ofPlayer}/ban`, `Banned ${run.name}.`),
  ].flatMap((control) => control || []);
}

/** @param {Case} found @param {Act} act */
function caseCard(found, act) {
  const { run, pace, moves, original_moves } = found;
  const score = run.score === null ? '' : ` · score ${formatNumber(run.score)}`;
  const about = ` on ${run.board}, ${run.period}${score} · ${formatMoment(run.received_ms)}`;
  return element(
    'article',
    { class: 'case', 'data-run': String(run.id) },
    element('h3', {}, element('bdi', {}, run.name)),
    element('p', { class: 'quiet' }, `Player ${run.player} · `, runLink(run.id, 'open'), about),
    statusLine(run),
    element('p', { class: 'quiet' }, splitMessage(run).forDeveloper),
    pace ? paceChart(pace) : '',
    run.copy && moves && original_moves ? movesChart(moves, original_moves, run.copy) : '',
    run.copy
      ? element('p', {}, 'The original is ', runLink(run.copy.original, `of-${run.id}`))
      : '',
    element('div', { class: 'row' }, ...actionsOf(found, act)),
  );
}

/** @param {{ boards: Queue[], waited_ms: number, fault: string | null }} queue */
function showQueue({ boards, waited_ms, fault }) {
  const rows = boards.map(({ name, total, pending, flagged }) =>
    row([
      element('a', { id: `board-${name}`, href: pageLink('board', { board: name }) }, name),
      ...[total, pending, flagged].map(formatNumber),
    ]),
  );
  fill('boards', rows);
  byId('waited').textContent = boards.some(({ pending }) => pending > 0)
    ? `The oldest run has waited ${formatCount(Math.round(waited_ms / 1000), 'second')}.`
    : 'No run is waiting.';
  byId('fault').textContent = fault ? `No run can rank: ${fault}.` : '';
}

/** @param {DesyncGroup[]} groups */
function showDesyncs(groups) {
  const items = groups.map(({ board, build, rules, client, runs, desyncs, players, diverged }) => {
    const share = (desyncs / runs).toLocaleString([], {
      style: 'percent',
      maximumSignificantDigits: 2,
    });
    const count = `${formatNumber(desyncs)} of ${formatCount(runs, 'run')}`;
    const where = `${board}, ${build ? `build ${build.slice(0, 8)}` : `rules ${rules}`}`;
    return element(
      'li',
      {},
      element(
        'div',
        {},
        element('p', { class: 'title' }, client || 'An unknown client'),
        element('p', { class: 'quiet' }, `${where} · ${count} · ${formatCount(players, 'player')}`),
        ...diverged.map(({ when, desyncs, run }) =>
          element(
            'p',
            { class: 'quiet' },
            `${formatNumber(desyncs)} ${when}`,
            ...(run ? [', such as ', runLink(run, 'desync')] : []),
          ),
        ),
      ),
      element('b', {}, share),
    );
  });
  fill('desyncs', items);
  byId('no-desyncs').hidden = items.length > 0;
}

/** @param {Service} service */
function openDesk(service) {
  const ask = (/** @type {string} */ path, values = {}) => service.operate('GET', path, values);
  const id = query.get('run');
  // This reads many runs, so it is not asked for at each refresh.
  /** @type {DesyncGroup[] | undefined} */
  let groups;
  const load = async () => {
    if (id) return { cases: [await ask(`runs/${encodeURIComponent(id.trim())}`)] };
    const after = query.get('after') ?? undefined;
    const [queue, flagged] = await Promise.all([ask('queue'), ask('flagged', { after })]);
    groups ??= (await ask('desyncs')).groups;
    return { ...flagged, queue };
  };
  /** @param {{ cases: Case[], more?: boolean, queue?: Parameters<typeof showQueue>[0] }} desk */
  const show = ({ cases, more, queue }) => {
    byId('desk').hidden = byId('sign-out').hidden = false;
    byId('queue-part').hidden = byId('desync-part').hidden = !queue;
    if (queue) showQueue(queue);
    showDesyncs(groups ?? []);
    byId('cases-title').textContent = id ? `Run ${id}` : 'Flagged runs';
    fill(
      'cases',
      cases.map((found) => caseCard(found, act)),
      'cases-title',
    );
    byId('no-cases').hidden = cases.length > 0;
    setLink('first', id || query.has('after') ? pageLink('operator') : undefined);
    setLink('later', more ? pageLink('operator', { after: cases.at(-1)?.run.id }) : undefined);
  };
  const refresh = keepFresh(load, show, (error) => {
    const reason = error instanceof Refusal && error.reason;
    if (reason === 'wrong_key' || reason === 'no_operator') askForKey(messageOf(error));
    else showFailure(error, { 'All flagged runs': pageLink('operator') });
  });
  /** @type {Act} */
  const act = async (path, done) => {
    notify(await service.operate('POST', path).then(() => done, messageOf));
    await refresh();
  };
}

/** @param {string} [problem] */
function askForKey(problem = '') {
  keepOperatorKey();
  byId('freshness').textContent = '';
  byId('desk').hidden = byId('sign-out').hidden = true;
  byId('sign-in').hidden = false;
  byId('key-problem').textContent = problem;
}

async function main() {
  const site = await openSite();
  byId('sign-in').onsubmit = async (event) => {
    event.preventDefault();
    keepOperatorKey(byId('key', 'input').value.replace(/[^!-~]/g, ''));
    try {
      await operatorService(site)?.operate('GET', 'queue');
      location.reload();
    } catch (error) {
      askForKey(messageOf(error));
    }
  };
  byId('sign-out').onclick = () => {
    keepOperatorKey();
    location.reload();
  };
  const service = operatorService(site);
  if (service) openDesk(service);
  else askForKey();
}

main().catch(showFailure);
