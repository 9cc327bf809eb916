#include "server/store/boards.h"

#include "common/json.h"
#include "server/boards/run.h"
#include "server/store/matches.h"
#include "server/store/sql.h"

#include <stdlib.h>

/* A board that is being deleted has a name that no other can have. */
#define RETIRED "name LIKE '~%'"
#define SELECT_BOARD "SELECT id, name, settings FROM boards WHERE NOT " RETIRED " AND "

static bool read_board(store *db, bool row, board *found) {
    *found = (board){0};
    if (!row) {
        return false;
    }
    found->id = store_int(db, 0);
    store_copy_text(db, 1, found->name, sizeof found->name);
    return board_unpack(found, json_loads(store_text(db, 2), 0, NULL)) ||
           store_fail(db, "the settings of board %s cannot be read", found->name);
}

bool board_find(store *db, const char *name, board *found) {
    bool row = board_name_is_valid(name) && SQL(db, SELECT_BOARD "name = $1", sql_text(name));
    return read_board(db, row, found);
}

bool board_require(store *db, const char *name, board *found) {
    return board_find(db, name, found) ||
           store_fail(db, "there is no board \"%s\"; `samerun board list` names them", name);
}

bool board_find_id(store *db, int64_t id, board *found) {
    return read_board(db, SQL(db, SELECT_BOARD "id = $1", sql_int(id)), found);
}

bool board_find_next(store *db, int64_t after_id, board *found) {
    bool row = SQL(db, SELECT_BOARD "id > $1 ORDER BY id LIMIT 1", sql_int(after_id));
    return read_board(db, row, found);
}

#define SELECT_RELEASE                                                                             \
    "SELECT rules, starts_ms, spec, coalesce((SELECT min(later.starts_ms) FROM releases later"     \
    " WHERE later.board = $1 AND later.rules > releases.rules), $3)"                               \
    " FROM releases WHERE board = $1 AND "

static bool query_release(store *db, const char *sql, int64_t board_id, int64_t value,
                          release *found) {
    *found = (release){0};
    if (!SQL(db, sql, sql_int(board_id), sql_int(value), sql_int(NEVER_MS))) {
        return false;
    }
    found->rules = store_int(db, 0);
    found->starts_ms = store_int(db, 1);
    found->ends_ms = store_int(db, 3);
    return release_unpack(found, json_loads(store_text(db, 2), 0, NULL)) ||
           store_fail(db, "a release of board %lld cannot be read", (long long)board_id);
}

bool release_find(store *db, int64_t board_id, int64_t rules, release *found) {
    return query_release(db, SELECT_RELEASE "rules = $2", board_id, rules, found);
}

bool release_find_at(store *db, int64_t board_id, int64_t time_ms, release *found) {
    return query_release(db, SELECT_RELEASE "starts_ms <= $2 ORDER BY rules DESC LIMIT 1", board_id,
                         time_ms, found);
}

sr_bytes build_load(store *db, const char *hash) {
    bool found = SQL(db, "SELECT wasm FROM builds WHERE hash = $1", sql_text(hash));
    return found ? store_copy_blob(db, 0) : (sr_bytes){0};
}

void build_save(store *db, const char *hash, sr_bytes wasm) {
    SQL(db, "INSERT INTO builds VALUES ($1, $2) ON CONFLICT DO NOTHING", sql_text(hash),
        sql_blob(wasm.data, wasm.size));
}

void board_save(store *db, board *saved) {
    /* With every digit, so that the bounds of parameters read back exactly. */
    char *settings = json_dumps(saved->settings, JSON_COMPACT);
    if (!settings) {
        store_fail(db, "out of memory");
    } else if (saved->id) {
        SQL(db, "UPDATE boards SET settings = $2 WHERE id = $1", sql_int(saved->id),
            sql_text(settings));
    } else {
        saved->id =
            SQL_NUMBER(db, "INSERT INTO boards (name, settings) VALUES ($1, $2) RETURNING id",
                       sql_text(saved->name), sql_text(settings));
    }
    free(settings);
}

void board_lock_runs(store *db) {
    store_script(db, store_dialect(db, "", "LOCK TABLE runs IN EXCLUSIVE MODE"));
}

void board_retire(store *db, int64_t board_id) {
    SQL(db, "UPDATE boards SET name = '~' || id WHERE id = $1", sql_int(board_id));
    SQL(db, "DELETE FROM releases WHERE board = $1", sql_int(board_id));
    SQL(db, "DELETE FROM jobs WHERE board = $1", sql_int(board_id));
}

int64_t board_find_retired(store *db) {
    return store_query(db, "SELECT id FROM boards WHERE " RETIRED, NULL) ? store_int(db, 0) : 0;
}

static int64_t delete_some_runs(store *db, int64_t board_id, run_status status, int64_t most) {
#define SOME(columns)                                                                              \
    "SELECT " columns " FROM runs WHERE status = $2 AND board = $1 ORDER BY id LIMIT $3"
    static const char *const deletions[] = {
        "DELETE FROM entries WHERE (board, period, place) IN (" SOME("board, period, place") ")",
        DELETE_RUNS(SOME("id")),
    };
    const sql_value values[] = {
        sql_int(board_id), sql_int(status), sql_int(most), {.type = SQL_END}};
    int64_t count = store_query(db, "SELECT count(*) FROM (" SOME("id") ") chosen", values)
                        ? store_int(db, 0)
                        : 0;
    for (size_t i = 0; count > 0 && i < sizeof deletions / sizeof deletions[0]; i++) {
        store_query(db, deletions[i], values);
    }
    return count;
}

int64_t board_delete_some(store *db, int64_t board_id, int64_t most) {
    static const char *const last_deletions[] = {
        "DELETE FROM attempts WHERE board = $1",
        "DELETE FROM entries WHERE board = $1",
        "DELETE FROM blocks WHERE board = $1",
        "DELETE FROM boards WHERE id = $1",
    };
    int64_t count = 0;
    store_lock(db, STORE_LOCK_BOARD, board_id);
    for (run_status status = 0; status < RUN_STATUS_COUNT && count == 0; status++) {
        count = delete_some_runs(db, board_id, status, most);
    }
    count = count ? count : matches_delete_some(db, board_id, most);
    for (size_t i = 0; count == 0 && i < sizeof last_deletions / sizeof last_deletions[0]; i++) {
        SQL(db, last_deletions[i], sql_int(board_id));
    }
    return count;
}

bool builds_exist(store *db) {
    return store_query(db, "SELECT hash FROM builds LIMIT 1", NULL);
}

void release_save(store *db, int64_t board_id, const release *saved, int64_t starts_ms) {
    char *spec = json_dumps(saved->spec, JSON_LINE);
    if (!spec) {
        store_fail(db, "out of memory");
        return;
    }
    SQL(db,
        "INSERT INTO releases VALUES ($1, $2, $3, $4)"
        " ON CONFLICT (board, rules) DO UPDATE SET spec = $4",
        sql_int(board_id), sql_int(saved->rules), sql_int(starts_ms), sql_text(spec));
    free(spec);
}

void release_delete_later(store *db, int64_t board_id, int64_t rules) {
    SQL(db, "DELETE FROM releases WHERE board = $1 AND rules > $2", sql_int(board_id),
        sql_int(rules));
}
