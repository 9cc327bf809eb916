/* Stepping a run, and looking at it. */
#include "run/run.h"

#include "base/fail.h"
#include "base/names.h"
#include "game/ctx.h"
#include "game/game.h"
#include "state/scalar.h"

#include <assert.h>

/* In a match, whichever player a host's controls name, they are this machine's. */
static int own_player(const sr_run *run, int player) {
    return run->seat.is_shared && player >= 0 ? run->seat.player : player;
}

bool sr_run_input(sr_run *run, int64_t time_ns, int channel, int value) {
    channel = SR_PLAYER(own_player(run, channel / SR_MAX_INPUTS), channel % SR_MAX_INPUTS);
    return run->timeline.recorder &&
           sr_recorder_input(run->timeline.recorder, time_ns, channel, value);
}

bool sr_run_command(sr_run *run, int64_t time_ns, int player, const void *bytes, size_t size) {
    return run->timeline.recorder && sr_recorder_command(run->timeline.recorder, time_ns,
                                                         own_player(run, player), bytes, size);
}

/* Queues the pilot's moves as events, just as a person's. */
static bool ask_pilot(sr_run *run, int64_t time_ns) {
    if (run->pilot == SR_RANDOM_PILOT) {
        sr_random_pilot_move(&run->random_pilot, run, time_ns);
        return true;
    }
    const uint8_t request[] = {(uint8_t)run->pilot, (uint8_t)run->seat.player};
    sr_bytes answer;
    if (!sr_run_call(run, SR_OP_PILOT, (sr_bytes){request, 1u + run->seat.is_shared}, &answer,
                     &run->error)) {
        return false;
    }
    sr_reader moves = sr_reader_over(answer);
    while (moves.left > 0) {
        uint8_t kind = sr_get_u8(&moves);
        int target = (int)sr_get_u32(&moves);
        if (kind == SR_PILOT_SET) {
            sr_recorder_input(run->timeline.recorder, time_ns, target, (int)sr_get_u32(&moves));
        } else {
            sr_bytes command = sr_get_blob(&moves);
            sr_recorder_command(run->timeline.recorder, time_ns, target, command.data,
                                command.size);
        }
    }
    return true;
}

/* Whether the cues of the tick that has just run are all new. */
static bool cues_are_new(sr_run *run) {
    uint32_t tick = run->timeline.tick;
    if (run->timeline.recorder) {
        return tick >= run->furthest_tick;
    }
    uint8_t bit = (uint8_t)(1u << tick % 8);
    bool first = !run->seeking && !(run->cued[tick / 8] & bit);
    run->cued[tick / 8] |= first ? bit : 0;
    return first;
}

static void pass_on_cues(sr_run *run, sr_tick_cues *told) {
    bool all_new = cues_are_new(run);
    for (uint32_t i = 0; i < told->count; i++) {
        told->cues[i].tick = run->timeline.tick;
        if (all_new) {
            sr_cues_add(&run->cues, &told->cues[i]);
        }
    }
    if (!all_new && run->timeline.recorder) {
        sr_cues_add_again(&run->cues, told->cues, told->count);
    }
}

static void commit(sr_run *run, sr_tick_cues *told) {
    if (told->count > 0) {
        pass_on_cues(run, told);
    }
    /* Unlike a cue, sound comes again when a playback passes its tick again. */
    if (run->timeline.recorder ? run->timeline.tick >= run->furthest_tick : !run->seeking) {
        sr_samples_add(&run->samples, told->sample_rate, told->sound);
    }
    sr_timeline_commit(&run->timeline, run->instance.hash);
    if (run->timeline.tick > run->furthest_tick) {
        run->furthest_tick = run->timeline.tick;
    }
}

/* Where the state before the coming tick is kept for a rollback, or NULL. */
static sr_keep *history_slot(const sr_run *run) {
    return run->history ? &run->history[run->timeline.tick % run->rollback_ticks] : NULL;
}

/* The tick has been run early, with the right inputs. */
static void adopt_early_tick(sr_run *run) {
    sr_ahead *ahead = run->ahead;
    assert(ahead->active && !run->instance.ended);
    sr_keep *slot = history_slot(run);
    if (slot) {
        sr_keep oldest = *slot;
        *slot = ahead->present;
        ahead->present = oldest;
    }
    ahead->active = false;
    commit(run, &ahead->cues);
}

static bool run_tick(sr_run *run, const sr_inputs *given) {
    assert(!sr_run_is_over(run));
    uint32_t tick = run->timeline.tick;
    if (run->timeline.player) {
        sr_run_lay_keyframe(run);
    }
    const sr_inputs *inputs = sr_timeline_next(&run->timeline, given);
    if (sr_run_is_ahead(run)) {
        if (sr_inputs_equal(inputs, &run->ahead->inputs)) {
            adopt_early_tick(run);
            return true;
        }
        sr_run_fall_back(run);
    }
    sr_keep *slot = history_slot(run);
    if (run->error.status != SR_OK ||
        (slot && !sr_instance_keep(&run->instance, tick, slot, &run->error))) {
        return false;
    }
    sr_tick_cues told;
    run->instance.heard = sr_samples_are_wanted(&run->samples) && !run->seeking;
    if (!sr_instance_step(&run->instance, inputs, &told, &run->error)) {
        sr_error_set(&run->error, run->error.status, "in tick %u: %s", tick, run->error.message);
        return false;
    }
    commit(run, &told);
    return true;
}

/* An instance that is ahead has never ended. */
bool sr_run_is_over(const sr_run *run) {
    return run->error.status != SR_OK || run->instance.ended || sr_timeline_is_over(&run->timeline);
}

static bool can_step(const sr_run *run) {
    return !sr_run_is_over(run) && !(run->history && sr_timeline_must_wait(&run->timeline));
}

bool sr_run_step(sr_run *run) {
    if (!can_step(run)) {
        return false;
    }
    /* A pilot has already moved in a tick that runs again with its inputs. */
    bool asks =
        run->pilot >= 0 && !run->pilot_per_frame && sr_timeline_samples_next(&run->timeline);
    return (!asks || ask_pilot(run, SR_NOW)) && run_tick(run, NULL);
}

bool sr_run_step_with(sr_run *run, const sr_inputs *inputs) {
    return run->timeline.recorder && can_step(run) && run_tick(run, inputs);
}

uint32_t sr_run_advance(sr_run *run, int64_t now_ns) {
    if (sr_run_is_over(run)) {
        /* Time after the end is neither played nor dropped. */
        sr_clock_skip(run->timeline.clock, now_ns);
        return 0;
    }
    sr_clock_follow(run->timeline.clock, run->timeline.tick);
    uint32_t due = sr_clock_advance(run->timeline.clock, now_ns);
    uint32_t ticks = 0;
    while (ticks < due && sr_run_step(run)) {
        ticks++;
    }
    if (run->pilot_per_frame && !sr_run_is_over(run)) {
        ask_pilot(run, now_ns);
    }
    return ticks;
}

sr_recorder *sr_run_recorder(sr_run *run) {
    return run->timeline.recorder;
}

sr_clock *sr_run_clock(sr_run *run) {
    return run->timeline.clock;
}

bool sr_run_take_cue(sr_run *run, sr_cue *cue) {
    return sr_cues_take(&run->cues, cue);
}

size_t sr_run_take_sound(sr_run *run, uint32_t sample_rate, float *stereo, size_t max_frames) {
    double speed = run->timeline.clock->speed_percent / 100.0;
    size_t frames = sr_samples_take(&run->samples, sample_rate, speed, stereo, max_frames);
    run->instance.heard = sr_samples_are_wanted(&run->samples);
    return frames;
}

void sr_run_hide(sr_run *run) {
    run->instance.hidden = true;
}

bool sr_run_check_not_failed(const sr_run *run, sr_error *error) {
    return run->error.status == SR_OK ||
           sr_fail(error, run->error.status, "%s", run->error.message);
}

static bool finish(sr_run *run, sr_error *error) {
    if (!run->timeline.recorder) {
        return sr_fail(error, SR_ERROR_INVALID, "a playback records nothing");
    }
    if (sr_recorder_is_abandoned(run->timeline.recorder)) {
        return sr_fail(error, SR_ERROR_UNSUPPORTED,
                       "the run has no replay, since it was restored from a snapshot that it did "
                       "not take on its way; to carry a recording on, step a new run with the old "
                       "replay's inputs");
    }
    sr_result result;
    sr_run_result(run, &result);
    return sr_run_check_not_failed(run, error) &&
           sr_recorder_finish(run->timeline.recorder, &result, error);
}

sr_bytes sr_run_finish(sr_run *run, sr_error *error) {
    return finish(run, error) ? sr_run_replay(run) : (sr_bytes){0};
}

sr_bytes sr_run_replay(const sr_run *run) {
    return run->timeline.recorder ? sr_recorder_bytes(run->timeline.recorder) : (sr_bytes){0};
}

bool sr_run_judge(sr_run *run, sr_verdict *verdict) {
    *verdict = (sr_verdict){.ticks = run->timeline.tick, .digest = run->timeline.digest};
    if (!run->timeline.player) {
        return sr_fail(&verdict->error, SR_ERROR_INVALID, "only a playback can be judged");
    }
    if (run->restored) {
        return sr_fail(&verdict->error, SR_ERROR_INVALID,
                       "the playback was restored from a snapshot that it did not take, which "
                       "proves nothing: seek to tick 0 and play it to its end");
    }
    sr_result result;
    sr_run_result(run, &result);
    return sr_run_check_not_failed(run, &verdict->error) &&
           sr_player_judge(run->timeline.player, &result, verdict);
}

bool sr_run_verify_scores(const sr_game *game, const void *replay, size_t size, sr_verdict *verdict,
                          int64_t scores[SR_MAX_PLAYERS]) {
    *verdict = (sr_verdict){0};
    sr_run *run = sr_run_open(game, replay, size, &verdict->error);
    if (!run) {
        return false;
    }
    sr_run_forgo_keyframes(run);
    sr_run_hide(run);
    while (!run->timeline.diverged && !run->header.cheats && sr_run_step(run)) {
    }
    bool verified = sr_run_judge(run, verdict);
    uint32_t players = verified && scores ? run->header.players - game->chance : 0;
    for (uint32_t i = 0; i < players; i++) {
        scores[i] = players == 1 ? verdict->result.score : sr_run_player_score(run, (int)i);
    }
    sr_run_destroy(run);
    return verified;
}

bool sr_run_verify(const sr_game *game, const void *replay, size_t size, sr_verdict *verdict) {
    return sr_run_verify_scores(game, replay, size, verdict, NULL);
}

const sr_error *sr_run_error(const sr_run *run) {
    return run->error.status == SR_OK ? NULL : &run->error;
}

const sr_header *sr_run_header(const sr_run *run) {
    return &run->header;
}

const sr_claim *sr_run_claim(const sr_run *run) {
    return run->timeline.player ? sr_player_claim(run->timeline.player) : NULL;
}

uint32_t sr_run_tick(const sr_run *run) {
    return run->timeline.tick;
}

uint64_t sr_run_digest(const sr_run *run) {
    return run->timeline.digest;
}

int64_t sr_run_score(const sr_run *run) {
    return sr_run_is_ahead(run) ? run->ahead->score : run->instance.score;
}

void sr_run_result(sr_run *run, sr_result *result) {
    const sr_game *game = &run->instance.game;
    sr_run_fall_back(run);
    *result = (sr_result){.score = run->instance.score,
                          .ended = run->instance.ended,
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
    return run->timeline.inputs;
}

uint32_t sr_run_fpu_faults(const sr_run *run) {
    return run->instance.fpu_faults;
}

const void *sr_run_state(const sr_run *run) {
    /* No run is made const, and falling back changes nothing that its caller can see. */
    sr_run_fall_back((sr_run *)run);
    return sr_instance_state(&run->instance, false);
}

const void *sr_run_previous_state(sr_run *run) {
    sr_run_fall_back(run);
    run->instance.wants_previous = true;
    return sr_instance_state(&run->instance, run->instance.has_previous);
}

static bool keep_value(void *user, const sr_value *found) {
    sr_value *value = user;
    value->type = found->type;
    value->bits = found->bits;
    return false;
}

/* A game that has trapped is not entered again. */
static void visit_values(sr_run *run, const char *path, sr_value_visitor visit, void *user) {
    sr_run_fall_back(run);
    if (run->error.status == SR_OK) {
        sr_instance_values(&run->instance, path, visit, user, &run->error);
    }
}

bool sr_run_value(sr_run *run, const char *path, sr_value *value) {
    *value = (sr_value){.path = path, .type = SR_TYPE_STRUCT};
    if (path[0] != '\0' && strlen(path) < SR_PATH_SIZE) {
        visit_values(run, path, keep_value, value);
    }
    return value->type != SR_TYPE_STRUCT;
}

int64_t sr_run_player_score(sr_run *run, int player) {
    char path[] = SR_PLAYER_SCORE_PATH "0";
    sr_value value;
    path[sizeof path - 2] = (char)('0' + player);
    return (unsigned)player < SR_MAX_PLAYERS && sr_run_value(run, path, &value)
               ? (int64_t)value.bits
               : sr_run_score(run);
}

void sr_run_values(sr_run *run, sr_value_visitor visit, void *user) {
    visit_values(run, "", visit, user);
}

bool sr_run_call(sr_run *run, sr_op op, sr_bytes request, sr_bytes *answer, sr_error *error) {
    if (op != SR_OP_DRAW) {
        sr_run_fall_back(run);
    }
    return sr_run_check_not_failed(run, error) &&
           sr_instance_call(&run->instance, op, request, answer, error);
}

struct sr_guest *sr_run_local_guest(sr_run *run) {
    return sr_instance_is_local(&run->instance) ? run->instance.handle : NULL;
}

const sr_game *sr_run_game(const sr_run *run) {
    return &run->instance.game;
}
