#include "server/run.h"

#include "server/copies.h"
#include "server/ranking.h"

const char *const run_status_names[RUN_STATUS_COUNT] = {"pending", "verified", "flagged",
                                                        "rejected"};

bool run_find(store *db, int64_t id, run *found) {
    if (!SQL(db,
             "SELECT board, rules, player, received_ms, ticks, boards.name, period, players.name,"
             " status, reason, message, build, score, stats FROM runs"
             " JOIN boards ON boards.id = board JOIN players ON players.id = player"
             " WHERE runs.id = $1",
             sql_int(id))) {
        return false;
    }
    int column = 0;
    found->id = id;
    found->board = store_int(db, column++);
    found->rules = store_int(db, column++);
    found->player = store_int(db, column++);
    found->received_ms = store_int(db, column++);
    found->ticks = store_int(db, column++);
    store_copy_text(db, column++, found->board_name, sizeof found->board_name);
    store_copy_text(db, column++, found->period, sizeof found->period);
    store_copy_text(db, column++, found->player_name, sizeof found->player_name);
    found->status = (run_status)((uint64_t)store_int(db, column++) % RUN_STATUS_COUNT);
    found->against.reason = reason_of_name(store_text(db, column++));
    store_copy_text(db, column++, found->against.message, sizeof found->against.message);
    store_copy_text(db, column++, found->build, sizeof found->build);
    found->score = store_int(db, column++);
    store_copy_text(db, column, found->stats, sizeof found->stats);
    return true;
}

bool run_lock(store *db, int64_t id, run *found) {
    if (!SQL(db, "SELECT player FROM runs WHERE id = $1", sql_int(id))) {
        return false;
    }
    store_lock(db, STORE_LOCK_PLAYER, store_int(db, 0));
    return run_find(db, id, found);
}

int64_t run_next_id(store *db, int64_t board_id, run_status status, int64_t after_id) {
    bool found = SQL(
        db, "SELECT id FROM runs WHERE status = $1 AND board = $2 AND id > $3 ORDER BY id LIMIT 1",
        sql_int(status), sql_int(board_id), sql_int(after_id));
    return found ? store_int(db, 0) : 0;
}

sr_bytes run_load_replay(store *db, int64_t id) {
    if (!SQL(db, "SELECT replay FROM replays WHERE run = $1", sql_int(id))) {
        store_fail(db, "run %lld has no replay", (long long)id);
        return (sr_bytes){0};
    }
    return store_copy_blob(db, 0);
}

void run_update(store *db, const board *ruled, const run *changed) {
    place at = place_of(changed->score, ruled->lower_wins, changed->id);
    SQL(db,
        "UPDATE runs SET status = $2, reason = $3, message = $4, build = $5, score = $6,"
        " stats = $7, place = $8 WHERE id = $1",
        sql_int(changed->id), sql_int(changed->status),
        sql_text(reason_name(changed->against.reason)), sql_text(changed->against.message),
        sql_text(changed->build), sql_int(changed->score), sql_text(changed->stats),
        sql_blob(&at, sizeof at));
    if (changed->status == RUN_REJECTED) {
        copies_forget(db, changed->id);
    }
    ranking_refresh(db, (ranking){changed->board, changed->period}, changed->player);
}

json_t *json_of_build_path(const char *hash) {
    return *hash ? json_sprintf("/v1/builds/%s.wasm", hash) : json_null();
}

json_t *run_describe(store *db, const run *found) {
    bool proven = found->status == RUN_VERIFIED || found->status == RUN_FLAGGED;
    bool opposed = found->status == RUN_FLAGGED || found->status == RUN_REJECTED;
    int64_t best_run = 0;
    int64_t rank = 0;
    if (found->status == RUN_VERIFIED) {
        rank = ranking_rank(db, (ranking){found->board, found->period}, found->player, &best_run);
    }
    json_t *json = json_object();
    json_object_set_new(json, "id", json_integer(found->id));
    json_object_set_new(json, "status", json_string(run_status_names[found->status]));
    json_object_set_new(json, "reason",
                        opposed ? json_string(reason_name(found->against.reason)) : json_null());
    json_object_set_new(json, "message",
                        opposed ? json_string(found->against.message) : json_null());
    json_object_set_new(json, "score", proven ? json_integer(found->score) : json_null());
    json_object_set_new(json, "rank", rank ? json_integer(rank) : json_null());
    json_object_set_new(json, "best", json_boolean(best_run == found->id));
    json_object_set_new(json, "board", json_string(found->board_name));
    json_object_set_new(json, "period", json_string(found->period));
    json_object_set_new(json, "player", json_integer(found->player));
    json_object_set_new(json, "name", json_string(found->player_name));
    json_object_set_new(json, "ticks", json_integer(found->ticks));
    json_object_set_new(json, "stats", proven ? json_loads(found->stats, 0, NULL) : json_object());
    json_object_set_new(json, "rules", json_integer(found->rules));
    json_object_set_new(json, "build", json_of_build_path(found->build));
    json_object_set_new(json, "replay", json_sprintf("/v1/runs/%lld/replay", (long long)found->id));
    json_object_set_new(json, "received_ms", json_integer(found->received_ms));
    return json;
}
