import { STAMP } from './list.js';

const SOFTWARE_RENDERERS = /SwiftShader|llvmpipe|softpipe|Software|Basic Render/i;

const FIRST_ATLAS_PX = 1024;
const MAX_ATLAS_PX = 4096;
/** An atlas that fills up sooner than this is too small for what is on show. */
const MIN_ATLAS_LIFE_MS = 2000;

/** Texture units. Each row of the second has a cell's box in units, then in the atlas's pixels. */
const [IMAGES_UNIT, CELLS_UNIT] = [0, 1];
/** It is all zeros, and so paints nothing. */
const EMPTY_CELL = 0;

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec4 pose; // x, y, scale, angle
layout(location = 1) in vec4 tint; // blue, green, red, transparency
layout(location = 2) in uint cell;
uniform highp sampler2D cells;
uniform mat3x2 toPixels;
uniform vec2 canvasPx;
uniform float alpha;
out vec2 texel;
flat out vec4 color;

void main() {
  vec4 box = texelFetch(cells, ivec2(0, cell), 0);
  vec4 source = texelFetch(cells, ivec2(1, cell), 0);
  // A pixel of the border is left out, so that no neighbour in the atlas is sampled.
  vec2 corner = mix(vec2(1), source.zw - 1.0, vec2(gl_VertexID & 1, gl_VertexID >> 1));
  vec2 own = (box.xy + box.zw * corner / max(source.zw, 1.0)) * vec2(pose.z, abs(pose.z));
  float angle = mod(pose.w + 3.14159265, 6.28318531) - 3.14159265;
  vec2 turned = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * own;
  vec2 px = toPixels * vec3(pose.xy + turned, 1);
  gl_Position = vec4(vec2(2, -2) * px / canvasPx + vec2(-1, 1), 0, 1);
  texel = source.xy + corner;
  color = vec4(tint.zyx, 1) * alpha * (1.0 - tint.w);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D images;
in vec2 texel;
flat in vec4 color;
out vec4 pixel;

void main() {
  pixel = color * texture(images, texel / vec2(textureSize(images, 0)));
}`;

/** @typedef {import('./stamps.js').LookImage} LookImage */

/** One texture that holds many images, in rows, and another that says where. */
class Atlas {
  #gl;
  #textures;
  #cells = EMPTY_CELL + 1;
  #row = { x: 0, y: 0, height: 0 };

  madeMs = performance.now();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {number} sidePx it also limits the number of cells
   */
  constructor(gl, sidePx) {
    this.#gl = gl;
    this.sidePx = sidePx;
    this.#textures = [
      [IMAGES_UNIT, gl.RGBA8, sidePx, gl.LINEAR],
      [CELLS_UNIT, gl.RGBA32F, 2, gl.NEAREST],
    ].map(([unit, format, width, filter]) => {
      const texture = gl.createTexture();
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, sidePx);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
      return texture;
    });
  }

  /**
   * Returns false if there is no room.
   * @param {LookImage} image
   */
  add(image) {
    const gl = this.#gl;
    const { width, height } = image.bitmap;
    if (this.#row.x + width > this.sidePx) {
      this.#row = { x: 0, y: this.#row.y + this.#row.height, height: 0 };
    }
    const { x, y } = this.#row;
    if (y + height > this.sidePx || this.#cells === this.sidePx) return false;
    this.#row = { x: x + width, y, height: Math.max(height, this.#row.height) };
    image.atlas = this;
    image.cell = this.#cells++;

    gl.activeTexture(gl.TEXTURE0 + IMAGES_UNIT);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, gl.RGBA, gl.UNSIGNED_BYTE, image.bitmap);
    gl.activeTexture(gl.TEXTURE0 + CELLS_UNIT);
    const boxes = Float32Array.of(...image.box, x, y, width, height);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, image.cell, 2, 1, gl.RGBA, gl.FLOAT, boxes);
    return true;
  }

  destroy() {
    this.#textures.forEach((texture) => this.#gl.deleteTexture(texture));
  }
}

/** What lives in a WebGL context, and is lost with it. */
class Pipeline {
  #gl;
  #uniforms;
  #buffers;
  #atlas;
  #cells = new Uint16Array();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    const program = gl.createProgram();
    for (const [type, source] of /** @type {const} */ ([
      [gl.VERTEX_SHADER, VERTEX_SHADER],
      [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
    ])) {
      const shader = gl.createShader(type);
      if (!shader) continue;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    /** @type {boolean} */
    this.works = gl.getProgramParameter(program, gl.LINK_STATUS);
    gl.useProgram(program);
    const [cells, toPixels, canvasPx, alpha] = ['cells', 'toPixels', 'canvasPx', 'alpha'].map(
      (name) => gl.getUniformLocation(program, name),
    );
    gl.uniform1i(cells, CELLS_UNIT);
    this.#uniforms = { toPixels, canvasPx, alpha };

    // The batch's bytes go to the GPU as they are in the list.
    this.#buffers = { batch: gl.createBuffer(), cells: gl.createBuffer() };
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers.batch);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, STAMP.bytes, STAMP.x);
    gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, STAMP.bytes, STAMP.tint);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers.cells);
    gl.vertexAttribIPointer(2, 1, gl.UNSIGNED_SHORT, 0, 0);
    for (const attribute of [0, 1, 2]) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribDivisor(attribute, 1);
    }
    gl.enable(gl.BLEND);
    this.#atlas = new Atlas(gl, FIRST_ATLAS_PX);
  }

  /**
   * Returns false if the batch's images fit in no atlas.
   * @param {Uint8Array} batch
   * @param {(at: number) => LookImage | undefined} imageAt
   * @param {import('./brush.js').State} state
   */
  draw(batch, imageAt, { matrix, alpha, additive }) {
    const gl = this.#gl;
    const count = Math.floor(batch.length / STAMP.bytes);
    if (this.#cells.length < count) this.#cells = new Uint16Array(2 * count);
    for (let tries = 0; !this.#findCells(count, imageAt); tries++) {
      const { sidePx, madeMs } = this.#atlas;
      const isTooSmall = tries > 0 || performance.now() - madeMs < MIN_ATLAS_LIFE_MS;
      const canGrow = 2 * sidePx <= Math.min(MAX_ATLAS_PX, gl.getParameter(gl.MAX_TEXTURE_SIZE));
      if (isTooSmall && !canGrow) return false;
      this.#atlas.destroy();
      this.#atlas = new Atlas(gl, isTooSmall ? 2 * sidePx : sidePx);
    }

    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers.batch);
    gl.bufferData(gl.ARRAY_BUFFER, batch, gl.STREAM_DRAW);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers.cells);
    gl.bufferData(gl.ARRAY_BUFFER, this.#cells, gl.STREAM_DRAW, 0, count);
    const { width, height } = gl.canvas;
    gl.viewport(0, 0, width, height);
    gl.uniform2f(this.#uniforms.canvasPx, width, height);
    gl.uniformMatrix3x2fv(this.#uniforms.toPixels, false, matrix);
    gl.uniform1f(this.#uniforms.alpha, alpha);
    gl.blendFunc(gl.ONE, additive ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
    return true;
  }

  /**
   * Returns false if the atlas fills up.
   * @param {number} count
   * @param {(at: number) => LookImage | undefined} imageAt
   */
  #findCells(count, imageAt) {
    const [atlas, cells] = [this.#atlas, this.#cells];
    for (let i = 0; i < count; i++) {
      const image = imageAt(i * STAMP.bytes);
      if (image && image.atlas !== atlas && !atlas.add(image)) return false;
      cells[i] = image ? image.cell : EMPTY_CELL;
    }
    return true;
  }
}

/**
 * Gives nothing where the CPU would stand in for a GPU, since Canvas 2D is then the faster.
 * @param {OffscreenCanvas} canvas
 */
function contextOnGpu(canvas) {
  const gl = canvas.getContext('webgl2', {
    antialias: false,
    depth: false,
    failIfMajorPerformanceCaveat: true,
  });
  // Chromium can give a context in software despite that option.
  const names = gl?.getExtension('WEBGL_debug_renderer_info');
  const renderer = names && gl?.getParameter(names.UNMASKED_RENDERER_WEBGL);
  return SOFTWARE_RENDERERS.test(renderer) ? null : gl;
}

/** A clear canvas on which WebGL2 paints a whole batch of stamps in one call. */
export class StampLayer {
  /** @type {StampLayer | undefined} */
  static #shared;

  #canvas = new OffscreenCanvas(1, 1);
  #gl = contextOnGpu(this.#canvas);
  /** @type {Pipeline | undefined} */
  #pipeline;

  /** A page may have only a few contexts, so all painters use this one. */
  static get shared() {
    return (StampLayer.#shared ??= new StampLayer());
  }

  constructor() {
    this.#canvas.addEventListener('webglcontextlost', (event) => {
      // This asks the browser to restore it.
      event.preventDefault();
      this.#pipeline = undefined;
    });
  }

  /**
   * Returns nothing if WebGL2 cannot do it now. The caller must then paint the batch.
   * @param {Uint8Array} batch
   * @param {(at: number) => LookImage | undefined} imageAt the image of the stamp at an offset
   * @param {import('./brush.js').State} state
   * @param {{ width: number, height: number }} size
   */
  paint(batch, imageAt, state, { width, height }) {
    const [gl, canvas] = [this.#gl, this.#canvas];
    if (!gl || gl.isContextLost()) return undefined;
    if (canvas.width < width) canvas.width = width;
    if (canvas.height < height) canvas.height = height;
    if (gl.drawingBufferWidth < canvas.width || gl.drawingBufferHeight < canvas.height) {
      return undefined;
    }
    this.#pipeline ??= new Pipeline(gl);
    const isDrawn = this.#pipeline.works && this.#pipeline.draw(batch, imageAt, state);
    return isDrawn && !gl.isContextLost() ? canvas : undefined;
  }
}
