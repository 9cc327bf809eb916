/* The sound of a cue, the same in every host. */
#ifndef SAMERUN_SOUND_H
#define SAMERUN_SOUND_H

#include <samerun/game.h>

SR_BEGIN_DECLS

/* Writes the cue's tone as mono samples from -1 to 1, as many as fit in `capacity`, and returns how
 * many it has in all: 0 for a silent cue. The tone glides from start_hz to end_hz (0: it stays) and
 * fades out; noise is as bright as that pitch. */
SR_API size_t sr_sound_render(const sr_cue_desc *cue, uint32_t sample_rate, float *samples,
                              size_t capacity);

/* How a delay between a tick and its sound is felt. */
typedef enum sr_latency {
    SR_LATENCY_UNNOTICED = 0, /* under 20 ms */
    SR_LATENCY_BORDERLINE = 1,
    SR_LATENCY_NOTICED = 2, /* 25 to 40 ms */
    SR_LATENCY_TOO_SLOW = 3
} sr_latency;

SR_API sr_latency sr_sound_latency(float ms);

/* "unnoticed", "borderline", "noticed" or "too slow". */
SR_API const char *sr_latency_name(sr_latency latency);

SR_END_DECLS

#endif
