/* The service's one way to its database: SQL that SQLite and PostgreSQL both take, with $1, $2, …
 * for its values. A store is one connection, for one thread at a time.
 *
 * All work is done in a transaction, which fails softly: after a failure queries do nothing and
 * have no rows, so that callers check once, at store_commit. */
#ifndef APP_SERVER_STORE_H
#define APP_SERVER_STORE_H

#include "run/fail.h"

#include <string.h>

typedef struct store store;

typedef enum store_mode {
    STORE_READ,       /* sees one moment of the database, and waits for no writer */
    STORE_WRITE,      /* is on disk once store_commit returns */
    STORE_WRITE_LAZY, /* may be undone, whole, by a power cut soon after */
} store_mode;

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

/* Opens a SQLite file or a postgres:// URL, and brings its tables up to date. Without `create`, a
 * file that does not exist is an error. */
store *store_open(const char *address, bool create, sr_error *error);
void store_close(store *db);

bool store_address_is_postgres(const char *address);

/* Whether a file is a SQLite database, or a log, index or journal of one, under any name; or cannot
 * be read to tell. `address` is the database that this process has open. */
bool store_file_may_be_database(const char *path, const char *address);

/* Begins a transaction, first connecting again if the connection was lost. A thread may be writing
 * in only one SQLite store at a time. */
void store_begin(store *db, store_mode mode);

/* Ends a transaction that only read, and begins one that writes. A failure carries over. */
void store_begin_writing(store *db);

/* Returns false, with SR_ERROR_SYSTEM, if anything failed since store_begin. */
bool store_commit(store *db, sr_error *error);

/* Takes the transaction back. Returns false, as store_commit does, if anything in it failed. */
bool store_rollback(store *db, sr_error *error);

/* Fails the transaction for a cause of the caller's, such as a malformed row. Returns false. */
bool store_fail(store *db, const char *format, ...) SR_PRINTF(2);
bool store_failed(const store *db);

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

/* For the few statements that the two databases spell differently. */
const char *store_dialect(const store *db, const char *sqlite, const char *postgres);

/* Locks are taken in this order, and boards in the order of their ids. */
typedef enum store_lock_kind {
    STORE_LOCK_SCHEMA = 1,
    STORE_LOCK_NAME,
    STORE_LOCK_PLAYER,
    STORE_LOCK_BOARD
} store_lock_kind;

/* Waits until no other writing transaction holds this lock, and holds it to this one's end. */
void store_lock(store *db, store_lock_kind kind, int64_t id);

/* Copies one moment of `from` into `to`, which must have no boards or players: all of it, or on
 * failure nothing. `from` can be serving meanwhile. */
bool store_copy_all(store *from, store *to, int64_t *rows, sr_error *error);

#endif
