/** Half of the 20 ms at which a delay starts to be felt; the device adds its own. */
const BUFFER_SECONDS = 0.01;
const MAX_VOICES = 32;

/** Plays a game's cues. */
export class Speaker {
  #game;
  /** @type {AudioContext | undefined} */
  #audio;
  /** @type {Map<string, AudioBuffer>} */
  #buffers = new Map();
  #voices = 0;

  muted = false;

  /** @param {import('../game.js').Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** Browsers allow sound only from a key press or a tap on: call this in each. */
  unlock() {
    if (this.#game.cues.length === 0) return;
    if (!this.#audio) {
      this.#audio = new AudioContext({ latencyHint: BUFFER_SECONDS });
      for (const name of this.#game.cues) this.#render(this.#audio, name);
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
    this.#buffers.set(name, buffer);
  }

  /**
   * Plays one frame's cues. Those of a kind share a voice, since copies in phase only add up to a
   * louder one, which would clip.
   * @param {{ name: string }[]} cues
   */
  play(cues) {
    const audio = this.#audio;
    // A suspended context would keep them, and play all at once later.
    if (this.muted || audio?.state !== 'running') return;
    for (const name of new Set(cues.map((cue) => cue.name))) {
      const buffer = this.#buffers.get(name);
      if (!buffer || this.#voices >= MAX_VOICES) continue;
      const voice = new AudioBufferSourceNode(audio, { buffer });
      voice.onended = () => this.#voices--;
      voice.connect(audio.destination);
      voice.start();
      this.#voices++;
    }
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
