#include "server/store/driver.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define BUSY_SLEEP_US 1000
#define CHECKPOINT_PAGES 1000

/* Writers can only poll for SQLite's lock, so those of one process wait their turn here. */
static pthread_mutex_t writers_turn = PTHREAD_MUTEX_INITIALIZER;

static bool fail(store *db) {
    return store_fail(db, "database %s: %s", db->address, sqlite3_errmsg(db->connection));
}

static void script(store *db, const char *sql) {
    if (sqlite3_exec(db->connection, sql, NULL, NULL, NULL) != SQLITE_OK) {
        fail(db);
    }
}

/* SQLite's own handler backs off to 100 ms, in which busier writers overtake again and again. */
static int wait_for_writer(void *unused, int tries) {
    (void)unused;
    usleep(BUSY_SLEEP_US);
    return tries < STORE_WAIT_MS * 1000 / BUSY_SLEEP_US;
}

/* The file holds the server's secret, so it is made for its owner alone. One that exists is not
 * opened here: closing it would drop the locks of this process's other connections. */
static bool find_file(store *db, bool create) {
    if (create) {
        int fd = open(db->address, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
        if (fd >= 0) {
            close(fd);
        } else if (errno != EEXIST) {
            return store_fail(db, "cannot make the database %s: %s", db->address, strerror(errno));
        }
    } else if (access(db->address, F_OK) != 0) {
        return store_fail(db, "cannot open the database %s: %s; `samerun board add` makes one",
                          db->address, strerror(errno));
    }
    return true;
}

/* Taking this hook turns SQLite's own checkpoints off. */
static int note_log_size(void *user, sqlite3 *connection, const char *name, int pages) {
    (void)connection;
    (void)name;
    store *db = user;
    db->checkpoint_is_due = pages >= CHECKPOINT_PAGES;
    return SQLITE_OK;
}

/* Before 3.51.3, SQLite can lose a commit that another process makes while a checkpoint starts
 * (the "WAL-reset bug" of its wal.html). So the write lock is held throughout, which takes a second
 * connection. A checkpoint that fails is tried again after the next commit. */
static void checkpoint(store *db) {
    sqlite3 *second = NULL;
    const char *path = sqlite3_db_filename(db->connection, "main");
    db->checkpoint_is_due = false;
    if (sqlite3_open_v2(path, &second, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK &&
        sqlite3_exec(db->connection, "BEGIN IMMEDIATE", NULL, NULL, NULL) == SQLITE_OK) {
        sqlite3_exec(second, "PRAGMA wal_checkpoint(PASSIVE)", NULL, NULL, NULL);
        sqlite3_exec(db->connection, "ROLLBACK", NULL, NULL, NULL);
    }
    sqlite3_close(second);
}

/* SQLite's count of its memory takes one lock, for all threads, at every allocation. */
static void stop_counting_memory(void) {
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

static bool connect_to(store *db, bool create) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, stop_counting_memory);
    if (!find_file(db, create)) {
        return false;
    }
    sqlite3 *connection = NULL;
    int status = sqlite3_open_v2(db->address, &connection,
                                 SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    db->connection = connection;
    if (status != SQLITE_OK) {
        return fail(db);
    }
    sqlite3_busy_handler(connection, wait_for_writer, NULL);
    sqlite3_wal_hook(connection, note_log_size, db);
    /* The change to WAL, in a new file, gives up at once if another process is making it too. */
    int tries = 0;
    do {
        status = sqlite3_exec(connection, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
    } while (status == SQLITE_BUSY && wait_for_writer(NULL, tries++));
    if (status != SQLITE_OK) {
        return fail(db);
    }
    script(db, "PRAGMA journal_size_limit = 67108864; PRAGMA secure_delete = ON");
    return !store_failed(db);
}

static bool take_turn(store *db) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += STORE_WAIT_MS / 1000;
    db->has_turn = pthread_mutex_timedlock(&writers_turn, &until) == 0;
    return db->has_turn || store_fail(db, "database %s: it is locked", db->address);
}

static void end_turn(store *db) {
    if (db->has_turn) {
        db->has_turn = false;
        pthread_mutex_unlock(&writers_turn);
    }
}

static void disconnect(store *db) {
    sqlite3_close(db->connection);
    end_turn(db);
}

static bool is_connected(store *db) {
    return db->connection != NULL;
}

static void begin(store *db, store_mode mode) {
    static const char *const scripts[] = {
        [STORE_READ] = "BEGIN",
        [STORE_WRITE] = "PRAGMA synchronous = FULL; BEGIN IMMEDIATE",
        [STORE_WRITE_LAZY] = "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE",
    };
    if (mode == STORE_READ || take_turn(db)) {
        script(db, scripts[mode]);
    }
}

static void end(store *db) {
    if (!sqlite3_get_autocommit(db->connection)) {
        script(db, "ROLLBACK");
    }
    if (db->checkpoint_is_due) {
        checkpoint(db);
    }
    end_turn(db);
}

static void *prepare(store *db, size_t index, const char *sql, const sql_value *values) {
    (void)index;
    (void)values;
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v3(db->connection, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL)) {
        fail(db);
    }
    return statement;
}

static void release(void *prepared) {
    sqlite3_finalize(prepared);
}

static void drop_rows(store *db) {
    if (db->rows) {
        sqlite3_reset(db->rows);
        sqlite3_clear_bindings(db->rows);
        db->rows = NULL;
    }
}

static bool next(store *db) {
    int status = sqlite3_step(db->rows);
    if (status == SQLITE_ROW) {
        return true;
    }
    if (status != SQLITE_DONE) {
        fail(db);
    }
    drop_rows(db);
    return false;
}

static int bind(sqlite3_stmt *statement, int slot, const sql_value *value) {
    /* Copied, since rows are read after the caller's values have gone. */
    // NOLINTNEXTLINE(performance-no-int-to-ptr): SQLite's own constant
    sqlite3_destructor_type copy = SQLITE_TRANSIENT;
    switch (value->type) {
    case SQL_TEXT:
        return sqlite3_bind_text64(statement, slot, (const char *)value->bytes.data,
                                   value->bytes.size, copy, SQLITE_UTF8);
    case SQL_BLOB:
        return sqlite3_bind_blob64(statement, slot, value->bytes.data, value->bytes.size, copy);
    default:
        return sqlite3_bind_int64(statement, slot, value->number);
    }
}

static bool run(store *db, void *prepared, const sql_value *values) {
    db->rows = prepared;
    /* To SQLite "$2" is a name, and slots are in the order in which names first appear. */
    for (int slot = 1; slot <= sqlite3_bind_parameter_count(prepared); slot++) {
        long number = strtol(sqlite3_bind_parameter_name(prepared, slot) + 1, NULL, 10);
        if (bind(prepared, slot, &values[number - 1]) != SQLITE_OK) {
            return fail(db);
        }
    }
    return next(db);
}

static int column_count(store *db) {
    return sqlite3_column_count(db->rows);
}

static sql_value column(store *db, int index) {
    switch (sqlite3_column_type(db->rows, index)) {
    case SQLITE_TEXT: {
        const char *text = (const char *)sqlite3_column_text(db->rows, index);
        return sql_text(text ? text : "");
    }
    case SQLITE_BLOB: {
        const void *data = sqlite3_column_blob(db->rows, index);
        return sql_blob(data, (size_t)sqlite3_column_bytes(db->rows, index));
    }
    default:
        return sql_int(sqlite3_column_int64(db->rows, index));
    }
}

const store_driver store_sqlite = {
    .connect = connect_to,
    .disconnect = disconnect,
    .is_connected = is_connected,
    .begin = begin,
    .end = end,
    .script = script,
    .prepare = prepare,
    .release = release,
    .run = run,
    .next = next,
    .drop_rows = drop_rows,
    .column_count = column_count,
    .column = column,
};

/* For as long as a writer of another process takes to notice that the lock is free. */
void store_give_way(void) {
    usleep(5 * BUSY_SLEEP_US);
}
