// The player's name, on the title and on the result card, and the dialog that moves them to another device.
import { messageOf } from '../src/error.js';
import { Refusal } from '../src/service.js';
import { openDialog } from './dialog.js';
import { byId, notify } from './dom.js';

const MAX_NAME_CHARACTERS = 32;

/** @typedef {import('../src/account.js').Account} Account */

/**
 * What is wrong with a name, as far as can be said without the service.
 * @param {string} name
 */
function faultOf(name) {
  const count = [...(Intl.Segmenter ? new Intl.Segmenter().segment(name) : [])].length;
  if (count <= MAX_NAME_CHARACTERS) return '';
  return `A name has at most ${MAX_NAME_CHARACTERS} characters, and this one has ${count}.`;
}

/** @param {Account} account */
export function setUpName(account) {
  const input = byId('name', 'input');
  const problem = byId('name-problem');
  /** What has been typed stays in the field until the service has taken it. */
  let isDraft = false;
  const showName = () => {
    if (!isDraft && input.value !== account.name) input.value = account.name;
  };
  showName();
  account.addEventListener('change', showName);
  addEventListener('storage', showName);
  addEventListener('pageshow', showName);

  /** @param {string} reason */
  const refuse = (reason) => {
    problem.textContent = reason;
    // The click that left the field may be about to start a run, which hides the card.
    notify(`${reason} You play as ${account.name}.`);
  };
  byId('name-form').onsubmit = (event) => {
    event.preventDefault();
    input.blur();
  };
  input.oninput = () => {
    isDraft = true;
    problem.textContent = faultOf(input.value.trim());
  };
  input.onchange = async () => {
    const name = input.value.trim();
    if (faultOf(name)) return refuse(faultOf(name));
    try {
      if (name) await account.rename(name);
    } catch (error) {
      if (!(error instanceof Refusal && error.temporary)) return refuse(messageOf(error));
      problem.textContent = `${error.message} Your name is kept, and will be sent.`;
      const clear = () => account.player?.name === name && !isDraft && (problem.textContent = '');
      account.addEventListener('change', clear);
    }
    if (input.value.trim() !== name) return;
    isDraft = false;
    showName();
  };
}

/** @param {Account} account */
function setUpRecovery(account) {
  const dialog = byId('recovery', 'dialog');
  const problem = byId('recovery-problem');
  /** @param {() => Promise<void>} act */
  const attempt = (act) => {
    problem.textContent = '';
    act().catch((error) => (problem.textContent = messageOf(error)));
  };
  byId('open-recovery').onclick = () => {
    problem.textContent = byId('own-code').textContent = '';
    byId('show-code').hidden = false;
    openDialog('recovery');
  };
  byId('show-code').onclick = () =>
    attempt(async () => {
      byId('own-code').textContent = await account.recoveryCode();
      byId('show-code').hidden = true;
    });
  byId('recovery-form').onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      await account.recover(byId('other-code', 'input').value);
      byId('other-code', 'input').value = '';
      dialog.close();
      notify(`You now play as ${account.name}.`);
    });
  };
  byId('close-recovery').onclick = () => dialog.close();
}

/** @param {Account} account */
export function setUpPlayer(account) {
  byId('player').hidden = false;
  setUpName(account);
  setUpRecovery(account);
}

/**
 * Moves the name to the card that is on show.
 * @param {string} phase
 */
export function placePlayer(phase) {
  if (phase === 'title') byId('title-best').before(byId('player'));
  if (phase === 'over') byId('result-buttons').after(byId('player'));
}
