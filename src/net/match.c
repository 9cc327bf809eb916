#include "net/match.h"

#include "base/sized.h"
#include "run/run.h"

#include <stdlib.h>

/* Confirmed ticks are given to the timeline this far ahead of the run. */
#define LOOKAHEAD_TICKS (SR_TIMELINE_FUTURE_TICKS / 2)
#define SMALL_MESSAGE_BYTES 32

sr_match *sr_match_create(const sr_match_desc *desc, sr_error *error) {
    sr_match_desc own;
    if (!sr_sized_copy(&own, sizeof own, sizeof own, desc, error)) {
        return NULL;
    }
    if (own.delay_ticks > SR_MAX_DELAY_TICKS) {
        sr_error_set(error, SR_ERROR_INVALID, "the input delay is at most %d ticks",
                     SR_MAX_DELAY_TICKS);
        return NULL;
    }
    /* A game or a pilot that cannot play says so now, and not when others are waiting for it. */
    sr_run *trial = sr_run_create(
        &(sr_run_desc){.game = own.game, .rollback_ticks = 1, .pilot = own.pilot}, error);
    if (!trial) {
        return NULL;
    }
    sr_run_destroy(trial);
    sr_match *match = calloc(1, sizeof *match);
    if (!match) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    match->desc = own;
    match->info.player = match->room.member = SR_SPECTATOR;
    return match;
}

void sr_match_destroy(sr_match *match) {
    if (match) {
        sr_run_destroy(match->bout.run);
        sr_writer_free(&match->bout.log);
        sr_writer_free(&match->outbox);
        free(match);
    }
}

bool sr_match_is_sound(sr_match *match) {
    const sr_error *crash = match->bout.run ? sr_run_error(match->bout.run) : NULL;
    if (match->error.status == SR_OK && crash) {
        match->error = *crash;
    } else if (match->error.status == SR_OK && (match->outbox.failed || match->bout.log.failed)) {
        (void)sr_fail_memory(&match->error);
    }
    if (match->error.status != SR_OK) {
        match->info.phase = SR_MATCH_FAILED;
    }
    return match->error.status == SR_OK;
}

/* ---- Speaking ---- */

static void queue(sr_match *match, const sr_writer *message) {
    sr_put_blob(&match->outbox, message->data, message->size);
}

void sr_match_say(sr_match *match, sr_message_kind kind, const uint64_t *numbers, size_t count) {
    uint8_t space[SMALL_MESSAGE_BYTES];
    sr_writer message = sr_writer_over(space, sizeof space);
    sr_put_u8(&message, kind);
    for (size_t i = 0; i < count; i++) {
        sr_put_varint(&message, numbers[i]);
    }
    queue(match, &message);
}

sr_bytes sr_match_take_message(sr_match *match) {
    if (match->taken_bytes == match->outbox.size || match->outbox.failed) {
        match->outbox.size = match->taken_bytes = 0;
        return (sr_bytes){0};
    }
    sr_reader rest = sr_reader_over(sr_writer_bytes(&match->outbox));
    sr_get_raw(&rest, match->taken_bytes);
    sr_bytes message = sr_get_blob(&rest);
    match->taken_bytes = match->outbox.size - rest.left;
    return message;
}

void sr_match_set_ready(sr_match *match, bool ready) {
    match->wants_ready = ready;
    sr_match_say(match, SR_MESSAGE_READY, &(uint64_t){ready}, 1);
}

void sr_match_leave(sr_match *match) {
    if (match->bout.run && match->info.player != SR_SPECTATOR) {
        match->bout.has_left = true;
        sr_match_say(match, SR_MESSAGE_LEAVE, NULL, 0);
    }
}

static void flush_inputs(sr_match *match, sr_writer *inputs) {
    if (inputs->size > 0) {
        queue(match, inputs);
        sr_writer_clear(inputs);
    }
}

/* Only changes are sent, since the referee repeats what a silent player holds. One for a tick that
 * is confirmed already is sent too: it takes effect late, and is not lost. */
static void tell_input(sr_match *match, sr_writer *inputs) {
    const sr_timeline *timeline = &match->bout.run->timeline;
    const sr_inputs *sample = sr_timeline_last_sample(timeline);
    sr_change change;
    if (!sr_change_find(sample, (uint32_t)match->info.player, match->bout.told, &change)) {
        return;
    }
    if (inputs->capacity - inputs->size < SR_MAX_CHANGE_BYTES + sizeof(uint64_t)) {
        flush_inputs(match, inputs);
    }
    if (inputs->size == 0) {
        sr_put_u8(inputs, SR_MESSAGE_INPUTS);
    }
    sr_put_varint(inputs, sr_timeline_sampled_ticks(timeline) - 1);
    sr_change_put(inputs, sample, &change);
    match->info.inputs_sent++;
}

static void say_digest(sr_match *match, uint32_t ticks, bool ended) {
    uint8_t space[SMALL_MESSAGE_BYTES];
    sr_writer message = sr_writer_over(space, sizeof space);
    sr_put_u8(&message, SR_MESSAGE_REPORT);
    sr_put_varint(&message, ticks);
    sr_put_u64(&message, sr_timeline_digest_at(&match->bout.run->timeline, ticks));
    sr_put_u8(&message, ended);
    queue(match, &message);
}

/* Reports the digest of each second, and the end, once nothing can change them. */
static void report(sr_match *match) {
    sr_bout *bout = &match->bout;
    const sr_timeline *timeline = &bout->run->timeline;
    uint32_t confirmed = sr_timeline_confirmed_ticks(timeline);
    uint32_t ticks = confirmed < timeline->tick ? confirmed : timeline->tick;
    if (ticks == timeline->tick && bout->run->instance.ended && !bout->has_reported_end) {
        bout->has_reported_end = true;
        say_digest(match, ticks, true);
    }
    ticks -= ticks % timeline->clock->rate;
    if (ticks > bout->reported_ticks &&
        timeline->tick - ticks <= sr_timeline_past_ticks(timeline)) {
        bout->reported_ticks = ticks;
        say_digest(match, ticks, false);
    }
}

/* ---- Playing ---- */

/* Gives the timeline the ticks that have arrived, and returns how many it has in all. */
static uint32_t confirm_ticks(sr_match *match) {
    sr_bout *bout = &match->bout;
    sr_timeline *timeline = &bout->run->timeline;
    const sr_inputs *inputs = &bout->confirmed;
    uint32_t ticks = sr_timeline_confirmed_ticks(timeline);
    while (bout->read_bytes < bout->whole_bytes && ticks < timeline->tick + LOOKAHEAD_TICKS &&
           match->error.status == SR_OK) {
        sr_reader log = sr_reader_over(
            (sr_bytes){bout->log.data + bout->read_bytes, bout->whole_bytes - bout->read_bytes});
        sr_log_get_tick(&log, &bout->confirmed);
        bout->read_bytes = bout->whole_bytes - log.left;
        if (log.failed) {
            sr_error_set(&match->error, SR_ERROR_DAMAGED, "tick %u of the match is malformed",
                         ticks);
        } else if (bout->run->instance.game.chance &&
                   !sr_chance_follows(&bout->last_link, &inputs->commands[inputs->players - 1])) {
            sr_error_set(&match->error, SR_ERROR_CHEAT,
                         "the chance of tick %u is not what the server had committed to", ticks);
        } else {
            sr_timeline_confirm_tick(timeline, inputs);
            ticks++;
        }
    }
    return ticks;
}

static void correct(sr_match *match) {
    confirm_ticks(match);
    uint32_t ticks = sr_run_correct(match->bout.run);
    match->info.rollbacks += ticks > 0;
    match->info.rolled_back_ticks += ticks;
    match->bout.run->seat.rolled_back_ticks = match->info.rolled_back_ticks;
}

static bool plays(const sr_match *match) {
    return match->info.player != SR_SPECTATOR && !match->bout.has_result;
}

static uint32_t run_ticks(sr_match *match, uint32_t due) {
    sr_bout *bout = &match->bout;
    const sr_timeline *timeline = &bout->run->timeline;
    uint8_t space[SR_MAX_CLIENT_MESSAGE_BYTES];
    sr_writer inputs = sr_writer_over(space, sizeof space);
    uint32_t ticks = 0;
    for (; ticks < due; ticks++) {
        uint32_t confirmed = confirm_ticks(match);
        bool samples = sr_timeline_samples_next(timeline);
        bool catches_up = confirmed >= timeline->tick + LOOKAHEAD_TICKS;
        if ((!plays(match) && timeline->tick >= confirmed) ||
            (bout->has_result && timeline->tick >= bout->result.ticks) || !sr_run_step(bout->run)) {
            break;
        }
        if (samples && plays(match) && !catches_up) {
            tell_input(match, &inputs);
        }
    }
    flush_inputs(match, &inputs);
    return ticks;
}

static uint32_t keep_pace(sr_match *match, int64_t now_ns) {
    sr_run *run = match->bout.run;
    sr_clock *clock = run->timeline.clock;
    bool spectates = match->info.player == SR_SPECTATOR;
    int64_t target_ns = sr_pace_target_ns(&match->bout.pace, now_ns, spectates) -
                        sr_ticks_to_ns(spectates ? 0 : match->desc.delay_ticks, clock->rate);
    if (match->info.phase == SR_MATCH_COUNTDOWN && target_ns < 0) {
        match->info.countdown_ms = (uint32_t)(-target_ns / SR_NS_PER_MS);
        return 0;
    }
    match->info.phase = SR_MATCH_PLAYING;
    match->info.countdown_ms = 0;
    uint32_t ticks = run_ticks(match, sr_pace_steer(clock, run->timeline.tick, now_ns, target_ns));
    /* The sounds of what was skipped would all come at once. */
    for (sr_cue cue; ticks > clock->catch_up_ticks && sr_run_take_cue(run, &cue);) {
    }
    return ticks;
}

/* Ends the match if the run has got to the referee's last tick, or has run past it. */
static void settle(sr_match *match) {
    const sr_match_result *result = &match->bout.result;
    sr_run *run = match->bout.run;
    uint32_t tick = run->timeline.tick;
    uint32_t confirmed = sr_timeline_confirmed_ticks(&run->timeline);
    if (!result->is_void) {
        bool has_more = match->bout.read_bytes < match->bout.whole_bytes || tick < confirmed;
        if (tick < result->ticks && has_more && !run->instance.ended) {
            return;
        }
        bool got_there = tick >= result->ticks && confirmed >= result->ticks;
        if (!got_there || !sr_run_rollback(run, tick - result->ticks, NULL) ||
            sr_run_digest(run) != result->digest) {
            sr_error_set(&match->error, SR_ERROR_DESYNC,
                         "the match ended differently here than on the server");
            return;
        }
    }
    for (uint32_t i = 0; i < match->info.player_count; i++) {
        match->info.players[i].placing = result->placings[i];
        match->info.players[i].away = false;
    }
    match->info.standing = result->is_void ? SR_MATCH_VOID : match->info.standing;
    match->info.phase = SR_MATCH_OVER;
}

uint32_t sr_match_advance(sr_match *match, int64_t now_ns) {
    sr_bout *bout = &match->bout;
    if (match->info.phase != SR_MATCH_COUNTDOWN && match->info.phase != SR_MATCH_PLAYING) {
        return 0;
    }
    int64_t silent_ms = (now_ns - match->heard_ns) / SR_NS_PER_MS;
    match->info.silent_ms = silent_ms > 0 && !bout->has_result ? (uint32_t)silent_ms : 0;
    if (sr_pace_wants_ping(&bout->pace, now_ns)) {
        sr_match_say(match, SR_MESSAGE_PING, &(uint64_t){bout->log.size}, 1);
    }
    correct(match);
    uint32_t ticks = bout->pace.count > 0 ? keep_pace(match, now_ns) : 0;
    if (sr_match_is_sound(match) && plays(match)) {
        report(match);
    } else if (match->error.status == SR_OK && bout->has_result) {
        settle(match);
    }
    sr_match_is_sound(match);
    return ticks;
}

/* ---- Looking ---- */

sr_run *sr_match_run(sr_match *match) {
    return match->bout.run;
}

const sr_match_info *sr_match_get_info(const sr_match *match) {
    return &match->info;
}

const sr_room_info *sr_match_get_room(const sr_match *match) {
    return &match->room;
}

const sr_error *sr_match_error(const sr_match *match) {
    return match->error.status == SR_OK ? NULL : &match->error;
}
