// WebGL 1 and 2. Every device claims the same modest limits, every shader compiles, and nothing is
// ever lost. Commands go straight on to the real context, if the device has one.
import { drew, readOutside, sumOfBuffer } from '../digest.js';
import { Platform, REAL, define, mirror, nothing, real, words } from '../host.js';
import { unwrap } from '../media/images.js';
import { ImageData, realImageData } from './context2d.js';
import { readShader } from './glsl.js';
import { CONSTANTS_1, CONSTANTS_2, METHODS_1, METHODS_2 } from './webgl-names.js';

/** @type {(list: string) => Record<string, number>} */
const constantsOf = (list) =>
  Object.fromEntries(
    words(list)
      .map((item) => item.split('='))
      .map(([name, hex]) => [name, parseInt(hex, 16)]),
  );
const GL = constantsOf(CONSTANTS_1 + CONSTANTS_2);

/** What the shim knows of a shader, a program or a context. */
const INFO = Symbol('info');

const LIMITS = {
  ...{ MAX_TEXTURE_SIZE: 4096, MAX_CUBE_MAP_TEXTURE_SIZE: 4096, MAX_RENDERBUFFER_SIZE: 4096 },
  ...{ MAX_TEXTURE_IMAGE_UNITS: 16, MAX_VERTEX_TEXTURE_IMAGE_UNITS: 16, MAX_VERTEX_ATTRIBS: 16 },
  ...{ MAX_COMBINED_TEXTURE_IMAGE_UNITS: 32, MAX_VERTEX_UNIFORM_VECTORS: 256, MAX_SAMPLES: 4 },
  ...{ MAX_FRAGMENT_UNIFORM_VECTORS: 224, MAX_VARYING_VECTORS: 15, MAX_DRAW_BUFFERS: 4 },
  ...{ MAX_UNIFORM_BUFFER_BINDINGS: 24, UNIFORM_BUFFER_OFFSET_ALIGNMENT: 256, STENCIL_BITS: 8 },
  ...{ MAX_VIEWPORT_DIMS: [4096, 4096], ALIASED_POINT_SIZE_RANGE: [1, 64], DEPTH_BITS: 24 },
  ...{ VENDOR: 'Samerun', RENDERER: 'Samerun', COLOR_CLEAR_VALUE: [0, 0, 0, 0] },
  ...{ COMPRESSED_TEXTURE_FORMATS: [], ACTIVE_TEXTURE: GL.TEXTURE0 },
};
const PARAMETERS = new Map(Object.entries(LIMITS).map(([name, value]) => [GL[name], value]));

/** The queries whose answer is one value, the same everywhere. The others answer null.
 * @type {Record<string, unknown>} */
const ANSWERS = {
  ...{ getError: 0, isContextLost: false, checkFramebufferStatus: GL.FRAMEBUFFER_COMPLETE },
  ...{ getShaderInfoLog: '', getProgramInfoLog: '', getShaderParameter: true, isEnabled: false },
  ...{ clientWaitSync: GL.ALREADY_SIGNALED, getSyncParameter: GL.SIGNALED },
  getShaderPrecisionFormat: { rangeMin: 127, rangeMax: 127, precision: 23 },
  getInternalformatParameter: [4],
};

/** For each version, the extensions that nearly all devices have, with their methods.
 * @type {Record<string, string>[]} */
const EXTENSIONS = [
  {
    ANGLE_instanced_arrays:
      'drawArraysInstancedANGLE drawElementsInstancedANGLE vertexAttribDivisorANGLE',
    OES_vertex_array_object: 'createVertexArrayOES bindVertexArrayOES deleteVertexArrayOES',
    ...{ OES_element_index_uint: '', OES_standard_derivatives: '', OES_texture_float: '' },
    WEBGL_lose_context: 'loseContext restoreContext',
  },
  { EXT_color_buffer_float: '', WEBGL_lose_context: 'loseContext restoreContext' },
];

/** Ticks that nobody will see need not be painted on the screen, unless the game reads it. */
export const painting = { skipped: false, isRead: false };

/** A buffer, a texture, a uniform's location and so on. */
class Handle extends Platform {
  constructor(/** @type {any} */ counterpart) {
    super();
    define(this, { [REAL]: counterpart ?? null, [INFO]: { shaders: [], locations: new Map() } });
  }
}

/** @type {(value: any) => any} */
const toReal = (value) =>
  typeof value !== 'object'
    ? value
    : value instanceof Handle
      ? value[REAL]
      : value instanceof ImageData
        ? realImageData(value)
        : unwrap(value);

/** @type {(name: string) => (this: any, ...args: any[]) => any} */
const forward = (name) =>
  function (...args) {
    const counterpart = this[REAL];
    if (!counterpart) return null;
    try {
      for (let i = 0; i < args.length; i++) args[i] = toReal(args[i]);
      return counterpart[name](...args);
    } catch {
      return null;
    }
  };

/** The method of that name, unless `introspection` has one. */
function methodFor(/** @type {string} */ name) {
  const send = real ? forward(name) : nothing;
  if (/^create|^fenceSync/.test(name)) {
    /** @this {any} */
    return function (/** @type {any[]} */ ...args) {
      return new Handle(send.apply(this, args));
    };
  }
  if (name in ANSWERS) return () => ANSWERS[name];
  if (name.startsWith('is')) return (/** @type {any} */ handle) => handle instanceof Handle;
  if (name.startsWith('get')) return () => null;
  /** @type {((a: any, b: any, c: any, d: any, e: any) => number) | undefined} */
  let sum;
  if (/^draw(Arrays|Elements)/.test(name)) sum = (_, b, c) => b * 1.1 + c * 1.3;
  else if (name.startsWith('uniformMatrix'))
    sum = (_, __, m) => m[m.length - 4] * 1.1 + m[m.length - 3] * 1.3;
  else if (name === 'bufferData' || name === 'bufferSubData') {
    sum = (_, b, c, d, count) => {
      const data = name === 'bufferData' ? b : c;
      const bytes = count ? count * data.BYTES_PER_ELEMENT : undefined;
      return data?.byteLength ? sumOfBuffer(data, bytes) : 0;
    };
  }
  if (!sum && !real) return nothing;
  const paints = /^draw(Arrays|Elements)|^clear$/.test(name);
  /** @this {any} */
  return function (/** @type {any[]} */ ...args) {
    if (sum) drew(name, sum(args[0], args[1], args[2], args[3], args[4]));
    if (paints && painting.skipped && !painting.isRead && !this[INFO].framebuffer) return;
    send.apply(this, args);
  };
}

/** "ivec2" is INT_VEC2, and so on. */
function typeNumber(/** @type {string} */ type) {
  const [, prefix, kind] = /^([biu]?)(vec\d|mat\d(?:x\d)?|sampler\w+)$/.exec(type) ?? [];
  if (!kind) return GL[type.replace('uint', 'unsigned_int').toUpperCase()] ?? GL.FLOAT;
  const base =
    { b: 'BOOL_', i: 'INT_', u: 'UNSIGNED_INT_' }[prefix] ?? (kind[0] === 's' ? '' : 'FLOAT_');
  const name = kind.replace(/^sampler|(Array|Shadow)/g, (word, later) =>
    later ? `_${word}` : 'sampler_',
  );
  return GL[base + name.toUpperCase().replace('X', 'x')];
}

const activeInfo = (/** @type {any} */ variable) =>
  variable ? { name: variable.name, size: variable.size, type: typeNumber(variable.type) } : null;
const locationsTaken = (/** @type {any} */ { type }) => Number(/^mat(\d)/.exec(type)?.[1] ?? 1);

/** @type {Record<string, (this: any, ...args: any[]) => any>} */
const introspection = {
  shaderSource(shader, source) {
    shader[INFO].source = String(source);
    mirror(this[REAL], 'shaderSource', shader[REAL], source);
  },
  getShaderSource: (shader) => shader[INFO].source,
  attachShader(program, shader) {
    program[INFO].shaders.push(shader);
    mirror(this[REAL], 'attachShader', program[REAL], shader[REAL]);
  },
  getAttachedShaders: (program) => [...program[INFO].shaders],
  createShader(type) {
    const shader = new Handle(mirror(this[REAL], 'createShader', type));
    shader[INFO].type = type;
    return shader;
  },
  bindAttribLocation: (program, location, name) => void program[INFO].locations.set(name, location),

  /** The shim chooses where each attribute goes, and tells the real context. */
  linkProgram(program) {
    const info = program[INFO];
    const shaders = info.shaders.map(
      (/** @type {any} */ shader) => (shader[INFO].read ??= readShader(shader[INFO].source ?? '')),
    );
    const unique = (/** @type {any} */ variables) => [
      ...new Map(variables.map((/** @type {any} */ v) => [v.name, v])).values(),
    ];
    info.uniforms = unique(shaders.flatMap((/** @type {any} */ { uniforms }) => uniforms));
    info.blocks = [...new Set(shaders.flatMap((/** @type {any} */ { blocks }) => blocks))];
    const vertex = info.shaders.findIndex(
      (/** @type {any} */ shader) => shader[INFO].type === GL.VERTEX_SHADER,
    );
    info.inputs = (shaders[vertex]?.inputs ?? []).map((/** @type {any} */ input) => ({
      ...input,
      location: input.location ?? info.locations.get(input.name),
    }));
    for (const input of info.inputs) {
      const overlaps = (/** @type {any} */ other, /** @type {number} */ at) =>
        other.location < at + locationsTaken(input) && at < other.location + locationsTaken(other);
      for (let at = 0; input.location === undefined; at++) {
        if (!info.inputs.some((/** @type {any} */ other) => overlaps(other, at)))
          input.location = at;
      }
      mirror(this[REAL], 'bindAttribLocation', program[REAL], input.location, input.name);
    }
    mirror(this[REAL], 'linkProgram', program[REAL]);
  },
  getProgramParameter(program, name) {
    const { inputs = [], uniforms = [], blocks = [] } = program[INFO];
    const lists = { [GL.ACTIVE_ATTRIBUTES]: inputs, [GL.ACTIVE_UNIFORMS]: uniforms };
    return (
      { ...lists, [GL.ACTIVE_UNIFORM_BLOCKS]: blocks }[name]?.length ?? name !== GL.DELETE_STATUS
    );
  },
  getActiveAttrib: (program, i) => activeInfo(program[INFO].inputs[i]),
  getActiveUniform: (program, i) => activeInfo(program[INFO].uniforms[i]),
  getActiveUniformBlockName: (program, i) => program[INFO].blocks[i] ?? null,
  getAttribLocation: (program, name) =>
    program[INFO].inputs?.find((/** @type {any} */ input) => input.name === name)?.location ?? -1,
  getUniformLocation(program, name) {
    const bare = (/** @type {string} */ text) => text.replace(/\[\d+\]$/, '');
    const declared = program[INFO].uniforms?.some(
      (/** @type {any} */ uniform) => bare(uniform.name) === bare(name),
    );
    return declared
      ? new Handle(mirror(this[REAL], 'getUniformLocation', program[REAL], name))
      : null;
  },
  getUniformBlockIndex: (program, name) => program[INFO].blocks.indexOf(name) >>> 0,
  uniformBlockBinding(program, block, binding) {
    const actual = mirror(
      this[REAL],
      'getUniformBlockIndex',
      program[REAL],
      program[INFO].blocks[block],
    );
    mirror(this[REAL], 'uniformBlockBinding', program[REAL], actual, binding);
  },

  getParameter(name) {
    const { version } = this[INFO];
    if (name === GL.VERSION) return `WebGL ${version}.0`;
    if (name === GL.SHADING_LANGUAGE_VERSION)
      return `WebGL GLSL ES ${version === 1 ? '1.0' : '3.00'}`;
    if (name === GL.VIEWPORT || name === GL.SCISSOR_BOX) {
      return Int32Array.of(0, 0, this.canvas.width, this.canvas.height);
    }
    return PARAMETERS.get(name) ?? null;
  },
  getContextAttributes() {
    const usual = {
      alpha: true,
      depth: true,
      stencil: false,
      antialias: true,
      premultipliedAlpha: true,
    };
    return { ...usual, ...this[INFO].options };
  },
  getSupportedExtensions() {
    return Object.keys(EXTENSIONS[this[INFO].version - 1]);
  },
  getExtension(name) {
    const { version, extensions } = this[INFO];
    const methods = EXTENSIONS[version - 1][name];
    if (typeof methods !== 'string') return null;
    return (extensions[name] ??= {
      [REAL]: mirror(this[REAL], 'getExtension', name),
      [INFO]: this[INFO],
      ...Object.fromEntries(words(methods).map((method) => [method, methodFor(method)])),
    });
  },
  bindFramebuffer(target, framebuffer) {
    this[INFO].framebuffer = framebuffer;
    mirror(this[REAL], 'bindFramebuffer', target, framebuffer?.[REAL] ?? null);
  },
  readPixels(...args) {
    painting.isRead = true;
    mirror(this[REAL], 'readPixels', ...args);
    readOutside('readPixels', args[6] ?? []);
  },
};

/** @type {(version: number, constants: string, methods: string) => any} */
function contextClass(version, constants, methods) {
  class Context {
    constructor(
      /** @type {any} */ canvas,
      /** @type {any} */ counterpart,
      /** @type {any} */ options,
    ) {
      this.canvas = canvas;
      define(this, { [REAL]: counterpart, [INFO]: { version, options, extensions: {} } });
    }

    get drawingBufferWidth() {
      return this.canvas.width;
    }

    get drawingBufferHeight() {
      return this.canvas.height;
    }
  }
  const members = words(methods).map((name) => [name, introspection[name] ?? methodFor(name)]);
  Object.assign(Context.prototype, constantsOf(constants), Object.fromEntries(members));
  return Object.assign(Context, constantsOf(constants));
}

export const webglGlobals = {
  WebGLRenderingContext: contextClass(1, CONSTANTS_1, METHODS_1),
  WebGL2RenderingContext: contextClass(2, CONSTANTS_1 + CONSTANTS_2, METHODS_1 + METHODS_2),
  ...Object.fromEntries(
    words('Texture Buffer Framebuffer Program Shader').map((kind) => [`WebGL${kind}`, Handle]),
  ),
};
