/* The service's database, SQLite or PostgreSQL: connections, transactions and locks. The other
 * headers of this folder read and write one subject each. A store is one connection, for one thread
 * at a time.
 *
 * All work is done in a transaction, which fails softly: after a failure queries do nothing and
 * have no rows, so that callers check once, at store_commit. */
#ifndef APP_SERVER_STORE_H
#define APP_SERVER_STORE_H

#include "internal.h"

#include <string.h>

typedef struct store store;

typedef enum store_mode {
    STORE_READ,       /* sees one moment of the database, and waits for no writer */
    STORE_WRITE,      /* is on disk once store_commit returns */
    STORE_WRITE_LAZY, /* may be undone, whole, by a power cut soon after */
} store_mode;

/* Opens a SQLite file or a postgres:// URL, and brings its tables up to date. Without `create`, a
 * file that does not exist is an error, and so is a database without tables. */
store *store_open(const char *address, bool create, sr_error *error);
void store_close(store *db);

/* Another connection to the same database, for another thread. */
store *store_open_again(const store *db, sr_error *error);

const char *store_address(const store *db);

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

/* Long work is done in transactions of about this many rows, with store_give_way between them. */
#define STORE_BATCH_ROWS 200
void store_give_way(void);

/* Fails the transaction for a cause of the caller's, such as a malformed row. Returns false. */
bool store_fail(store *db, const char *format, ...) SR_PRINTF(2);
bool store_failed(const store *db);

/* Locks are taken in this order, and boards in the order of their ids. */
typedef enum store_lock_kind {
    STORE_LOCK_SCHEMA = 1,
    STORE_LOCK_NAME,
    STORE_LOCK_PLAYER,
    STORE_LOCK_BOARD
} store_lock_kind;

/* Waits until no other writing transaction holds this lock, and holds it to this one's end. */
void store_lock(store *db, store_lock_kind kind, int64_t id);

/* The secret behind seeds and tickets. Fails the transaction if it is not of this size. */
bool store_read_secret(store *db, uint8_t *secret, size_t size);

/* Fails the transaction if the tables cannot be read. */
void store_check(store *db);

/* Copies one moment of `from` into `to`, which must have no boards or players: all of it, or on
 * failure nothing. `from` can be serving meanwhile. */
bool store_copy_all(store *from, store *to, int64_t *rows, sr_error *error);

#endif
