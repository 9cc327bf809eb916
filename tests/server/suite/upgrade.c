/* A database that release 1.0 made. tests/server/stored has a dump of it from each kind of
 * database, and the answers that 1.0 gave from it. */
#include "common/file.h"
#include "common/words.h"
#include "server/boards/moderate.h"
#include "server/maintenance.h"
#include "suite.h"

#include <libpq-fe.h>
#include <sqlite3.h>
#include <stdlib.h>

#define STORED SOURCE_DIR "/tests/server/stored/"

static void restore_dump(const char *address) {
    sr_bytes dump;
    assert_true(file_read(rig.on_postgres ? STORED "postgres.sql" : STORED "sqlite.sql", 1 << 20,
                          &dump, NULL));
    char *script =
        word_format("%.*s; UPDATE releases SET spec = replace(spec, 'tally_verifier', '%s')",
                    (int)dump.size, dump.data, VERIFIER);
    if (rig.on_postgres) {
        PGconn *connection = PQconnectdb(address);
        PQclear(PQexec(connection, script));
        assert_string_equal(PQerrorMessage(connection), "");
        PQfinish(connection);
    } else {
        sqlite3 *connection = NULL;
        assert_int_equal(sqlite3_open(address, &connection), SQLITE_OK);
        assert_int_equal(sqlite3_exec(connection, script, NULL, NULL, NULL), SQLITE_OK);
        sqlite3_close(connection);
    }
    free(script);
    file_free(dump);
}

/* Serves the old database at the time at which it was dumped, and returns answers.json. */
static json_t *serve_old_database(void) {
    json_t *stored = rig_keep(json_load_file(STORED "answers.json", 0, NULL));
    const char *address = rig_new_database(rig.on_postgres);
    restore_dump(address);
    rig.now_ms = json_integer_at(stored, "now_ms");
    rig_serve(address);
    return stored;
}

/* Answers may gain keys, at any depth. */
static bool includes(json_t *now, json_t *then) {
    bool same =
        json_typeof(then) == json_typeof(now) && json_array_size(now) == json_array_size(then);
    const char *key;
    json_t *value;
    json_object_foreach(then, key, value) {
        same = same && json_object_get(now, key) && includes(json_object_get(now, key), value);
    }
    for (size_t i = 0; same && i < json_array_size(then); i++) {
        same = includes(json_array_get(now, i), json_array_get(then, i));
    }
    return same && (json_is_object(then) || json_is_array(then) || json_equal(now, then));
}

TEST(a_database_of_release_1_gives_the_answers_that_it_gave) {
    json_t *answers = json_object_get(serve_old_database(), "answers");
    assert_int_equal(json_object_size(answers), 13);
    const char *path;
    json_t *then;
    json_object_foreach(answers, path, then) {
        if (!includes(rig_get("%s", path), then)) {
            fail_msg("%s is now %s", path, rig.body.data);
        }
    }
}

TEST(its_tokens_tickets_and_queue_still_work) {
    json_t *stored = serve_old_database();
    rig_board("{'timing': 'off'}");
    json_t *ada = json_object_get(stored, "player");
    json_t *granted = json_object_get(stored, "ticket");
    json_t *sent = rig_send(ada, granted, rig_record(granted, (tally_run){.press_count = 1}));
    assert_number(sent, "id", 11);
    assert_verdict(rig_verdict(sent), "verified", "");
    assert_text(rig_ask("POST", json_object_get(stored, "studio"), "{'account': 'steam:7'}",
                        "/v1/studio/players"),
                "name", "Ed");
    assert_true(moderate_approve(rig.db, 7, NULL) && moderate_unban(rig.db, 4, NULL));
    assert_string_equal(rig_entries(rig_get("/v1/boards/b")),
                        "1 Di 50, 2 Bö 🦊 48, 3 Ed 42, 4 Ada 40");
}

TEST(it_can_be_copied_before_it_has_been_served) {
    serve_old_database();
    store *copy = store_open(rig_new_database(rig.on_postgres), true, NULL);
    int64_t rows = 0;
    sr_error error = {0};
    store_copy_all(rig.db, copy, &rows, &error);
    assert_string_equal(error.message, "");
    assert_true(rig_count("fingerprint_backlog") > 0 && rows > rig_count("runs"));
    store_close(copy);
}

TEST(its_replays_become_secret) {
    json_t *stored = serve_old_database();
    assert_refused(rig_get("/v1/runs/1/replay"), 403, "replay_hidden");
    rig_ask("GET", json_object_get(stored, "player"), NULL, "/v1/runs/1/replay");
    sr_verdict verdict;
    tally_verify(rig.body, &verdict);
    assert_int_equal(verdict.result.score, 40);

    rig_wait_seconds(2 * 86400);
    rig_get("/v1/runs/1/replay");
    assert_int_equal(rig.status, 200);
    assert_refused(rig_get("/v1/runs/8/replay"), 403, "replay_hidden"); /* of all time */
}

TEST(its_runs_are_originals_and_its_rejects_are_pruned) {
    json_t *stored = serve_old_database();
    rig_board("{'timing': 'off'}");
    while (maintenance_tidy(rig.shared, rig.db)) {
    }
    json_t *who = rig_join("Flo");
    json_t *granted = rig_ticket(who, NULL);
    tally_run removed = {.ticks = 1200};
    tally_improvise(&removed, 42, 6);
    json_t *copy = rig_verdict(rig_send(who, granted, rig_record(granted, removed)));
    assert_number(json_object_get(copy, "copy"), "original", 7);

    rig.now_ms = json_integer_at(stored, "now_ms") + 8 * MS_PER_DAY;
    while (maintenance_tidy(rig.shared, rig.db)) {
    }
    assert_int_equal(rig_count("replays"), rig_count("runs") - 1);
}

int test_upgrade(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_database_of_release_1_gives_the_answers_that_it_gave),
        RIG_TEST(its_tokens_tickets_and_queue_still_work),
        RIG_TEST(it_can_be_copied_before_it_has_been_served),
        RIG_TEST(its_replays_become_secret),
        RIG_TEST(its_runs_are_originals_and_its_rejects_are_pruned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
