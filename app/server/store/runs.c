#include "server/store/runs.h"

#include "server/store/ranking.h"
#include "server/store/sql.h"

static sql_value sql_content(const upload *sent) {
    return sql_blob(sent->content, sizeof sent->content);
}

int64_t run_insert(store *db, const run *added, const upload *sent) {
    int64_t id = SQL_NUMBER(
        db,
        "INSERT INTO runs (board, period, rules, player, ticket, content, received_ms, ticks,"
        " status, reason, message, build, score, stats, place, reason_on_arrival, client)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, 0, '{}', $13, $10, $14)"
        " RETURNING id",
        sql_int(added->board), sql_text(added->period), sql_int(added->rules),
        sql_int(added->player), sql_blob(sent->ticket_id.data, sent->ticket_id.size),
        sql_content(sent), sql_int(added->received_ms), sql_int(added->ticks),
        sql_int(added->status), sql_text(reason_name(added->cause.reason)),
        sql_text(added->cause.message), sql_text(added->build), sql_blob(NULL, 0),
        sql_text(sent->client));
    SQL(db, "INSERT INTO replays VALUES ($1, $2)", sql_int(id),
        sql_blob(sent->replay.data, sent->replay.size));
    return id;
}

int64_t run_find_by_ticket(store *db, const upload *sent, bool *same) {
    int64_t id =
        SQL_NUMBER(db, "SELECT id, CAST(content = $2 AS INTEGER) FROM runs WHERE ticket = $1",
                   sql_blob(sent->ticket_id.data, sent->ticket_id.size), sql_content(sent));
    *same = id && store_int(db, 1);
    return id;
}

int64_t run_find_by_content(store *db, const run *like, const upload *sent) {
    /* Board and period are compared here, or a planner would go through the player's runs. */
    for (bool row = SQL(db,
                        "SELECT id, board, period FROM runs WHERE content = $1 AND player = $2"
                        " AND (status <> $3 OR reason = 'removed')",
                        sql_content(sent), sql_int(like->player), sql_int(RUN_REJECTED));
         row; row = store_next(db)) {
        if (store_int(db, 1) == like->board && strcmp(store_text(db, 2), like->period) == 0) {
            return store_int(db, 0);
        }
    }
    return 0;
}

bool run_find(store *db, int64_t id, run *found) {
    if (!SQL(db,
             "SELECT board, rules, player, received_ms, ticks, boards.name, period, players.name,"
             " status, reason, message, build, score, stats, banned FROM runs"
             " JOIN boards ON boards.id = board JOIN players ON players.id = player"
             " WHERE runs.id = $1",
             sql_int(id))) {
        return false;
    }
    int column = 0;
    found->id = id;
    found->board = store_int(db, column++);
    found->rules = store_int(db, column++);
    found->player = store_int(db, column++);
    found->received_ms = store_int(db, column++);
    found->ticks = store_int(db, column++);
    store_copy_text(db, column++, found->board_name, sizeof found->board_name);
    store_copy_text(db, column++, found->period, sizeof found->period);
    store_copy_text(db, column++, found->player_name, sizeof found->player_name);
    found->status = (run_status)((uint64_t)store_int(db, column++) % RUN_STATUS_COUNT);
    found->cause.reason = reason_of_name(store_text(db, column++));
    store_copy_text(db, column++, found->cause.message, sizeof found->cause.message);
    store_copy_text(db, column++, found->build, sizeof found->build);
    found->score = store_int(db, column++);
    store_copy_text(db, column++, found->stats, sizeof found->stats);
    found->player_banned = store_int(db, column) != 0;
    return true;
}

bool run_lock(store *db, int64_t id, run *found) {
    if (!SQL(db, "SELECT player FROM runs WHERE id = $1", sql_int(id))) {
        return false;
    }
    store_lock(db, STORE_LOCK_PLAYER, store_int(db, 0));
    return run_find(db, id, found);
}

int64_t run_next_id(store *db, int64_t board_id, run_status status, int64_t after_id) {
    bool found = SQL(
        db, "SELECT id FROM runs WHERE status = $1 AND board = $2 AND id > $3 ORDER BY id LIMIT 1",
        sql_int(status), sql_int(board_id), sql_int(after_id));
    return found ? store_int(db, 0) : 0;
}

sr_bytes run_load_replay(store *db, int64_t id) {
    if (!SQL(db, "SELECT replay FROM replays WHERE run = $1", sql_int(id))) {
        store_fail(db, "there is no run %lld, or it was rejected and its replay has been pruned",
                   (long long)id);
        return (sr_bytes){0};
    }
    return store_copy_blob(db, 0);
}

int64_t runs_count(store *db, int64_t board_id, run_status status) {
    return SQL_NUMBER(db, "SELECT count(*) FROM runs WHERE status = $1 AND board = $2",
                      sql_int(status), sql_int(board_id));
}

reason run_reason_on_arrival(store *db, int64_t id) {
    bool found = SQL(db, "SELECT reason_on_arrival FROM runs WHERE id = $1", sql_int(id));
    return found ? reason_of_name(store_text(db, 0)) : REASON_NONE;
}

void run_save(store *db, const run *changed, bool lower_wins) {
    place at = place_of(changed->score, lower_wins, changed->id);
    SQL(db,
        "UPDATE runs SET status = $2, reason = $3, message = $4, build = $5, score = $6,"
        " stats = $7, place = $8 WHERE id = $1",
        sql_int(changed->id), sql_int(changed->status),
        sql_text(reason_name(changed->cause.reason)), sql_text(changed->cause.message),
        sql_text(changed->build), sql_int(changed->score), sql_text(changed->stats),
        sql_blob(&at, sizeof at));
}

bool run_has_replay(store *db, int64_t id) {
    return SQL(db, "SELECT 1 FROM replays WHERE run = $1", sql_int(id));
}

int64_t run_find_withheld(store *db, const board_period *played, int64_t player_id) {
    bool found = SQL(db,
                     "SELECT id, status FROM runs WHERE player = $1 AND board = $2 AND period = $3"
                     " AND (status + 0 IN ($4, $5) OR (reason = 'removed' AND stats <> ''))"
                     " ORDER BY place LIMIT 1",
                     sql_int(player_id), sql_int(played->board.id), sql_text(played->period.name),
                     sql_int(RUN_VERIFIED), sql_int(RUN_FLAGGED));
    return found && store_int(db, 1) != RUN_VERIFIED ? store_int(db, 0) : 0;
}

int64_t run_find_verified(store *db, int64_t board_id, int64_t rules) {
    return SQL_NUMBER(db,
                      "SELECT id FROM runs WHERE status = $1 AND board = $2 AND rules = $3"
                      " ORDER BY id DESC LIMIT 1",
                      sql_int(RUN_VERIFIED), sql_int(board_id), sql_int(rules));
}

int64_t run_next_flagged(store *db, int64_t after_id) {
    return SQL_NUMBER(db,
                      "SELECT coalesce(min((SELECT min(runs.id) FROM runs WHERE status = $1"
                      " AND board = boards.id AND runs.id > $2)), 0) FROM boards",
                      sql_int(RUN_FLAGGED), sql_int(after_id));
}

size_t runs_of_player(store *db, int64_t player_id, int64_t before_id, int64_t *ids,
                      size_t capacity) {
    size_t count = 0;
    /* "+ 0" keeps a planner from going through everybody's runs in order. */
    for (bool row = SQL(db,
                        "SELECT id FROM runs WHERE player = $1 AND id + 0 < $2"
                        " ORDER BY id + 0 DESC LIMIT $3",
                        sql_int(player_id), sql_int(before_id), sql_int((int64_t)capacity));
         row; row = store_next(db)) {
        ids[count++] = store_int(db, 0);
    }
    return count;
}

void runs_visit_verified_days(store *db, int64_t player_id, day_visitor visit, void *user) {
    for (bool row = SQL(db,
                        "SELECT DISTINCT period, received_ms / $3 FROM runs"
                        " WHERE player = $1 AND status + 0 = $2",
                        sql_int(player_id), sql_int(RUN_VERIFIED), sql_int(MS_PER_DAY));
         row; row = store_next(db)) {
        visit(user, store_text(db, 0), store_int(db, 1));
    }
}
