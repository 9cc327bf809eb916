// A game that finds its collisions in the pixels that it has drawn.
interface Probe {
  x: number;
  y: number;
}

const context = document.body.appendChild(document.createElement('canvas')).getContext('2d')!;
const probe: Probe = { x: 0, y: 20 };
let hits = 0;

requestAnimationFrame(function frame() {
  context.fillRect(40, 0, 50, 50);
  const [, , , alpha] = context.getImageData(probe.x++, probe.y, 1, 1).data;
  samerun.setScore((hits += alpha > 0 ? 1 : 0));
  requestAnimationFrame(frame);
});
