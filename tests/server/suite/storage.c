#include "../postgres.h"
#include "common/words.h"
#include "server/boards/moderate.h"
#include "server/store/players.h"
#include "server/store/sql.h"
#include "suite.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <sys/stat.h>

TEST(a_failure_takes_the_whole_transaction_back) {
    store_begin(rig.db, STORE_WRITE);
    player_add(rig.db, &(player){.name = "Ada"}, "same");
    player_add(rig.db, &(player){.name = "Bo"}, "same");
    assert_false(store_query(rig.db, "SELECT 1", NULL));
    sr_error error;
    assert_false(store_commit(rig.db, &error));
    assert_int_equal(error.status, SR_ERROR_SYSTEM);
    assert_int_equal(rig_count("players"), 0);
}

TEST(a_database_from_a_newer_release_is_refused) {
    store_begin(rig.db, STORE_WRITE);
    store_script(rig.db, "INSERT INTO migrations VALUES (999)");
    assert_true(store_commit(rig.db, NULL));
    sr_error error;
    assert_null(store_open(rig.address, false, &error));
    assert_non_null(strstr(error.message, "migration 999"));
}

TEST(a_read_waits_for_no_writer) {
    rig_board("{}");
    rig_play(rig_join("Ada"), 1);
    store *writer = store_open(rig.address, false, NULL);
    store_begin(writer, STORE_WRITE);
    store_lock(writer, STORE_LOCK_BOARD, 1);
    store_script(writer, "DELETE FROM entries");
    assert_string_equal(rig_entries(rig_get("/v1/boards/b")), "1 Ada 1");
    assert_true(store_rollback(writer, NULL));
    store_close(writer);
}

/* From PostgreSQL it goes there and back again; SQLite's own run of the suite needs none. */
TEST(a_copy_serves_as_the_original_did) {
    rig_board("{}");
    json_t *ada = rig_join("Ada");
    rig_play(ada, 30);
    int64_t erased = json_integer_at(rig_join("Bo"), "id");
    assert_true(moderate_erase(rig.db, erased, NULL));
    json_t *granted = rig_ticket(ada, NULL);
    json_t *spare = rig_ticket(ada, NULL);
    rig_wait_seconds(60);
    json_t *waiting = rig_send(ada, granted, rig_record(granted, (tally_run){0}));
    json_t *page = rig_get("/v1/boards/b");

    for (int i = 0; i < 2; i++) {
        const char *address = rig_new_database(rig.on_postgres && i == 1);
        store *copy = store_open(address, true, NULL);
        int64_t rows = 0;
        assert_true(store_copy_all(rig.db, copy, &rows, NULL));
        assert_false(store_copy_all(rig.db, copy, &rows, NULL));
        store_close(copy);
        rig_serve(address);
        assert_true(json_equal(rig_get("/v1/boards/b"), page));
    }
    assert_verdict(rig_verdict(waiting), "verified", "");
    assert_verdict(
        rig_verdict(rig_send(ada, spare, rig_record(spare, (tally_run){.press_count = 1}))),
        "verified", "");
    assert_true(json_integer_at(rig_join("Cy"), "id") > erased);
}

TEST(a_lost_connection_is_made_again) {
    json_t *ada = rig_join("Ada");
    free(postgres_ask("crash"));
    assert_text(rig_ask("GET", ada, NULL, "/v1/me"), "name", "Ada");
    assert_int_equal(rig.shared->counted.database_errors, 0);
}

static int checkpoints, unguarded_checkpoints;

/* As a checkpoint starts, tries to write as another process would. */
static int on_statement(unsigned kind, void *unused, void *statement, void *sql) {
    (void)kind;
    (void)unused;
    (void)statement;
    sqlite3 *other = NULL;
    if (strstr(sql, "wal_checkpoint") && sqlite3_open(rig.address, &other) == SQLITE_OK) {
        checkpoints++;
        unguarded_checkpoints +=
            sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL) != SQLITE_BUSY;
    }
    sqlite3_close(other);
    return 0;
}

static int trace_connection(sqlite3 *connection, char **message, const void *routines) {
    (void)message;
    (void)routines;
    return sqlite3_trace_v2(connection, SQLITE_TRACE_STMT, on_statement, NULL);
}

/* The race that this prevents is too narrow to bring about, so its condition is tested. */
TEST(nobody_can_write_while_the_log_is_checkpointed) {
    static const uint8_t mebibyte[1 << 20];
    sqlite3_auto_extension((void (*)(void))trace_connection);
    for (int i = 0; i < 20; i++) {
        store_begin(rig.db, STORE_WRITE_LAZY);
        SQL(rig.db, "INSERT INTO replays VALUES ($1, $2)", sql_int(i),
            sql_blob(mebibyte, sizeof mebibyte));
        assert_true(store_commit(rig.db, NULL));
    }
    sqlite3_reset_auto_extension();
    assert_in_range(checkpoints, 4, 6);
    assert_int_equal(unguarded_checkpoints, 0);

    /* SQLite makes none of its own, and ours keep the log short. */
    store_begin(rig.db, STORE_READ);
    assert_true(store_query(rig.db, "PRAGMA wal_autocheckpoint", NULL));
    assert_int_equal(store_int(rig.db, 0), 0);
    assert_true(store_commit(rig.db, NULL));
    struct stat log;
    char *path = word_format("%s-wal", rig.address);
    assert_int_equal(stat(path, &log), 0);
    assert_in_range(log.st_size, 1, 6 * sizeof mebibyte);
    free(path);
}

TEST(waiting_runs_with_no_worker_are_unhealthy) {
    rig_board("{'timing': 'off'}");
    json_t *ada = rig_join("Ada");
    json_t *granted = rig_ticket(ada, NULL);
    rig_send(ada, granted, rig_record(granted, (tally_run){0}));
    health_probe(&rig.shared->health, rig.db, false, rig.now_ms);
    assert_true(json_is_true(json_object_get(rig_get("/healthz"), "ok")));

    rig_wait_seconds(121);
    health_probe(&rig.shared->health, rig.db, false, rig.now_ms);
    assert_non_null(strstr(json_text_at(rig_get("/healthz"), "message"), "no worker is running"));
    assert_int_equal(rig.status, 503);

    health_probe(&(health_signs){0}, rig.db, true, rig.now_ms);
    health_probe(&rig.shared->health, rig.db, false, rig.now_ms);
    assert_true(json_is_true(json_object_get(rig_get("/healthz"), "ok")));
}

int test_storage(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_failure_takes_the_whole_transaction_back),
        RIG_TEST(a_database_from_a_newer_release_is_refused),
        RIG_TEST(a_read_waits_for_no_writer),
        RIG_TEST(a_copy_serves_as_the_original_did),
        RIG_TEST(waiting_runs_with_no_worker_are_unhealthy),
    };
    const struct CMUnitTest remote_tests[] = {RIG_TEST(a_lost_connection_is_made_again)};
    const struct CMUnitTest file_tests[] = {
        RIG_TEST(nobody_can_write_while_the_log_is_checkpointed)};
    return cmocka_run_group_tests(tests, NULL, NULL) +
           (rig.on_postgres ? cmocka_run_group_tests(remote_tests, NULL, NULL)
                            : cmocka_run_group_tests(file_tests, NULL, NULL));
}
