/* How the files of this folder, and no others, talk to the database: SQL that SQLite and
 * PostgreSQL both take, with $1, $2, … for its values. */
#ifndef APP_SERVER_STORE_SQL_H
#define APP_SERVER_STORE_SQL_H

#include "server/store/store.h"

typedef enum sql_type {
    SQL_END = 0,
    SQL_INT,
    SQL_TEXT, /* valid UTF-8 without a NUL */
    SQL_BLOB
} sql_type;

/* There is no NULL: no column can hold one. */
typedef struct sql_value {
    sql_type type;
    int64_t number;
    sr_bytes bytes;
} sql_value;

static inline sql_value sql_int(int64_t number) {
    return (sql_value){.type = SQL_INT, .number = number};
}

static inline sql_value sql_text(const char *text) {
    return (sql_value){.type = SQL_TEXT, .bytes = {(const uint8_t *)text, strlen(text)}};
}

static inline sql_value sql_blob(const void *data, size_t size) {
    return (sql_value){.type = SQL_BLOB, .bytes = {size ? data : "", size}};
}

/* Runs a statement, and returns whether it has a row. The rows of the one before are gone.
 *   for (bool row = SQL(db, "SELECT … $1", sql_int(id)); row; row = store_next(db)) { … } */
#define SQL(db, sql, ...) store_query(db, sql, (const sql_value[]){__VA_ARGS__, {.type = SQL_END}})
bool store_query(store *db, const char *sql, const sql_value *values);
bool store_next(store *db);

/* The present row. Bytes last until the next one, and a NUL follows text. */
int store_column_count(store *db);
sql_value store_column(store *db, int column);
int64_t store_int(store *db, int column);
const char *store_text(store *db, int column);
void store_copy_text(store *db, int column, char *text, size_t capacity);

/* A copy of a blob that outlasts the row; release it with file_free. */
sr_bytes store_copy_blob(store *db, int column);

/* Runs statements that take no values and give no rows. */
void store_script(store *db, const char *sql);

/* The same zeroed memory at each call, until the connection ends: the next may be to another
 * database. NULL, with the store failed, if there is none. */
void *store_kept_memory(store *db, size_t size);

/* For the few statements that the two databases spell differently. */
const char *store_dialect(const store *db, const char *sqlite, const char *postgres);

/* Statements that delete the runs whose ids a query gives, with all that is kept of each. */
#define DELETE_RUNS(ids)                                                                           \
    "DELETE FROM jobs WHERE run IN (" ids ")", "DELETE FROM marks WHERE run IN (" ids ")",         \
        "DELETE FROM openings WHERE run IN (" ids ")",                                             \
        "DELETE FROM likenesses WHERE run IN (" ids ")",                                           \
        "DELETE FROM evidence WHERE run IN (" ids ")",                                             \
        "DELETE FROM rejects WHERE run IN (" ids ")",                                              \
        "DELETE FROM replays WHERE run IN (" ids ")", "DELETE FROM runs WHERE id IN (" ids ")"

/* The first column of a statement's first row, or 0 without one. */
#define SQL_NUMBER(db, sql, ...) (SQL(db, sql, __VA_ARGS__) ? store_int(db, 0) : 0)

#endif
