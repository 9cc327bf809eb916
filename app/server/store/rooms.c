#include "server/store/rooms.h"

#include "server/store/sql.h"

#define LIVE_ROOMS                                                                                 \
    "SELECT rooms.id, board, rules, host, code, quick, free_seats, match_id, url FROM rooms"       \
    " JOIN hosts ON hosts.id = host WHERE until_ms > $1 AND "

static bool read_room(store *db, bool has_row, room_entry *found) {
    if (has_row) {
        *found = (room_entry){.id = store_int(db, 0),
                              .board = store_int(db, 1),
                              .rules = store_int(db, 2),
                              .host = store_int(db, 3),
                              .is_quick = store_int(db, 5) != 0,
                              .free_seats = store_int(db, 6),
                              .match = store_int(db, 7)};
        store_copy_text(db, 4, found->code, sizeof found->code);
        store_copy_text(db, 8, found->url, sizeof found->url);
    }
    return has_row;
}

bool room_find_id(store *db, int64_t id, int64_t now_ms, room_entry *found) {
    return read_room(db, SQL(db, LIVE_ROOMS "rooms.id = $2", sql_int(now_ms), sql_int(id)), found);
}

bool room_find_code(store *db, int64_t board_id, const char *code, int64_t now_ms,
                    room_entry *found) {
    return read_room(db,
                     SQL(db, LIVE_ROOMS "board = $2 AND code = $3", sql_int(now_ms),
                         sql_int(board_id), sql_text(code)),
                     found);
}

bool room_find_match(store *db, int64_t board_id, int64_t match_id, int64_t now_ms,
                     room_entry *found) {
    return read_room(db,
                     SQL(db, LIVE_ROOMS "board = $2 AND match_id = $3", sql_int(now_ms),
                         sql_int(board_id), sql_int(match_id)),
                     found);
}

bool room_take_quick_seat(store *db, int64_t board_id, int64_t rules, int64_t now_ms,
                          room_entry *found) {
    bool has_row = SQL(db,
                       LIVE_ROOMS "board = $2 AND rules = $3 AND quick = 1 AND free_seats > 0"
                                  " ORDER BY free_seats, rooms.id LIMIT 1",
                       sql_int(now_ms), sql_int(board_id), sql_int(rules));
    if (read_room(db, has_row, found)) {
        SQL(db, "UPDATE rooms SET free_seats = free_seats - 1 WHERE id = $1", sql_int(found->id));
    }
    return has_row;
}

/* Names hash to numbers that are as good as never so small. */
void rooms_lock(store *db, int64_t board_id) {
    store_lock(db, STORE_LOCK_NAME, board_id);
}

void room_add(store *db, room_entry *added, int64_t abandon_ms) {
    SQL(db, "DELETE FROM rooms WHERE board = $1 AND code = $2", sql_int(added->board),
        sql_text(added->code));
    added->id = SQL_NUMBER(
        db,
        "INSERT INTO rooms (board, code, rules, host, quick, free_seats, match_id, abandon_ms)"
        " VALUES ($1, $2, $3, $4, $5, $6, 0, $7) RETURNING id",
        sql_int(added->board), sql_text(added->code), sql_int(added->rules), sql_int(added->host),
        sql_int(added->is_quick), sql_int(added->free_seats), sql_int(abandon_ms));
}

void room_update(store *db, int64_t id, int64_t free_seats) {
    SQL(db, "UPDATE rooms SET abandon_ms = 0 WHERE id = $1", sql_int(id));
    if (free_seats >= 0) {
        SQL(db, "UPDATE rooms SET free_seats = $2 WHERE id = $1", sql_int(id), sql_int(free_seats));
    }
}

void room_set_match(store *db, int64_t id, int64_t match_id) {
    SQL(db, "UPDATE rooms SET match_id = $2, free_seats = 0 WHERE id = $1", sql_int(id),
        sql_int(match_id));
}

void room_delete(store *db, int64_t id) {
    SQL(db, "DELETE FROM rooms WHERE id = $1", sql_int(id));
}

void host_renew(store *db, int64_t host, const char *url, int64_t until_ms) {
    SQL(db,
        "INSERT INTO hosts VALUES ($1, $2, $3)"
        " ON CONFLICT (id) DO UPDATE SET until_ms = excluded.until_ms",
        sql_int(host), sql_text(url), sql_int(until_ms));
}

bool hosts_are_busy(store *db) {
    return SQL(db,
               "SELECT id FROM rooms UNION ALL SELECT id FROM matches WHERE status = $1 LIMIT 1",
               sql_int(SR_MATCH_PENDING));
}

static void clear_up_after_hosts(store *db) {
    store_query(db, "DELETE FROM rooms WHERE host NOT IN (SELECT id FROM hosts)", NULL);
    SQL(db,
        "UPDATE matches SET status = $2, message = 'The server stopped before the match was over.'"
        " WHERE status = $1 AND host NOT IN (SELECT id FROM hosts)",
        sql_int(SR_MATCH_PENDING), sql_int(SR_MATCH_VOID));
}

void hosts_sweep(store *db, int64_t now_ms) {
    SQL(db, "DELETE FROM hosts WHERE until_ms <= $1", sql_int(now_ms));
    SQL(db, "DELETE FROM rooms WHERE abandon_ms > 0 AND abandon_ms <= $1", sql_int(now_ms));
    clear_up_after_hosts(db);
}

void host_retire(store *db, int64_t host) {
    SQL(db, "DELETE FROM hosts WHERE id = $1", sql_int(host));
    clear_up_after_hosts(db);
}
