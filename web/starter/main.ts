// Dodge the falling blocks. This is an ordinary canvas game, apart from its calls of `samerun`.
const canvas = document.querySelector('canvas')!;
const context = canvas.getContext('2d')!;
const SIZE = 40;

const player = { x: canvas.width / 2, y: canvas.height - 2 * SIZE, goal: canvas.width / 2 };
const held = new Set<string>();
let blocks: { x: number; y: number }[] = [];
let dodged = 0;

addEventListener('keydown', (event) => held.add(event.code));
addEventListener('keyup', (event) => held.delete(event.code));
canvas.addEventListener('pointermove', (event) => (player.goal = event.offsetX));
setInterval(() => blocks.push({ x: Math.random() * canvas.width, y: -SIZE }), 300);

function frame() {
  const direction = Number(held.has('ArrowRight')) - Number(held.has('ArrowLeft'));
  if (direction !== 0) player.goal = Math.min(Math.max(player.x + 7 * direction, 0), canvas.width);
  player.x += Math.min(Math.max(player.goal - player.x, -7), 7);

  for (const block of blocks) block.y += 4 + dodged / 20;
  dodged += blocks.filter((block) => block.y > canvas.height + SIZE).length;
  blocks = blocks.filter((block) => block.y <= canvas.height + SIZE);

  context.fillStyle = '#1b2233';
  context.fillRect(0, 0, canvas.width, canvas.height);
  for (const body of [...blocks, player]) {
    context.fillStyle = body === player ? '#6fe3a1' : '#f0716f';
    context.fillRect(body.x - SIZE / 2, body.y - SIZE / 2, SIZE, SIZE);
  }
  context.fillStyle = 'white';
  context.font = '32px sans-serif';
  context.fillText(String(dodged), 16, 44);

  samerun.setScore(dodged);
  if (blocks.some(({ x, y }) => Math.abs(x - player.x) < SIZE && Math.abs(y - player.y) < SIZE)) {
    samerun.end();
  }
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);

// A bot plays in `samerun check`, to reach what random input does not.
samerun.bot('dodger', (input) => {
  const near = blocks.find(
    ({ x, y }) => Math.abs(x - player.x) < 1.5 * SIZE && y < player.y + SIZE,
  );
  const goesLeft =
    near && (near.x > player.x ? player.x > 2 * SIZE : player.x > canvas.width - 2 * SIZE);
  input('ArrowLeft', !!near && !!goesLeft);
  input('ArrowRight', !!near && !goesLeft);
});
