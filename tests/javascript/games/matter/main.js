// Drop shapes onto a platform until five have fallen off. It uses Matter's own runner and renderer.
import Matter from 'matter-js';

const { Bodies, Common, Composite, Engine, Events, Render, Runner } = Matter;
const engine = Engine.create();
const options = { width: 800, height: 600, wireframes: false };
const render = Render.create({ element: document.body, engine, options });
Composite.add(engine.world, Bodies.rectangle(400, 560, 620, 30, { isStatic: true }));
let [aim, dropped, lost] = [400, 0, 0];

function drop() {
  const sides = 3 + Math.floor(Math.random() * 5);
  const angle = Math.random() * Math.PI;
  Composite.add(engine.world, Bodies.polygon(aim, 40, sides, Common.random(14, 26), { angle }));
  samerun.setScore(++dropped);
}

document.addEventListener('keydown', ({ key }) => {
  aim = Common.clamp(aim + 30 * ((key === 'ArrowRight') - (key === 'ArrowLeft')), 150, 650);
  if (key === ' ') drop();
});
render.canvas.addEventListener(
  'pointerdown',
  (event) => (aim = Common.clamp(event.offsetX, 150, 650)),
);
setInterval(drop, 400);

Events.on(engine, 'afterUpdate', () => {
  const fallen = Composite.allBodies(engine.world).filter((body) => body.position.y > 700);
  Composite.remove(engine.world, fallen);
  if ((lost += fallen.length) >= 5) samerun.end();
});
Render.run(render);
Runner.run(Runner.create(), engine);
