/* The states that a playback keeps, to seek from. They lie SR_KEYFRAME_TICKS apart until they fill
 * their budget. From then on they thin out with their distance from the playhead. */
#ifndef SR_RUN_KEYFRAMES_H
#define SR_RUN_KEYFRAMES_H

#include "run/instance.h"

#define SR_KEYFRAME_TICKS 16u

typedef struct sr_keyframe {
    uint32_t tick;
    uint64_t digest;
    sr_keep state;
} sr_keyframe;

/* It starts as zeros. */
typedef struct sr_keyframes {
    sr_keyframe *frames; /* in the order of their ticks */
    uint32_t count;
} sr_keyframes;

void sr_keyframes_free(sr_keyframes *keyframes, sr_instance *instance);

/* Keeps the instance's state as that after `tick` ticks, unless it is kept already. Fails where the
 * game cannot be saved, and for lack of memory. */
bool sr_keyframes_add(sr_keyframes *keyframes, sr_instance *instance, uint32_t tick,
                      uint64_t digest, uint32_t playhead);

/* The last keyframe at or before `tick`, or NULL. It lasts until the next is added. */
const sr_keyframe *sr_keyframes_before(const sr_keyframes *keyframes, uint32_t tick);

/* Someone who steps backwards from `playhead` must find each gap between keyframes filled when they
 * get to it, and each step fills SR_KEYFRAME_TICKS. Returns by how many ticks that would fall
 * short, and if it would, the keyframe at the start of the nearest gap. */
uint32_t sr_keyframes_backlog(const sr_keyframes *keyframes, uint32_t playhead,
                              const sr_keyframe **start);

#endif
