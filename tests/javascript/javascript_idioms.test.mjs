// What small games do with the page, each with the answer that Chromium gives.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build, fromPackage, runModule, writeGame } from './shared.mjs';

const { Controls } = await fromPackage('src/index.js');

async function play(body, script, ticks, act) {
  const folder = writeGame({
    'samerun.json': '{"kind": "javascript"}',
    'index.html': `<body>${body}<script src="main.js"></script></body>`,
    'main.js': `const seen = {}; samerun.digest(() => seen); ${script}`,
  });
  const run = await runModule((await build(folder)).release, ticks, { act });
  const seen = [...run.values()].filter(([name]) => name.startsWith('digest.'));
  return { run, seen: Object.fromEntries(seen.map(([name, value]) => [name.slice(7), value])) };
}

/** Presses the keys in turn, one every other tick. */
function typing(...codes) {
  let controls;
  return (run) => {
    controls ??= new Controls(run.game, (...change) => run.input(...change.slice(0, 2)));
    const code = codes[run.tick >> 1];
    if (code) controls.key(code, run.tick % 2 === 0, 0);
  };
}

test('lists, fields, tables and entities read as in a browser', async () => {
  const body = `<div id="board" class="cell red">&spades;&#9820</div>
    <table><tr><td></td></tr></table><progress value="50"></progress>
    <form><input name="guess" value="1"></form><select><option>a<option>b</select>`;
  const script = `class Map {}
    const board = document.getElementById('board');
    const { children } = board;
    board.append(document.createElement('b'), document.createElement('i'));
    board.insertBefore(document.createElement('u'), board.lastChild);
    board.firstElementChild.remove();
    const form = document.querySelector('form');
    form.elements.guess.value = '2';
    form.reset();
    const list = document.querySelector('select');
    list.click();
    const answers = {
      select: list.value === 'b',
      children: children.length === 2 && children[0].localName === 'u',
      classes: board.classList[1] === 'red' && board.classList.value === 'cell red',
      entities: board.textContent === '♠♜',
      tbody: document.querySelector('tbody').rows.length === 1,
      progress: (document.querySelector('progress').value += 10) === 60,
      form: form.elements.guess.value === '1',
      frames: !(board instanceof HTMLIFrameElement),
    };
    document.body.innerHTML += '<p></p>';
    for (const name in answers) seen[name] = +answers[name];`;
  const { seen, run } = await play(body, script, 3);
  assert.equal(run.tick, 3);
  assert.deepEqual(
    Object.entries(seen).filter(([, holds]) => !holds),
    [],
  );
  assert.equal(Object.keys(seen).length, 8);
});

test('a hidden button loses the focus, and arrows move a slider', async () => {
  const body = '<button>Start</button><input type="range" min="1" max="9" step="2" value="5">';
  const script = `const [button, slider] = document.querySelectorAll('button, input');
    seen.starts = 0;
    button.onclick = () => {
      seen.starts++;
      button.style.display = 'none';
      setTimeout(() => slider.focus(), 90);
    };
    slider.oninput = () => (seen.level = +slider.value);
    button.focus();`;
  const keys = ['Space', 'Space', 'Space', 'KeyA', ...Array(3).fill('ArrowRight'), 'ArrowLeft'];
  const { seen } = await play(body, script, 20, typing(...keys));
  assert.deepEqual(seen, { starts: 1, level: 7 });
});

test('end events come for a variable, and for an animation that starts again', async () => {
  const body = `<style>
      b { position: absolute; left: calc(var(--x) * 50px); transition: left 50ms; --x: 0 }
      .hit { animation: shake 50ms }
    </style><b></b>`;
  const script = `const tile = document.querySelector('b');
    Object.assign(seen, { moves: 0, shakes: 0 });
    tile.addEventListener('transitionend', () => seen.moves++);
    tile.addEventListener('animationend', () => seen.shakes++);
    const shake = () => {
      tile.classList.remove('hit');
      void tile.offsetWidth;
      tile.classList.add('hit');
    };
    setTimeout(() => tile.style.setProperty('--x', 2), 50);
    [50, 200].forEach((ms) => setTimeout(shake, ms));`;
  assert.deepEqual((await play(body, script, 30)).seen, { moves: 1, shakes: 2 });
});

test('each way to load the page again ends the run', async () => {
  for (const way of [
    "document.querySelector('button').click()",
    "window.location = 'index.html'",
    '(function (window) { window.location.reload(); })(window)',
  ]) {
    const button = '<button onclick="document.location.reload()"></button>';
    const { run } = await play(button, `setTimeout(() => { ${way} }, 50);`, 30);
    assert.ok(run.result.finished, way);
  }
});
