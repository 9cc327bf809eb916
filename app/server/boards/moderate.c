#include "server/boards/moderate.h"

#include "common/progress.h"
#include "server/store/boards.h"
#include "server/store/matches.h"
#include "server/store/players.h"
#include "server/store/queue.h"
#include "server/store/ranking.h"
#include "server/store/runs.h"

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
    board leaderboard;
    if (board_find_id(db, changed->board, &leaderboard)) {
        run_update(db, &leaderboard, changed);
    }
    board_free(&leaderboard);
    return store_commit(db, error);
}

bool moderate_approve(store *db, int64_t run_id, sr_error *error) {
    run found;
    store_begin(db, STORE_WRITE);
    if (!run_lock(db, run_id, &found)) {
        return give_up(db, "run", run_id, "does not exist", error);
    }
    if (!run_is_proven(&found)) {
        return give_up(db, "run", run_id, "has no proven score, so it cannot rank", error);
    }

    found.status = RUN_VERIFIED;
    problem_set(&found.cause, REASON_NONE);
    return save_run(db, &found, error);
}

bool moderate_remove(store *db, int64_t run_id, sr_error *error) {
    run found;
    store_begin(db, STORE_WRITE);
    if (!run_lock(db, run_id, &found)) {
        return give_up(db, "run", run_id, "does not exist", error);
    }
    queue_remove(db, run_id);
    if (!run_is_proven(&found)) {
        found.stats[0] = '\0';
    }
    found.status = RUN_REJECTED;
    problem_set(&found.cause, REASON_REMOVED);
    return save_run(db, &found, error);
}

/* Leaves its transaction open, unless it fails. */
static bool begin_ban(store *db, int64_t player_id, bool banned, sr_error *error) {
    player found;
    store_begin(db, STORE_WRITE);
    if (!player_lock(db, player_id, &found)) {
        return give_up(db, "player", player_id, "does not exist", error);
    }
    player_set_banned(db, player_id, banned);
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
    /* The ban takes their entries off the boards. */
    if (!begin_ban(db, player_id, true, error)) {
        return false;
    }
    player_delete(db, player_id);
    return store_commit(db, error);
}

static int64_t count_runs(store *db, int64_t board_id) {
    int64_t count = 0;
    for (run_status status = 0; status < RUN_STATUS_COUNT; status++) {
        count += runs_count(db, board_id, status);
    }
    return count;
}

/* In short transactions with pauses between them, so that the service's writers get their turn. */
static bool delete_retired(store *db, int64_t board_id, sr_error *error) {
    store_begin(db, STORE_READ);
    int64_t total = count_runs(db, board_id);
    bool sound = store_commit(db, error);
    for (int64_t done = 0, deleted = 1; sound && deleted > 0; done += deleted) {
        progress_show("deleting runs", (uint64_t)done, (uint64_t)total);
        store_give_way();
        store_begin(db, STORE_WRITE);
        deleted = board_delete_some(db, board_id, STORE_BATCH_ROWS);
        sound = store_commit(db, error);
    }
    progress_clear();
    return sound;
}

bool moderate_delete_board(store *db, const char *name, bool with_runs, sr_error *error) {
    board found;
    store_begin(db, STORE_WRITE);
    store_lock(db, STORE_LOCK_SCHEMA, 0);
    /* No run may arrive between the count and the deletion. SQLite has one writer anyway. */
    board_lock_runs(db);
    board_require(db, name, &found);
    board_free(&found);
    int64_t count = with_runs ? 0 : count_runs(db, found.id);
    if (count > 0) {
        store_fail(db, "board %s has runs (%lld); --with-runs deletes them too, for good", name,
                   (long long)count);
    }
    count = with_runs ? 0 : matches_count(db, found.id);
    if (count > 0) {
        store_fail(db, "board %s has %lld matches; --with-runs deletes them too, for good", name,
                   (long long)count);
    }
    board_retire(db, found.id);
    return store_commit(db, error) && delete_retired(db, found.id, error);
}

json_t *moderate_find_players(store *db, const char *name_or_account, sr_error *error) {

    store_begin(db, STORE_READ);
    return commit_list(db, players_search(db, name_or_account), error);
}
