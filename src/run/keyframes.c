#include "run/keyframes.h"

#include <stdlib.h>

#define BUDGET_BYTES (64u << 20)
#define MAX_KEYFRAMES 512u
/* Kept whatever they cost, so that the largest game too seeks from somewhere near. */
#define MIN_KEYFRAMES 4u

void sr_keyframes_free(sr_keyframes *keyframes, sr_instance *instance) {
    for (uint32_t i = 0; i < keyframes->count; i++) {
        sr_instance_drop(instance, &keyframes->frames[i].state);
    }
    free(keyframes->frames);
    *keyframes = (sr_keyframes){0};
}

/* How many keyframes are at or before `tick`. */
static uint32_t count_up_to(const sr_keyframes *keyframes, uint32_t tick) {
    uint32_t count = keyframes->count;
    while (count > 0 && keyframes->frames[count - 1].tick > tick) {
        count--;
    }
    return count;
}

const sr_keyframe *sr_keyframes_before(const sr_keyframes *keyframes, uint32_t tick) {
    uint32_t count = count_up_to(keyframes, tick);
    return count > 0 ? &keyframes->frames[count - 1] : NULL;
}

/* Drops the keyframe that leaves the smallest gap for its distance from the playhead. That is never
 * the first, the last or the newest. */
static void thin(sr_keyframes *keyframes, sr_instance *instance, uint32_t newest,
                 uint32_t playhead) {
    sr_keyframe *frames = keyframes->frames;
    uint32_t chosen = 0;
    uint64_t chosen_gap = 1;
    uint64_t chosen_distance = 0;
    for (uint32_t i = 1; i + 1 < keyframes->count; i++) {
        uint32_t tick = frames[i].tick;
        uint64_t gap = frames[i + 1].tick - frames[i - 1].tick;
        uint64_t distance = 1 + (tick > playhead ? tick - playhead : playhead - tick);
        if (tick != newest && gap * chosen_distance < chosen_gap * distance) {
            chosen = i;
            chosen_gap = gap;
            chosen_distance = distance;
        }
    }
    sr_instance_drop(instance, &frames[chosen].state);
    keyframes->count--;
    memmove(&frames[chosen], &frames[chosen + 1], (keyframes->count - chosen) * sizeof *frames);
}

bool sr_keyframes_add(sr_keyframes *keyframes, sr_instance *instance, uint32_t tick,
                      uint64_t digest, uint32_t playhead) {
    uint32_t place = count_up_to(keyframes, tick);
    if (place > 0 && keyframes->frames[place - 1].tick == tick) {
        return true;
    }
    if (!keyframes->frames) {
        keyframes->frames = malloc((MAX_KEYFRAMES + 1) * sizeof *keyframes->frames);
    }
    sr_keyframe added = {.tick = tick, .digest = digest};
    if (!keyframes->frames || !sr_instance_keep(instance, tick, &added.state, NULL)) {
        sr_instance_drop(instance, &added.state);
        return false;
    }
    sr_keyframe *frames = keyframes->frames;
    memmove(&frames[place + 1], &frames[place], (keyframes->count++ - place) * sizeof *frames);
    frames[place] = added;
    while (keyframes->count > MAX_KEYFRAMES ||
           (keyframes->count > MIN_KEYFRAMES && sr_instance_kept_bytes(instance) > BUDGET_BYTES)) {
        thin(keyframes, instance, tick, playhead);
    }
    return true;
}

uint32_t sr_keyframes_backlog(const sr_keyframes *keyframes, uint32_t playhead,
                              const sr_keyframe **start) {
    uint64_t unfilled = 0;
    uint64_t backlog = 0;
    for (uint32_t count = count_up_to(keyframes, playhead); count > 1; count--) {
        const sr_keyframe *after = &keyframes->frames[count - 1];
        const sr_keyframe *before = after - 1;
        if (unfilled == 0) {
            *start = before;
        }
        unfilled += after->tick - before->tick - SR_KEYFRAME_TICKS;
        uint64_t fillable = (uint64_t)(playhead - after->tick) * SR_KEYFRAME_TICKS;
        if (unfilled > fillable + backlog) {
            backlog = unfilled - fillable;
        }
    }
    return (uint32_t)backlog;
}
