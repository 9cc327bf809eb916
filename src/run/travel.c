/* Moving a run in time: save and restore, rollback, and seeking. */
#include "run/fail.h"
#include "run/run.h"

/* Once keyframes hold this much, seeking takes no more of them and gets slower instead. */
#define KEYFRAME_BUDGET_BYTES (64u << 20)

static bool check_can_move(const sr_run *run, sr_error *error) {
    if (!sr_run_check_not_failed(run, error)) {
        return false;
    }
    return !run->recorder || !sr_recorder_is_finished(run->recorder) ||
           sr_fail(error, SR_ERROR_INVALID, "the run has been finished");
}

static bool load_own(sr_run *run, const sr_writer *kept, sr_error *error) {
    sr_snapshot snapshot;
    return sr_snapshot_read(run, sr_writer_bytes(kept), true, &snapshot, error) &&
           sr_snapshot_load(run, &snapshot, error);
}

/* After a live run has gone back to `mark`, or to somewhere else if it is NULL. */
static void move_recording(sr_run *run, const sr_mark *mark) {
    if (mark && !sr_recorder_is_abandoned(run->recorder)) {
        sr_recorder_rewind(run->recorder, mark);
    } else {
        sr_recorder_abandon(run->recorder, run->tick, run->digest);
    }
    for (uint32_t i = 0; i < SR_REMEMBERED_SAVES; i++) {
        run->saves[i].usable &= run->saves[i].mark.tick <= run->tick;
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
    if (!sr_run_check_not_failed(run, error) || !sr_snapshot_write(run, &run->saved, error) ||
        !sr_snapshot_read(run, sr_writer_bytes(&run->saved), true, &snapshot, error)) {
        return (sr_bytes){0};
    }
    if (run->recorder && !mark_of(run, &snapshot)) {
        run->saves[run->save_count++ % SR_REMEMBERED_SAVES] =
            (sr_saved_mark){snapshot.identity, sr_recorder_mark(run->recorder), true};
    }
    return sr_writer_bytes(&run->saved);
}

bool sr_run_restore(sr_run *run, const void *bytes, size_t size, sr_error *error) {
    sr_snapshot snapshot;
    if (!check_can_move(run, error) ||
        !sr_snapshot_read(run, (sr_bytes){bytes, size}, false, &snapshot, error)) {
        return false;
    }
    if (run->player && snapshot.tick > sr_player_claim(run->player)->ticks) {
        return sr_fail(error, SR_ERROR_INVALID, "the snapshot is from after the replay's end");
    }
    if (!sr_snapshot_load(run, &snapshot, error)) {
        return false;
    }
    if (run->recorder) {
        move_recording(run, mark_of(run, &snapshot));
        run->history_count = 0;
        /* Too far back to know its cues again, as a saved game is: what follows is new play. */
        if (run->tick < run->cues.forgotten_ticks) {
            run->furthest_tick = run->tick;
            run->cues = (sr_cues){0};
        }
    }
    return true;
}

bool sr_run_remember(sr_run *run, sr_error *error) {
    if (run->rollback_ticks == 0) {
        return true;
    }
    sr_kept *kept = &run->history[run->tick % run->rollback_ticks];
    kept->mark = sr_recorder_mark(run->recorder);
    run->history_count += run->history_count < run->rollback_ticks;
    return sr_snapshot_write(run, &kept->snapshot, error);
}

bool sr_run_rollback(sr_run *run, uint32_t ticks, sr_error *error) {
    if (!check_can_move(run, error)) {
        return false;
    }
    if (ticks > run->history_count) {
        return sr_fail(error, SR_ERROR_INVALID,
                       "cannot roll back %u ticks, as %u are kept: sr_run_desc.rollback_ticks says "
                       "how many a live run keeps",
                       ticks, run->history_count);
    }
    if (ticks == 0) {
        return true;
    }
    const sr_kept *kept = &run->history[(run->tick - ticks) % run->rollback_ticks];
    if (!load_own(run, &kept->snapshot, error)) {
        return false;
    }
    move_recording(run, &kept->mark);
    run->history_count -= ticks;
    return true;
}

static uint32_t keyframe_interval(const sr_run *run) {
    uint32_t spread = sr_player_claim(run->player)->ticks / SR_KEYFRAMES + 1;
    return spread > run->header.rate ? spread : run->header.rate;
}

/* Keyframes only save time, so a game that cannot be saved just goes without. */
static void take_keyframe(sr_run *run) {
    uint32_t interval = keyframe_interval(run);
    sr_writer *keyframe = &run->keyframes[run->tick / interval];
    if (run->tick % interval != 0 || keyframe->size > 0 ||
        run->keyframe_bytes > KEYFRAME_BUDGET_BYTES) {
        return;
    }
    if (!sr_snapshot_write(run, keyframe, NULL)) {
        sr_writer_free(keyframe);
    }
    run->keyframe_bytes += keyframe->size;
}

/* Goes to the nearest point before `tick`, so that the last step leaves a state to blend from. */
static bool approach(sr_run *run, uint32_t tick, sr_error *error) {
    uint32_t interval = keyframe_interval(run);
    uint32_t index = tick > 0 ? (tick - 1) / interval : 0;
    while (index > 0 && run->keyframes[index].size == 0) {
        index--;
    }
    if (run->tick <= tick && run->tick >= index * interval) {
        return true;
    }
    return run->keyframes[index].size > 0 ? load_own(run, &run->keyframes[index], error)
                                          : sr_run_begin_playback(run, error);
}

bool sr_run_seek(sr_run *run, uint32_t tick, sr_error *error) {
    if (!run->player) {
        return sr_fail(error, SR_ERROR_INVALID, "only a playback can seek; a live run rolls back");
    }
    uint32_t end = sr_player_claim(run->player)->ticks;
    tick = tick < end ? tick : end;
    if (!check_can_move(run, error) || !approach(run, tick, error)) {
        return false;
    }
    run->seeking = true;
    while (run->tick < tick && !sr_run_is_over(run)) {
        take_keyframe(run);
        sr_run_step(run);
    }
    run->seeking = false;
    return check_can_move(run, error);
}
