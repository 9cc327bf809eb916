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

/* Whether hosts take an asset of this name for sound: it ends in .wav or .ogg. */
SR_API bool sr_sound_is_asset(const char *name);

/* The index of the asset NAME.wav or NAME.ogg that the cue NAME plays in place of a tone, or -1. */
SR_API int sr_sound_asset(const sr_game *game, int kind);

/* What that asset's samples are multiplied by. At the default volume they stay as they are. */
SR_API float sr_sound_gain(const sr_cue_desc *cue);

/* A host starts to play sampled sound once it has this much in hand, since ticks come in bursts. It
 * drops what arrives while it has more than the second, since no two clocks quite agree. */
#define SR_SOUND_LEAD_MS 30
#define SR_SOUND_MAX_LEAD_MS 150

/* Music plays on for this long after a frame has asked for it, and may be this far out of step. */
#define SR_MUSIC_SLACK_MS 200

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
