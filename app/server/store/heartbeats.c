#include "server/store/heartbeats.h"

#include "server/store/sql.h"

void heartbeat_put(store *db, bool verifies, int64_t now_ms) {
    SQL(db, "INSERT INTO heartbeats VALUES ($1, $2) ON CONFLICT (role) DO UPDATE SET at_ms = $2",
        sql_text(verifies ? "worker" : "server"), sql_int(now_ms));
}

int64_t heartbeat_of_workers_ms(store *db) {
    return SQL_NUMBER(db, "SELECT at_ms FROM heartbeats WHERE role = $1", sql_text("worker"));
}
