/* Stepping a run, and looking at it. */
#include "run/run.h"

#include "run/ctx.h"
#include "run/fail.h"
#include "run/game.h"
#include "run/names.h"
#include "run/scalar.h"

bool sr_run_input(sr_run *run, int64_t time_ns, int channel, int value) {
    return run->recorder && sr_recorder_input(run->recorder, time_ns, channel, value);
}

bool sr_run_command(sr_run *run, int64_t time_ns, int player, const void *bytes, size_t size) {
    return run->recorder && sr_recorder_command(run->recorder, time_ns, player, bytes, size);
}

/* Queues the pilot's moves as events, just as a person's. */
static bool ask_pilot(sr_run *run, int64_t time_ns) {
    uint8_t index = (uint8_t)run->pilot;
    sr_bytes answer;
    if (!sr_guest_call(&run->guest, SR_OP_PILOT, (sr_bytes){&index, 1}, &answer, &run->error)) {
        return false;
    }
    sr_reader moves = sr_reader_over(answer);
    while (moves.left > 0) {
        uint8_t kind = sr_get_u8(&moves);
        int target = (int)sr_get_u32(&moves);
        if (kind == SR_PILOT_SET) {
            sr_run_input(run, time_ns, target, (int)sr_get_u32(&moves));
        } else {
            sr_bytes command = sr_get_blob(&moves);
            sr_run_command(run, time_ns, target, command.data, command.size);
        }
    }
    return true;
}

/* Whether the cues of the tick that has just run are news, all of them. */
static bool first_hearing(sr_run *run) {
    if (run->recorder) {
        return run->tick >= run->furthest_tick;
    }
    uint8_t bit = (uint8_t)(1u << run->tick % 8);
    bool first = !run->seeking && !(run->heard[run->tick / 8] & bit);
    run->heard[run->tick / 8] |= first ? bit : 0;
    return first;
}

static void pass_on_cues(sr_run *run, sr_cue *cues, uint32_t count) {
    bool first = first_hearing(run);
    for (uint32_t i = 0; i < count; i++) {
        cues[i].tick = run->tick;
        if (first) {
            sr_cues_add(&run->cues, &cues[i]);
        }
    }
    if (!first && run->recorder) {
        sr_cues_add_again(&run->cues, cues, count);
    }
}

static bool run_tick(sr_run *run, const sr_inputs *inputs) {
    sr_cue cues[SR_MAX_CUES_PER_TICK];
    uint32_t cue_count;
    if (!sr_guest_step(&run->guest, inputs, cues, &cue_count, &run->error)) {
        sr_error_set(&run->error, run->error.status, "in tick %u: %s", run->tick,
                     run->error.message);
        return false;
    }
    if (cue_count > 0) {
        pass_on_cues(run, cues, cue_count);
    }
    if (run->recorder) {
        run->digest = sr_recorder_commit(run->recorder, run->guest.hash);
    } else {
        run->parted = !sr_player_commit(run->player, run->guest.hash);
        run->digest = sr_player_digest(run->player);
    }
    if (++run->tick > run->furthest_tick) {
        run->furthest_tick = run->tick;
    }
    return true;
}

bool sr_run_is_over(const sr_run *run) {
    if (run->error.status != SR_OK || run->guest.ended) {
        return true;
    }
    return run->recorder ? !sr_recorder_has_room(run->recorder)
                         : run->tick >= sr_player_claim(run->player)->ticks;
}

bool sr_run_step(sr_run *run) {
    if (sr_run_is_over(run)) {
        return false;
    }
    if (run->player) {
        return run_tick(run, sr_player_next(run->player));
    }
    if (run->pilot >= 0 && !run->pilot_per_frame && !ask_pilot(run, SR_NOW)) {
        return false;
    }
    return sr_run_remember(run, &run->error) && run_tick(run, sr_recorder_next(run->recorder));
}

bool sr_run_step_with(sr_run *run, const sr_inputs *inputs) {
    return run->recorder && !sr_run_is_over(run) && sr_run_remember(run, &run->error) &&
           run_tick(run, sr_recorder_next_with(run->recorder, inputs));
}

uint32_t sr_run_advance(sr_run *run, int64_t now_ns) {
    if (sr_run_is_over(run)) {
        /* Time after the end is neither played nor dropped. */
        sr_clock_skip(run->clock, now_ns);
        return 0;
    }
    sr_clock_follow(run->clock, run->tick);
    uint32_t due = sr_clock_advance(run->clock, now_ns);
    uint32_t ticks = 0;
    while (ticks < due && sr_run_step(run)) {
        ticks++;
    }
    if (run->pilot_per_frame && !sr_run_is_over(run)) {
        ask_pilot(run, now_ns);
    }
    return ticks;
}

sr_clock *sr_run_clock(sr_run *run) {
    return run->clock;
}

bool sr_run_take_cue(sr_run *run, sr_cue *cue) {
    return sr_cues_take(&run->cues, cue);
}

bool sr_run_check_not_failed(const sr_run *run, sr_error *error) {
    return run->error.status == SR_OK ||
           sr_fail(error, run->error.status, "%s", run->error.message);
}

static bool finish(sr_run *run, sr_error *error) {
    if (!run->recorder) {
        return sr_fail(error, SR_ERROR_INVALID, "a playback records nothing");
    }
    if (sr_recorder_is_abandoned(run->recorder)) {
        return sr_fail(error, SR_ERROR_UNSUPPORTED,
                       "the run has no replay, since it was restored from a snapshot that it did "
                       "not take on its way; to carry a recording on, step a new run with the old "
                       "replay's inputs");
    }
    sr_result result;
    sr_run_result(run, &result);
    return sr_run_check_not_failed(run, error) && sr_recorder_finish(run->recorder, &result, error);
}

sr_bytes sr_run_finish(sr_run *run, sr_error *error) {
    return finish(run, error) ? sr_run_replay(run) : (sr_bytes){0};
}

sr_bytes sr_run_replay(const sr_run *run) {
    return run->recorder ? sr_recorder_bytes(run->recorder) : (sr_bytes){0};
}

bool sr_run_judge(sr_run *run, sr_verdict *verdict) {
    *verdict = (sr_verdict){.ticks = run->tick, .digest = run->digest};
    if (!run->player) {
        return sr_fail(&verdict->error, SR_ERROR_INVALID, "only a playback can be judged");
    }
    sr_result result;
    sr_run_result(run, &result);
    return sr_run_check_not_failed(run, &verdict->error) &&
           sr_player_judge(run->player, &result, verdict);
}

bool sr_run_verify(const sr_game *game, const void *replay, size_t size, sr_verdict *verdict) {
    *verdict = (sr_verdict){0};
    sr_run *run = sr_run_open(game, replay, size, &verdict->error);
    if (!run) {
        return false;
    }
    while (!run->parted && !run->header.cheats && sr_run_step(run)) {
    }
    bool verified = sr_run_judge(run, verdict);
    sr_run_destroy(run);
    return verified;
}

const sr_error *sr_run_error(const sr_run *run) {
    return run->error.status == SR_OK ? NULL : &run->error;
}

const sr_header *sr_run_header(const sr_run *run) {
    return &run->header;
}

const sr_claim *sr_run_claim(const sr_run *run) {
    return run->player ? sr_player_claim(run->player) : NULL;
}

uint32_t sr_run_tick(const sr_run *run) {
    return run->tick;
}

uint64_t sr_run_digest(const sr_run *run) {
    return run->digest;
}

int64_t sr_run_score(const sr_run *run) {
    return run->guest.score;
}

void sr_run_result(sr_run *run, sr_result *result) {
    const sr_game *game = &run->guest.game;
    *result = (sr_result){.score = run->guest.score,
                          .ended = run->guest.ended,
                          .stat_count = SR_LIST_LENGTH(game->stats)};
    for (uint32_t i = 0; i < result->stat_count; i++) {
        sr_value value;
        sr_name_copy(result->stats[i].name, game->stats[i]);
        if (sr_run_value(run, game->stats[i], &value)) {
            result->stats[i].value = sr_value_floor(&value);
        } else if (run->error.status == SR_OK) {
            sr_error_set(&run->error, SR_ERROR_BAD_GAME,
                         "the stat %s must be the name of a value that .digest always adds",
                         game->stats[i]);
        }
    }
}

const sr_inputs *sr_run_inputs(const sr_run *run) {
    return run->inputs;
}

uint32_t sr_run_fpu_faults(const sr_run *run) {
    return run->guest.fpu_faults;
}

const void *sr_run_state(const sr_run *run) {
    return sr_guest_state(&run->guest, false);
}

const void *sr_run_previous_state(sr_run *run) {
    run->guest.wants_previous = true;
    return sr_guest_state(&run->guest, run->guest.has_previous);
}

static bool keep_value(void *user, const sr_value *found) {
    sr_value *value = user;
    value->type = found->type;
    value->bits = found->bits;
    return false;
}

/* A game that has trapped is not entered again. */
static void visit_values(sr_run *run, const char *path, sr_value_visitor visit, void *user) {
    if (run->error.status == SR_OK) {
        sr_guest_values(&run->guest, path, visit, user, &run->error);
    }
}

bool sr_run_value(sr_run *run, const char *path, sr_value *value) {
    *value = (sr_value){.path = path, .type = SR_TYPE_STRUCT};
    if (path[0] != '\0' && strlen(path) < SR_PATH_SIZE) {
        visit_values(run, path, keep_value, value);
    }
    return value->type != SR_TYPE_STRUCT;
}

void sr_run_values(sr_run *run, sr_value_visitor visit, void *user) {
    visit_values(run, "", visit, user);
}

bool sr_run_call(sr_run *run, sr_op op, sr_bytes request, sr_bytes *answer, sr_error *error) {
    return sr_run_check_not_failed(run, error) &&
           sr_guest_call(&run->guest, op, request, answer, error);
}

struct sr_instance *sr_run_local_instance(sr_run *run) {
    return sr_guest_is_local(&run->guest) ? run->guest.instance : NULL;
}

const sr_game *sr_run_game(const sr_run *run) {
    return &run->guest.game;
}
