/* Moving a run in time: save and restore, rollback, and correcting a wrong prediction. */
#include "base/fail.h"
#include "run/snapshot.h"

#include <assert.h>

bool sr_run_check_can_move(const sr_run *run, sr_error *error) {
    if (!sr_run_check_not_failed(run, error)) {
        return false;
    }
    return !run->timeline.recorder || !sr_recorder_is_finished(run->timeline.recorder) ||
           sr_fail(error, SR_ERROR_INVALID, "the run has been finished");
}

/* A live run that has gone back may take another way from here. */
static void forget_later_saves(sr_run *run) {
    for (uint32_t i = 0; i < SR_REMEMBERED_SAVES; i++) {
        run->saves[i].usable &= run->saves[i].mark.tick <= run->timeline.tick;
    }
}

static const sr_mark *mark_of(const sr_run *run, const sr_snapshot *snapshot) {
    for (uint32_t i = 0; i < SR_REMEMBERED_SAVES; i++) {
        if (run->saves[i].usable && run->saves[i].identity == snapshot->identity) {
            return &run->saves[i].mark;
        }
    }
    return NULL;
}

sr_bytes sr_run_save(sr_run *run, sr_error *error) {
    sr_snapshot snapshot;
    sr_run_fall_back(run);
    if (!sr_run_check_not_failed(run, error) || !sr_snapshot_write(run, &run->saved, error) ||
        !sr_snapshot_read(run, sr_writer_bytes(&run->saved), true, &snapshot, error)) {
        return (sr_bytes){0};
    }
    if (!run->restored && !mark_of(run, &snapshot)) {
        const sr_recorder *recorder = run->timeline.recorder;
        run->saves[run->save_count++ % SR_REMEMBERED_SAVES] = (sr_saved_mark){
            snapshot.identity, recorder ? sr_recorder_mark(recorder) : (sr_mark){0}, true};
    }
    return sr_writer_bytes(&run->saved);
}

bool sr_run_restore(sr_run *run, const void *bytes, size_t size, sr_error *error) {
    sr_snapshot snapshot;
    sr_run_fall_back(run);
    if (!sr_run_check_can_move(run, error) ||
        !sr_snapshot_read(run, (sr_bytes){bytes, size}, false, &snapshot, error)) {
        return false;
    }
    if (run->timeline.player && snapshot.tick > sr_run_claim(run)->ticks) {
        return sr_fail(error, SR_ERROR_INVALID, "the snapshot is from after the replay's end");
    }
    if (!sr_snapshot_load(run, &snapshot, error)) {
        return false;
    }
    const sr_mark *mark = mark_of(run, &snapshot);
    sr_timeline_jump(&run->timeline, snapshot.tick, snapshot.digest, snapshot.held, mark);
    if (run->timeline.player) {
        run->restored = !mark;
        return true;
    }
    forget_later_saves(run);
    /* Too far back to know its cues again, as a saved game is: what follows is new play. */
    if (snapshot.tick < run->cues.forgotten_ticks) {
        run->furthest_tick = snapshot.tick;
        run->cues = (sr_cues){0};
    }
    return true;
}

static bool go_back(sr_run *run, uint32_t tick, sr_error *error) {
    assert(tick < run->timeline.tick && run->timeline.tick - tick <= run->rollback_ticks);
    if (!sr_instance_return(&run->instance, &run->history[tick % run->rollback_ticks], error)) {
        return false;
    }
    if (run->ahead) {
        run->ahead->active = false;
    }
    sr_timeline_rewind(&run->timeline, tick);
    forget_later_saves(run);
    return true;
}

bool sr_run_rollback(sr_run *run, uint32_t ticks, sr_error *error) {
    if (!sr_run_check_can_move(run, error)) {
        return false;
    }
    uint32_t kept = sr_timeline_past_ticks(&run->timeline);
    if (ticks > kept) {
        return sr_fail(error, SR_ERROR_INVALID,
                       "cannot roll back %u ticks, as %u are kept: sr_run_desc.rollback_ticks says "
                       "how many a live run keeps",
                       ticks, kept);
    }
    if (ticks == 0) {
        return true;
    }
    if (!go_back(run, run->timeline.tick - ticks, error)) {
        return false;
    }
    sr_timeline_forget_future(&run->timeline);
    return true;
}

uint32_t sr_run_correct(sr_run *run) {
    uint32_t present = run->timeline.tick;
    uint32_t wrong = sr_timeline_first_wrong_tick(&run->timeline);
    if (wrong == SR_NO_TICK || !sr_run_check_can_move(run, NULL) ||
        !go_back(run, wrong, &run->error)) {
        return 0;
    }
    while (run->timeline.tick < present && sr_run_step(run)) {
    }
    return present - wrong;
}
