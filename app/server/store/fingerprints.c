#include "server/store/fingerprints.h"

#include "server/store/sql.h"

#include <stdlib.h>

/* Marks and ids go to the database as one JSON array, and so in one statement. */
#define SQLITE_NUMBERS "(SELECT value AS wanted FROM json_each($1)) given"
#define POSTGRES_NUMBERS                                                                           \
    "(SELECT CAST(value AS BIGINT) AS wanted FROM json_array_elements_text(CAST($1 AS json))) "    \
    "given"

static bool query_numbers(store *db, const char *sql, const int64_t *numbers, size_t count,
                          int64_t run_id) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(array, json_integer(numbers[i]));
    }
    char *text = json_dumps(array, JSON_COMPACT);
    json_decref(array);
    bool row =
        text ? SQL(db, sql, sql_text(text), sql_int(run_id)) : store_fail(db, "out of memory");
    free(text);
    return row;
}

void fingerprint_store(store *db, const run *of, const fingerprint *taken, size_t mark_count) {
#define INSERT_MARKS(given) "INSERT INTO marks SELECT DISTINCT wanted, $2 FROM " given
    query_numbers(db,
                  store_dialect(db, INSERT_MARKS(SQLITE_NUMBERS), INSERT_MARKS(POSTGRES_NUMBERS)),
                  taken->marks, mark_count, of->id);
    opening first = fingerprint_opening(taken);
    SQL(db, "INSERT INTO openings VALUES ($1, $2, $3, $4, 0, $5)", sql_int(of->id),
        sql_int(of->board), sql_text(of->period), sql_int(of->player),
        sql_blob(first.bytes, first.size));
}

void fingerprint_delete(store *db, int64_t run_id) {
    SQL(db, "DELETE FROM marks WHERE run = $1", sql_int(run_id));
    SQL(db, "DELETE FROM openings WHERE run = $1", sql_int(run_id));
}

void fingerprint_pin(store *db, int64_t run_id) {
    SQL(db, "UPDATE openings SET pinned = 1 WHERE run = $1", sql_int(run_id));
}

int64_t fingerprint_take_backlog(store *db) {
    bool found = store_query(
        db,
        "DELETE FROM fingerprint_backlog WHERE run = (SELECT max(run) FROM fingerprint_backlog)"
        " RETURNING run",
        NULL);
    return found ? store_int(db, 0) : 0;
}

static size_t read_runs(store *db, bool row, int64_t *runs, size_t capacity) {
    size_t found = 0;
    for (; row && found < capacity; row = store_next(db)) {
        runs[found++] = store_int(db, 0);
    }
    return found;
}

size_t marks_find_runs(store *db, const fingerprint *taken, int64_t before_run, int64_t *runs,
                       size_t capacity) {
#define SELECT_OWNERS(given)                                                                       \
    "SELECT owner FROM (SELECT (SELECT min(run) FROM marks WHERE mark = wanted) AS owner "         \
    "FROM " given ") owners WHERE owner < $2 GROUP BY owner ORDER BY count(*) DESC, owner"
    const char *sql =
        store_dialect(db, SELECT_OWNERS(SQLITE_NUMBERS), SELECT_OWNERS(POSTGRES_NUMBERS));
    return read_runs(db, query_numbers(db, sql, taken->marks, taken->mark_count, before_run), runs,
                     capacity);
}

#define OF_PERIOD " WHERE board = $1 AND period = $2 AND run < $3"
#define BEST_RUNS "SELECT run FROM entries" OF_PERIOD " ORDER BY place LIMIT $4"

static bool query_period(store *db, const char *sql, const run *suspect, int64_t most) {
    return SQL(db, sql, sql_int(suspect->board), sql_text(suspect->period), sql_int(suspect->id),
               sql_int(most));
}

size_t leaders_find_runs(store *db, const run *suspect, int64_t *runs, size_t capacity) {
    return read_runs(db, query_period(db, BEST_RUNS, suspect, (int64_t)capacity), runs, capacity);
}

/* An opening never changes, and each run is held against mostly the same ones as the run before it.
 * So a connection keeps those that it has read. */
#define KEPT_OPENINGS 4096
#define MAX_VISITED (3 * OPENINGS_OF_EACH_KIND)

typedef struct kept_opening {
    int64_t run, player;
    opening moves;
} kept_opening;

static size_t list_openings(store *db, const run *suspect, int64_t runs[MAX_VISITED]) {
#define LATEST(pinned)                                                                             \
    " UNION SELECT run FROM (SELECT run FROM openings" OF_PERIOD " AND pinned = " pinned           \
    " ORDER BY run DESC LIMIT $4) latest"
#define LIST_OPENINGS(joined)                                                                      \
    "SELECT coalesce(" joined ", '') FROM (SELECT run FROM (" BEST_RUNS ") best" LATEST("0")       \
        LATEST("1") ") listed"
    const char *sql = store_dialect(db, LIST_OPENINGS("group_concat(run, ' ')"),
                                    LIST_OPENINGS("string_agg(CAST(run AS TEXT), ' ')"));
    const char *text =
        query_period(db, sql, suspect, OPENINGS_OF_EACH_KIND) ? store_text(db, 0) : "";
    size_t count = 0;
    for (char *end; *text && count < MAX_VISITED; text = end) {
        runs[count++] = strtoll(text, &end, 10);
    }
    return count;
}

void openings_visit(store *db, const run *suspect, opening_visitor visit, void *user) {
    int64_t runs[MAX_VISITED];
    size_t count = list_openings(db, suspect, runs);
    kept_opening *kept = store_kept_memory(db, KEPT_OPENINGS * sizeof *kept);
    size_t unread = 0;
    for (size_t i = 0; kept && i < count; i++) {
        const kept_opening *slot = &kept[runs[i] % KEPT_OPENINGS];
        if (slot->run == runs[i]) {
            visit(user, slot->run, slot->player, &slot->moves);
        } else {
            runs[unread++] = runs[i];
        }
    }
/* As a join, PostgreSQL might start from a table that its statistics call empty. */
#define SELECT_OPENINGS "SELECT run, player, opening FROM openings WHERE run + 0 < $2 AND run "
    const char *sql =
        store_dialect(db, SELECT_OPENINGS "IN (SELECT wanted FROM " SQLITE_NUMBERS ")",
                      SELECT_OPENINGS "= ANY (ARRAY(SELECT wanted FROM " POSTGRES_NUMBERS "))");
    for (bool row = unread > 0 && query_numbers(db, sql, runs, unread, suspect->id); row;
         row = store_next(db)) {
        sr_bytes bytes = store_column(db, 2).bytes;
        kept_opening *slot = &kept[store_int(db, 0) % KEPT_OPENINGS];
        *slot = (kept_opening){.run = store_int(db, 0), .player = store_int(db, 1)};
        slot->moves.size =
            bytes.size < sizeof slot->moves.bytes ? bytes.size : sizeof slot->moves.bytes;
        memcpy(slot->moves.bytes, bytes.data, slot->moves.size);
        visit(user, slot->run, slot->player, &slot->moves);
    }
}

void likeness_store(store *db, const run *of, const int64_t percent[TOLERANCE_COUNT],
                    const json_t *evidence) {
    char *text = evidence ? json_dumps(evidence, JSON_COMPACT) : NULL;
    SQL(db, "DELETE FROM likenesses WHERE run = $1", sql_int(of->id));
    SQL(db, "INSERT INTO likenesses VALUES ($1, $2, $3, $4, $5, $6)", sql_int(of->id),
        sql_int(of->board), sql_int(of->rules), sql_int(percent[TOLERANCE_EXACT]),
        sql_int(percent[TOLERANCE_ONE_TICK]), sql_text(text ? text : ""));
    free(text);
}

json_t *likeness_evidence(store *db, int64_t run_id) {
    bool found = SQL(db, "SELECT evidence FROM likenesses WHERE run = $1", sql_int(run_id));
    json_t *evidence = found ? json_loads(store_text(db, 0), 0, NULL) : NULL;
    return evidence ? evidence : json_null();
}

size_t likenesses_sample(store *db, const run *suspect, nearest_likeness *sample, size_t capacity) {
    size_t count = 0;
    /* "+ 0" keeps the planner from starting with all the verified runs. */
    for (bool row =
             SQL(db,
                 "SELECT max(exact), max(near), max(length(evidence)) FROM"
                 " (SELECT player, exact, near, evidence FROM likenesses JOIN runs ON runs.id = run"
                 "  WHERE likenesses.board = $1 AND likenesses.rules = $2 AND status + 0 = $3"
                 "  AND player <> $4 ORDER BY run DESC LIMIT $5) latest GROUP BY player",
                 sql_int(suspect->board), sql_int(suspect->rules), sql_int(RUN_VERIFIED),
                 sql_int(suspect->player), sql_int((int64_t)capacity));
         row && count < capacity; row = store_next(db)) {
        sample[count++] =
            (nearest_likeness){{store_int(db, 0), store_int(db, 1)}, store_int(db, 2) > 0};
    }
    return count;
}
