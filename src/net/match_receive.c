/* What a client makes of the messages of a referee and of a room. It trusts none to be well formed.
 */
#include "base/fail.h"
#include "game/game.h"
#include "net/match.h"
#include "net/terms.h"
#include "run/run.h"

/* A client predicts this far past the last confirmed tick, and then waits. */
#define PREDICTION_MS 750u
#define MIN_PREDICTION_TICKS 8u
/* No match lasts so long, and sums of such times are far from overflowing. */
#define MAX_MATCH_US (INT64_C(1) << 46)

static sr_run *start_run(sr_match *match, const sr_terms *terms, int player) {
    sr_game game;
    sr_run_desc desc = sr_terms_run(terms, match->desc.game);
    desc.rollback_ticks = 1;
    if (player != SR_SPECTATOR && sr_game_copy(&game, match->desc.game, NULL)) {
        uint32_t ticks = game.rate * PREDICTION_MS / 1000;
        desc.rollback_ticks = ticks > MIN_PREDICTION_TICKS ? ticks : MIN_PREDICTION_TICKS;
        desc.pilot = match->desc.pilot;
    }
    sr_run *run = sr_run_create(&desc, &match->error);
    if (run) {
        run->seat = (sr_seat){.is_shared = true, .player = player};
        sr_timeline_share(&run->timeline, player == SR_SPECTATOR ? 0 : 1u << player,
                          match->desc.delay_ticks);
        if (run->instance.game.chance) {
            sr_timeline_await_chance(&run->timeline);
        }
    }
    return run;
}

static bool begin_bout(sr_match *match, const sr_terms *terms, int player) {
    sr_run *run = start_run(match, terms, player);
    if (!run) {
        return false;
    }
    sr_bout *bout = &match->bout;
    sr_run_destroy(bout->run);
    sr_writer_free(&bout->log);
    *bout = (sr_bout){.run = run};
    sr_inputs_init(&bout->confirmed, &run->header);
    memcpy(bout->last_link.bytes, terms->commitment, sizeof terms->commitment);

    sr_match_info *info = &match->info;
    *info = (sr_match_info){.phase = SR_MATCH_COUNTDOWN,
                            .id = terms->id,
                            .player = player,
                            .player_count = terms->players};
    memcpy(info->commitment, terms->commitment, sizeof terms->commitment);
    for (uint32_t i = 0; i < terms->players; i++) {
        memcpy(info->players[i].name, terms->names[i], sizeof terms->names[i]);
    }
    match->wants_ready &= player == SR_SPECTATOR;
    return true;
}

/* It comes on each new connection too. Whatever was on its way over the old one is lost. */
static void take_start(sr_match *match, sr_reader *in) {
    int player = (int)sr_get_bounded(in, SR_MAX_PLAYERS) - 1;
    sr_terms terms;
    if (!sr_terms_get(in, match->desc.game, &terms, &match->error)) {
        return;
    }
    in->failed |= player >= (int)terms.players || in->left > 0;
    bool is_known = terms.id == match->info.id && player == match->info.player;
    if (in->failed || (!is_known && !begin_bout(match, &terms, player))) {
        return;
    }
    sr_bout *bout = &match->bout;
    memset(bout->told, 0, sizeof bout->told);
    bout->has_reported_end = bout->pace.awaits_pong = false;
    sr_match_say(match, SR_MESSAGE_SUBSCRIBE, (uint64_t[]){terms.id, bout->log.size}, 2);
    if (bout->has_left) {
        sr_match_leave(match);
    }
}

static void take_ticks(sr_bout *bout, sr_reader *in, bool is_whole) {
    sr_bytes bytes = sr_get_raw(in, in->left);
    in->failed |= bout->log.size + bytes.size > SR_MAX_LOG_BYTES + SR_MAX_LOGGED_TICK_BYTES;
    if (!in->failed) {
        sr_put_raw(&bout->log, bytes.data, bytes.size);
        bout->whole_bytes = is_whole ? bout->log.size : bout->whole_bytes;
    }
}

static void take_pong(sr_match *match, sr_reader *in, int64_t now_ns) {
    sr_match_info *info = &match->info;
    int64_t match_us = sr_get_signed(in);
    uint32_t late = sr_get_bounded(in, UINT32_MAX);
    uint32_t away = sr_get_u8(in);
    uint32_t left = sr_get_u8(in);
    in->failed |= match_us < -MAX_MATCH_US || match_us > MAX_MATCH_US;
    if (in->failed || info->phase == SR_MATCH_OVER) {
        return;
    }
    sr_pace_take_pong(&match->bout.pace, now_ns, match_us * SR_NS_PER_US,
                      info->player == SR_SPECTATOR);
    info->ping_ms = (uint32_t)(match->bout.pace.trip_ns / SR_NS_PER_MS);
    info->inputs_late = late;
    for (uint32_t i = 0; i < info->player_count; i++) {
        info->players[i].away = (away >> i & 1) != 0;
        info->players[i].placing.left = (left >> i & 1) != 0;
    }
}

static void tell_standing(sr_match *match) {
    if (match->bout.has_result && match->bout.standing != SR_MATCH_PENDING) {
        match->info.standing = match->bout.standing;
    }
}

static void take_standing(sr_match *match, sr_reader *in) {
    sr_standing standing;
    sr_standing_message_get(in, &standing);
    if (standing.id != match->info.id) {
        return;
    }
    match->bout.standing = standing.standing;
    tell_standing(match);
    for (uint32_t i = 0; i < match->info.player_count; i++) {
        match->info.players[i].rating = standing.ratings[i];
        match->info.players[i].rating_change = standing.changes[i];
    }
}

static void take_room(sr_match *match, sr_reader *in) {
    sr_room_info room;
    sr_room_message_get(in, &room);
    if (in->failed) {
        return;
    }
    match->room = room;
    /* It was said over a connection that is gone, or before there was one. */
    if (room.member >= 0 && room.members[room.member].ready != match->wants_ready) {
        sr_match_set_ready(match, match->wants_ready);
    }
}

static void take_refusal(sr_match *match, sr_reader *in) {
    char sentence[SR_MESSAGE_SIZE];
    sr_get_text(in, sentence, sizeof sentence);
    if (!in->failed) {
        sr_error_set(&match->error, SR_ERROR_SYSTEM, "%s", sentence);
    }
}

static void take_from_referee(sr_match *match, uint8_t kind, sr_reader *in, int64_t now_ns) {
    switch (kind) {
    case SR_MESSAGE_TICKS:
    case SR_MESSAGE_TICKS_PART:
        take_ticks(&match->bout, in, kind == SR_MESSAGE_TICKS);
        break;
    case SR_MESSAGE_PONG:
        take_pong(match, in, now_ns);
        break;
    case SR_MESSAGE_DIVERGED:
        sr_error_set(&match->error, SR_ERROR_DESYNC,
                     "the game has gone differently here than on the server, by tick %u",
                     sr_get_bounded(in, UINT32_MAX));
        break;
    case SR_MESSAGE_END:
        sr_result_message_get(in, &match->bout.result);
        match->bout.has_result = true;
        tell_standing(match);
        break;
    default:
        in->failed = true;
    }
}

bool sr_match_receive(sr_match *match, int64_t now_ns, const void *message, size_t size) {
    if (!sr_match_is_sound(match)) {
        return false;
    }
    sr_reader in = sr_reader_over((sr_bytes){message, size});
    uint8_t kind = sr_get_u8(&in);
    match->heard_ns = now_ns;
    match->info.silent_ms = 0;
    if (kind == SR_MESSAGE_START) {
        take_start(match, &in);
    } else if (kind == SR_MESSAGE_ROOM) {
        take_room(match, &in);
    } else if (kind == SR_MESSAGE_STANDING) {
        take_standing(match, &in);
    } else if (kind == SR_MESSAGE_REFUSED) {
        take_refusal(match, &in);
    } else if (match->bout.run) {
        take_from_referee(match, kind, &in, now_ns);
    } else {
        in.failed = true;
    }
    if (match->error.status == SR_OK && !sr_reader_done(&in)) {
        sr_error_set(&match->error, SR_ERROR_DAMAGED,
                     "the server sent a malformed message, of kind %u", kind);
    }
    return sr_match_is_sound(match);
}
