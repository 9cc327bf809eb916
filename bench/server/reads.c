/* Times the routes that read a board, from request to JSON, at a thousand entries and a million.
 * An argument picks one part: sqlite or postgres. */
#include "common/file.h"
#include "common/words.h"
#include "server/store/ranking.h"
#include "server/store/sql.h"
#include "setup.h"
#include "timing.h"

#include <math.h>
#include <stdlib.h>

#define FEW 1000
#define MANY 1000000
#define BATCH 1000
#define SCORE_STEP 7919 /* scores have nothing to do with the order of arrival, and many tie */
#define SCORES 50000
#define TYPICAL_BLOCK_ENTRIES (RANKING_BLOCK_ENTRIES * 3 / 4)
#define ROUNDS 200
#define SAMPLED_PLAYERS 100
#define ROUNDS_A_PLAYER 5

typedef struct filled {
    char *address;
    service *shared;
    store *db;
} filled;

/* The rows are written straight into the tables: a million submissions would take half an hour. */
static void add_runs(store *db, int64_t first_id) {
#define EACH_OF_BATCH                                                                              \
    "WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < $2) "
    static place places[BATCH];
    for (int64_t i = 0; i < BATCH; i++) {
        places[i] = place_of((first_id + i) * SCORE_STEP % SCORES, false, first_id + i);
    }
    SQL(db,
        EACH_OF_BATCH
        "INSERT INTO players (id, name, banned) SELECT $1 + i, 'Player ' || ($1 + i), 0 FROM n",
        sql_int(first_id), sql_int(BATCH));
    SQL(db,
        EACH_OF_BATCH
        "INSERT INTO runs (id, board, period, rules, player, ticket, content, received_ms, ticks,"
        " status, reason, message, build, score, stats, place, reason_on_arrival)"
        " SELECT $1 + i, 1, 'all', 1, $1 + i, CAST(CAST($1 + i AS TEXT) AS BYTEA), "
        "$3,"
        " 0, 3600, 1, '', '', '', ($1 + i) * $4 % $5, '{\"metres\":1700,\"gems\":60}',"
        " substr($6, 16 * i + 1, 16), '' FROM n",
        sql_int(first_id), sql_int(BATCH), sql_blob(NULL, 0), sql_int(SCORE_STEP), sql_int(SCORES),
        sql_blob(places, sizeof places));
}

static filled fill(bool on_postgres, int64_t entries) {
    sr_error error;
    service_config config = service_defaults();
    config.address_rate = 0;
    filled made = {.address = new_cave_database(on_postgres)};
    config.database = made.address;
    made.shared = service_open(&config, &error);
    made.db = store_open(made.address, false, &error);
    insist(made.shared && made.db, &error);

    store_begin(made.db, STORE_WRITE);
    for (int64_t id = 1; id <= entries; id += BATCH) {
        add_runs(made.db, id);
    }
    store_script(
        made.db,
        "INSERT INTO entries SELECT board, period, place, player, id FROM runs ORDER BY place");
    SQL(made.db,
        "INSERT INTO blocks SELECT 1, 'all', place, CASE WHEN $1 - ahead < $2 THEN $1 - ahead ELSE "
        "$2 END"
        " FROM (SELECT place, row_number() OVER (ORDER BY place) - 1 AS ahead FROM entries) ranked"
        " WHERE ahead % $2 = 0",
        sql_int(entries), sql_int(TYPICAL_BLOCK_ENTRIES));
    insist(store_commit(made.db, &error), &error);
    return made;
}

static void release_filled(filled *made) {
    store_close(made->db);
    service_close(made->shared);
    free(made->address);
}

/* The answer must hold `expected`. */
static double time_ms(const filled *made, const char *path, const char *query,
                      const char *expected) {
    request asked = {.method = "GET", .path = path, .query = query, .address = ""};
    response answer;
    double start_seconds = wall_seconds();
    api_answer(made->shared, made->db, &asked, &answer);
    double ms = (wall_seconds() - start_seconds) * 1000;
    insist(strstr((const char *)answer.body.data, expected),
           &(sr_error){.message = "a wrong answer"});
    file_free(answer.body);
    return ms;
}

/* What counting the rows ahead of the last entry takes. */
static double naive_rank_ms(const filled *made) {
    double best_ms = INFINITY;
    place last = place_of(0, false, MANY);
    for (int round = 0; round < ROUNDS_A_PLAYER; round++) {
        double start_seconds = wall_seconds();
        store_begin(made->db, STORE_READ);
        SQL(made->db,
            "SELECT count(*) FROM entries WHERE board = 1 AND period = 'all' AND place <= $1",
            sql_blob(&last, sizeof last));
        store_commit(made->db, NULL);
        best_ms = fmin(best_ms, (wall_seconds() - start_seconds) * 1000);
    }
    return best_ms;
}

/* The slowest of the sampled players, each at their best round. The last ranks last. */
static double slowest_ms(const filled *made, bool around) {
    double worst_ms = 0;
    for (int i = 0; i < SAMPLED_PLAYERS; i++) {
        int id = MANY - i * 9973;
        char *target = word_format(around ? "around=%d" : "/v1/runs/%d", id);
        char *name = word_format("\"Player %d\"", id);
        double best_ms = INFINITY;
        for (int round = 0; round < ROUNDS_A_PLAYER; round++) {
            best_ms =
                fmin(best_ms, around ? time_ms(made, "/v1/boards/cave", target, name)
                                     : time_ms(made, target, NULL, i ? name : "\"rank\":1000000,"));
        }
        worst_ms = fmax(worst_ms, best_ms);
        free(target);
        free(name);
    }
    return worst_ms;
}

static void measure(bool on_postgres) {
    filled few = fill(on_postgres, FEW);
    filled many = fill(on_postgres, MANY);
    double few_ms = INFINITY;
    double many_ms = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        few_ms = fmin(few_ms, time_ms(&few, "/v1/boards/cave", NULL, "\"rank\":100,"));
        many_ms = fmin(many_ms, time_ms(&many, "/v1/boards/cave", NULL, "\"rank\":100,"));
    }
    printf("%s\n  top 100: %.2f ms of a thousand, %.2f ms of a million: %.2fx (target: 2)\n",
           on_postgres ? "PostgreSQL" : "SQLite", few_ms, many_ms, many_ms / few_ms);
    printf("  a player's rank among a million: %.2f ms (target: 50)\n", slowest_ms(&many, false));
    printf("  the 100 around a player: %.2f ms\n", slowest_ms(&many, true));
    printf("  for comparison, counting the rows ahead of the last: %.0f ms\n",
           naive_rank_ms(&many));
    release_filled(&few);
    release_filled(&many);
}

int main(int argc, char **argv) {
    setlinebuf(stdout);
    if (is_chosen(argc, argv, "sqlite")) {
        measure(false);
    }
    if (is_chosen(argc, argv, "postgres")) {
        measure(true);
    }
    return 0;
}
