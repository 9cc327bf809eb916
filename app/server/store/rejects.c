#include "server/store/rejects.h"

#include "server/store/sql.h"

void reject_add(store *db, int64_t run_id, int64_t now_ms) {
    SQL(db,
        "INSERT INTO rejects SELECT id, $2, length(replay) FROM runs JOIN replays ON run = id"
        " WHERE id = $1 AND score = 0 AND stats = '{}' ON CONFLICT DO NOTHING",
        sql_int(run_id), sql_int(now_ms));
}

void reject_withdraw(store *db, int64_t run_id) {
    SQL(db, "DELETE FROM rejects WHERE run = $1", sql_int(run_id));
}

int64_t rejects_bytes(store *db) {
    bool found =
        store_query(db, "SELECT CAST(coalesce(sum(bytes), 0) AS BIGINT) FROM rejects", NULL);
    return found ? store_int(db, 0) : 0;
}

#define TAKE_REJECT(choice)                                                                        \
    "DELETE FROM rejects WHERE run = (SELECT run FROM rejects " choice                             \
    " LIMIT 1) RETURNING run, bytes"

static int64_t prune_taken(store *db, bool row) {
    if (!row) {
        return 0;
    }
    int64_t bytes = store_int(db, 1);
    SQL(db, "DELETE FROM replays WHERE run = $1", sql_int(store_int(db, 0)));
    return bytes;
}

int64_t rejects_prune_oldest(store *db, int64_t before_ms) {
    return prune_taken(
        db, SQL(db, TAKE_REJECT("WHERE at_ms < $1 ORDER BY at_ms, run"), sql_int(before_ms)));
}

int64_t rejects_prune_largest(store *db) {
    return prune_taken(db, store_query(db, TAKE_REJECT("ORDER BY bytes DESC, run DESC"), NULL));
}
