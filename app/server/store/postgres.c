#include "common/words.h"
#include "server/store/driver.h"

#include <assert.h>
#include <endian.h>
#include <libpq-fe.h>
#include <stdlib.h>

/* PostgreSQL's own numbers. */
enum {
    OID_BYTEA = 17,
    OID_INT8 = 20,
    OID_INT4 = 23,
    OID_TEXT = 25,
    FORMAT_BINARY = 1
};

/* Every statement is written for an index. Left to its statistics, which have never seen today's
 * period and think a queue empty, the planner would sort or scan a million rows. */
static const char session_settings[] =
    "SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off;"
    "SET enable_mergejoin = off; SET jit = off; SET client_min_messages = error;"
    "SET lock_timeout = '10s'";

static bool fail(store *db) {
    const char *message = PQerrorMessage(db->connection);
    return store_fail(db, "PostgreSQL: %.*s", (int)strcspn(message, "\n"), message);
}

static bool check(store *db, PGresult *result) {
    ExecStatusType status = PQresultStatus(result);
    PQclear(result);
    return status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK || fail(db);
}

static void script(store *db, const char *sql) {
    check(db, PQexec(db->connection, sql));
}

static void ignore_notice(void *unused, const char *message) {
    (void)unused;
    (void)message;
}

static bool connect_to(store *db, bool create) {
    (void)create;
    /* The URL comes after the defaults, so that it can change them. */
    static const char *const keys[] = {"connect_timeout",
                                       "keepalives_idle",
                                       "tcp_user_timeout",
                                       "fallback_application_name",
                                       "dbname",
                                       "client_encoding",
                                       NULL};
    const char *const values[] = {"10", "10", "30000", "samerun", db->address, "UTF8", NULL};
    db->connection = PQconnectdbParams(keys, values, true);
    if (PQstatus(db->connection) != CONNECTION_OK) {
        return fail(db);
    }
    PQsetNoticeProcessor(db->connection, ignore_notice, NULL);
    script(db, session_settings);
    return !store_failed(db);
}

static void disconnect(store *db) {
    PQfinish(db->connection);
}

static bool is_connected(store *db) {
    return PQstatus(db->connection) == CONNECTION_OK;
}

static void begin(store *db, store_mode mode) {
    /* Writers read what others committed while they waited for a lock, and a writer that freezes
     * is cut off so that it does not keep its locks. */
#define BEGIN_WRITING                                                                              \
    "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '60s';"
    static const char *const scripts[] = {
        [STORE_READ] = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
        [STORE_WRITE] = BEGIN_WRITING "SET LOCAL synchronous_commit = on",
        [STORE_WRITE_LAZY] = BEGIN_WRITING "SET LOCAL synchronous_commit = off",
    };
    script(db, scripts[mode]);
}

static void end(store *db) {
    if (PQtransactionStatus(db->connection) != PQTRANS_IDLE) {
        script(db, "ROLLBACK");
    }
}

static void *prepare(store *db, size_t index, const char *sql, const sql_value *values) {
    static const Oid oids[] = {[SQL_INT] = OID_INT8, [SQL_TEXT] = OID_TEXT, [SQL_BLOB] = OID_BYTEA};
    Oid types[STORE_MAX_VALUES];
    int count = 0;
    for (; values[count].type != SQL_END; count++) {
        assert(count < STORE_MAX_VALUES);
        types[count] = oids[values[count].type];
    }
    char *name = word_format("s%zu", index);
    if (!check(db, PQprepare(db->connection, name, sql, count, types))) {
        free(name);
        return NULL;
    }
    return name;
}

/* Rows come one at a time, so that a table of any size can be read. */
static bool next(store *db) {
    PQclear(db->rows);
    db->rows = NULL;
    for (PGresult *result; (result = PQgetResult(db->connection));) {
        if (PQresultStatus(result) == PGRES_SINGLE_TUPLE) {
            db->rows = result;
            return true;
        }
        check(db, result);
    }
    return false;
}

static void drop_rows(store *db) {
    while (db->rows) {
        next(db);
    }
}

static bool run(store *db, void *prepared, const sql_value *values) {
    uint64_t numbers[STORE_MAX_VALUES];
    const char *data[STORE_MAX_VALUES];
    int sizes[STORE_MAX_VALUES];
    int formats[STORE_MAX_VALUES];
    int count = 0;
    for (; values[count].type != SQL_END; count++) {
        const sql_value *value = &values[count];
        bool is_number = value->type == SQL_INT;
        numbers[count] = htobe64((uint64_t)value->number);
        data[count] = is_number ? (const char *)&numbers[count] : (const char *)value->bytes.data;
        sizes[count] = (int)(is_number ? sizeof numbers[count] : value->bytes.size);
        formats[count] = FORMAT_BINARY;
    }
    if (!PQsendQueryPrepared(db->connection, prepared, count, data, sizes, formats,
                             FORMAT_BINARY)) {
        return fail(db);
    }
    PQsetSingleRowMode(db->connection);
    return next(db);
}

static int column_count(store *db) {
    return PQnfields(db->rows);
}

static sql_value column(store *db, int index) {
    const char *data = PQgetvalue(db->rows, 0, index);
    size_t size = (size_t)PQgetlength(db->rows, 0, index);
    switch (PQftype(db->rows, index)) {
    case OID_INT4:
    case OID_INT8: {
        uint64_t bits = size > 0 && (data[0] & 0x80) ? UINT64_MAX : 0;
        for (size_t i = 0; i < size; i++) {
            bits = bits << 8 | (uint8_t)data[i];
        }
        return sql_int((int64_t)bits);
    }
    case OID_BYTEA:
        return sql_blob(data, size);
    default:
        return sql_text(data);
    }
}

const store_driver store_postgres = {
    .connect = connect_to,
    .disconnect = disconnect,
    .is_connected = is_connected,
    .begin = begin,
    .end = end,
    .script = script,
    .prepare = prepare,
    .release = free,
    .run = run,
    .next = next,
    .drop_rows = drop_rows,
    .column_count = column_count,
    .column = column,
};
