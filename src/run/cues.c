#include "run/cues.h"

void sr_cues_add(sr_cues *cues, const sr_cue *cue) {
    sr_cue *slot = &cues->ring[cues->added % SR_KEPT_CUES];
    if (cues->added >= SR_KEPT_CUES && slot->tick >= cues->forgotten_ticks) {
        cues->forgotten_ticks = slot->tick + 1;
    }
    *slot = *cue;
    cues->added++;
    if (cues->added - cues->taken > SR_KEPT_CUES) {
        cues->taken++;
    }
}

bool sr_cues_take(sr_cues *cues, sr_cue *cue) {
    if (cues->taken == cues->added) {
        return false;
    }
    *cue = cues->ring[cues->taken++ % SR_KEPT_CUES];
    return true;
}

void sr_cues_add_again(sr_cues *cues, const sr_cue *fresh, uint32_t count) {
    if (count == 0 || fresh->tick < cues->forgotten_ticks) {
        return;
    }
    uint32_t given[SR_MAX_CUES] = {0};
    for (uint64_t i = 0; i < cues->added && i < SR_KEPT_CUES; i++) {
        given[cues->ring[i].kind] += cues->ring[i].tick == fresh->tick;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (given[fresh[i].kind] > 0) {
            given[fresh[i].kind]--;
        } else {
            sr_cues_add(cues, &fresh[i]);
        }
    }
}
