#include "server/boards/moderate.h"
#include "server/store/ranking.h"
#include "server/store/sql.h"
#include "suite.h"

#include <samerun/rng.h>
#include <stdlib.h>

#define entries_of(...) rig_entries(rig_get("/v1/boards/b" __VA_ARGS__))

TEST(the_best_run_counts_and_a_tie_goes_to_the_earlier) {
    rig_board("{}");
    json_t *ada = rig_join("Ada");
    json_t *bo = rig_join("Bo");
    rig_play(ada, 3);
    json_t *first = rig_play(bo, 5);
    assert_number(rig_play(ada, 5), "rank", 2);
    json_t *worse = rig_play(bo, 4);
    assert_number(worse, "rank", 1);
    assert_true(json_is_false(json_object_get(worse, "best")));
    assert_true(json_is_false(json_object_get(rig_play(bo, 5), "best")));
    assert_string_equal(entries_of(), "1 Bo 5, 2 Ada 5");

    json_t *top = json_array_get(json_object_get(rig_get("/v1/boards/b"), "entries"), 0);
    assert_number(top, "run", json_integer_at(first, "id"));
    assert_number(json_object_get(top, "stats"), "presses", 5);

    assert_true(moderate_remove(rig.db, json_integer_at(first, "id"), NULL));
    assert_verdict(rig_verdict(first), "rejected", "removed");
    assert_string_equal(entries_of(), "1 Ada 5, 2 Bo 5");
}

TEST(a_removal_can_be_undone_only_if_the_score_was_proven) {
    rig_board("{'timing': 'off'}");
    json_t *ada = rig_join("Ada");
    int64_t proven = json_integer_at(rig_play(ada, 30), "id");
    int64_t marks = rig_count("marks");
    assert_true(marks > 0);
    assert_true(moderate_remove(rig.db, proven, NULL) && moderate_remove(rig.db, proven, NULL));
    assert_string_equal(entries_of(), "");
    assert_true(moderate_approve(rig.db, proven, NULL));
    assert_string_equal(entries_of(), "1 Ada 30");
    assert_int_equal(rig_count("marks"), marks);

    for (int judged = 0; judged < 2; judged++) {
        json_t *granted = rig_ticket(ada, NULL);
        sr_bytes forged = rig_record(granted, (tally_run){.claimed_score = 6666 + judged});
        json_t *sent = rig_send(ada, granted, forged);
        assert_text(judged ? rig_verdict(sent) : sent, "status", judged ? "rejected" : "pending");
        int64_t id = json_integer_at(sent, "id");
        assert_true(moderate_remove(rig.db, id, NULL) && moderate_remove(rig.db, id, NULL));
        assert_false(moderate_approve(rig.db, id, NULL));
        assert_verdict(rig_send(ada, rig_ticket(ada, NULL), forged), "rejected", "removed");
    }
}

TEST(lower_can_be_better_and_pages_can_be_around_a_player) {
    rig_board("{'order': 'lower', 'period': 'weekly'}");
    static const char *const names[] = {"E", "D", "C", "B", "A"};
    json_t *players[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        players[i] = rig_join(names[i]);
        rig_play(players[i], 5 - (uint32_t)i);
    }
    assert_string_equal(entries_of("?limit=2"), "1 A 1, 2 B 2");
    assert_string_equal(entries_of("?limit=2&offset=4"), "5 E 5");
    assert_string_equal(entries_of("?offset=5"), "");
    assert_string_equal(entries_of("?limit=3&around=%lld", json_integer_at(players[2], "id")),
                        "2 B 2, 3 C 3, 4 D 4");
    assert_string_equal(
        rig_entries(rig_ask("GET", players[0], NULL, "/v1/boards/b?around=me&limit=3")),
        "3 C 3, 4 D 4, 5 E 5");
    assert_string_equal(entries_of("?around=99"), "");
    assert_refused(rig_get("/v1/boards/b?limit=501"), 400, "bad_request");
    assert_refused(rig_get("/v1/boards/b?offset=-1"), 400, "bad_request");
    assert_refused(rig_get("/v1/boards/b?period=%%FF"), 404, "no_period");
    assert_refused(rig_get("/v1/boards/\xFF'--"), 404, "no_board");

    rig_wait_seconds(5 * 86400);
    rig_play(players[0], 9);
    assert_string_equal(entries_of(), "1 E 9");
    assert_number(rig_get("/v1/boards/b?period=2026-W30"), "total", 5);
    rig_get("/v1/boards/b/periods");
    assert_string_equal(rig.body.data, "{\"periods\":[{\"period\":\"2026-W31\",\"total\":1},"
                                       "{\"period\":\"2026-W30\",\"total\":5}]}");
}

TEST(new_rules_start_with_the_next_period) {
    rig_board("{'timing': 'off'}");
    json_t *ada = rig_join("Ada");
    install_report report = rig_install("{}", (install_desc){.rules_version = 2});
    assert_int_equal(report.outcome, INSTALL_NEW_RULES);
    assert_string_equal(report.first_period.name, "2026-07-23");
    assert_verdict(rig_play(ada, 1), "verified", "");

    rig.now_ms = JULY_22_2026_MS + MS_PER_DAY - 1;
    json_t *late = rig_ticket(ada, NULL);
    assert_number(late, "rules", 1);
    rig.now_ms++;
    assert_verdict(rig_verdict(rig_send(ada, late, rig_record(late, (tally_run){0}))), "verified",
                   "");
    assert_verdict(rig_play(ada, 1), "rejected", "wrong_rules");
    json_t *next = rig_ticket(ada, NULL);
    assert_verdict(
        rig_verdict(rig_send(ada, next, rig_record(next, (tally_run){.header = {.rules = 2}}))),
        "verified", "");
    assert_number(rig_get("/v1/boards/b?period=2026-07-22"), "rules", 1);
}

TEST(rules_that_wait_can_be_withdrawn) {
    rig_board("{}");
    rig_install("{}", (install_desc){.rules_version = 2});
    assert_int_equal(rig_install("{}", (install_desc){0}).withdrawn_rules, 0);
    assert_int_equal(rig_install("{}", (install_desc){.rules_version = 1}).withdrawn_rules, 2);
    rig_wait_seconds(86400);
    assert_number(rig_get("/v1/boards/b"), "rules", 1);

    assert_int_equal(rig_install("{}", (install_desc){.rules_version = 2}).outcome,
                     INSTALL_NEW_RULES);
    rig_wait_seconds(86400);
    install_desc moved = {.rules_version = 1, .verifier = "/." VERIFIER};
    assert_int_equal(rig_install("{}", moved).later_rules, 2);
    assert_number(rig_get("/v1/boards/b"), "rules", 2);
}

TEST(an_all_time_board_starts_afresh_with_new_rules) {
    rig_board("{'period': 'all'}");
    json_t *ada = rig_join("Ada");
    rig_play(ada, 2);
    rig_wait_seconds(400 * 86400);
    assert_string_equal(entries_of(), "1 Ada 2");
    json_t *held = rig_ticket(ada, NULL);
    assert_true(json_is_null(json_object_get(held, "expires_ms")));

    rig_install("{}", (install_desc){.rules_version = 2});
    assert_text(rig_get("/v1/boards/b"), "period", "all-rules-2");
    assert_string_equal(entries_of("?period=all-rules-2"), "");
    assert_string_equal(entries_of("?period=all"), "1 Ada 2");
    assert_refused(rig_get("/v1/boards/b?period=all-rules-1"), 404, "no_period");
    rig_wait_seconds(3600);
    assert_refused(rig_send(ada, held, rig_record(held, (tally_run){0})), 410, "ticket_expired");
}

TEST(replays_can_be_hidden_while_the_period_runs) {
    rig_board("{'replays': 'after'}");
    json_t *ada = rig_join("Ada");
    json_t *granted = rig_ticket(ada, NULL);
    sr_bytes replay = rig_record(granted, (tally_run){.press_count = 1});
    rig_wait_seconds(60);
    const char *path = json_text_at(rig_verdict(rig_send(ada, granted, replay)), "replay");
    rig_ask("GET", ada, NULL, "%s", path);
    assert_int_equal(rig.body.size, replay.size);
    assert_memory_equal(rig.body.data, replay.data, replay.size);

    rig.now_ms = json_integer_at(granted, "expires_ms");
    assert_true(
        json_is_false(json_object_get(rig_get("/v1/boards/b?period=2026-07-22"), "replays_open")));
    assert_refused(rig_ask("GET", rig_join("Bo"), NULL, "%s", path), 403, "replay_hidden");
    rig.now_ms++;
    rig_get("%s", path);
    assert_int_equal(rig.status, 200);

    rig_board("{'replays': 'public'}");
    rig_get("%s", json_text_at(rig_play(ada, 1), "replay"));
    assert_int_equal(rig.status, 200);
    json_t *too_fast = rig_send(ada, rig_ticket(ada, NULL), replay);
    assert_refused(rig_get("%s", json_text_at(too_fast, "replay")), 403, "replay_hidden");
}

static json_t *own_standing(const json_t *who) {
    return json_object_get(rig_ask("GET", who, NULL, "/v1/boards/b"), "me");
}

static void assert_hidden_because(int run_id, const char *words) {
    json_t *refusal = rig_get("/v1/runs/%d/replay", run_id);
    assert_refused(refusal, 403, "replay_hidden");
    assert_non_null(strstr(json_text_at(refusal, "message"), words));
}

TEST(everyone_is_told_what_became_of_a_run) {
    rig_board("{}");
    json_t *ada = rig_join("Ada");
    rig_play(ada, 2);
    rig_play(ada, 5);
    assert_hidden_because(2, "once its period has closed");
    assert_true(json_is_null(json_object_get(own_standing(ada), "withheld")));
    assert_true(json_is_null(own_standing(NULL)));

    assert_true(moderate_remove(rig.db, 2, NULL));
    assert_hidden_because(2, "a moderator removed it");
    assert_text(json_object_get(own_standing(ada), "withheld"), "reason", "removed");
    rig_play(ada, 6);
    assert_true(json_is_null(json_object_get(own_standing(ada), "withheld")));

    assert_true(moderate_ban(rig.db, json_integer_at(ada, "id"), NULL));
    assert_hidden_because(1, "its player is banned");
    assert_true(json_is_true(json_object_get(own_standing(ada), "banned")));
    assert_true(json_is_true(json_object_get(rig_get("/v1/runs/1"), "banned")));
    rig_ask("GET", ada, NULL, "/v1/runs/1/replay");
    assert_int_equal(rig.status, 200);
}

TEST(a_deleted_board_leaves_nothing) {
    rig_board("{'timing': 'off'}");
    rig_install("{}", (install_desc){.name = "other"});
    json_t *ada = rig_join("Ada");
    rig_play(ada, 30);
    json_t *granted = rig_ticket(ada, NULL);
    sr_bytes replay = rig_record(granted, (tally_run){0});
    rig_send(ada, granted, replay);
    assert_false(moderate_delete_board(rig.db, "b", false, NULL));
    assert_true(moderate_delete_board(rig.db, "other", false, NULL));
    assert_false(moderate_delete_board(rig.db, "other", true, NULL));
    assert_string_equal(entries_of(), "1 Ada 30");

    assert_true(moderate_delete_board(rig.db, "b", true, NULL));
    static const char *const tables[] = {"boards",  "releases", "runs",     "replays",
                                         "jobs",    "marks",    "openings", "likenesses",
                                         "rejects", "entries",  "blocks"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        assert_int_equal(rig_count(tables[i]), 0);
    }
    rig_board("{}");
    assert_refused(rig_send(ada, granted, replay), 400, "bad_ticket");
}

#define CROWD 150

typedef struct contender {
    int64_t id, score; /* the run and the player have one id */
    bool removed;
} contender;

static int by_rank(const void *a, const void *b) {
    const contender *first = a;
    const contender *second = b;
    if (first->removed != second->removed) {
        return first->removed ? 1 : -1;
    }
    if (first->score != second->score) {
        return first->score < second->score ? 1 : -1;
    }
    return first->id < second->id ? -1 : 1;
}

static void store_contender(const contender *each) {
    run changed = {.id = each->id,
                   .board = 1,
                   .player = each->id,
                   .period = "all",
                   .score = each->score,
                   .stats = "{}"};
    changed.status = each->removed ? RUN_REJECTED : RUN_VERIFIED;
    run_update(rig.db, &(board){0}, &changed);
}

static void check_ranks(contender *crowd, int64_t total) {
    qsort(crowd, CROWD, sizeof *crowd, by_rank);
    ranking of = {1, "all"};
    assert_int_equal(ranking_total(rig.db, of), total);
    for (int64_t i = 0; i < total; i++) {
        int64_t run_id = 0;
        assert_int_equal(ranking_rank(rig.db, of, crowd[i].id, &run_id), i + 1);
        json_t *entry = json_array_get(rig_keep(ranking_page(rig.db, of, i, 1)), 0);
        assert_number(entry, "player", crowd[i].id);
    }
}

TEST(ranks_agree_with_sorting_as_blocks_split_and_empty) {
    static contender crowd[CROWD];
    sr_rng rng = sr_rng_stream(1, "scores");
    store_begin(rig.db, STORE_WRITE);
    SQL(rig.db,
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1)"
        " INSERT INTO players (id, name, banned) SELECT i, 'P', 0 FROM n",
        sql_int(CROWD));
    SQL(rig.db,
        "INSERT INTO runs (id, board, period, rules, player, ticket, content, received_ms, ticks,"
        " status, reason, message, build, score, stats, place, reason_on_arrival)"
        " SELECT id, 1, 'all', 1, id, CAST(CAST(id AS TEXT) AS BYTEA), $1, 0, 0, 0,"
        " '', '', '', 0, '', $1, '' FROM players",
        sql_blob(NULL, 0));
    for (int i = 0; i < CROWD; i++) {
        static const int64_t extremes[] = {INT64_MIN, INT64_MAX};
        crowd[i] =
            (contender){i + 1, i < 2 ? extremes[i] : (int64_t)sr_rng_below(&rng, 40) - 20, false};
        store_contender(&crowd[i]);
    }
    check_ranks(crowd, CROWD);

    assert_true(store_query(rig.db, "SELECT max(size) FROM blocks", NULL));
    assert_in_range(store_int(rig.db, 0), 1, RANKING_BLOCK_ENTRIES);

    /* The first blocks go, and then some of their entries come back above all the rest. */
    for (int i = 0; i < 60; i++) {
        crowd[i].removed = true;
        store_contender(&crowd[i]);
    }
    for (int i = 0; i < 60; i += 3) {
        crowd[i].removed = false;
        store_contender(&crowd[i]);
    }
    check_ranks(crowd, CROWD - 40);
    assert_true(store_commit(rig.db, NULL));
}

int test_boards(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_best_run_counts_and_a_tie_goes_to_the_earlier),
        RIG_TEST(a_removal_can_be_undone_only_if_the_score_was_proven),
        RIG_TEST(lower_can_be_better_and_pages_can_be_around_a_player),
        RIG_TEST(new_rules_start_with_the_next_period),
        RIG_TEST(rules_that_wait_can_be_withdrawn),
        RIG_TEST(an_all_time_board_starts_afresh_with_new_rules),
        RIG_TEST(replays_can_be_hidden_while_the_period_runs),
        RIG_TEST(everyone_is_told_what_became_of_a_run),
        RIG_TEST(a_deleted_board_leaves_nothing),
        RIG_TEST(ranks_agree_with_sorting_as_blocks_split_and_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
