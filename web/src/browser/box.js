// Where a canvas lies on the page. If CSS has rotated it by a quarter turn, an element around it says
// so in `data-turn`: 1 for clockwise, or -1.

/** @param {HTMLCanvasElement} canvas */
const turnOf = (canvas) => Number(canvas.closest('[data-turn]')?.getAttribute('data-turn') ?? 0);

/**
 * In CSS pixels, along its own sides.
 * @param {HTMLCanvasElement} canvas
 */
export function sizeOf(canvas) {
  const { width, height } = canvas.getBoundingClientRect();
  return turnOf(canvas) ? { width: height, height: width } : { width, height };
}

/**
 * The pixel of the canvas that is under a pointer.
 * @param {HTMLCanvasElement} canvas
 * @param {MouseEvent} event
 */
export function pointOn(canvas, { clientX, clientY }) {
  const box = canvas.getBoundingClientRect();
  const across = (clientX - box.left) / box.width;
  const down = (clientY - box.top) / box.height;
  const turn = turnOf(canvas);
  const [x, y] = turn === 0 ? [across, down] : turn > 0 ? [down, 1 - across] : [1 - down, across];
  return { x: x * canvas.width, y: y * canvas.height };
}
