#include "server/store/desyncs.h"

#include "common/json.h"
#include "server/boards/run.h"
#include "server/store/evidence.h"
#include "server/store/sql.h"

#define MAX_GROUPS 100
#define MAX_RANGES_A_GROUP 5

#define DESYNCED_PLAYER "CASE WHEN reason = 'desync' THEN player END"

static json_t *describe_range(const json_t *range) {
    long long from = json_integer_at(range, "from");
    long long to = json_integer_at(range, "to");
    if (!range) {
        return json_string("at an unknown tick");
    }
    if (to < 0) {
        return json_string("before the first tick");
    }
    return from == to ? json_sprintf("in tick %lld", to)
                      : json_sprintf("in ticks %lld to %lld", from, to);
}

/* The commonest first ticks of a group, each with its latest run that still has a replay. */
static json_t *list_ranges(store *db, const json_t *group, int64_t after_id) {
    json_t *ranges = json_array();
    for (bool row =
             SQL(db,
                 "SELECT coalesce(facts, ''), count(*), coalesce(max(replays.run), 0)"
                 " FROM runs LEFT JOIN evidence ON evidence.run = id AND kind = $1"
                 " LEFT JOIN replays ON replays.run = id"
                 " WHERE status = $2 AND board = (SELECT id FROM boards WHERE name = $3)"
                 " AND id > $4 AND reason = 'desync' AND rules = $5 AND build = $6"
                 " AND client = $7 GROUP BY 1 ORDER BY 2 DESC, 3 DESC LIMIT $8",
                 sql_int(EVIDENCE_DESYNC), sql_int(RUN_REJECTED),
                 sql_text(json_text_at(group, "board")), sql_int(after_id),
                 sql_int(json_integer_at(group, "rules")), sql_text(json_text_at(group, "build")),
                 sql_text(json_text_at(group, "client")), sql_int(MAX_RANGES_A_GROUP));
         row; row = store_next(db)) {
        json_t *range = json_loads(store_text(db, 0), 0, NULL);
        int64_t example = store_int(db, 2);
        json_array_append_new(ranges, json_pack("{s:o, s:o?, s:I, s:o?}", "when",
                                                describe_range(range), "first_tick", range,
                                                "desyncs", (json_int_t)store_int(db, 1), "run",
                                                example ? json_integer(example) : NULL));
    }
    return ranges;
}

json_t *desyncs_list(store *db, int64_t board_id, int64_t latest_runs) {
    int64_t after_id =
        SQL_NUMBER(db, "SELECT coalesce(max(id), 0) - $1 FROM runs", sql_int(latest_runs));
    json_t *groups = json_array();
    /* Only runs that were played again count. One cheater makes many desyncs, so the groups with
     * the most players come first. */
    for (bool row = SQL(db,
                        "SELECT name, rules, build, client, count(*), count(" DESYNCED_PLAYER "),"
                        " count(DISTINCT " DESYNCED_PLAYER ")"
                        " FROM runs JOIN boards ON boards.id = board"
                        " WHERE runs.id > $1 AND $2 IN (0, board) AND status <> $3"
                        " AND (status <> $4 OR reason <> reason_on_arrival)"
                        " GROUP BY 1, 2, 3, 4 HAVING count(" DESYNCED_PLAYER ") > 0"
                        " ORDER BY 7 DESC, 6 DESC, 1, 4 LIMIT $5",
                        sql_int(after_id), sql_int(board_id), sql_int(RUN_PENDING),
                        sql_int(RUN_REJECTED), sql_int(MAX_GROUPS));
         row; row = store_next(db)) {
        json_array_append_new(
            groups,
            json_pack("{s:s, s:I, s:s, s:s, s:I, s:I, s:I}", "board", store_text(db, 0), "rules",
                      (json_int_t)store_int(db, 1), "build", store_text(db, 2), "client",
                      store_text(db, 3), "runs", (json_int_t)store_int(db, 4), "desyncs",
                      (json_int_t)store_int(db, 5), "players", (json_int_t)store_int(db, 6)));
    }
    for (size_t i = 0; i < json_array_size(groups); i++) {
        json_t *group = json_array_get(groups, i);
        json_object_set_new(group, "diverged", list_ranges(db, group, after_id));
    }
    return groups;
}
