#include "base/fail.h"
#include "run/run.h"

static void add_keyframe(sr_run *run, uint32_t playhead) {
    const sr_timeline *timeline = &run->timeline;
    /* Keyframes only save time, so a game that cannot be saved just goes without. */
    if (timeline->tick % SR_KEYFRAME_TICKS == 0 && !run->restored && !run->forgoes_keyframes) {
        run->forgoes_keyframes = !sr_keyframes_add(&run->keyframes, &run->instance, timeline->tick,
                                                   timeline->digest, playhead);
    }
}

/* A whole state costs more than a few pages, so only a playback that has sought pays for those. */
void sr_run_lay_keyframe(sr_run *run) {
    if (!run->seeking && (run->instance.pages || run->keyframes.count > 0)) {
        add_keyframe(run, run->timeline.tick);
    }
}

void sr_run_forgo_keyframes(sr_run *run) {
    run->forgoes_keyframes = true;
}

/* To the start, if `keyframe` is NULL. */
static bool go_to(sr_run *run, const sr_keyframe *keyframe, sr_error *error) {
    if (!keyframe) {
        return sr_run_begin_playback(run, error);
    }
    if (!sr_instance_return(&run->instance, &keyframe->state, error)) {
        return false;
    }
    sr_timeline_jump(&run->timeline, keyframe->tick, keyframe->digest, (sr_bytes){0}, NULL);
    run->restored = false;
    return true;
}

static void run_ticks(sr_run *run, uint32_t count, uint32_t playhead) {
    run->seeking = true;
    add_keyframe(run, playhead);
    for (; count > 0 && sr_run_step(run); count--) {
        add_keyframe(run, playhead);
    }
    run->seeking = false;
}

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* Lays keyframes behind the playhead, in as many of `*ticks_left` as stepping on backwards needs.
 */
static bool fill_gaps(sr_run *run, uint32_t playhead, uint32_t *ticks_left, sr_error *error) {
    const sr_keyframe *start = NULL;
    uint32_t backlog = sr_keyframes_backlog(&run->keyframes, playhead, &start);
    /* Where the budget is too small to keep what is laid, the backlog never ends. */
    uint32_t rounds = smaller(backlog + SR_KEYFRAME_TICKS - 1, *ticks_left) / SR_KEYFRAME_TICKS;
    for (; rounds > 0 && backlog > 0 && !sr_run_error(run); rounds--) {
        if (!go_to(run, start, error)) {
            return false;
        }
        run_ticks(run, SR_KEYFRAME_TICKS, playhead);
        *ticks_left -= SR_KEYFRAME_TICKS;
        backlog = sr_keyframes_backlog(&run->keyframes, playhead, &start);
    }
    return sr_run_check_not_failed(run, error);
}

/* Goes to the nearest point before `tick`, so that the last step leaves a state to blend from. */
static bool approach(sr_run *run, uint32_t tick, uint32_t *ticks_left, sr_error *error) {
    uint32_t present = run->timeline.tick;
    uint32_t before = tick > 0 ? tick - 1 : 0;
    const sr_keyframe *keyframe = sr_keyframes_before(&run->keyframes, before);
    if (present <= tick && (!keyframe || present >= keyframe->tick)) {
        return true;
    }
    /* A step must be quick. A jump may take longer, so that the steps after it are. */
    bool is_step = present > tick && present - tick <= SR_KEYFRAME_TICKS;
    uint32_t spare = smaller(*ticks_left / 2, is_step ? SR_KEYFRAME_TICKS : UINT32_MAX);
    *ticks_left -= spare;
    bool ok = fill_gaps(run, before, &spare, error);
    *ticks_left += spare;
    return ok && go_to(run, sr_keyframes_before(&run->keyframes, before), error);
}

bool sr_run_seek_towards(sr_run *run, uint32_t tick, uint32_t max_ticks, sr_error *error) {
    if (!run->timeline.player) {
        return sr_fail(error, SR_ERROR_INVALID, "only a playback can seek; a live run rolls back");
    }
    tick = smaller(tick, sr_run_claim(run)->ticks);
    if (!sr_run_check_can_move(run, error) || !approach(run, tick, &max_ticks, error)) {
        return false;
    }
    run_ticks(run, smaller(tick - run->timeline.tick, max_ticks), tick);
    return sr_run_check_not_failed(run, error);
}

bool sr_run_seek(sr_run *run, uint32_t tick, sr_error *error) {
    return sr_run_seek_towards(run, tick, UINT32_MAX, error);
}

bool sr_run_restart(sr_run *run, sr_error *error) {
    if (!sr_run_seek(run, 0, error)) {
        return false;
    }
    memset(run->cued, 0, sr_run_claim(run)->ticks / 8 + 1);
    return true;
}
