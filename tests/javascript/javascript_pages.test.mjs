// docs/web-game.md as a reader follows it, and then its game on the board's pages.
import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after, test } from 'node:test';
import { PHONE, launchChromium, openPage, untilPhase } from '../support/browser.mjs';
import { buildDir, program, samerunJson, scratchCopy, sourceDir } from '../support/samerun.mjs';
import { addBoard, scratchDb, startServer, until } from '../support/server.mjs';
import { SMALL, closeClean, untilText } from '../web/shared.mjs';
import { packageDir, writeGame } from './shared.mjs';

const guide = readFileSync(join(sourceDir, 'docs/web-game.md'), 'utf8');
const blocks = [...guide.matchAll(/^```(\w+) ?(.*)\n([^]*?)^```$/gm)];
const folder = writeGame(
  Object.fromEntries(blocks.filter(([, , file]) => file).map(([, , file, text]) => [file, text])),
);
const env = { ...process.env, PATH: buildDir + delimiter + process.env.PATH };

const browser = await launchChromium();
let server;
after(() => Promise.all([browser.close(), server?.stop()]));

/** Runs `samerun play`, and opens the page that it serves. */
async function openPlay(t, game, device = SMALL) {
  const child = spawn(program, ['play', game, '--json'], { cwd: folder });
  t.after(() => child.kill());
  const page = await openPage(
    browser,
    JSON.parse((await once(child.stdout, 'data'))[0]).url,
    device,
  );
  await untilPhase(page, 'title');
  return page;
}

test("the guide's commands print what it says", async (t) => {
  const parts = blocks
    .filter(([, kind]) => kind === 'console')
    .flatMap(([, , , text]) => text.split(/^\$ /m).slice(1));
  for (const [command, ...shown] of parts.map((part) => part.trimEnd().split('\n'))) {
    if (command.startsWith('samerun play coins')) await closeClean(await openPlay(t, 'coins'));
    else if (command.startsWith('samerun serve'))
      server = await startServer(join(folder, 'scores.db'));
    else {
      const printed = execSync(command, { cwd: folder, env, encoding: 'utf8' });
      for (const line of shown) assert.ok(printed.includes(line.replace('…', '')), printed);
    }
  }
});

const entries = async () => (await (await fetch(`${server.url}/v1/boards/coins`)).json()).entries;

test('a run with a pause is ranked, and the next one starts afresh', async () => {
  const page = await openPage(browser, `${server.url}/play.html?board=coins`, SMALL);
  await page.click('#play');
  await untilPhase(page, 'playing');
  await page.click('#pause');
  await untilPhase(page, 'paused');
  await page.click('#resume');
  await page.keyboard.down('ArrowRight');
  await untilText(page, '#standing', /Verified/);
  const score = Number(await page.textContent('#score'));
  assert.ok(score > 0);
  assert.equal((await entries())[0].score, score);

  await page.keyboard.up('ArrowRight');
  await page.click('#retry');
  await untilPhase(page, 'playing');
  await untilPhase(page, 'over');
  assert.equal(await page.textContent('#score'), '0');
  await untilText(page, '#standing', /Verified/);

  await page.click('#watch');
  await page.selectOption('#speed', '16');
  await page.waitForSelector('#verdict[data-status="verified"]');
  await closeClean(page);
});

test("the home page shows the game's own picture", async () => {
  const page = await openPage(browser, server.url, SMALL);
  await page.frameLocator('.game iframe').locator('canvas').waitFor();
  await page.waitForFunction(() => document.querySelector('iframe').style.opacity === '');
  await closeClean(page);
});

test('seeking either way shows the same picture at the same tick', async () => {
  const replay = join(folder, 'coins/build/check/run-1.srr');
  const page = await openPage(browser, `${server.url}/watch.html`, SMALL);
  await untilPhase(page, 'choosing');
  await page.setInputFiles('input[type=file]', replay);
  await untilPhase(page, 'watching');
  await page.keyboard.press('End');
  await page.waitForSelector('#verdict[data-status="verified"]');

  const shoot = () => page.screenshot({ clip: { x: 0, y: 150, width: 480, height: 60 } });
  const picture = () =>
    until(async () => {
      const [first, second] = [await shoot(), await shoot()];
      return first.equals(second) && second;
    }, 'a steady picture');
  const seek = async (tick, isThere) => {
    await page.locator('#scrubber').fill(String(tick));
    return until(() => picture().then((shown) => isThere(shown) && shown), `tick ${tick}`);
  };
  const end = await picture();
  const early = await seek(100, (shown) => !shown.equals(end));
  await seek(Number(await page.getAttribute('#scrubber', 'max')), (shown) => shown.equals(end));
  await seek(100, (shown) => shown.equals(early));
  await closeClean(page);
});

test("a game cannot reach its page's storage, where the player's token is", async (t) => {
  const prying = writeGame(`setTimeout(() => {
    try {
      (window as any)[['t', 'op'].join('')].localStorage.length;
    } catch (error) {
      samerun.setScore(+(error.name === 'SecurityError'));
    }
    samerun.end();
  }, 200);`);
  const page = await openPlay(t, prying);
  await page.click('#play');
  await untilPhase(page, 'over');
  assert.equal(await page.textContent('#score'), '1');
  await closeClean(page);
});

test('an unranked game, which has a new seed for each run, starts', async (t) => {
  const game = writeGame({
    'main.ts': 'setTimeout(() => samerun.end(), 200);',
    'samerun.json': '{ "kind": "javascript", "entry": "main.ts", "unranked": true }',
  });
  const page = await openPlay(t, game);
  await page.click('#play');
  await untilPhase(page, 'over');
  await closeClean(page);
});

test("a tap on a phone reaches the game's button, and its canvas at the right pixel", async (t) => {
  const game = writeGame({
    'index.html': `<body style="margin: 0"><center><button style="width: 400px; height: 100px">Go</button>
      <br><canvas width="400" height="300" style="display: block; background: teal"></canvas></center>
      <script>
        document.querySelector('button').onclick = ({ target }) => (target.textContent = 'Tapped');
        document.querySelector('canvas').onmousedown = (event) => {
          samerun.setScore(1000 * Math.round(event.offsetX / 10) + Math.round(event.offsetY / 10));
          samerun.end();
        };
      </script>`,
    'samerun.json': '{ "kind": "javascript" }',
  });
  const page = await openPlay(t, game, { ...PHONE, deviceScaleFactor: 1 });
  await page.tap('#play');
  await untilPhase(page, 'playing');
  // The game's 400 × 400 pixels, with a margin beside the button, fill the phone's width.
  const tap = (x, y) =>
    page.touchscreen.tap(195 + ((x - 200) * 390) / 412, 422 + ((y - 200) * 390) / 412);
  await tap(200, 50);
  // A finger has one position in a tick, so the next tap must come in a later one.
  await page.frameLocator('iframe:not([style*=opacity])').getByText('Tapped').waitFor();
  await tap(300, 300);
  await untilPhase(page, 'over');
  assert.equal(await page.textContent('#score'), '30,020');
  await closeClean(page);
});

test('a board that ends below the screen is shown whole, and a canvas that moves is followed', async (t) => {
  const shownBox = async (html) => {
    const manifest = '{ "kind": "javascript" }';
    const page = await openPlay(t, writeGame({ 'index.html': html, 'samerun.json': manifest }));
    await page.click('#play');
    await untilPhase(page, 'playing');
    const frame = page.locator('iframe:not([style*=opacity])');
    const box = () => frame.evaluate(({ style }) => style.clipPath.match(/\d+/g).join());
    return { page, frame, box };
  };
  const tall = await shownBox(
    '<body style="margin: 0"><div style="width: 400px; height: 900px; background: tan"></div>',
  );
  assert.equal(await tall.frame.evaluate(({ style }) => style.height), '906px');
  await closeClean(tall.page);

  const moving = await shownBox(`<body style="margin: 0"><canvas style="display: block"></canvas>
    <script>onkeydown = () => (document.querySelector('canvas').style.marginLeft = '490px')</script>`);
  assert.equal(await moving.box(), '0,980,570,0');
  await moving.page.keyboard.press('KeyA');
  await until(async () => (await moving.box()) === '0,490,570', 'the canvas to be followed');
  await closeClean(moving.page);
});

test('a game of samerun/sim is served beside the board, whose links lead to its own page', async (t) => {
  const example = scratchCopy('examples/javascript');
  cpSync(packageDir, join(example, 'node_modules/samerun'), { recursive: true });
  assert.deepEqual(samerunJson(['check', example, '--runs', 1, '--ticks', 120]).leaks, []);
  const db = scratchDb();
  addBoard(db, 'orbit', join(example, 'build/orbit.wasm'));
  const both = await startServer(db, ['--web', example]);
  t.after(() => both.stop());

  const page = await openPage(browser, `${both.url}/samerun/play.html?board=orbit`, SMALL);
  await untilText(page, 'p', /Press Space/);
  await page.keyboard.press('Space');
  const [standing] = await untilText(page, 'p', /^(?!Press|Miss).+/);
  assert.match(standing, /Verified/);
  const [, score] = /(\d+) points/.exec(standing);
  await page.getByRole('link', { name: 'Leaderboard' }).click();
  await page.getByRole('link', { name: /Watch/ }).click();
  await untilText(page, 'p', new RegExp(`That run scored ${score}\\.`));
  await closeClean(page);
});
