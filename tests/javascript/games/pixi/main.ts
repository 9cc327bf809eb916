// Catch the falling stars, or tap them. Pixi 8 on WebGL, with GSAP's tweens.
import { gsap } from 'gsap';
import { Application, Assets, Graphics, Sprite, Text } from 'pixi.js';

const app = new Application();
await app.init({ width: 800, height: 600, background: '#1b2a49', antialias: true });
document.body.appendChild(app.canvas);
const texture = await Assets.load('star.png');

const basket = app.stage.addChild(new Graphics().roundRect(-70, 0, 140, 22, 8).fill('#f2a65a'));
basket.position.set(400, 550);
const label = app.stage.addChild(
  new Text({ text: 'Score 0', style: { fill: 'white' }, x: 12, y: 8 }),
);
const stars = new Set<Sprite>();
const held = new Set<string>();
let score = 0;
let missed = 0;

function collect(star: Sprite, points: number) {
  if (!stars.delete(star)) return;
  gsap.killTweensOf(star);
  gsap.to(star.scale, { x: 0, y: 0, ease: 'back.in', onComplete: () => star.destroy() });
  label.text = `Score ${(score += points)}`;
  samerun.setScore(score);
}

function spawn() {
  const star = app.stage.addChild(
    new Sprite({ texture, anchor: 0.5, x: gsap.utils.random(40, 760) }),
  );
  stars.add(star.on('pointerdown', () => collect(star, 1)));
  star.eventMode = 'static';
  gsap.to(star, { x: 'random(40, 760)', rotation: 6, duration: 3, ease: 'sine.inOut' });
  const onComplete = () => {
    collect(star, 0);
    if (++missed === 150) samerun.end();
  };
  gsap.to(star, { y: 620, duration: 3, ease: 'expo.in', onComplete });
  gsap.delayedCall(0.25, spawn);
}
spawn();

window.addEventListener('keydown', (event) => held.add(event.code));
window.addEventListener('keyup', (event) => held.delete(event.code));
app.ticker.add(({ deltaTime }) => {
  const direction = Number(held.has('ArrowRight')) - Number(held.has('ArrowLeft'));
  basket.x = gsap.utils.clamp(70, 730, basket.x + 9 * direction * deltaTime);
  const box = basket.getBounds().rectangle.pad(0, 12);
  for (const star of stars) if (box.contains(star.x, star.y)) collect(star, 5);
});
