#include "server/store/queue.h"

#include "server/store/sql.h"

void queue_add(store *db, int64_t run_id, int64_t board_id, int64_t now_ms) {
    int64_t player_id = SQL_NUMBER(db, "SELECT player FROM runs WHERE id = $1", sql_int(run_id));
    int64_t present = SQL_NUMBER(db, "SELECT turn FROM jobs WHERE board = $1 ORDER BY turn LIMIT 1",
                                 sql_int(board_id));
    int64_t own = SQL_NUMBER(
        db, "SELECT turn + 1 FROM jobs WHERE player = $1 AND board = $2 ORDER BY turn DESC LIMIT 1",
        sql_int(player_id), sql_int(board_id));
    SQL(db, "INSERT INTO jobs VALUES ($1, $2, $3, 0, 0, $4, $5)", sql_int(run_id),
        sql_int(board_id), sql_int(now_ms), sql_int(player_id),
        sql_int(own > present ? own : present));
}

int64_t queue_length_of_player(store *db, int64_t board_id, int64_t player_id) {
    return SQL_NUMBER(db, "SELECT count(*) FROM jobs WHERE player = $1 AND board = $2",
                      sql_int(player_id), sql_int(board_id));
}

int64_t queue_length(store *db, int64_t board_id) {
    bool counted = SQL(db, "SELECT count(*) FROM jobs WHERE board = $1", sql_int(board_id));
    return counted ? store_int(db, 0) : 0;
}

size_t queue_due_boards(store *db, int64_t now_ms, int64_t after_board, int64_t *boards,
                        size_t capacity) {
    size_t count = 0;
    for (bool row = SQL(db,
                        "SELECT id FROM boards WHERE (SELECT min(due_ms) FROM jobs"
                        " WHERE board = boards.id) <= $1 ORDER BY id <= $2, id",
                        sql_int(now_ms), sql_int(after_board));
         row && count < capacity; row = store_next(db)) {
        boards[count++] = store_int(db, 0);
    }
    return count;
}

bool queue_lease(store *db, int64_t board_id, int64_t now_ms, int64_t until_ms, job *leased) {
/* "+ 0" has the planner read the jobs in turn, and not sort all that are due. */
#define LEASE(locking)                                                                             \
    "UPDATE jobs SET due_ms = $3, attempts = attempts + 1 WHERE run = (SELECT run FROM jobs"       \
    " WHERE board = $1 AND due_ms + 0 <= $2 ORDER BY turn, run LIMIT 1" locking ")"                \
    " RETURNING run, attempts, failures"
    if (!SQL(db, store_dialect(db, LEASE(""), LEASE(" FOR UPDATE SKIP LOCKED")), sql_int(board_id),
             sql_int(now_ms), sql_int(until_ms))) {
        return false;
    }
    *leased = (job){store_int(db, 0), board_id, store_int(db, 1), store_int(db, 2)};
    return true;
}

void queue_postpone(store *db, const job *leased, int64_t until_ms) {
    SQL(db, "UPDATE jobs SET due_ms = $3, failures = $4 WHERE run = $1 AND attempts = $2",
        sql_int(leased->run), sql_int(leased->attempts), sql_int(until_ms),
        sql_int(leased->failures));
}

bool queue_remove(store *db, int64_t run_id) {
    return SQL(db, "DELETE FROM jobs WHERE run = $1 RETURNING run", sql_int(run_id));
}

int64_t queue_oldest_ms(store *db) {
    bool waiting = store_query(
        db, "SELECT received_ms FROM runs WHERE id = (SELECT min(run) FROM jobs)", NULL);
    return waiting ? store_int(db, 0) : 0;
}
