#include "server/boards/moderate.h"
#include "server/store/boards.h"
#include "server/store/sql.h"
#include "server/verify/recheck.h"
#include "server/verify/workers.h"
#include "suite.h"

#include <stdlib.h>
#include <unistd.h>

static json_t *send_run(const json_t *who, uint32_t presses) {
    json_t *granted = rig_ticket(who, NULL);
    tally_run played = {0};
    tally_improvise(&played, presses, presses);
    return rig_send(who, granted, rig_record(granted, played));
}

static job lease(store *db) {
    job leased = {0};
    store_begin(db, STORE_WRITE_LAZY);
    queue_lease(db, 1, rig.now_ms, rig.now_ms + 10 * MS_PER_SECOND, &leased);
    return leased;
}

TEST(a_lost_lease_falls_due_again_and_only_one_verdict_counts) {
    rig_board("{'timing': 'off'}");
    json_t *sent = send_run(rig_join("Ada"), 1);
    job stalled = lease(rig.db);
    assert_true(store_commit(rig.db, NULL));
    rig_wait_seconds(9.9);
    assert_verdict(rig_verdict(sent), "pending", "");
    rig_wait_seconds(0.1);
    assert_verdict(rig_verdict(sent), "verified", "");

    /* The first worker wakes up after a moderator has had the last word. */
    assert_true(moderate_remove(rig.db, stalled.run, NULL));
    open_modules modules = {0};
    assert_true(verdict_process_job(rig.shared, rig.db, &modules, &stalled));
    assert_verdict(rig_verdict(sent), "rejected", "removed");
    assert_int_equal(rig.shared->counted.verdicts[RUN_VERIFIED], 1);
}

TEST(workers_pass_over_each_others_jobs) {
    rig_board("{'timing': 'off'}");
    json_t *ada = rig_join("Ada");
    send_run(ada, 1);
    send_run(ada, 2);
    store *other = store_open(rig.address, false, NULL);
    assert_int_equal(lease(rig.db).run, 1);
    /* On PostgreSQL the first is still open: without SKIP LOCKED the second would wait for it. */
    assert_true(rig.on_postgres || store_commit(rig.db, NULL));
    assert_int_equal(lease(other).run, 2);
    assert_true(store_commit(other, NULL));
    assert_true(!rig.on_postgres || store_commit(rig.db, NULL));
    assert_false(rig_work());
    store_close(other);
}

static void wait_until_leased_past(int64_t time_ms) {
    bool leased = false;
    for (int64_t until_us = monotonic_us() + 120000000; !leased && monotonic_us() < until_us;) {
        usleep(10000);
        store_begin(rig.db, STORE_READ);
        leased =
            SQL(rig.db, "SELECT 1 FROM jobs WHERE due_ms > $1 AND attempts = 1", sql_int(time_ms));
        assert_true(store_commit(rig.db, NULL));
    }
    assert_true(leased);
}

TEST(a_worker_that_is_alive_keeps_its_lease) {
    rig_board("{'timing': 'off', 'verify-seconds': 600, 'confine': 'off'}");
    json_t *sent = send_run(rig_join("Ada"), 1);
    char gate[] = "/tmp/samerun-test-XXXXXX";
    setenv("TALLY_WAIT", mkdtemp(gate), true);
    rig.shared->config.workers = 1;
    rig.shared->config.lease_seconds = 1;
    workers *pool = workers_start(rig.shared, NULL);
    wait_until_leased_past(rig.now_ms);
    rig_wait_seconds(100);
    wait_until_leased_past(rig.now_ms);
    assert_false(rig_work());
    rmdir(gate);
    workers_stop(pool);
    unsetenv("TALLY_WAIT");
    assert_verdict(rig_verdict(sent), "verified", "");
}

TEST(a_full_queue_refuses_without_spending_the_ticket) {
    rig_board("{'timing': 'off'}");
    rig.shared->config.max_queue = 1;
    json_t *ada = rig_join("Ada");
    send_run(ada, 1);
    json_t *granted = rig_ticket(ada, NULL);
    sr_bytes replay = rig_record(granted, (tally_run){0});
    assert_refused(rig_send(ada, granted, replay), 503, "queue_full");
    assert_true(rig_work());
    assert_verdict(rig_verdict(rig_send(ada, granted, replay)), "verified", "");
}

TEST(a_fault_of_the_host_is_tried_again_for_good) {
    rig_board("{'timing': 'off'}");
    json_t *sent = send_run(rig_join("Ada"), 1);
    setenv("TMPDIR", "/nonexistent", true);
    for (int i = 0; i < 10; i++) {
        assert_verdict(rig_verdict(sent), "pending", "");
        rig_wait_seconds(60);
    }
    unsetenv("TMPDIR");
    assert_int_equal(rig.shared->counted.retries, 10);
    assert_verdict(rig_verdict(sent), "verified", "");
}

TEST(a_verifier_that_answers_for_no_run_costs_none) {
    rig_board("{'timing': 'off', 'confine': 'off'}");
    json_t *sent = send_run(rig_join("Ada"), 1);
    setenv("TALLY_BROKEN", "0", true);
    for (int i = 0; i < 5; i++) {
        assert_verdict(rig_verdict(sent), "pending", "");
        assert_non_null(strstr(json_text_at(rig_get("/healthz"), "message"), "cannot be run"));
        rig_wait_seconds(60);
    }
    unsetenv("TALLY_BROKEN");
    assert_verdict(rig_verdict(sent), "verified", "");
    assert_true(json_is_true(json_object_get(rig_get("/healthz"), "ok")));
}

static json_t *verify_again(bool dry_run) {
    board leaderboard;
    store_begin(rig.db, STORE_READ);
    assert_true(board_find(rig.db, "b", &leaderboard) && store_commit(rig.db, NULL));
    json_t *report =
        recheck_board(rig.db, &leaderboard, &(recheck_desc){NULL, dry_run, rig.now_ms}, NULL);
    board_free(&leaderboard);
    return rig_keep(report);
}

TEST(a_run_that_a_broken_verifier_cost_can_be_verified_again) {
    rig_board("{'confine': 'off'}");
    json_t *ada = rig_join("Ada");
    json_t *granted = rig_ticket(ada, NULL);
    rig_wait_seconds(150);
    json_t *slow = rig_send(ada, granted, rig_record(granted, (tally_run){0}));
    setenv("TALLY_BROKEN", "150", true);
    for (int i = 0; i < 2; i++) {
        assert_verdict(rig_verdict(slow), "pending", "");
        rig_wait_seconds(60);
    }
    assert_verdict(rig_verdict(slow), "rejected", "verifier_failed");
    unsetenv("TALLY_BROKEN");

    assert_int_equal(json_array_size(json_object_get(verify_again(true), "requeued")), 1);
    assert_verdict(rig_verdict(slow), "rejected", "verifier_failed");
    verify_again(false);
    assert_verdict(rig_verdict(slow), "flagged", "too_slow");
}

TEST(verifying_again_takes_off_a_score_that_does_not_hold) {
    rig_board("{}");
    rig_play(rig_join("Ada"), 2);
    json_t *edited = rig_play(rig_join("Bo"), 3);
    store_begin(rig.db, STORE_WRITE);
    SQL(rig.db, "UPDATE runs SET score = 6666 WHERE id = $1",
        sql_int(json_integer_at(edited, "id")));
    assert_true(store_commit(rig.db, NULL));
    json_t *report = verify_again(false);
    assert_number(report, "checked", 2);
    assert_number(json_array_get(json_object_get(report, "failed"), 0), "run",
                  json_integer_at(edited, "id"));
    assert_string_equal(rig_entries(rig_get("/v1/boards/b")), "1 Ada 2");
}

int test_queue(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_lost_lease_falls_due_again_and_only_one_verdict_counts),
        RIG_TEST(workers_pass_over_each_others_jobs),
        RIG_TEST(a_worker_that_is_alive_keeps_its_lease),
        RIG_TEST(a_full_queue_refuses_without_spending_the_ticket),
        RIG_TEST(a_fault_of_the_host_is_tried_again_for_good),
        RIG_TEST(a_verifier_that_answers_for_no_run_costs_none),
        RIG_TEST(a_run_that_a_broken_verifier_cost_can_be_verified_again),
        RIG_TEST(verifying_again_takes_off_a_score_that_does_not_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
