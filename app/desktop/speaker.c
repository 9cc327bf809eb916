#include "desktop/speaker.h"

#include "desktop/clips.h"

#include <samerun/picture.h>
#include <samerun/sound.h>

#include <SDL.h>

#define SAMPLE_RATE 48000
/* 10.7 ms: half of the delay that starts to be felt. */
#define BUFFER_FRAMES 512
#define MAX_VOICES 32
#define STREAM_FRAMES 16384

/* All that the audio thread touches is guarded by the device's lock. */
struct speaker {
    const sr_game *game;
    SDL_AudioDeviceID device;
    SDL_AudioSpec spec;
    clip cues[SR_MAX_CUES];
    clip voices[MAX_VOICES]; /* what each has left to play */

    float stream[2 * STREAM_FRAMES];
    size_t stream_frames;
    bool streaming; /* false while the stream fills up again, after it has run dry */

    clip *tracks; /* by asset */
    uint32_t asset_count;
    const clip *music;
    size_t music_at, music_frames_left;
    float music_volume, music_seconds;
};

static size_t frames_of_ms(const speaker *self, int ms) {
    return (size_t)(self->spec.freq * ms / 1000);
}

static void add(float *out, const float *in, size_t frames, float gain) {
    for (size_t i = 0; i < 2 * frames; i++) {
        out[i] += in[i] * gain;
    }
}

static void mix_stream(speaker *self, float *out, size_t frames) {
    self->streaming |= self->stream_frames >= frames + frames_of_ms(self, SR_SOUND_LEAD_MS);
    if (self->streaming) {
        size_t taken = SDL_min(frames, self->stream_frames);
        add(out, self->stream, taken, 1);
        self->stream_frames -= taken;
        memmove(self->stream, self->stream + 2 * taken, 2 * self->stream_frames * sizeof *out);
        self->streaming = taken == frames;
    }
}

static void mix(void *user, uint8_t *bytes, int size) {
    speaker *self = user;
    float *out = memset(bytes, 0, (size_t)size);
    size_t frames = (size_t)size / (2 * sizeof *out);
    for (clip *voice = self->voices; voice < self->voices + MAX_VOICES; voice++) {
        size_t taken = SDL_min(frames, voice->frames);
        if (taken > 0) {
            add(out, voice->samples, taken, 1);
            *voice = (clip){voice->samples + 2 * taken, voice->frames - taken};
        }
    }
    mix_stream(self, out, frames);
    for (size_t i = 0; i < frames && self->music_frames_left > 0; i++, self->music_frames_left--) {
        add(out + 2 * i, self->music->samples + 2 * self->music_at, 1, self->music_volume);
        self->music_at = (self->music_at + 1) % self->music->frames;
    }
    for (size_t i = 0; i < 2 * frames; i++) {
        out[i] = SDL_clamp(out[i], -1.0f, 1.0f);
    }
}

speaker *speaker_open(const sr_game *game) {
    speaker *self = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? calloc(1, sizeof *self) : NULL;
    if (!self) {
        return NULL;
    }
    SDL_AudioSpec asked = {.freq = SAMPLE_RATE,
                           .format = AUDIO_F32SYS,
                           .channels = 2,
                           .samples = BUFFER_FRAMES,
                           .callback = mix,
                           .userdata = self};
    self->game = game;
    self->device =
        SDL_OpenAudioDevice(NULL, 0, &asked, &self->spec,
                            SDL_AUDIO_ALLOW_FREQUENCY_CHANGE | SDL_AUDIO_ALLOW_SAMPLES_CHANGE);
    while (game->assets && game->assets[self->asset_count].name) {
        self->asset_count++;
    }
    self->tracks = calloc(self->asset_count + 1, sizeof *self->tracks);
    if (self->device == 0 || !self->tracks) {
        speaker_close(self);
        return NULL;
    }
    for (int kind = 0; kind < SR_MAX_CUES && game->cues[kind].name; kind++) {
        self->cues[kind] = clip_of_cue(game, kind, self->spec.freq);
    }
    /* Now, since decoding a track takes long enough to drop ticks. */
    for (uint32_t i = 0; game->assets && i < self->asset_count; i++) {
        if (sr_sound_is_asset(game->assets[i].name)) {
            self->tracks[i] = clip_of_asset(&game->assets[i], self->spec.freq);
        }
    }
    SDL_PauseAudioDevice(self->device, 0);
    return self;
}

void speaker_close(speaker *self) {
    if (!self) {
        return;
    }
    SDL_CloseAudioDevice(self->device);
    for (int kind = 0; kind < SR_MAX_CUES; kind++) {
        SDL_free(self->cues[kind].samples);
    }
    for (uint32_t i = 0; self->tracks && i < self->asset_count; i++) {
        SDL_free(self->tracks[i].samples);
    }
    free(self->tracks);
    free(self);
}

void speaker_play(speaker *self, sr_run *run, bool muted) {
    /* A frame's cues of one kind share a voice: copies in phase would only add up and clip. */
    uint32_t kinds = 0;
    for (sr_cue cue; sr_run_take_cue(run, &cue);) {
        kinds |= 1u << cue.kind;
    }
    if (!self || muted) {
        return;
    }
    SDL_LockAudioDevice(self->device);
    for (int i = 0; i < MAX_VOICES && kinds != 0; i++) {
        if (self->voices[i].frames == 0) {
            self->voices[i] = self->cues[__builtin_ctz(kinds)];
            kinds &= kinds - 1;
        }
    }
    bool is_behind = self->stream_frames > frames_of_ms(self, SR_SOUND_MAX_LEAD_MS);
    size_t taken =
        sr_run_take_sound(run, (uint32_t)self->spec.freq, self->stream + 2 * self->stream_frames,
                          STREAM_FRAMES - self->stream_frames);
    self->stream_frames += is_behind ? 0 : taken;
    SDL_UnlockAudioDevice(self->device);
}

static void follow_music(speaker *self, const sr_shape_music *music) {
    const clip *track = &self->tracks[music->asset];
    size_t at = (size_t)fmod((double)music->seconds * self->spec.freq, (double)track->frames);
    SDL_LockAudioDevice(self->device);
    size_t apart = at > self->music_at ? at - self->music_at : self->music_at - at;
    if (track != self->music || self->music_frames_left == 0 ||
        SDL_min(apart, track->frames - apart) > frames_of_ms(self, SR_MUSIC_SLACK_MS)) {
        self->music_at = at;
    }
    self->music = track;
    self->music_volume = music->volume;
    self->music_frames_left = frames_of_ms(self, SR_MUSIC_SLACK_MS);
    SDL_UnlockAudioDevice(self->device);
}

void speaker_play_music(speaker *self, sr_bytes list, bool muted) {
    sr_picture picture;
    if (!self || muted || self->asset_count == 0 || !sr_picture_open(&picture, list)) {
        return;
    }
    for (sr_shape shape; sr_picture_next(&picture, &shape);) {
        sr_shape_music music = sr_shape_get_music(&shape);
        if (shape.kind == SR_SHAPE_MUSIC && music.asset < self->asset_count &&
            self->tracks[music.asset].frames > 0) {
            if (music.seconds != self->music_seconds) {
                follow_music(self, &music);
            }
            self->music_seconds = music.seconds;
            return;
        }
    }
}

double speaker_latency_ms(const speaker *self) {
    return self ? 1000.0 * self->spec.samples / self->spec.freq : 0;
}
