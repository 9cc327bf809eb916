// What small games do with the page, each with the answer that Chromium gives.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build, fromPackage, runModule, writeGame } from './shared.mjs';

const { Controls, MOUSE_ID } = await fromPackage('src/controls.js');
const { emptyList } = await fromPackage('src/frame/run.js');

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

test('sharing a score and speaking it do not end the run', async () => {
  const script = `setTimeout(async () => {
      speechSynthesis.speak(new SpeechSynthesisUtterance('Ten points'));
      await navigator.clipboard.writeText('10');
      seen.shared = 1;
    }, 30);`;
  const { run, seen } = await play('', script, 10);
  assert.deepEqual([run.tick, seen], [10, { shared: 1 }]);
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

test('styles, lists and sounds answer as libraries expect', async () => {
  const body = `<style>
      #ship { position: absolute; left: 10%; bottom: 20px; width: 40px; height: 40px; color: red }
      #menu { display: flex } .hidden { display: none !important }
    </style><div id="ship" data-row-id="3"></div><div id="menu" class="hidden"></div>
    <select><option>a<option>b</select>`;
  const script = `const hold = (name, got, wanted) => (seen[name] = +(String(got) === wanted));
    const list = document.querySelector('select');
    list.add(new Option('c', 3));
    list.options[2].selected = true;
    hold('option', [list.type, list.value], 'select-one,3');
    list.selectedIndex = 1;
    hold('index', list.querySelector(':checked').text, 'b');
    ship.style.transform = 'translate(-50%, 5px) scale(2)';
    ship.style.backgroundColor = '#f80';
    const { left, top: y, color, transform } = getComputedStyle(ship);
    hold('place', [left, y], '128px,660px');
    hold('colors', [color, ship.style.backgroundColor], 'rgb(255, 0, 0),rgb(255, 136, 0)');
    hold('matrix', new DOMPoint(1, 1).matrixTransform(new DOMMatrix(transform)).x, '-18');
    ship.style.transform = 'translateX(7px)';
    hold('box', ship.getBoundingClientRect().left, '135');
    hold('markup', ship.outerHTML.includes('translateX'), 'true');
    hold('important', getComputedStyle(menu).display, 'none');
    hold('dataset', Object.entries(ship.dataset), 'rowId,3');
    hold('commas', list.querySelectorAll(':not(:nth-child(1), :checked)').length, '1');
    try { ship.matches(':visible'); } catch { seen.jquery = 1; }
    hold('listener', new AudioContext().listener.upY.value, '1');
    const music = new Audio();
    music.onplay = () => music.pause();
    music.onpause = () => (seen.music = 1);
    music.play().catch(() => {});`;
  const { seen } = await play(body, script, 3);
  const names = 'option index place colors matrix box markup important dataset commas jquery';
  const all = [...names.split(' '), 'listener', 'music'].map((name) => [name, 1]);
  assert.deepEqual(seen, Object.fromEntries(all));
});

test('a captured pointer is followed outside the element, until it is let go', async () => {
  const script = `const pad = document.querySelector('canvas');
    pad.onpointerdown = (event) => pad.setPointerCapture(event.pointerId);
    pad.onpointermove = (event) => (seen.x = event.clientX);
    pad.onpointerup = () => (seen.up = 1);`;
  let controls;
  const list = emptyList({ width: 1280, height: 720 }, { width: 1280, height: 720 });
  const move = (x) => () => controls.touch({ id: MOUSE_ID, phase: 'move', x, y: 10 }, list, 0);
  const button = (down) => () => controls.key('MouseLeft', down, 0);
  const steps = [move(10), button(true), move(500), button(false), move(600)];
  const { seen } = await play('<canvas></canvas>', script, 8, (run) => {
    controls ??= new Controls(run.game, (...change) => run.input(...change.slice(0, 2)));
    steps[run.tick]?.();
  });
  assert.deepEqual(seen, { x: 500, up: 1 });
});

test('a release that reaches the frame with an earlier time than its press still follows it', async () => {
  const { Aiming } = await fromPackage('src/frame/inside/aiming.js');
  const script = 'onkeydown = () => (seen.held = 1); onkeyup = () => (seen.held = 0);';
  const { run } = await play('', script, 0);
  const aiming = new Aiming({ names: { buttons: new Proxy([], { get: () => 'Space' }) } }, run);
  const controls = new Controls(run.game, (...change) => aiming.take([change]));
  run.advance(0);
  controls.key('Space', true, 100);
  controls.key('Space', false, 50);
  for (const nowMs of [100, 200]) run.advance(nowMs);
  assert.equal(run.values().get('digest.held'), 0);
});
