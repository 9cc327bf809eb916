#include "desktop/clips.h"

#include <samerun/sound.h>

#include <SDL.h>
#include <limits.h>
#include <stdio.h>

#define STB_VORBIS_HEADER_ONLY
#include <stb/stb_vorbis.h>

#define FRAME_BYTES (2 * sizeof(float))

static clip convert(const void *samples, size_t size, const SDL_AudioSpec *from, int sample_rate) {
    clip made = {0};
    SDL_AudioStream *stream =
        SDL_NewAudioStream(from->format, from->channels, from->freq, AUDIO_F32SYS, 2, sample_rate);
    if (stream && size <= INT_MAX && SDL_AudioStreamPut(stream, samples, (int)size) == 0 &&
        SDL_AudioStreamFlush(stream) == 0) {
        int bytes = SDL_AudioStreamAvailable(stream);
        made.samples = SDL_malloc((size_t)bytes);
        if (made.samples && SDL_AudioStreamGet(stream, made.samples, bytes) == bytes) {
            made.frames = (size_t)bytes / FRAME_BYTES;
        }
    }
    SDL_FreeAudioStream(stream);
    return made;
}

clip clip_of_asset(const sr_asset *asset, int sample_rate) {
    clip made = {0};
    SDL_AudioSpec spec = {.format = AUDIO_S16SYS};
    uint8_t *wave;
    uint32_t size;
    short *decoded;
    int channels;
    int frames =
        stb_vorbis_decode_memory(asset->data, (int)asset->size, &channels, &spec.freq, &decoded);
    if (frames >= 0) {
        spec.channels = (uint8_t)channels;
        made =
            convert(decoded, (size_t)frames * spec.channels * sizeof *decoded, &spec, sample_rate);
        free(decoded);
    } else if (SDL_LoadWAV_RW(SDL_RWFromConstMem(asset->data, (int)asset->size), true, &spec, &wave,
                              &size)) {
        made = convert(wave, size, &spec, sample_rate);
        SDL_FreeWAV(wave);
    } else {
        fprintf(stderr, "samerun: the asset %s is no WAV or Ogg Vorbis file that can be read\n",
                asset->name);
    }
    return made;
}

clip clip_of_cue(const sr_game *game, int kind, int sample_rate) {
    const sr_cue_desc *cue = &game->cues[kind];
    int asset = sr_sound_asset(game, kind);
    if (asset >= 0) {
        clip made = clip_of_asset(&game->assets[asset], sample_rate);
        for (size_t i = 0; i < 2 * made.frames; i++) {
            made.samples[i] *= sr_sound_gain(cue);
        }
        return made;
    }
    size_t count = sr_sound_render(cue, (uint32_t)sample_rate, NULL, 0);
    clip made = {SDL_malloc(count * FRAME_BYTES), 0};
    if (made.samples) {
        made.frames = sr_sound_render(cue, (uint32_t)sample_rate, made.samples, count);
    }
    for (size_t i = 2 * made.frames; i-- > 0;) {
        made.samples[i] = made.samples[i / 2];
    }
    return made;
}
