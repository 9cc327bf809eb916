/* No one player can hurt the rest: quotas, turns, attempts and pruning. */
#include "server/boards/moderate.h"
#include "server/maintenance.h"
#include "server/store/boards.h"
#include "server/store/sql.h"
#include "server/verify/recheck.h"
#include "suite.h"

#include <stdlib.h>

#define MIB (1 << 20)
#define GAMES_SECTION 0xC0

static json_t *send_run(const json_t *who, tally_run played) {
    json_t *granted = rig_ticket(who, NULL);
    return rig_send(who, granted, rig_record(granted, played));
}

/* A replay of about 2 MB of commands, in a world that no ticket has. */
static sr_bytes record_large(void) {
    sr_header header = {.game = "tally", .seed = 1};
    sr_recorder *recorder = sr_recorder_create(&(sr_recorder_desc){.header = &header}, NULL);
    while (sr_recorder_bytes(recorder).size < 2000000) {
        sr_recorder_command(recorder, SR_NOW, 0, "sixteen bytes...", 16);
        sr_recorder_next(recorder);
        sr_recorder_commit(recorder, 0);
    }
    sr_recorder_finish(recorder, &(sr_result){.ended = true}, NULL);
    sr_bytes replay = sr_recorder_bytes(recorder);
    json_t *kept = rig_keep(json_stringn_nocheck((const char *)replay.data, replay.size));
    sr_recorder_destroy(recorder);
    return (sr_bytes){(const uint8_t *)json_string_value(kept), replay.size};
}

static void tidy(void) {
    while (maintenance_tidy(rig.shared, rig.db)) {
    }
    assert_int_equal(rig.shared->counted.database_errors, 0);
}

TEST(a_flood_of_large_replays_meets_a_quota_and_is_pruned) {
    rig_board("{}");
    json_t *ada = rig_join("Ada");
    json_t *flooder = rig_join("Flooder");
    json_t *ranked = rig_play(ada, 3);
    sr_bytes large = record_large();
    json_t *granted = NULL;
    int stored = -1;
    do {
        stored++;
        granted = rig_ticket(flooder, NULL);
    } while (json_integer_at(rig_send(flooder, granted, large), "id") && stored < 100);
    assert_int_equal(stored, 16 * MIB / 2000000 + 1);
    assert_refused(rig_send(flooder, granted, large), 429, "quota");
    assert_verdict(rig_play(ada, 4), "verified", "");

    tidy();
    assert_int_equal(rig_count("replays"), 2 + stored);
    rig_wait_seconds(86400);
    assert_verdict(rig_play(flooder, 1), "verified", "");
    rig_wait_seconds(6 * 86400);
    tidy();
    assert_int_equal(rig_count("replays"), 3);
    assert_int_equal(rig_count("uploads"), 0);
    assert_text(rig_get("/v1/runs/2"), "reason", "wrong_seed");
    assert_refused(rig_ask("GET", flooder, NULL, "/v1/runs/2/replay"), 410, "replay_pruned");
    rig_ask("GET", ada, NULL, "%s", json_text_at(ranked, "replay"));
    assert_int_equal(rig.status, 200);
}

TEST(joining_again_does_not_renew_a_quota_for_ever) {
    rig_board("{}");
    rig.shared->config.quota_mib = 1;
    rig.shared->config.keep_rejected_mib = 3;
    json_t *ada = rig_join("Ada");
    json_t *small = rig_verdict(send_run(ada, (tally_run){.unfinished = true}));
    sr_bytes large = record_large();
    int stored = -1;
    for (json_t *answer = small; json_integer_at(answer, "id") && stored < 100; stored++) {
        json_t *who = rig_join("Flooder");
        answer = rig_send(who, rig_ticket(who, NULL), large);
        tidy();
    }
    assert_int_equal(stored, 64 * MIB / 2000000);
    assert_int_equal(rig.status, 429);

    /* The largest go first, so the flood costs nobody else their rejected replay. */
    assert_int_equal(rig_count("replays"), 2);
    rig_ask("GET", ada, NULL, "%s", json_text_at(small, "replay"));
    assert_int_equal(rig.status, 200);
}

TEST(a_run_that_once_ranked_is_never_pruned) {
    rig_board("{}");
    json_t *ada = rig_join("Ada");
    assert_true(moderate_remove(rig.db, json_integer_at(rig_play(ada, 3), "id"), NULL));
    rig_play(ada, 4);
    json_t *granted = rig_ticket(ada, NULL);
    rig_wait_seconds(60);
    assert_verdict(
        rig_verdict(rig_send(ada, granted, rig_record(granted, (tally_run){.claimed_score = 9}))),
        "rejected", "wrong_result");

    board leaderboard;
    store_begin(rig.db, STORE_WRITE);
    store_script(rig.db, "UPDATE runs SET score = 6666 WHERE id = 2");
    assert_true(board_find(rig.db, "b", &leaderboard) && store_commit(rig.db, NULL));
    rig_keep(recheck_board(rig.db, &leaderboard, &(recheck_desc){0}, NULL));
    assert_text(rig_get("/v1/runs/2"), "status", "rejected");
    rig_wait_seconds(1000 * 86400);
    tidy();
    assert_int_equal(rig_count("replays"), 2);
    assert_refused(rig_ask("GET", ada, NULL, "/v1/runs/3/replay"), 410, "replay_pruned");
    assert_non_null(rig_keep(recheck_board(rig.db, &leaderboard, &(recheck_desc){0}, NULL)));
    board_free(&leaderboard);
}

/* Sends a run with `count` more sections before its end. */
static json_t *send_with_sections(const json_t *who, int count, uint8_t tag, sr_bytes payload) {
    json_t *granted = rig_ticket(who, NULL);
    sr_bytes replay = rig_record(granted, (tally_run){.ticks = 180});
    sr_reader in = sr_reader_over(replay);
    sr_preamble_get(&in, NULL);
    size_t end_at = 0;
    do {
        end_at = replay.size - in.left;
    } while (sr_section_get(&in, true).tag != SR_SECTION_END);
    sr_writer out = {0};
    sr_put_raw(&out, replay.data, end_at);
    for (int i = 0; i < count; i++) {
        sr_section_put(&out, tag, payload, (sr_bytes){0});
    }
    sr_put_raw(&out, replay.data + end_at, replay.size - end_at);
    json_t *answer = rig_send(who, granted, sr_writer_bytes(&out));
    sr_writer_free(&out);
    return answer;
}

TEST(a_replay_cannot_carry_much_besides_its_run) {
    static uint8_t zeros[2000000];
    rig_board("{'timing': 'off'}");
    json_t *ada = rig_join("Ada");
    assert_refused(send_with_sections(ada, 1, GAMES_SECTION, (sr_bytes){zeros, sizeof zeros}), 413,
                   "too_large");
    assert_refused(send_with_sections(ada, 1000, GAMES_SECTION, (sr_bytes){zeros, 1}), 413,
                   "too_large");
    assert_refused(send_with_sections(ada, 1000, SR_SECTION_TIMING, (sr_bytes){zeros, 3}), 413,
                   "too_large");
    assert_int_equal(rig_count("runs"), 0);
    assert_verdict(rig_verdict(send_with_sections(ada, 1, GAMES_SECTION, (sr_bytes){zeros, 4000})),
                   "verified", "");
}

TEST(players_take_turns_in_the_queue) {
    rig_board("{'timing': 'off'}");
    rig.shared->config.player_rate = 0;
    rig.shared->config.max_queue = 5900;
    json_t *greedy = rig_join("Greedy");
    for (uint32_t i = 1; i <= 590; i++) {
        assert_text(send_run(greedy, (tally_run){.ticks = i}), "status", "pending");
    }
    assert_refused(send_run(greedy, (tally_run){0}), 503, "queue_full");
    assert_true(rig_work() && rig_work() && rig_work());

    json_t *ada = rig_join("Ada");
    send_run(ada, (tally_run){.ticks = 1});
    send_run(ada, (tally_run){.ticks = 2});
    send_run(rig_join("Bo"), (tally_run){.ticks = 1});
    static const int order[] = {4, 591, 593, 5, 592, 6, 7};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        assert_text(rig_get("/v1/runs/%d", order[i]), "status", "pending");
        assert_true(rig_work());
        assert_text(rig_get("/v1/runs/%d", order[i]), "status", "verified");
    }
}

TEST(a_board_can_allow_one_attempt_a_day) {
    rig_board("{'attempts': 1}");
    json_t *ada = rig_join("Ada");
    json_t *bo = rig_join("Bo");
    assert_verdict(rig_play(ada, 3), "verified", "");
    assert_refused(rig_ticket(ada, NULL), 403, "no_attempts");
    assert_number(json_object_get(rig_ask("GET", ada, NULL, "/v1/boards/b"), "me"), "attempts_used",
                  1);

    /* A try that is given up counts, and a request that is refused does not. */
    assert_refused(rig_ticket(bo, "{'params': {'lives': 9}}"), 400, "bad_param");
    rig_ticket(bo, NULL);
    assert_int_equal(rig.status, 201);
    assert_refused(rig_ticket(bo, NULL), 403, "no_attempts");

    rig_wait_seconds(86400);
    assert_verdict(rig_play(ada, 3), "verified", "");
    assert_true(moderate_erase(rig.db, json_integer_at(ada, "id"), NULL));
    assert_int_equal(rig_count("attempts"), 1);
}

TEST(a_deletion_that_was_interrupted_is_finished) {
    rig_board("{}");
    json_t *ada = rig_join("Ada");
    rig_play(ada, 30);
    store_begin(rig.db, STORE_WRITE);
    board_retire(rig.db, 1);
    assert_true(store_commit(rig.db, NULL));
    assert_int_equal(json_array_size(json_object_get(rig_get("/v1/boards"), "boards")), 0);
    rig_board("{}");
    assert_string_equal(rig_entries(rig_get("/v1/boards/b")), "");
    tidy();
    assert_int_equal(rig_count("boards"), 1);
    assert_int_equal(rig_count("runs") + rig_count("entries") + rig_count("openings"), 0);
}

int test_quotas(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_flood_of_large_replays_meets_a_quota_and_is_pruned),
        RIG_TEST(joining_again_does_not_renew_a_quota_for_ever),
        RIG_TEST(a_run_that_once_ranked_is_never_pruned),
        RIG_TEST(a_replay_cannot_carry_much_besides_its_run),
        RIG_TEST(players_take_turns_in_the_queue),
        RIG_TEST(a_board_can_allow_one_attempt_a_day),
        RIG_TEST(a_deletion_that_was_interrupted_is_finished),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
