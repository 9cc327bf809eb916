/* Stands between SDL2_mixer and its Ogg Vorbis decoder, and decodes only music that is needed.
 * How far a song has played is counted here, so it ends at the same moment either way. */
#include "drivers.h"

#define DECODER(name) __asm__("SDL_private_stb_vorbis_" #name)

typedef struct decoder decoder;

decoder *decoder_open(SDL_RWops *file, int closes, int *error, const void *heap)
    DECODER(open_rwops);
void decoder_close(decoder *from) DECODER(close);
uint32_t decoder_length(decoder *from) DECODER(stream_length_in_samples);
int decoder_seek(decoder *from, uint32_t frame) DECODER(seek);
int decoder_read(decoder *from, int channels, float *samples, int count)
    DECODER(get_samples_float_interleaved);

typedef struct song {
    struct song *next;
    decoder *decoder;
    uint32_t length, played, decoded; /* in frames */
    bool reads_through_program;       /* which would notice the reads that are left out */
} song;

static song *songs;

static song **find_song(const decoder *of) {
    song **link = &songs;
    while ((*link)->decoder != of) {
        link = &(*link)->next;
    }
    return link;
}

decoder *sr_ogg_open_rwops(SDL_RWops *file, int closes, int *error, const void *heap) {
    song *made = SDL_malloc(sizeof *made);
    *error = 0;
    decoder *opened = made ? decoder_open(file, closes, error, heap) : NULL;
    if (!opened) {
        SDL_free(made);
        return NULL;
    }
    bool is_plain = file->type >= SDL_RWOPS_STDFILE && file->type <= SDL_RWOPS_MEMORY_RO;
    *made = (song){songs, opened, decoder_length(opened), .reads_through_program = !is_plain};
    songs = made;
    return opened;
}

void sr_ogg_close(decoder *from) {
    if (from) {
        song **link = find_song(from);
        song *closed = *link;
        *link = closed->next;
        SDL_free(closed);
        decoder_close(from);
    }
}

int sr_ogg_seek(decoder *from, uint32_t frame) {
    song *playing = *find_song(from);
    playing->played = SDL_min(frame, playing->length);
    return frame <= playing->length;
}

int sr_ogg_get_playback_sample_offset(decoder *from) {
    return (int)(*find_song(from))->played;
}

int sr_ogg_get_samples_float_interleaved(decoder *from, int channels, float *samples, int count) {
    song *playing = *find_song(from);
    uint32_t frames = SDL_min((uint32_t)(count / channels), playing->length - playing->played);
    SDL_memset(samples, 0, frames * (size_t)channels * sizeof *samples);
    if (frames > 0 && (playing->reads_through_program || sr_sdl_mix_is_needed())) {
        if (playing->decoded != playing->played) {
            decoder_seek(from, playing->played);
        }
        decoder_read(from, channels, samples, (int)frames * channels);
        playing->decoded = playing->played + frames;
    }
    playing->played += frames;
    return (int)frames;
}
