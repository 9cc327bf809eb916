#include "server/boards/run.h"

#include "server/store/fingerprints.h"
#include "server/store/ranking.h"
#include "server/store/runs.h"

const char *const run_status_names[RUN_STATUS_COUNT] = {"pending", "verified", "flagged",
                                                        "rejected"};

void run_update(store *db, const board *leaderboard, const run *changed) {
    run_save(db, changed, leaderboard->lower_wins);
    /* A removed run is still an original. One that failed could make an honest run look a copy. */
    if (changed->cause.reason == REASON_REMOVED) {
        fingerprint_pin(db, changed->id);
    } else if (changed->status == RUN_REJECTED) {
        fingerprint_delete(db, changed->id);
    }
    ranking_refresh(db, (ranking){changed->board, changed->period}, changed->player);
}

bool run_is_proven(const run *found) {
    return found->status == RUN_VERIFIED || found->status == RUN_FLAGGED ||
           (found->cause.reason == REASON_REMOVED && *found->stats);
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
                        opposed ? json_string(reason_name(found->cause.reason)) : json_null());
    json_object_set_new(json, "message", opposed ? json_string(found->cause.message) : json_null());
    json_object_set_new(json, "banned", json_boolean(found->player_banned));
    json_object_set_new(json, "copy",
                        found->cause.reason == REASON_COPY ? likeness_evidence(db, found->id)
                                                           : json_null());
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
    bool may_be_pruned = found->status == RUN_REJECTED;
    json_object_set_new(json, "has_replay",
                        json_boolean(!may_be_pruned || run_has_replay(db, found->id)));
    json_object_set_new(json, "received_ms", json_integer(found->received_ms));
    return json;
}
