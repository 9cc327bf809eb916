/* What a database supplies to store.c. A call that fails says why with store_fail. */
#ifndef APP_SERVER_STORE_DRIVER_H
#define APP_SERVER_STORE_DRIVER_H

#include "server/store/sql.h"

#define STORE_MAX_VALUES 24
#define STORE_WAIT_MS 10000 /* for a lock, or for a connection */

typedef struct store_driver {
    bool (*connect)(store *db, bool create);
    void (*disconnect)(store *db);
    bool (*is_connected)(store *db);
    void (*begin)(store *db, store_mode mode);
    void (*end)(store *db); /* takes back whatever was not committed */
    void (*script)(store *db, const char *sql);

    /* `index` is the statement's place in store.statements. */
    void *(*prepare)(store *db, size_t index, const char *sql, const sql_value *values);
    void (*release)(void *prepared);
    bool (*run)(store *db, void *prepared, const sql_value *values);
    bool (*next)(store *db);
    void (*drop_rows)(store *db);
    int (*column_count)(store *db);
    sql_value (*column)(store *db, int column);
} store_driver;

typedef struct store_statement {
    char *sql;
    void *prepared;
} store_statement;

struct store {
    const store_driver *driver;
    char *address;
    void *connection;                 /* the driver's */
    void *rows;                       /* the driver's; NULL once there are no more */
    bool has_turn, checkpoint_is_due; /* the driver's */
    store_statement *statements;
    size_t statement_count;
    void *kept_memory;
    sr_error failure;
};

extern const store_driver store_sqlite, store_postgres;

/* Applies the migrations that the database lacks. */
bool store_migrate(store *db, bool create, sr_error *error);

#endif
