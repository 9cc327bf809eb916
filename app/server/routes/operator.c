/* The routes of the operator's page. */
#include "common/file.h"
#include "common/json.h"
#include "server/boards/export.h"
#include "server/boards/moderate.h"
#include "server/log.h"
#include "server/routes/routes.h"
#include "server/store/desyncs.h"
#include "server/store/evidence.h"
#include "server/store/players.h"
#include "server/store/queue.h"
#include "server/store/runs.h"
#include "server/verify/fingerprint.h"

#define CASES_A_PAGE 10
#define SHOWN_MOVES 300

static json_t *describe_move(const move *made, const sr_header *header) {
    unsigned seat = made->input / (SR_MAX_INPUTS + 1U);
    unsigned input = made->input % (SR_MAX_INPUTS + 1U);
    const char *name = input < header->input_count ? header->inputs[input].name : "command";
    /* Raw input has the places of players that its game lacks, and keeps no names. */
    json_t *label = seat >= header->players ? json_sprintf("raw input %u", made->input)
                    : header->players > 1   ? json_sprintf("player %u %s", seat + 1, name)
                                            : json_string(name);
    return json_pack("{s:I, s:o, s:i}", "tick", (json_int_t)made->tick, "input", label, "value",
                     (int)(int16_t)made->value);
}

/* The first moves of a run, or null if it is gone. */
static json_t *describe_moves(store *db, int64_t run_id) {
    if (!run_has_replay(db, run_id)) {
        return json_null();
    }
    sr_bytes replay = run_load_replay(db, run_id);
    sr_player *reader = sr_player_create(replay.data, replay.size, NULL);
    fingerprint taken = {0};
    json_t *moves = json_array();
    if (reader && fingerprint_take(replay, &taken, NULL)) {
        for (size_t i = 0; i < taken.move_count && i < SHOWN_MOVES; i++) {
            json_array_append_new(moves, describe_move(&taken.moves[i], sr_player_header(reader)));
        }
    }
    fingerprint_free(&taken);
    sr_player_destroy(reader);
    file_free(replay);
    return moves;
}

static json_t *describe_case(store *db, const run *found) {
    json_t *described = run_describe(db, found);
    int64_t original = json_integer_at(json_object_get(described, "copy"), "original");
    json_t *json = json_pack("{s:o, s:b}", "run", described, "can_approve",
                             found->status != RUN_VERIFIED && run_is_proven(found));
    json_object_set_new(json, "pace", evidence_find(db, found->id, EVIDENCE_PACE));
    json_object_set_new(json, "moves", original ? describe_moves(db, found->id) : json_null());
    json_object_set_new(json, "original_moves", describe_moves(db, original));
    return json;
}

bool route_operator_queue(call *c) {
    int64_t oldest_ms = queue_oldest_ms(c->db);
    json_int_t waited_ms = oldest_ms ? c->now_ms - oldest_ms : 0;
    health_fault fault = health_read(&c->shared->health, c->now_ms);
    return call_reply(c, 200,
                      json_pack("{s:o, s:I, s:s?}", "boards", export_boards(c->db, c->now_ms),
                                "waited_ms", waited_ms, "fault",
                                fault == HEALTH_OK ? NULL : health_explain(fault)));
}

bool route_operator_flagged(call *c) {
    int64_t id = 0;
    if (!call_read_number(c, "after", 0, INT64_MAX, &id)) {
        return false;
    }
    json_t *cases = json_array();
    run found;
    while ((id = run_next_flagged(c->db, id)) && json_array_size(cases) < CASES_A_PAGE) {
        if (run_find(c->db, id, &found)) {
            json_array_append_new(cases, describe_case(c->db, &found));
        }
    }
    return call_reply(c, 200, json_pack("{s:o, s:b}", "cases", cases, "more", id != 0));
}

bool route_operator_desyncs(call *c) {
    return call_reply(c, 200,
                      json_pack("{s:o}", "groups", desyncs_list(c->db, 0, DEFAULT_DESYNC_RUNS)));
}

bool route_operator_run(call *c) {
    run found;
    return call_find_run(c, &found) && call_reply(c, 200, describe_case(c->db, &found));
}

/* A moderator's action is a transaction of its own, so the call's is ended and begun again. */
static bool moderate(call *c, moderation apply, int64_t id) {
    sr_error error;
    bool done = store_commit(c->db, &error) && apply(c->db, id, &error);
    store_begin(c->db, STORE_READ);
    if (!done) {
        return store_fail(c->db, "%s", error.message);
    }
    log_info("moderated", json_pack("{s:o}", "action", json_of_text(c->asked->path)));
    return call_reply(c, 200, json_pack("{s:b}", "ok", true));
}

bool route_approve(call *c) {
    run found;
    return call_find_run(c, &found) &&
           (run_is_proven(&found) || problem_set(&c->cause, REASON_UNPROVEN)) &&
           moderate(c, moderate_approve, found.id);
}

bool route_remove(call *c) {
    run found;
    return call_find_run(c, &found) && moderate(c, moderate_remove, found.id);
}

static bool moderate_player(call *c, moderation apply) {
    int64_t id = 0;
    player found;
    return number_parse(c->subject, &id) && player_find(c->db, id, &found)
               ? moderate(c, apply, id)
               : problem_set(&c->cause, REASON_NO_PLAYER);
}

bool route_ban(call *c) {
    return moderate_player(c, moderate_ban);
}

bool route_unban(call *c) {
    return moderate_player(c, moderate_unban);
}
