// Where the game is in the real page, so that the page outside can fit it to the player's screen.

const MARGIN_PX = 6;
const MOVED_PX = 32; // more than a game shakes its canvas by
const PICTURES = 'canvas, img, svg, video, button, input';

/**
 * @typedef {{ left: number, top: number, right: number, bottom: number }} Box
 *
 * @typedef {object} Layout
 * @property {Box} content around all that the game shows
 * @property {{ left: number, top: number, scale: number }} placement of the game's own coordinates
 * @property {string} background a CSS colour
 * @property {{ x: number, y: number }[]} targets the middle of each thing that looks clickable
 */

/** @type {(a: Box | undefined, b: Box) => Box} */
const join = (a, b) => ({
  left: Math.min(a?.left ?? Infinity, b.left),
  top: Math.min(a?.top ?? Infinity, b.top),
  right: Math.max(a?.right ?? 0, b.right),
  bottom: Math.max(a?.bottom ?? 0, b.bottom),
});

/** A frame that has a process of its own may start before it has been told its size. */
export async function untilLaidOut() {
  if (document.documentElement.clientWidth > 0) return;
  await new Promise((resolve) => addEventListener('resize', resolve, { once: true }));
}

/** @type {Box | undefined} It only grows, so that the picture does not pulse. */
let content;
/** @type {Box | undefined} the first canvas, when that was begun */
let anchor;
/** @type {WeakMap<Element, number>} */
const floors = new WeakMap();

/** Begins `content` again once the canvas has been centred or resized, as engines do on loading. */
function followCanvas() {
  const now = document.querySelector('canvas')?.getBoundingClientRect();
  if (!now?.width) return;
  const sides = /** @type {const} */ (['left', 'top', 'right', 'bottom']);
  if (sides.some((side) => !anchor || Math.abs(now[side] - anchor[side]) > MOVED_PX)) {
    [anchor, content] = [now, undefined];
  }
}

/**
 * How far down an element is shown. Nobody can scroll, so a canvas or a board that ends below the
 * screen is shown whole, though not a long page. Its first end counts, since the frame grows to
 * hold it, and so would an element that is as tall as the frame.
 * @param {Element} element
 * @param {number} bottom
 * @param {number} height
 */
function floorOf(element, bottom, height) {
  if (element.localName === 'canvas') return 2 * height;
  if (bottom > height && !floors.has(element)) {
    floors.set(element, bottom > 2 * height ? height : bottom + MARGIN_PX);
  }
  return floors.get(element) ?? height;
}

/**
 * @param {import('./script-game.js').ScriptGame} game
 * @returns {Layout}
 */
export function measureLayout({ index, shim }) {
  const [width, height] = index.screen;
  const targets = [];
  const range = document.createRange();
  followCanvas();
  for (const element of [document.body, ...document.body.querySelectorAll('*')]) {
    const style = getComputedStyle(element);
    if (style.visibility === 'hidden' || style.opacity === '0') continue;
    const own = element.getBoundingClientRect();
    const painted =
      style.backgroundColor !== 'rgba(0, 0, 0, 0)' || style.backgroundImage !== 'none';
    const boxes = element.matches(PICTURES) || (painted && own.width < width / 1.1) ? [own] : [];
    for (const node of element.childNodes) {
      if (node.nodeType !== 3 || !node.nodeValue?.trim()) continue;
      range.selectNode(node);
      boxes.push(range.getBoundingClientRect());
    }
    for (const box of boxes) {
      const { left, top, right, bottom } = box;
      if (right <= Math.max(left, 0) || bottom <= Math.max(top, 0) || left >= width) continue;
      if (top >= height) continue;
      const isCanvas = element.localName === 'canvas';
      const margin = isCanvas ? 0 : MARGIN_PX;
      const floor = box === own ? floorOf(element, bottom, height) : height;
      content = join(content, {
        ...{ left: Math.max(0, left - margin), top: Math.max(0, top - margin) },
        ...{ right: Math.min(right + margin, isCanvas ? 2 * width : width) },
        bottom: Math.min(bottom + margin, floor),
      });
    }
    if (own.width > 0 && (style.cursor === 'pointer' || element.matches('button, a, input'))) {
      targets.push({ x: own.left + own.width / 2, y: own.top + own.height / 2 });
    }
  }
  const colors = [document.documentElement, document.body].map(
    (e) => getComputedStyle(e).backgroundColor,
  );
  return {
    content: content ?? { left: 0, top: 0, right: width, bottom: height },
    placement: shim.page.realPlacement(),
    background: colors.find((color) => color !== 'rgba(0, 0, 0, 0)') ?? '',
    targets,
  };
}
