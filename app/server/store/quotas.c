#include "server/store/quotas.h"

#include "server/store/sql.h"

void upload_record(store *db, const run *stored, int64_t bytes) {
    SQL(db, "INSERT INTO uploads VALUES ($1, $2, $3, $4)", sql_int(stored->id),
        sql_int(stored->player), sql_int(stored->received_ms), sql_int(bytes));
}

int64_t uploads_sum(store *db, int64_t player_id, int64_t since_ms, int64_t *first_ms) {
    bool found =
        SQL(db,
            "SELECT CAST(coalesce(sum(bytes), 0) AS BIGINT), coalesce(min(at_ms), 0) FROM uploads"
            " WHERE player = $1 AND at_ms > $2",
            sql_int(player_id), sql_int(since_ms));
    *first_ms = found ? store_int(db, 1) : 0;
    return found ? store_int(db, 0) : 0;
}

bool uploads_forget(store *db, int64_t before_ms, int64_t most) {
    return SQL(db,
               "DELETE FROM uploads WHERE run IN (SELECT run FROM uploads ORDER BY run LIMIT $2)"
               " AND at_ms < $1 RETURNING run",
               sql_int(before_ms), sql_int(most));
}

static int64_t query_attempts(store *db, const char *sql, const board_period *played,
                              int64_t player_id, sr_bytes ticket_id) {
    return SQL_NUMBER(db, sql, sql_int(player_id), sql_int(played->board.id),
                      sql_text(played->period.name), sql_blob(ticket_id.data, ticket_id.size));
}

int64_t attempts_count(store *db, const board_period *played, int64_t player_id, sr_bytes except) {
    return query_attempts(db,
                          "SELECT count(*) FROM attempts"
                          " WHERE player = $1 AND board = $2 AND period = $3 AND ticket <> $4",
                          played, player_id, except);
}

void attempt_record(store *db, const board_period *played, int64_t player_id, sr_bytes ticket_id) {
    query_attempts(db, "INSERT INTO attempts VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
                   played, player_id, ticket_id);
}
