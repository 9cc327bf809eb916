/* Smoothing a match's corrections. When a rollback has moved something, it is drawn where it would
 * have been, and glides to where it is. The things are the values that `draw` blends, known by the
 * order in which it blends them, so a game needs no code for this. */
#ifndef SR_VIEW_SMOOTH_H
#define SR_VIEW_SMOOTH_H

#include <samerun/base.h>

#define SR_SMOOTHED_VALUES 254

typedef struct sr_smoothed {
    double value; /* in the last frame, without the offset */
    float speed;  /* a tick */
    float offset;
} sr_smoothed;

/* All zeros is a new one. */
typedef struct sr_smoothing {
    double ticks; /* of game time, at the last frame */
    float elapsed_ticks, decay;
    uint32_t rolled_back_ticks, depth_ticks; /* in all, and since the last frame */
    uint32_t count, last_count;
    sr_smoothed values[SR_SMOOTHED_VALUES];
} sr_smoothing;

void sr_smoothing_begin(sr_smoothing *smoothing, double ticks, uint32_t rate,
                        uint32_t rolled_back_ticks);

/* The offset of the frame's next value. */
float sr_smoothing_next(sr_smoothing *smoothing, double value, double speed);

#endif
