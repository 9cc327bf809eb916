#include "server/store/driver.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool store_address_is_postgres(const char *address) {
    return strncmp(address, "postgres://", strlen("postgres://")) == 0 ||
           strncmp(address, "postgresql://", strlen("postgresql://")) == 0;
}

bool store_failed(const store *db) {
    return db->failure.status != SR_OK;
}

bool store_fail(store *db, const char *format, ...) {
    if (store_failed(db)) {
        return false;
    }
    db->failure.status = SR_ERROR_SYSTEM;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(db->failure.message, sizeof db->failure.message, format, arguments);
    va_end(arguments);
    return false;
}

static bool report(const store *db, sr_error *error) {
    if (store_failed(db) && error) {
        *error = db->failure;
    }
    return !store_failed(db);
}

static void disconnect(store *db) {
    db->driver->drop_rows(db);
    for (size_t i = 0; i < db->statement_count; i++) {
        db->driver->release(db->statements[i].prepared);
        free(db->statements[i].sql);
    }
    db->statement_count = 0;
    free(db->kept_memory);
    db->kept_memory = NULL;
    db->driver->disconnect(db);
    db->connection = NULL;
}

store *store_open(const char *address, bool create, sr_error *error) {
    store *db = calloc(1, sizeof *db);
    if (!db || !(db->address = strdup(address))) {
        free(db);
        (void)sr_fail_memory(error);
        return NULL;
    }
    db->driver = store_address_is_postgres(address) ? &store_postgres : &store_sqlite;
    db->driver->connect(db, create);
    if (!report(db, error) || !store_migrate(db, create, error)) {
        store_close(db);
        return NULL;
    }
    return db;
}

store *store_open_again(const store *db, sr_error *error) {
    return store_open(db->address, false, error);
}

const char *store_address(const store *db) {
    return db->address;
}

void store_close(store *db) {
    if (db) {
        disconnect(db);
        free(db->statements);
        free(db->address);
        free(db);
    }
}

void store_begin(store *db, store_mode mode) {
    db->failure.status = SR_OK;
    if (db->driver->is_connected(db)) {
        db->driver->begin(db, mode);
    }
    /* A connection that died while idle only shows it when it is used. */
    if (!db->driver->is_connected(db)) {
        disconnect(db);
        db->failure.status = SR_OK;
        if (db->driver->connect(db, false)) {
            db->driver->begin(db, mode);
        }
    }
}

void store_begin_writing(store *db) {
    if (store_rollback(db, NULL)) {
        store_begin(db, STORE_WRITE);
    }
}

bool store_commit(store *db, sr_error *error) {
    store_script(db, "COMMIT");
    return store_rollback(db, error);
}

bool store_rollback(store *db, sr_error *error) {
    db->driver->drop_rows(db);
    if (db->driver->is_connected(db)) {
        db->driver->end(db);
    }
    return report(db, error);
}

void store_script(store *db, const char *sql) {
    db->driver->drop_rows(db);
    if (!store_failed(db)) {
        db->driver->script(db, sql);
    }
}

static void *prepare(store *db, const char *sql, const sql_value *values) {
    for (size_t i = 0; i < db->statement_count; i++) {
        if (strcmp(db->statements[i].sql, sql) == 0) {
            return db->statements[i].prepared;
        }
    }
    store_statement *grown = reallocarray(db->statements, db->statement_count + 1, sizeof *grown);
    db->statements = grown ? grown : db->statements;
    char *copy = grown ? strdup(sql) : NULL;
    void *prepared = copy ? db->driver->prepare(db, db->statement_count, sql, values) : NULL;
    if (!prepared) {
        free(copy);
        store_fail(db, "out of memory"); /* unless the driver has said why */
        return NULL;
    }
    db->statements[db->statement_count++] = (store_statement){copy, prepared};
    return prepared;
}

bool store_query(store *db, const char *sql, const sql_value *values) {
    static const sql_value none = {.type = SQL_END};
    values = values ? values : &none;
    db->driver->drop_rows(db);
    void *prepared = store_failed(db) ? NULL : prepare(db, sql, values);
    return prepared && db->driver->run(db, prepared, values);
}

bool store_next(store *db) {
    return !store_failed(db) && db->rows && db->driver->next(db);
}

int store_column_count(store *db) {
    return db->driver->column_count(db);
}

sql_value store_column(store *db, int column) {
    return db->driver->column(db, column);
}

int64_t store_int(store *db, int column) {
    return store_column(db, column).number;
}

const char *store_text(store *db, int column) {
    sql_value value = store_column(db, column);
    return value.type == SQL_TEXT ? (const char *)value.bytes.data : "";
}

void store_copy_text(store *db, int column, char *text, size_t capacity) {
    snprintf(text, capacity, "%s", store_text(db, column));
}

sr_bytes store_copy_blob(store *db, int column) {
    sr_bytes blob = store_column(db, column).bytes;
    uint8_t *copy = malloc(blob.size + 1);
    if (!copy) {
        store_fail(db, "out of memory");
        return (sr_bytes){0};
    }
    memcpy(copy, blob.data, blob.size);
    return (sr_bytes){copy, blob.size};
}

void *store_kept_memory(store *db, size_t size) {
    if (!db->kept_memory && !(db->kept_memory = calloc(1, size))) {
        store_fail(db, "out of memory");
    }
    return db->kept_memory;
}

const char *store_dialect(const store *db, const char *sqlite, const char *postgres) {
    return db->driver == &store_postgres ? postgres : sqlite;
}

void store_lock(store *db, store_lock_kind kind, int64_t id) {
    enum {
        ID_BITS = 56
    };
    /* SQLite has one writer at a time, which thereby holds every lock. */
    if (db->driver == &store_postgres) {
        int64_t key = (int64_t)kind << ID_BITS | (id & ((INT64_C(1) << ID_BITS) - 1));
        SQL(db, "SELECT pg_advisory_xact_lock($1)", sql_int(key));
    }
}
