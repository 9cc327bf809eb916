#include "../postgres.h"
#include "server/admin/moderate.h"
#include "suite.h"

#include <stdlib.h>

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

int test_storage(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_failure_takes_the_whole_transaction_back),
        RIG_TEST(a_database_from_a_newer_release_is_refused),
        RIG_TEST(a_read_waits_for_no_writer),
        RIG_TEST(a_copy_serves_as_the_original_did),
    };
    const struct CMUnitTest remote_tests[] = {RIG_TEST(a_lost_connection_is_made_again)};
    return cmocka_run_group_tests(tests, NULL, NULL) +
           (rig.on_postgres ? cmocka_run_group_tests(remote_tests, NULL, NULL) : 0);
}
