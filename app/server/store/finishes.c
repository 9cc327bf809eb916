#include "server/store/finishes.h"

#include "server/store/sql.h"

static sql_value sql_ticket(const ticket *granted) {
    return sql_blob(granted->id, sizeof granted->id);
}

bool finish_find(store *db, const ticket *granted, finish *found) {
    if (!SQL(db, "SELECT digest, at_ms FROM finishes WHERE ticket = $1", sql_ticket(granted))) {
        return false;
    }
    *found = (finish){(uint64_t)store_int(db, 0), store_int(db, 1)};
    return true;
}

void finish_add(store *db, const ticket *granted, const finish *reported) {
    SQL(db, "INSERT INTO finishes VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
        sql_ticket(granted), sql_int(granted->player), sql_int((int64_t)reported->digest),
        sql_int(reported->at_ms));
}

void finish_delete(store *db, const ticket *granted) {
    SQL(db, "DELETE FROM finishes WHERE ticket = $1", sql_ticket(granted));
}

void finishes_delete_before(store *db, int64_t player_id, int64_t time_ms) {
    SQL(db, "DELETE FROM finishes WHERE player = $1 AND at_ms < $2", sql_int(player_id),
        sql_int(time_ms));
}
