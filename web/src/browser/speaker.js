import { SamerunError } from '../error.js';

/** Half of the 20 ms at which a delay starts to be felt; the device adds its own. */
const BUFFER_SECONDS = 0.01;
const MAX_VOICES = 32;
/** `SR_SOUND_LEAD_MS`, `SR_SOUND_MAX_LEAD_MS` and `SR_MUSIC_SLACK_MS` of sound.h. */
const LEAD_SECONDS = 0.03;
const MAX_LEAD_SECONDS = 0.15;
const MUSIC_SLACK_SECONDS = 0.2;

/** @typedef {{ asset: number, volume: number, seconds: number }} Music as a draw list names it */

/** Plays a game's cues, music and sampled sound. */
export class Speaker {
  #game;
  /** @type {AudioContext | undefined} */
  #audio;
  /** @type {Map<string, { buffer: AudioBuffer, gain: number }>} by the cue's name */
  #cues = new Map();
  /** @type {Map<number, AudioBuffer>} by asset */
  #tracks = new Map();
  #voices = 0;
  /** In frames of the context's clock: where the samples played so far end. */
  #streamEnd = 0;
  /** @type {{ source: AudioBufferSourceNode, gain: GainNode, origin: number, end: number } | undefined} */
  #music;
  #musicSeconds = 0;

  muted = false;
  /** @type {(error: Error) => void} told of an asset that this browser can't decode */
  onError = (error) => console.warn(error.message);

  /** @param {import('../game.js').Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** Browsers allow sound only from a key press or a tap on: call this in each. */
  unlock() {
    if (!this.#audio) {
      const audio = (this.#audio = new AudioContext({ latencyHint: BUFFER_SECONDS }));
      for (const name of this.#game.cues) this.#render(audio, name);
      this.#game.assets.forEach((_, index) => this.#decode(audio, index));
    }
    // Without an audio device the game plays on in silence.
    if (this.#audio.state !== 'running') this.#audio.resume().catch(() => {});
  }

  /**
   * @param {AudioContext} audio
   * @param {string} name
   */
  #render(audio, name) {
    const samples = this.#game.sound(name, audio.sampleRate);
    if (samples.length === 0) return;
    const buffer = audio.createBuffer(1, samples.length, audio.sampleRate);
    buffer.copyToChannel(samples, 0);
    this.#cues.set(name, { buffer, gain: 1 });
  }

  /**
   * @param {AudioContext} audio
   * @param {number} index
   */
  async #decode(audio, index) {
    const { core, address, assets, cues } = this.#game;
    const { name, bytes } = assets[index];
    if (!core.lend(name, (text) => core.c.sr_sound_is_asset(text))) return;
    const played = cues
      .map((cue, kind) => ({ cue, kind }))
      .filter(({ kind }) => core.c.sr_sound_asset(address, kind) === index)
      .map(({ cue, kind }) => ({ cue, gain: core.c.web_game_cue_gain(address, kind) }));
    try {
      const buffer = await audio.decodeAudioData(bytes.slice().buffer);
      this.#tracks.set(index, buffer);
      for (const { cue, gain } of played) this.#cues.set(cue, { buffer, gain });
    } catch {
      this.onError(new SamerunError('bad_game', `this browser can't play the asset ${name}`));
    }
  }

  /** A suspended context would keep what it is given, and play all at once later. */
  get #running() {
    return !this.muted && this.#audio?.state === 'running' ? this.#audio : undefined;
  }

  /**
   * Plays one frame's cues. Those of a kind share a voice, since copies in phase only add up to a
   * louder one, which would clip.
   * @param {{ name: string }[]} cues
   */
  play(cues) {
    const audio = this.#running;
    if (!audio) return;
    for (const name of new Set(cues.map((cue) => cue.name))) {
      const sound = this.#cues.get(name);
      if (!sound || this.#voices >= MAX_VOICES) continue;
      const voice = new AudioBufferSourceNode(audio, { buffer: sound.buffer });
      voice.onended = () => this.#voices--;
      voice.connect(new GainNode(audio, { gain: sound.gain })).connect(audio.destination);
      voice.start();
      this.#voices++;
    }
  }

  /**
   * Plays the samples of the run's latest ticks straight after the last ones.
   * @param {import('../run.js').Run} run
   */
  playSamples(run) {
    const audio = this.#running;
    if (!audio) return;
    const { sampleRate } = audio;
    const stereo = run.takeSound(sampleRate);
    const length = stereo.length / 2;
    const now = Math.ceil(audio.currentTime * sampleRate);
    if (length === 0 || this.#streamEnd > now + MAX_LEAD_SECONDS * sampleRate) return;
    if (this.#streamEnd <= now) this.#streamEnd = now + Math.round(LEAD_SECONDS * sampleRate);

    const buffer = audio.createBuffer(2, length, sampleRate);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let i = 0; i < length; i++) channel[i] = stereo[2 * i + side];
    }
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start(this.#streamEnd / sampleRate);
    this.#streamEnd += length;
  }

  /**
   * Plays music on, for as long as pictures name it and move on in time.
   * @param {Music | undefined} music
   */
  playMusic(music) {
    const audio = this.#running;
    const buffer = music && this.#tracks.get(music.asset);
    if (!audio || !music || !buffer || music.seconds === this.#musicSeconds) return;
    this.#musicSeconds = music.seconds;
    const now = audio.currentTime;
    const origin = now - music.seconds;
    let playing = this.#music;
    if (
      playing?.source.buffer !== buffer ||
      playing.end <= now ||
      Math.abs(playing.origin - origin) > MUSIC_SLACK_SECONDS
    ) {
      playing?.source.stop();
      const source = new AudioBufferSourceNode(audio, { buffer, loop: true });
      playing = this.#music = { source, gain: new GainNode(audio), origin, end: now };
      source.connect(playing.gain).connect(audio.destination);
      source.start(0, music.seconds % buffer.duration);
    }
    playing.gain.gain.value = music.volume;
    playing.end = now + MUSIC_SLACK_SECONDS;
    // Each call puts off the stop that the last one set.
    playing.source.stop(playing.end);
  }

  /** The delay that the browser gave, and how it is felt; undefined while there is no sound. */
  get latency() {
    if (this.#audio?.state !== 'running') return undefined;
    const { core } = this.#game;
    const bufferMs = 1000 * this.#audio.baseLatency;
    const ms = bufferMs + 1000 * (this.#audio.outputLatency || 0);
    return { ms, bufferMs, felt: core.textAt(core.c.sr_latency_name(core.c.sr_sound_latency(ms))) };
  }

  destroy() {
    this.#audio?.close();
    this.#audio = undefined;
  }
}
