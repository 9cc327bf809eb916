/* Sampled sound on its way from a run's ticks to a host's speaker. */
#ifndef SR_RUN_SAMPLES_H
#define SR_RUN_SAMPLES_H

#include "base/wire.h"

/* Two thirds of a second at 48 kHz: more than the ticks of one frame bring. */
#define SR_SAMPLES_FRAMES 32768u

/* All zeros is an empty queue that nobody listens to. */
typedef struct sr_samples {
    int16_t (*frames)[2]; /* a ring, made when a host first takes sound */
    uint32_t first, count;
    uint32_t sample_rate;
    double phase; /* how far playing is past the ring's second frame */
} sr_samples;

/* Whether a tick's sound has any use: a host has been taking it, and keeps up. */
bool sr_samples_are_wanted(const sr_samples *queue);

/* Takes pairs of little-endian i16. Those that find no room are dropped. */
void sr_samples_add(sr_samples *queue, uint32_t sample_rate, sr_bytes bytes);

/* See sr_run_take_sound. `speed` is 1 for normal. */
size_t sr_samples_take(sr_samples *queue, uint32_t sample_rate, double speed, float *stereo,
                       size_t capacity);

void sr_samples_free(sr_samples *queue);

#endif
