// Drive a cart over hills and through stacks of crates for a minute.
import { Box, Chain, Circle, WheelJoint, World } from 'planck';

const canvas = document.body.appendChild(document.createElement('canvas'));
Object.assign(canvas, { width: innerWidth, height: innerHeight });
const context = canvas.getContext('2d');
const world = new World({ gravity: { x: 0, y: -10 } });
const hills = Array.from({ length: 200 }, (_, i) => ({
  x: 2 * i - 20,
  y: i < 18 ? 0 : Math.sin(i / 3) * 0.8 + Math.random() * 0.3,
}));
world.createBody().createFixture(new Chain(hills), { friction: 0.9 });

function add(x, y, shape, density) {
  const body = world.createDynamicBody({ x, y });
  body.createFixture(shape, { density, friction: 0.9 });
  return body;
}
for (let i = 0; i < 30; i++)
  add(6 + (i % 6) * 0.9, 0.4 + Math.floor(i / 6) * 0.7, new Box(0.3, 0.3), 0.2);
const cart = add(0, 1.2, new Box(1.4, 0.25), 2);
const axles = [-1, 1].map((x) => {
  const wheel = add(x, 0.6, new Circle(0.5), 1);
  const motor = { enableMotor: true, maxMotorTorque: 25, frequencyHz: 4, dampingRatio: 0.7 };
  return world.createJoint(new WheelJoint(motor, cart, wheel, wheel.getPosition(), { x: 0, y: 1 }));
});

onkeydown = ({ code }) => {
  const speed = { ArrowRight: -25, ArrowLeft: 10, Space: 0 }[code];
  if (speed !== undefined) axles.forEach((axle) => axle.setMotorSpeed(speed));
};

function draw() {
  context.resetTransform();
  context.fillStyle = '#bde';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.setTransform(40, 0, 0, -40, 400 - 40 * cart.getPosition().x, 500);
  context.lineWidth = 0.06;
  for (let body = world.getBodyList(); body; body = body.getNext()) {
    const shape = body.getFixtureList().getShape();
    const { x, y } = body.getPosition();
    context.beginPath();
    if (shape.getType() === 'circle') context.arc(x, y, shape.getRadius(), 0, 2 * Math.PI);
    else if (body.isStatic()) hills.forEach((point) => context.lineTo(point.x, point.y));
    else
      shape.m_vertices.map((v) => body.getWorldPoint(v)).forEach((v) => context.lineTo(v.x, v.y));
    if (body.isDynamic()) context.closePath();
    context.stroke();
  }
}

let [behindMs, lastMs] = [0, performance.now()];
requestAnimationFrame(function frame(nowMs) {
  for (behindMs += nowMs - lastMs; behindMs >= 1000 / 60; behindMs -= 1000 / 60) world.step(1 / 60);
  lastMs = nowMs;
  draw();
  samerun.setScore(Math.max(0, cart.getPosition().x * 100));
  if (nowMs < 60000) requestAnimationFrame(frame);
  else samerun.end();
});
