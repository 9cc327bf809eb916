#include "run/cues.h"

#include <assert.h>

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
    assert(cues->added - cues->taken <= SR_KEPT_CUES);
    if (cues->taken == cues->added) {
        return false;
    }
    *cue = cues->ring[cues->taken++ % SR_KEPT_CUES];
    return true;
}

static bool mark_twin(const sr_cue *old, const sr_cue *fresh, uint32_t count, bool *is_known) {
    for (uint32_t i = 0; i < count; i++) {
        if (!is_known[i] && fresh[i].kind == old->kind && fresh[i].value == old->value) {
            is_known[i] = true;
            return true;
        }
    }
    return false;
}

void sr_cues_add_again(sr_cues *cues, const sr_cue *fresh, uint32_t count) {
    assert(count <= SR_MAX_CUES_PER_TICK);
    if (count == 0 || fresh->tick < cues->forgotten_ticks) {
        return;
    }
    bool is_known[SR_MAX_CUES_PER_TICK] = {false};
    uint32_t given[SR_MAX_CUES] = {0}; /* and not found again with the same value */
    for (uint64_t age = 1; age <= cues->added && age <= SR_KEPT_CUES; age++) {
        const sr_cue *old = &cues->ring[(cues->added - age) % SR_KEPT_CUES];
        given[old->kind] += old->tick == fresh->tick && !mark_twin(old, fresh, count, is_known);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (is_known[i]) {
            continue;
        }
        if (given[fresh[i].kind] > 0) {
            given[fresh[i].kind]--;
        } else {
            sr_cues_add(cues, &fresh[i]);
        }
    }
}
