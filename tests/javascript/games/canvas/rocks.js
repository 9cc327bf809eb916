// Shoot the rocks. Plain canvas, with a variable time step, timers, storage and a shuffle by sort.
const canvas = document.getElementById('view');
const context = canvas.getContext('2d');
const keys = {};
const ship = { x: 320, y: 240, angle: 0, vx: 0, vy: 0 };
const colors = ['#e96', '#9c8', '#8ad', '#dc7'].sort(() => Math.random() - 0.5);
let [rocks, shots, score, bombs, lastShot, lastFrame] = [[], [], 0, 2, 0, performance.now()];

addEventListener('keydown', (event) => (keys[event.keyCode] = true));
addEventListener('keyup', (event) => (keys[event.keyCode] = false));
canvas.addEventListener('mousedown', (event) => {
  const box = canvas.getBoundingClientRect();
  ship.angle = Math.atan2(event.clientY - box.top - ship.y, event.clientX - box.left - ship.x);
  shoot();
});
document.getElementById('bomb').onclick = function () {
  if (bombs === 0) return;
  score += rocks.splice(0).length;
  this.textContent = `Bomb (${--bombs})`;
};

function shoot() {
  if (Date.now() - lastShot < 150) return;
  lastShot = Date.now();
  shots.push({
    ...ship,
    vx: 400 * Math.cos(ship.angle),
    vy: 400 * Math.sin(ship.angle),
    life: 0.9,
  });
}

function addRock(x, y, radius) {
  const [heading, speed] = [Math.random() * 2 * Math.PI, 900 / radius ** 0.8];
  const color = colors[rocks.length % colors.length];
  rocks.push({ x, y, radius, color, vx: speed * Math.cos(heading), vy: speed * Math.sin(heading) });
}
setInterval(() => rocks.length < 20 && addRock(Math.random() * 640, 0, 36), 900);

function update(seconds) {
  ship.angle += (!!keys[39] - !!keys[37]) * 4 * seconds;
  ship.vx = ship.vx * Math.exp(-seconds) + !!keys[38] * Math.cos(ship.angle) * 300 * seconds;
  ship.vy = ship.vy * Math.exp(-seconds) + !!keys[38] * Math.sin(ship.angle) * 300 * seconds;
  if (keys[32]) shoot();
  for (const body of [ship, ...rocks, ...shots]) {
    body.x = (body.x + body.vx * seconds + 640) % 640;
    body.y = (body.y + body.vy * seconds + 480) % 480;
  }
  shots = shots.filter((shot) => (shot.life -= seconds) > 0);
  const touches = (rock, body) => Math.hypot(rock.x - body.x, rock.y - body.y) < rock.radius;
  for (const rock of [...rocks]) {
    const shot = shots.find((candidate) => touches(rock, candidate));
    if (!shot) continue;
    shot.life = 0;
    score += 250;
    rocks = rocks.filter((other) => other !== rock);
    for (let i = 0; i < 2 && rock.radius > 12; i++) addRock(rock.x, rock.y, rock.radius / 2);
  }
  return !rocks.some((rock) => touches(rock, ship));
}

function draw() {
  context.clearRect(0, 0, canvas.width, canvas.height);
  for (const { x, y, radius = 2, color = '#fff' } of [...rocks, ...shots]) {
    context.fillStyle = color;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }
  context.save();
  context.translate(ship.x, ship.y);
  context.rotate(ship.angle);
  context.fillStyle = '#fff';
  context.fill(new Path2D('M14 0 L-10 9 L-10 -9 Z'));
  context.restore();
  document.getElementById('points').textContent = score.toLocaleString();
  document.querySelector('#best').innerText = localStorage.getItem('best') ?? 0;
}

requestAnimationFrame(function frame(now) {
  const alive = update((now - lastFrame) / 1000);
  lastFrame = now;
  draw();
  samerun.setScore(score);
  if (alive) return requestAnimationFrame(frame);
  localStorage.setItem('best', score);
  samerun.end();
});
