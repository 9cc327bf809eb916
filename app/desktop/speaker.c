#include "desktop/speaker.h"

#include <samerun/sound.h>

#include <SDL.h>

#define SAMPLE_RATE 48000
/* 10.7 ms: half of the delay that starts to be felt. */
#define BUFFER_SAMPLES 512
#define MAX_VOICES 32

typedef struct samples {
    float *data;
    size_t count;
} samples;

struct speaker {
    SDL_AudioDeviceID device;
    SDL_AudioSpec spec;
    samples sounds[SR_MAX_CUES];
    samples voices[MAX_VOICES]; /* what each has left to play */
};

static void mix(void *user, uint8_t *bytes, int size) {
    speaker *self = user;
    float *out = (float *)bytes;
    for (size_t i = 0; i < (size_t)size / sizeof *out; i++) {
        float sum = 0;
        for (samples *voice = self->voices; voice < self->voices + MAX_VOICES; voice++) {
            if (voice->count > 0) {
                sum += *voice->data++;
                voice->count--;
            }
        }
        out[i] = SDL_clamp(sum, -1.0f, 1.0f);
    }
}

speaker *speaker_open(const sr_game *game) {
    bool wanted = game->cues[0].name && SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    speaker *self = wanted ? calloc(1, sizeof *self) : NULL;
    if (!self) {
        return NULL;
    }
    SDL_AudioSpec asked = {.freq = SAMPLE_RATE,
                           .format = AUDIO_F32SYS,
                           .channels = 1,
                           .samples = BUFFER_SAMPLES,
                           .callback = mix,
                           .userdata = self};
    self->device =
        SDL_OpenAudioDevice(NULL, 0, &asked, &self->spec,
                            SDL_AUDIO_ALLOW_FREQUENCY_CHANGE | SDL_AUDIO_ALLOW_SAMPLES_CHANGE);
    if (self->device == 0) {
        free(self);
        return NULL;
    }
    for (int kind = 0; kind < SR_MAX_CUES && game->cues[kind].name; kind++) {
        size_t count = sr_sound_render(&game->cues[kind], (uint32_t)self->spec.freq, NULL, 0);
        float *data = calloc(count + 1, sizeof *data);
        if (data) {
            sr_sound_render(&game->cues[kind], (uint32_t)self->spec.freq, data, count);
            self->sounds[kind] = (samples){data, count};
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
        free(self->sounds[kind].data);
    }
    free(self);
}

void speaker_play(speaker *self, sr_run *run, bool muted) {
    /* A frame's cues of one kind share a voice: copies in phase would only add up and clip. */
    uint32_t kinds = 0;
    for (sr_cue cue; sr_run_take_cue(run, &cue);) {
        kinds |= 1u << cue.kind;
    }
    if (!self || muted || kinds == 0) {
        return;
    }
    SDL_LockAudioDevice(self->device);
    for (int i = 0; i < MAX_VOICES && kinds != 0; i++) {
        if (self->voices[i].count == 0) {
            self->voices[i] = self->sounds[__builtin_ctz(kinds)];
            kinds &= kinds - 1;
        }
    }
    SDL_UnlockAudioDevice(self->device);
}

double speaker_latency_ms(const speaker *self) {
    return self ? 1000.0 * self->spec.samples / self->spec.freq : 0;
}
