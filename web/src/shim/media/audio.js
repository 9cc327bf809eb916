// Sound. A game is told that it plays on time, by the tick, for as long as its file says; what the
// real page then makes of it, or whether it has a speaker at all, never comes back.
import { HTMLElement, elementClasses, isPresent, reflect } from '../dom/element.js';
import { EventTarget, fire } from '../dom/events.js';
import {
  Platform,
  REAL,
  define,
  global,
  mirror,
  mirrorSet,
  nothing,
  real,
  words,
} from '../host.js';
import { Promise } from '../language/promise.js';
import { clearTimeout, nextTick, setTimeout, timeMs } from '../loop.js';
import { findFile } from './files.js';
import { soundLength } from './formats.js';
import { absoluteUrl } from './images.js';

const SAMPLE_RATE = 44100;

/** The real page's side. It makes one context for all of a game's. */
export const speaker = {
  /** Off while a run is paused, sought through or muted. */
  on: false,
  /** @type {any} */
  context: null,
  /** @type {any} */
  output: null,
  /** @type {Set<HTMLMediaElement>} those that the game believes are playing */
  playing: new Set(),

  turn(/** @type {boolean} */ on) {
    if (on === this.on && (!on || this.context?.state !== 'suspended')) return;
    this.on = on;
    mirror(this.context, on ? 'resume' : 'suspend')?.catch(nothing);
    for (const element of this.playing) element[SOUND]();
  },

  open() {
    if (!real?.AudioContext || this.context) return;
    this.context = new real.AudioContext();
    this.output = this.context.createGain();
    this.output.connect(this.context.destination);
    if (!this.on) this.context.suspend().catch(nothing);
  },
};

const seconds = () => timeMs() / 1000;
const realTime = (/** @type {number} */ time) =>
  (speaker.context?.currentTime ?? 0) + Math.max(0, (time || 0) - seconds());

/** Gives a class properties that start as given, and are passed on to the real object. */
function passOn(/** @type {any} */ Kind, /** @type {Record<string, any>} */ initial) {
  for (const [name, first] of Object.entries(initial)) {
    const key = Symbol(name);
    Object.defineProperty(Kind.prototype, name, {
      configurable: true,
      get() {
        return key in this ? this[key] : first;
      },
      set(value) {
        this[key] = value;
        if (name !== 'buffer') mirrorSet(this[REAL], name, value);
      },
    });
  }
}

class AudioParam extends Platform {
  constructor(/** @type {any} */ counterpart, /** @type {number} */ value) {
    super();
    define(this, { [REAL]: null });
    this.value = this.defaultValue = value;
    this[REAL] = counterpart;
  }
}
passOn(AudioParam, { value: 0 });
for (const name of words(`setValueAtTime linearRampToValueAtTime exponentialRampToValueAtTime
  setTargetAtTime setValueCurveAtTime`)) {
  AudioParam.prototype[name] = function (
    /** @type {any} */ value,
    /** @type {number} */ time,
    /** @type {any} */ more,
  ) {
    if (typeof value === 'number' && !(time > seconds())) {
      const counterpart = this[REAL];
      Object.assign(this, { [REAL]: null }, { value }, { [REAL]: counterpart });
    }
    mirror(this[REAL], name, value, realTime(time), more);
    return this;
  };
}
for (const name of ['cancelScheduledValues', 'cancelAndHoldAtTime']) {
  AudioParam.prototype[name] = function (/** @type {number} */ time) {
    mirror(this[REAL], name, realTime(time));
    return this;
  };
}

class AudioBuffer {
  /** @type {Float32Array[]} */
  #channels = [];
  #decodes;

  /**
   * @param {{ length: number, sampleRate: number, numberOfChannels?: number }} shape
   * @param {any} [decoding] the real page's promise of a decoded file; null in the module
   */
  constructor({ length, sampleRate, numberOfChannels = 1 }, decoding = undefined) {
    this.length = Math.floor(length);
    this.sampleRate = sampleRate;
    this.numberOfChannels = numberOfChannels;
    this.duration = this.length / sampleRate;
    this.#decodes = decoding !== undefined;
    define(this, { [REAL]: null });
    decoding?.then((/** @type {any} */ buffer) => (this[REAL] = buffer), nothing);
  }

  /** A file's samples are not given out: they read as silence. */
  getChannelData(/** @type {number} */ channel) {
    if (!this.#decodes) this[REAL] = null;
    return (this.#channels[channel] ??= new Float32Array(this.length));
  }

  copyToChannel(/** @type {any} */ samples, /** @type {any} */ channel, start = 0) {
    this.getChannelData(channel).set(samples.subarray(0, this.length - start), start);
  }

  static realOf(/** @type {AudioBuffer} */ buffer) {
    if (!buffer.#decodes && !buffer[REAL]) {
      const { numberOfChannels, length, sampleRate } = buffer;
      buffer[REAL] = mirror(speaker.context, 'createBuffer', numberOfChannels, length, sampleRate);
      buffer.#channels.forEach((samples, i) => mirror(buffer[REAL], 'copyToChannel', samples, i));
    }
    return buffer[REAL];
  }
}

class AudioNode extends EventTarget {
  /** @type {(target: any, ...rest: number[]) => any} */
  connect(target, ...rest) {
    mirror(this[REAL], 'connect', target?.[REAL], ...rest);
    return target;
  }

  disconnect(/** @type {any[]} */ ...args) {
    mirror(this[REAL], 'disconnect', ...args.map((arg) => arg?.[REAL] ?? arg));
  }
}
passOn(AudioNode, { type: '', curve: null, oversample: 'none', buffer: null, loop: false });
passOn(AudioNode, { loopStart: 0, loopEnd: 0, fftSize: 2048, smoothingTimeConstant: 0.8 });
passOn(AudioNode, { panningModel: '', distanceModel: '', refDistance: 1, rolloffFactor: 1 });
for (const name of words('setPosition setOrientation setPeriodicWave')) {
  AudioNode.prototype[name] = function (/** @type {any[]} */ ...args) {
    mirror(this[REAL], name, ...args.map((arg) => arg?.[REAL] ?? arg));
  };
}

class ScheduledNode extends AudioNode {
  #endTimer = 0;
  #endsAt = Infinity;

  #endAt(/** @type {number} */ time) {
    if (!(time < this.#endsAt)) return;
    this.#endsAt = time;
    clearTimeout(this.#endTimer);
    this.#endTimer = setTimeout(() => fire(this, 'ended'), (time - seconds()) * 1000);
  }

  start(when = 0, offset = 0, /** @type {number=} */ duration = undefined) {
    const { buffer, loop, playbackRate } = /** @type {any} */ (this);
    const length = duration ?? (buffer && !loop ? buffer.duration - offset : Infinity);
    this.#endAt(Math.max(when, seconds()) + length / (playbackRate?.value ?? 1));
    // Short sounds that nobody hears now would all be heard at once later.
    if (!this[REAL] || (!speaker.on && length < 5)) return;
    const begin = () => {
      if (buffer) mirrorSet(this[REAL], 'buffer', AudioBuffer.realOf(buffer));
      mirror(this[REAL], 'start', realTime(when), offset, duration);
    };
    if (buffer && !AudioBuffer.realOf(buffer))
      buffer[DECODING]?.then(() => seconds() < this.#endsAt && begin(), nothing);
    else begin();
  }

  stop(when = 0) {
    this.#endAt(Math.max(when, seconds()));
    mirror(this[REAL], 'stop', realTime(when));
  }
}

/** It hears silence. */
class AnalyserNode extends AudioNode {
  get frequencyBinCount() {
    return /** @type {any} */ (this).fftSize / 2;
  }
}
for (const name of words('ByteFrequency FloatFrequency ByteTimeDomain FloatTimeDomain')) {
  AnalyserNode.prototype[`get${name}Data`] = function (/** @type {any} */ array) {
    array.fill(name === 'ByteTimeDomain' ? 128 : 0);
  };
}

const PLACE = { positionX: 0, positionY: 0, positionZ: 0 };
const LISTENER = { ...PLACE, forwardX: 0, forwardY: 0, forwardZ: -1, upX: 0, upY: 1, upZ: 0 };
/** Each kind of node, with its class and its parameters. @type {Record<string, [any, object]>} */
const NODES = {
  Gain: [AudioNode, { gain: 1 }],
  Oscillator: [ScheduledNode, { frequency: 440, detune: 0 }],
  BufferSource: [ScheduledNode, { playbackRate: 1, detune: 0 }],
  ConstantSource: [ScheduledNode, { offset: 1 }],
  BiquadFilter: [AudioNode, { frequency: 350, detune: 0, Q: 1, gain: 0 }],
  Delay: [AudioNode, { delayTime: 0 }],
  StereoPanner: [AudioNode, { pan: 0 }],
  Panner: [AudioNode, { ...PLACE, orientationX: 1, orientationY: 0, orientationZ: 0 }],
  DynamicsCompressor: [
    AudioNode,
    { threshold: -24, knee: 30, ratio: 12, attack: 0, release: 0.25 },
  ],
  Analyser: [AnalyserNode, {}],
  ...Object.fromEntries(
    words(`WaveShaper Convolver ChannelMerger ChannelSplitter PeriodicWave ScriptProcessor
      MediaElementSource`).map((kind) => [kind, [AudioNode, {}]]),
  ),
};

/** @type {(context: any, counterpart: any, kind: [any, object]) => any} */
function createNode(context, counterpart, [Kind, params]) {
  const node = Object.assign(new Kind(), { context });
  define(node, { [REAL]: counterpart });
  for (const [name, value] of Object.entries(params))
    node[name] = new AudioParam(counterpart?.[name], value);
  return node;
}

const DECODING = Symbol('decoding');

class AudioContext extends EventTarget {
  state = 'running';
  sampleRate = SAMPLE_RATE;
  baseLatency = 0;
  outputLatency = 0;

  constructor() {
    super();
    speaker.open();
    this.destination = createNode(this, speaker.output, [AudioNode, {}]);
    this.listener = createNode(this, speaker.context?.listener, [AudioNode, LISTENER]);
  }

  get currentTime() {
    return seconds();
  }

  createBuffer(
    /** @type {number} */ numberOfChannels,
    /** @type {number} */ length,
    /** @type {number} */ sampleRate,
  ) {
    return new AudioBuffer({ numberOfChannels, length, sampleRate });
  }

  decodeAudioData(
    /** @type {ArrayBuffer} */ bytes,
    /** @type {Function=} */ onDecoded = undefined,
  ) {
    const { seconds: length, channels: numberOfChannels } = soundLength(new Uint8Array(bytes));
    const decoding = real ? mirror(speaker.context, 'decodeAudioData', bytes.slice(0)) : null;
    const shape = {
      length: Math.round(length * SAMPLE_RATE),
      sampleRate: SAMPLE_RATE,
      numberOfChannels,
    };
    const buffer = new AudioBuffer(shape, decoding);
    define(buffer, { [DECODING]: decoding });
    return new Promise((resolve) => nextTick(() => (resolve(buffer), onDecoded?.(buffer))));
  }
}
for (const name of ['resume', 'suspend', 'close'])
  AudioContext.prototype[name] = () => Promise.resolve();

/** @type {Record<string, any>} */
export const audioGlobals = { AudioContext, AudioBuffer, AudioNode, AudioParam };
for (const [name, kind] of Object.entries(NODES)) {
  AudioContext.prototype[`create${name}`] = function (/** @type {any[]} */ ...args) {
    return createNode(this, mirror(speaker.context, `create${name}`, ...args), kind);
  };
  audioGlobals[`${name === 'BufferSource' ? 'Audio' : ''}${name}Node`] = function (
    /** @type {any} */ context,
    options = {},
  ) {
    const node = context[`create${name}`]();
    for (const [key, value] of Object.entries(options)) {
      if (node[key] instanceof AudioParam) node[key].value = value;
      else node[key] = value;
    }
    return node;
  };
}

/** Makes the real element agree with the shim's. */
const SOUND = Symbol('sound');

class HTMLMediaElement extends HTMLElement {
  paused = true;
  ended = false;
  duration = NaN;
  readyState = 0;
  /** Where it was at `#since`. */
  #position = 0;
  #since = 0;
  #endTimer = 0;
  #loading = false;
  /** @type {import('./files.js').Resource | undefined} */
  #file;

  constructor(/** @type {string} */ tag, /** @type {string=} */ namespace = undefined) {
    super(tag, namespace);
    this.load();
  }

  /** Its sources may still be on their way, so they are looked at on the next tick. */
  load() {
    if (this.#loading) return;
    this.#loading = true;
    nextTick(() => {
      this.#loading = false;
      const sources = [this, ...this.children]
        .map((node) => node.getAttribute('src'))
        .filter(Boolean);
      if (sources.length === 0) return;
      const file = sources.map((source) => findFile(source)).find(Boolean);
      if (!file) return void fire(this, 'error');
      if (file !== this.#file) {
        this.#file = file;
        this.duration = file[DURATION] ??= soundLength(file.bytes()).seconds;
        if (real) mirrorSet(this[REAL], 'src', file.realUrl);
      }
      this.readyState = 4;
      if (this.hasAttribute('autoplay')) this.play();
      this.#update();
      for (const type of words('loadedmetadata loadeddata canplay canplaythrough'))
        fire(this, type);
    });
  }

  setAttribute(/** @type {string} */ name, /** @type {any} */ value) {
    super.setAttribute(name, value);
    if (name === 'src') this.load();
  }

  get currentTime() {
    const { playbackRate, loop } = /** @type {any} */ (this);
    const time = this.#position + (this.paused ? 0 : (seconds() - this.#since) * playbackRate);
    return (loop ? time % this.duration : Math.min(time, this.duration)) || 0;
  }

  set currentTime(time) {
    this.#position = time;
    this.#since = seconds();
    this.#update();
  }

  #update() {
    const { playbackRate } = /** @type {any} */ (this);
    clearTimeout(this.#endTimer);
    const leftMs = ((this.duration - this.currentTime) / playbackRate) * 1000;
    if (!this.paused && isFinite(leftMs)) this.#endTimer = setTimeout(() => this.#end(), leftMs);
    if (!real) return;
    speaker.playing[this.paused ? 'delete' : 'add'](this);
    this[SOUND]();
  }

  #end() {
    if (/** @type {any} */ (this).loop) return;
    this.paused = this.ended = true;
    this.#position = this.duration;
    speaker.playing.delete(this);
    for (const type of ['pause', 'ended']) fire(this, type);
  }

  [SOUND]() {
    if (this.paused || !speaker.on) return void mirror(this[REAL], 'pause');
    mirrorSet(this[REAL], 'currentTime', this.currentTime);
    mirror(this[REAL], 'play')?.catch(nothing);
  }

  play() {
    if (this.paused) {
      const position = this.#position >= this.duration ? 0 : this.#position;
      this.paused = this.ended = false;
      this.currentTime = position;
      setTimeout(() => ['play', 'playing'].forEach((type) => fire(this, type)), 0);
    }
    return Promise.resolve();
  }

  pause() {
    const position = this.currentTime;
    if (!this.paused) setTimeout(() => fire(this, 'pause'), 0);
    this.paused = true;
    this.currentTime = position;
  }

  /** The same answer on every device. */
  canPlayType(/** @type {string} */ type) {
    return /^audio\/(mpeg|mp3|ogg|wav|x-wav|mp4|x-m4a|aac|flac)/.test(type) ? 'probably' : '';
  }
}
const DURATION = Symbol('duration');
passOn(HTMLMediaElement, { volume: 1, muted: false, playbackRate: 1 });
reflect(HTMLMediaElement, 'src', absoluteUrl);
reflect(HTMLMediaElement, 'loop autoplay', isPresent);

class HTMLAudioElement extends HTMLMediaElement {}
class HTMLVideoElement extends HTMLMediaElement {}
elementClasses.set('audio', HTMLAudioElement).set('video', HTMLVideoElement);

function Audio(/** @type {string=} */ src) {
  return Object.assign(global.$document.createElement('audio'), src ? { src } : {});
}
Audio.prototype = HTMLAudioElement.prototype;
Object.assign(audioGlobals, { Audio, HTMLMediaElement, HTMLAudioElement, HTMLVideoElement });
