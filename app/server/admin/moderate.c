#include "server/admin/moderate.h"

#include "common/file.h"
#include "server/copies.h"
#include "server/queue.h"
#include "server/ranking.h"

static json_t *commit_list(store *db, json_t *list, sr_error *error) {
    if (!store_commit(db, error)) {
        json_decref(list);
        return NULL;
    }
    return list;
}

/* Ends a transaction that found nothing to do; a failure of the store is the better explanation. */
static bool give_up(store *db, const char *kind, int64_t id, const char *why, sr_error *error) {
    return store_rollback(db, error) &&
           sr_fail(error, SR_ERROR_INVALID, "%s %lld %s", kind, (long long)id, why);
}

json_t *moderate_list_flagged(store *db, int64_t board_id, sr_error *error) {
    json_t *runs = json_array();
    store_begin(db, STORE_READ);
    board each;
    for (int64_t after = 0; board_find_next(db, after, &each); board_free(&each)) {
        after = each.id;
        bool wanted = !board_id || board_id == each.id;
        run found;
        for (int64_t id = 0; wanted && (id = run_next_id(db, each.id, RUN_FLAGGED, id));) {
            if (run_find(db, id, &found)) {
                json_array_append_new(runs, run_describe(db, &found));
            }
        }
    }
    board_free(&each);
    return commit_list(db, runs, error);
}

static bool save_run(store *db, const run *changed, sr_error *error) {
    board ruled;
    if (board_find_id(db, changed->board, &ruled)) {
        run_update(db, &ruled, changed);
    }
    board_free(&ruled);
    return store_commit(db, error);
}

static bool is_proven(const run *found) {
    return found->status == RUN_VERIFIED || found->status == RUN_FLAGGED ||
           (found->against.reason == REASON_REMOVED && *found->stats);
}

/* Its removal had taken it from among the runs that others are compared with. */
static void remember_again(store *db, int64_t run_id) {
    sr_bytes replay = run_load_replay(db, run_id);
    fingerprint inputs = {0};
    sr_error error;
    if (replay.data && !fingerprint_take(replay, &inputs, &error)) {
        store_fail(db, "%s", error.message);
    }
    copies_remember(db, run_id, &inputs);
    fingerprint_free(&inputs);
    file_free(replay);
}

bool moderate_approve(store *db, int64_t run_id, sr_error *error) {
    run found;
    store_begin(db, STORE_WRITE);
    if (!run_lock(db, run_id, &found)) {
        return give_up(db, "run", run_id, "does not exist", error);
    }
    if (!is_proven(&found)) {
        return give_up(db, "run", run_id, "has no proven score, so it cannot rank", error);
    }
    if (found.status == RUN_REJECTED) {
        remember_again(db, run_id);
    }
    found.status = RUN_VERIFIED;
    object(&found.against, REASON_NONE);
    return save_run(db, &found, error);
}

bool moderate_remove(store *db, int64_t run_id, sr_error *error) {
    run found;
    store_begin(db, STORE_WRITE);
    if (!run_lock(db, run_id, &found)) {
        return give_up(db, "run", run_id, "does not exist", error);
    }
    queue_remove(db, run_id);
    if (!is_proven(&found)) {
        found.stats[0] = '\0';
    }
    found.status = RUN_REJECTED;
    object(&found.against, REASON_REMOVED);
    return save_run(db, &found, error);
}

/* Leaves its transaction open, unless it fails. */
static bool begin_ban(store *db, int64_t player_id, bool banned, sr_error *error) {
    player found;
    store_begin(db, STORE_WRITE);
    if (!player_lock(db, player_id, &found)) {
        return give_up(db, "player", player_id, "does not exist", error);
    }
    SQL(db, "UPDATE players SET banned = $2 WHERE id = $1", sql_int(player_id), sql_int(banned));
    ranking_refresh_player(db, player_id);
    return true;
}

bool moderate_ban(store *db, int64_t player_id, sr_error *error) {
    return begin_ban(db, player_id, true, error) && store_commit(db, error);
}

bool moderate_unban(store *db, int64_t player_id, sr_error *error) {
    return begin_ban(db, player_id, false, error) && store_commit(db, error);
}

bool moderate_erase(store *db, int64_t player_id, sr_error *error) {
#define OF_THEIR_RUNS " WHERE run IN (SELECT id FROM runs WHERE player = $1)"
    static const char *const deletions[] = {
        "DELETE FROM jobs" OF_THEIR_RUNS,         "DELETE FROM marks" OF_THEIR_RUNS,
        "DELETE FROM replays" OF_THEIR_RUNS,      "DELETE FROM runs WHERE player = $1",
        "DELETE FROM finishes WHERE player = $1", "DELETE FROM tokens WHERE player = $1",
        "DELETE FROM accounts WHERE player = $1", "DELETE FROM players WHERE id = $1",
    };
    /* The ban takes their entries off the boards. */
    if (!begin_ban(db, player_id, true, error)) {
        return false;
    }
    for (size_t i = 0; i < sizeof deletions / sizeof deletions[0]; i++) {
        SQL(db, deletions[i], sql_int(player_id));
    }
    return store_commit(db, error);
}

bool moderate_delete_board(store *db, const char *name, bool with_runs, sr_error *error) {
#define OF_ITS_RUNS " WHERE run IN (SELECT id FROM runs WHERE board = $1)"
    static const char *const deletions[] = {
        "DELETE FROM jobs WHERE board = $1",     "DELETE FROM marks" OF_ITS_RUNS,
        "DELETE FROM replays" OF_ITS_RUNS,       "DELETE FROM runs WHERE board = $1",
        "DELETE FROM entries WHERE board = $1",  "DELETE FROM blocks WHERE board = $1",
        "DELETE FROM releases WHERE board = $1", "DELETE FROM boards WHERE id = $1",
    };
    board found;
    store_begin(db, STORE_WRITE);
    store_lock(db, STORE_LOCK_SCHEMA, 0);
    /* No run may arrive between the count and the deletion. SQLite has one writer anyway. */
    store_script(db, store_dialect(db, "", "LOCK TABLE runs IN EXCLUSIVE MODE"));
    board_require(db, name, &found);
    board_free(&found);
    if (!with_runs && SQL(db, "SELECT count(*) FROM runs WHERE board = $1", sql_int(found.id)) &&
        store_int(db, 0) > 0) {
        store_fail(db, "board %s has runs (%lld); --with-runs deletes them too, for good", name,
                   (long long)store_int(db, 0));
    }
    for (size_t i = 0; i < sizeof deletions / sizeof deletions[0]; i++) {
        SQL(db, deletions[i], sql_int(found.id));
    }
    return store_commit(db, error);
}

json_t *moderate_find_players(store *db, const char *name_or_account, sr_error *error) {
    json_t *players = json_array();
    store_begin(db, STORE_READ);
    for (bool row = SQL(db,
                        "SELECT id, name, banned FROM players WHERE name = $1"
                        " OR id IN (SELECT player FROM accounts WHERE account = $1) ORDER BY id",
                        sql_text(name_or_account));
         row; row = store_next(db)) {
        json_array_append_new(
            players, json_pack("{s:I, s:s, s:b}", "id", (json_int_t)store_int(db, 0), "name",
                               store_text(db, 1), "banned", store_int(db, 2) != 0));
    }
    return commit_list(db, players, error);
}
