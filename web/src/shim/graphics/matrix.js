/** A 2D transform. */
export class DOMMatrix {
  /** @param {number[] | string} given as text, what `getComputedStyle` says of a transform */
  constructor(given = 'none') {
    const numbers =
      typeof given === 'string' ? /^matrix\((.*)\)/.exec(given)?.[1].split(',').map(Number) : given;
    const [a, b, c, d, e, f] = numbers ?? [1, 0, 0, 1, 0, 0];
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
    this.e = e;
    this.f = f;
  }

  get m41() {
    return this.e;
  }
  get m42() {
    return this.f;
  }

  multiply(/** @type {any} */ { a, b, c, d, e, f }) {
    const { x, y } = this.transformPoint({ x: e, y: f });
    const [m, n, o, p] = [this.a, this.b, this.c, this.d];
    return new DOMMatrix([m * a + o * b, n * a + p * b, m * c + o * d, n * c + p * d, x, y]);
  }

  translate(e = 0, f = 0) {
    return this.multiply({ a: 1, b: 0, c: 0, d: 1, e, f });
  }

  scale(a = 1, d = a) {
    return this.multiply({ a, b: 0, c: 0, d, e: 0, f: 0 });
  }

  rotate(degrees = 0) {
    const [a, b] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
    return this.multiply({ a, b, c: -b, d: a, e: 0, f: 0 });
  }

  inverse() {
    const { a, b, c, d, e, f } = this;
    return new DOMMatrix(
      [d, -b, -c, a, c * f - d * e, b * e - a * f].map((x) => x / (a * d - b * c)),
    );
  }

  transformPoint({ x = 0, y = 0 }) {
    return { x: this.a * x + this.c * y + this.e, y: this.b * x + this.d * y + this.f, z: 0, w: 1 };
  }
}

export class DOMPoint {
  constructor(x = 0, y = 0, z = 0, w = 1) {
    Object.assign(this, { x, y, z, w });
  }

  matrixTransform(/** @type {any} */ matrix) {
    return Object.assign(new DOMPoint(), matrix.transformPoint(this));
  }
}

/** @type {any} */
const prototype = DOMMatrix.prototype;
for (const name of ['multiply', 'translate', 'scale', 'rotate', 'inverse']) {
  prototype[`${name.replace('inverse', 'invert')}Self`] = function (/** @type {any[]} */ ...args) {
    return Object.assign(this, this[name](...args));
  };
}
