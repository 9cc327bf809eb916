#include "server/store/uptimes.h"

#include "server/store/sql.h"

void uptime_put(store *db, int64_t server, time_span span, int64_t due_ms) {
    SQL(db,
        "INSERT INTO uptimes VALUES ($1, $2, $3, $4)"
        " ON CONFLICT (server, from_ms) DO UPDATE SET until_ms = $3, due_ms = $4",
        sql_int(server), sql_int(span.from_ms), sql_int(span.until_ms), sql_int(due_ms));
}

bool uptime_has_other_server(store *db, int64_t server, int64_t now_ms) {
    return SQL(db, "SELECT 1 FROM uptimes WHERE server <> $1 AND due_ms >= $2 LIMIT 1",
               sql_int(server), sql_int(now_ms));
}

bool uptime_has_vacancy(store *db, time_span during, int64_t lasting_ms, int64_t now_ms) {
    return SQL(db,
               "SELECT 1 FROM uptimes ended WHERE due_ms < $1 AND until_ms >= $2 AND until_ms < $3"
               " AND NOT EXISTS (SELECT 1 FROM uptimes WHERE from_ms > ended.until_ms"
               " AND from_ms <= $4) LIMIT 1",
               sql_int(now_ms), sql_int(during.from_ms - lasting_ms), sql_int(during.until_ms),
               sql_int(during.from_ms));
}

int64_t uptime_find_until(store *db, int64_t time_ms) {
    return SQL_NUMBER(db,
                      "SELECT until_ms FROM uptimes WHERE from_ms <= $1 AND until_ms >= $1"
                      " ORDER BY until_ms DESC LIMIT 1",
                      sql_int(time_ms));
}

void uptimes_delete_before(store *db, int64_t time_ms) {
    SQL(db, "DELETE FROM uptimes WHERE until_ms < $1", sql_int(time_ms));
}
