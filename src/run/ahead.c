#include "run/run.h"

#include <assert.h>
#include <stdlib.h>

/* Copying this much takes some 50 microseconds. The first snapshots of a run may be larger. */
#define CHEAP_SNAPSHOT_BYTES (1u << 20)
#define MAX_DEAR_TICKS 8

bool sr_run_can_run_ahead(const sr_run *run) {
    /* A pilot moves just before its tick, so what is known earlier says nothing of it. */
    bool pilot_is_late = run->pilot >= 0 && !run->pilot_per_frame;
    return run->timeline.recorder && !pilot_is_late && sr_instance_keeps_all(&run->instance) &&
           (!run->ahead || run->ahead->dear_ticks < MAX_DEAR_TICKS);
}

bool sr_run_is_ahead(const sr_run *run) {
    return run->ahead && run->ahead->active;
}

void sr_run_fall_back(sr_run *run) {
    if (sr_run_is_ahead(run)) {
        run->ahead->active = false;
        sr_instance_return(&run->instance, &run->ahead->present, &run->error);
    }
}

static bool keep_present(sr_run *run) {
    sr_ahead *ahead = run->ahead;
    if (!sr_instance_keep(&run->instance, run->timeline.tick, &ahead->present, NULL)) {
        ahead->dear_ticks = MAX_DEAR_TICKS;
        return false;
    }
    bool dear = sr_keep_cost(&ahead->present) > CHEAP_SNAPSHOT_BYTES;
    ahead->dear_ticks = dear ? ahead->dear_ticks + 1 : 0;
    ahead->score = run->instance.score;
    return true;
}

bool sr_run_ahead(sr_run *run) {
    assert(sr_run_can_run_ahead(run) && !sr_run_is_over(run));
    if (!run->ahead) {
        run->ahead = calloc(1, sizeof *run->ahead);
    }
    sr_ahead *ahead = run->ahead;
    if (!ahead) {
        return false;
    }
    sr_inputs inputs;
    sr_timeline_preview(&run->timeline, &inputs);
    if (ahead->active && sr_inputs_equal(&inputs, &ahead->inputs)) {
        return true;
    }
    bool kept = ahead->active;
    sr_run_fall_back(run);
    if (sr_run_error(run) || (!kept && !keep_present(run))) {
        return false;
    }
    ahead->active = true;
    ahead->inputs = inputs;
    /* An end that a late press may still avert is not shown. */
    if (!sr_instance_step(&run->instance, &inputs, &ahead->cues, NULL) || run->instance.ended) {
        sr_run_fall_back(run);
    }
    return ahead->active;
}

void sr_ahead_destroy(sr_ahead *ahead, sr_instance *instance) {
    if (ahead) {
        sr_instance_drop(instance, &ahead->present);
        free(ahead);
    }
}
