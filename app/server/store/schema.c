/* The tables, the numbered migrations that make them, and copying them all. */
#include "common/progress.h"
#include "common/words.h"
#include "server/store/driver.h"

#include <sodium.h>
#include <stdlib.h>

/* ID is a key that the database counts up and never gives twice. KEYED tables are stored in the
 * order of their key where the database can do that. */
#define FIRST_TABLES(ID, BLOB, KEYED)                                                              \
    "CREATE TABLE secrets (name TEXT PRIMARY KEY, secret " BLOB " NOT NULL);"                      \
    "CREATE TABLE studio_keys (name TEXT PRIMARY KEY, hash " BLOB " NOT NULL UNIQUE);"             \
    "CREATE TABLE players (id " ID ", name TEXT NOT NULL, banned BIGINT NOT NULL);"                \
    "CREATE TABLE accounts (account TEXT PRIMARY KEY, player BIGINT NOT NULL UNIQUE);"             \
    "CREATE TABLE tokens (id " ID ", hash " BLOB " NOT NULL UNIQUE, player BIGINT NOT NULL);"      \
    "CREATE INDEX tokens_of_player ON tokens (player, id);"                                        \
    "CREATE TABLE builds (hash TEXT PRIMARY KEY, wasm " BLOB " NOT NULL);"                         \
    "CREATE TABLE boards (id " ID ", name TEXT NOT NULL UNIQUE, settings TEXT NOT NULL);"          \
    "CREATE TABLE releases (board BIGINT, rules BIGINT, starts_ms BIGINT NOT NULL,"                \
    "  spec TEXT NOT NULL, PRIMARY KEY (board, rules));"                                           \
    "CREATE TABLE runs (id " ID ", board BIGINT NOT NULL, period TEXT NOT NULL,"                   \
    "  rules BIGINT NOT NULL, player BIGINT NOT NULL, ticket " BLOB " NOT NULL UNIQUE,"            \
    "  content " BLOB " NOT NULL, received_ms BIGINT NOT NULL, ticks BIGINT NOT NULL,"             \
    "  status BIGINT NOT NULL, reason TEXT NOT NULL, message TEXT NOT NULL, build TEXT NOT NULL,"  \
    "  score BIGINT NOT NULL, stats TEXT NOT NULL, place " BLOB " NOT NULL,"                       \
    "  reason_on_arrival TEXT NOT NULL);"                                                          \
    "CREATE INDEX runs_of_player ON runs (player, board, period, status, place);"                  \
    "CREATE INDEX runs_by_content ON runs (content, player);"                                      \
    "CREATE INDEX runs_by_status ON runs (status, board, id);"                                     \
    "CREATE TABLE replays (run " ID ", replay " BLOB " NOT NULL);"                                 \
    "CREATE TABLE jobs (run " ID ", board BIGINT NOT NULL, due_ms BIGINT NOT NULL,"                \
    "  attempts BIGINT NOT NULL, failures BIGINT NOT NULL);"                                       \
    "CREATE INDEX jobs_by_turn ON jobs (board, due_ms, run);"                                      \
    "CREATE TABLE finishes (ticket " BLOB " PRIMARY KEY, player BIGINT NOT NULL,"                  \
    "  digest BIGINT NOT NULL, at_ms BIGINT NOT NULL)" KEYED ";"                                   \
    "CREATE INDEX finishes_of_player ON finishes (player, at_ms);"                                 \
    "CREATE TABLE marks (mark BIGINT, run BIGINT, PRIMARY KEY (mark, run))" KEYED ";"              \
    "CREATE INDEX marks_of_run ON marks (run);"                                                    \
    "CREATE TABLE entries (board BIGINT, period TEXT, place " BLOB ", player BIGINT NOT NULL,"     \
    "  run BIGINT NOT NULL, PRIMARY KEY (board, period, place))" KEYED ";"                         \
    "CREATE UNIQUE INDEX entries_of_player ON entries (player, board, period);"                    \
    "CREATE TABLE blocks (board BIGINT, period TEXT, place " BLOB ", size BIGINT NOT NULL,"        \
    "  PRIMARY KEY (board, period, place))" KEYED ";"

/* The part of migration 2 that timing needs. The old tolerances made up for not seeing a run; other
 * values were an operator's choice, and stay. */
#define TIMING_MIGRATION                                                                           \
    "UPDATE boards SET settings = replace(replace(replace(settings,"                               \
    "  '\"late-percent\":125,', '\"late-percent\":105,'),"                                         \
    "  '\"late-seconds\":30,', '\"late-seconds\":3,'),"                                            \
    "  '\"late-seconds\":', '\"pauses-per-minute\":6,\"late-seconds\":');"                         \
    "CREATE TABLE uptimes (server BIGINT, from_ms BIGINT, until_ms BIGINT NOT NULL,"               \
    "  due_ms BIGINT NOT NULL, PRIMARY KEY (server, from_ms));"

/* Marks are made in a new way, for which maintenance goes through the stored runs. Replays were
 * public by default; now an operator has to choose that. */
#define COPIES_MIGRATION(ID, BLOB, KEYED)                                                          \
    "DELETE FROM marks;"                                                                           \
    "CREATE TABLE fingerprint_backlog (run BIGINT PRIMARY KEY)" KEYED ";"                          \
    "INSERT INTO fingerprint_backlog SELECT id FROM runs WHERE status <> 3 OR reason = 'removed';" \
    "CREATE TABLE openings (run " ID ", board BIGINT NOT NULL, period TEXT NOT NULL,"              \
    "  player BIGINT NOT NULL, pinned BIGINT NOT NULL, opening " BLOB " NOT NULL);"                \
    "CREATE INDEX openings_of_period ON openings (board, period, pinned, run);"                    \
    "CREATE TABLE likenesses (run " ID ", board BIGINT NOT NULL, rules BIGINT NOT NULL,"           \
    "  exact BIGINT NOT NULL, near BIGINT NOT NULL, evidence TEXT NOT NULL);"                      \
    "CREATE INDEX likenesses_of_rules ON likenesses (board, rules, run);"                          \
    "UPDATE boards SET settings = replace(settings,"                                               \
    "  '\"replays\":\"public\"', '\"replays\":\"after\"');"

/* Turns in the queue, quotas, pruning, attempts, and the signs of life that /healthz reads. */
#define QUOTAS_MIGRATION(ID, BLOB, KEYED)                                                          \
    "ALTER TABLE jobs ADD COLUMN player BIGINT NOT NULL DEFAULT 0;"                                \
    "ALTER TABLE jobs ADD COLUMN turn BIGINT NOT NULL DEFAULT 0;"                                  \
    "CREATE INDEX jobs_in_order ON jobs (board, turn, run);"                                       \
    "CREATE INDEX jobs_of_player ON jobs (player, board, turn);"                                   \
    "CREATE TABLE uploads (run " ID ", player BIGINT NOT NULL, at_ms BIGINT NOT NULL,"             \
    "  bytes BIGINT NOT NULL);"                                                                    \
    "CREATE INDEX uploads_of_player ON uploads (player, at_ms, bytes);"                            \
    "CREATE TABLE rejects (run " ID ", at_ms BIGINT NOT NULL, bytes BIGINT NOT NULL);"             \
    "CREATE INDEX rejects_by_age ON rejects (at_ms, run);"                                         \
    "CREATE INDEX rejects_by_size ON rejects (bytes, run);"                                        \
    "INSERT INTO rejects SELECT id, received_ms, length(replay) FROM runs"                         \
    "  JOIN replays ON run = id"                                                                   \
    "  WHERE status = 3 AND reason <> 'removed' AND score = 0 AND stats = '{}';"                   \
    "CREATE TABLE attempts (player BIGINT, board BIGINT, period TEXT, ticket " BLOB ","            \
    "  PRIMARY KEY (player, board, period, ticket))" KEYED ";"                                     \
    "CREATE INDEX attempts_of_board ON attempts (board);"                                          \
    "CREATE TABLE heartbeats (role TEXT PRIMARY KEY, at_ms BIGINT NOT NULL);"

/* Matches and ratings, and where the rooms are. A database's copy has no rooms. */
#define MATCHES_MIGRATION(ID, BLOB, KEYED)                                                         \
    "CREATE TABLE hosts (id BIGINT PRIMARY KEY, url TEXT NOT NULL, until_ms BIGINT NOT NULL);"     \
    "CREATE TABLE rooms (id " ID ", board BIGINT NOT NULL, code TEXT NOT NULL,"                    \
    "  rules BIGINT NOT NULL, host BIGINT NOT NULL, quick BIGINT NOT NULL,"                        \
    "  free_seats BIGINT NOT NULL, match_id BIGINT NOT NULL, abandon_ms BIGINT NOT NULL);"         \
    "CREATE UNIQUE INDEX rooms_by_code ON rooms (board, code);"                                    \
    "CREATE TABLE matches (id " ID ", board BIGINT NOT NULL, rules BIGINT NOT NULL,"               \
    "  build TEXT NOT NULL, host BIGINT NOT NULL, started_ms BIGINT NOT NULL,"                     \
    "  status BIGINT NOT NULL, message TEXT NOT NULL, commitment TEXT NOT NULL,"                   \
    "  ticks BIGINT NOT NULL, digest BIGINT NOT NULL, bytes BIGINT NOT NULL);"                     \
    "CREATE INDEX matches_of_board ON matches (board, id);"                                        \
    "CREATE INDEX matches_by_status ON matches (status, host);"                                    \
    "CREATE TABLE match_replays (match_id " ID ", replay " BLOB " NOT NULL);"                      \
    "CREATE TABLE seats (match_id BIGINT, seat BIGINT, player BIGINT NOT NULL,"                    \
    "  score BIGINT NOT NULL, place BIGINT NOT NULL, has_left BIGINT NOT NULL,"                    \
    "  rating BIGINT NOT NULL, rating_change BIGINT NOT NULL,"                                     \
    "  PRIMARY KEY (match_id, seat))" KEYED ";"                                                    \
    "CREATE INDEX seats_of_player ON seats (player, match_id);"                                    \
    "CREATE TABLE ratings (board BIGINT, player BIGINT, mean BIGINT NOT NULL,"                     \
    "  deviation BIGINT NOT NULL, merit BIGINT NOT NULL, matches BIGINT NOT NULL,"                 \
    "  wins BIGINT NOT NULL, PRIMARY KEY (board, player))" KEYED ";"                               \
    "CREATE INDEX ratings_in_order ON ratings (board, merit DESC, player);"                        \
    "CREATE INDEX ratings_of_player ON ratings (player);"

/* Recovery codes, operators' keys, and what their page shows. */
#define OPERATOR_MIGRATION                                                                         \
    "ALTER TABLE tokens ADD COLUMN is_code BIGINT NOT NULL DEFAULT 0;"                             \
    "ALTER TABLE studio_keys ADD COLUMN role BIGINT NOT NULL DEFAULT 0;"                           \
    "ALTER TABLE runs ADD COLUMN client TEXT NOT NULL DEFAULT '';"                                 \
    "CREATE TABLE evidence (run BIGINT, kind BIGINT, facts TEXT NOT NULL,"                         \
    "  PRIMARY KEY (run, kind));"

/* Everything that 2.0 adds. */
#define SECOND_MIGRATION(ID, BLOB, KEYED)                                                          \
    COPIES_MIGRATION(ID, BLOB, KEYED)                                                              \
    QUOTAS_MIGRATION(ID, BLOB, KEYED)                                                              \
    TIMING_MIGRATION MATCHES_MIGRATION(ID, BLOB, KEYED) OPERATOR_MIGRATION

#define FOR_BOTH(script)                                                                           \
    {                                                                                              \
        script("INTEGER PRIMARY KEY AUTOINCREMENT", "BLOB", " WITHOUT ROWID"),                     \
            script("BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY", "BYTEA", "")             \
    }

/* Migration N is at index N - 1. One that has been released is never edited. */
static const struct {
    const char *sqlite, *postgres;
} migrations[] = {FOR_BOTH(FIRST_TABLES), FOR_BOTH(SECOND_MIGRATION)};

#define LATEST_MIGRATION ((int64_t)(sizeof migrations / sizeof migrations[0]))

static const struct table {
    const char *name;
    bool counts_ids;
} tables[] = {
    {"secrets", false},  {"studio_keys", false},
    {"players", true},   {"accounts", false},
    {"tokens", true},    {"builds", false},
    {"boards", true},    {"releases", false},
    {"runs", true},      {"replays", false},
    {"jobs", false},     {"finishes", false},
    {"marks", false},    {"entries", false},
    {"blocks", false},   {"fingerprint_backlog", false},
    {"openings", false}, {"likenesses", false},
    {"uploads", false},  {"rejects", false},
    {"attempts", false}, {"uptimes", false},
    {"matches", true},   {"match_replays", false},
    {"seats", false},    {"ratings", false},
    {"evidence", false},
};

static int64_t last_migration(store *db) {
    const char *find = store_dialect(db, "SELECT 1 FROM sqlite_schema WHERE name = 'migrations'",
                                     "SELECT 1 FROM pg_tables WHERE tablename = 'migrations'"
                                     " AND schemaname = current_schema()");
    bool found = store_query(db, find, NULL) &&
                 store_query(db, "SELECT number FROM migrations ORDER BY number DESC", NULL);
    return found ? store_int(db, 0) : 0;
}

static void start_database(store *db) {
    uint8_t secret[crypto_kdf_KEYBYTES];
    crypto_kdf_keygen(secret);
    SQL(db, "INSERT INTO secrets VALUES ('server', $1)", sql_blob(secret, sizeof secret));
}

bool store_read_secret(store *db, uint8_t *secret, size_t size) {
    bool found = store_query(db, "SELECT secret FROM secrets WHERE name = 'server'", NULL);
    sr_bytes stored = found ? store_column(db, 0).bytes : (sr_bytes){0};
    if (!stored.data || stored.size != size) {
        return store_fail(db, "the database has lost its secret: restore it from a backup");
    }
    memcpy(secret, stored.data, size);
    return true;
}

void store_check(store *db) {
    store_query(db, "SELECT number FROM migrations", NULL);
}

bool store_migrate(store *db, bool create, sr_error *error) {
    if (sodium_init() < 0) {
        return sr_fail(error, SR_ERROR_SYSTEM, "libsodium cannot start");
    }
    store_begin(db, STORE_READ);
    int64_t last = last_migration(db);
    if (last == 0 && !create) {
        store_fail(db, "the database has none of Samerun's tables: check --db, or make them with "
                       "`samerun board add`");
    } else if (last < LATEST_MIGRATION) {
        store_begin_writing(db);
        store_lock(db, STORE_LOCK_SCHEMA, 0);
        store_script(db, "CREATE TABLE IF NOT EXISTS migrations (number BIGINT PRIMARY KEY)");
        last = last_migration(db);
    }
    for (int64_t i = last; i < LATEST_MIGRATION; i++) {
        store_script(db, store_dialect(db, migrations[i].sqlite, migrations[i].postgres));
        SQL(db, "INSERT INTO migrations VALUES ($1)", sql_int(i + 1));
    }
    if (last == 0) {
        start_database(db);
    }
    if (last > LATEST_MIGRATION) {
        store_fail(db, "the database is at migration %lld, and this Samerun knows %lld: upgrade it",
                   (long long)last, (long long)LATEST_MIGRATION);
    }
    return store_commit(db, error);
}

static char *insert_statement(const char *table, int columns) {
    char *sql = word_format("INSERT INTO %s VALUES (", table);
    for (int i = 1; i <= columns; i++) {
        char *longer = word_format("%s$%d%s", sql, i, i == columns ? ")" : ", ");
        free(sql);
        sql = longer;
    }
    return sql;
}

static void copy_rows(store *from, store *to, const char *table, int64_t *rows) {
    char *select = word_format("SELECT * FROM %s", table);
    char *insert = NULL;
    for (bool row = store_query(from, select, NULL); row && !store_failed(to);
         row = store_next(from)) {
        sql_value values[STORE_MAX_VALUES + 1] = {{.type = SQL_END}};
        int columns = store_column_count(from);
        for (int i = 0; i < columns; i++) {
            values[i] = store_column(from, i);
        }
        insert = insert ? insert : insert_statement(table, columns);
        store_query(to, insert, values);
        progress_show("copying rows", (uint64_t)++ * rows, 0);
    }
    free(select);
    free(insert);
}

/* The counter goes along, and not just the largest id: an erased player's id stays unused. */
static void copy_counter(store *from, store *to, const char *table) {
    const char *read = store_dialect(
        from, "SELECT seq FROM sqlite_sequence WHERE name = $1",
        "SELECT pg_sequence_last_value(CAST(pg_get_serial_sequence($1, 'id') AS regclass))");
    int64_t last = SQL(from, read, sql_text(table)) ? store_int(from, 0) : 0;
    if (last > 0) {
        SQL(to,
            store_dialect(to, "UPDATE sqlite_sequence SET seq = $2 WHERE name = $1",
                          "SELECT setval(pg_get_serial_sequence($1, 'id'), $2)"),
            sql_text(table), sql_int(last));
    }
}

bool store_copy_all(store *from, store *to, int64_t *rows, sr_error *error) {
    *rows = 0;
    store_begin(from, STORE_READ);
    store_begin(to, STORE_WRITE);
    if (store_query(to, "SELECT id FROM boards UNION ALL SELECT id FROM players LIMIT 1", NULL)) {
        store_fail(to, "the target database already has boards or players: name an empty one");
    }
    store_script(to, "DELETE FROM secrets");
    for (size_t i = 0; i < sizeof tables / sizeof tables[0] && !store_failed(to); i++) {
        copy_rows(from, to, tables[i].name, rows);
        if (tables[i].counts_ids) {
            copy_counter(from, to, tables[i].name);
        }
    }
    progress_clear();
    if (!store_commit(from, error)) {
        store_rollback(to, NULL);
        return false;
    }
    return store_commit(to, error);
}
