#include "run/samples.h"

#include <stdlib.h>

#define FRAME_BYTES 4
#define FULL_SCALE 32768.0f
#define TAPS 4

bool sr_samples_are_wanted(const sr_samples *queue) {
    return queue->frames && queue->count < SR_SAMPLES_FRAMES;
}

void sr_samples_add(sr_samples *queue, uint32_t sample_rate, sr_bytes bytes) {
    if (!queue->frames || bytes.size < FRAME_BYTES) {
        return;
    }
    queue->sample_rate = sample_rate;
    sr_reader in = sr_reader_over(bytes);
    for (; in.left >= FRAME_BYTES && queue->count < SR_SAMPLES_FRAMES; queue->count++) {
        int16_t *frame = queue->frames[(queue->first + queue->count) % SR_SAMPLES_FRAMES];
        frame[0] = (int16_t)sr_get_u16(&in);
        frame[1] = (int16_t)sr_get_u16(&in);
    }
}

/* The Catmull-Rom spline through the ring's first four frames, between the middle two. */
static float interpolate(const sr_samples *queue, int side) {
    float p[TAPS];
    for (uint32_t i = 0; i < TAPS; i++) {
        p[i] = queue->frames[(queue->first + i) % SR_SAMPLES_FRAMES][side];
    }
    float t = (float)queue->phase;
    float cubic = 3 * (p[1] - p[2]) + p[3] - p[0];
    float square = 2 * p[0] - 5 * p[1] + 4 * p[2] - p[3];
    return (p[1] + t / 2 * (p[2] - p[0] + t * (square + t * cubic))) / FULL_SCALE;
}

size_t sr_samples_take(sr_samples *queue, uint32_t sample_rate, double speed, float *stereo,
                       size_t capacity) {
    if (!queue->frames) {
        queue->frames = malloc(SR_SAMPLES_FRAMES * sizeof *queue->frames);
    }
    /* A full queue was left unplayed, as while a host is muted, and its sound is stale. */
    if (queue->count == SR_SAMPLES_FRAMES) {
        queue->count = 0;
    }
    size_t made = 0;
    while (made < capacity && queue->count >= TAPS && sample_rate > 0) {
        if (queue->phase >= 1) {
            queue->phase -= 1;
            queue->first = (queue->first + 1) % SR_SAMPLES_FRAMES;
            queue->count--;
        } else {
            stereo[2 * made] = interpolate(queue, 0);
            stereo[2 * made++ + 1] = interpolate(queue, 1);
            queue->phase += speed * queue->sample_rate / sample_rate;
        }
    }
    return made;
}

void sr_samples_free(sr_samples *queue) {
    free(queue->frames);
    *queue = (sr_samples){0};
}
