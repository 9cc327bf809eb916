/* What the operator's page and a player's own page are made of. */
#include "server/boards/moderate.h"
#include "server/maintenance.h"
#include "server/routes/client_name.h"
#include "server/store/desyncs.h"
#include "server/store/players.h"
#include "suite.h"

#define IPHONE                                                                                     \
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like "    \
    "Gecko) CriOS/126.0.6478.54 Mobile/15E148 Safari/604.1"
#define ANDROID                                                                                    \
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 "  \
    "Mobile Safari/537.36"

static json_t *operate(const json_t *key, const char *kind, const json_t *about, const char *verb) {
    return rig_ask("POST", key, NULL, "/v1/operator/%s/%lld/%s", kind, json_integer_at(about, "id"),
                   verb);
}

static json_t *item(const json_t *object, const char *key, size_t index) {
    return json_array_get(json_object_get(object, key), index);
}

static json_t *send_after(const json_t *who, double seconds, tally_run played) {
    json_t *granted = rig_ticket(who, NULL);
    rig_wait_seconds(seconds);
    return rig_verdict(rig_send(who, granted, rig_record(granted, played)));
}

TEST(only_an_operators_key_opens_the_operators_routes) {
    rig_board("{}");
    json_t *ada = rig_join("Ada");
    json_t *played = rig_play(ada, 5);
    json_t *studio = rig_key("backend", KEY_STUDIO);
    assert_refused(rig_ask("GET", studio, NULL, "/v1/operator/queue"), 404, "no_operator");

    json_t *key = rig_key("desk", KEY_OPERATOR);
    const json_t *strangers[] = {NULL, ada, studio};
    for (size_t i = 0; i < 3; i++) {
        static const char *const paths[] = {"queue", "flagged", "desyncs", "runs/1"};
        for (size_t j = 0; j < 4; j++) {
            assert_refused(rig_ask("GET", strangers[i], NULL, "/v1/operator/%s", paths[j]), 401,
                           "wrong_key");
        }
        assert_refused(operate(strangers[i], "runs", played, "approve"), 401, "wrong_key");
        assert_refused(operate(strangers[i], "runs", played, "remove"), 401, "wrong_key");
        assert_refused(operate(strangers[i], "players", ada, "ban"), 401, "wrong_key");
        assert_refused(operate(strangers[i], "players", ada, "unban"), 401, "wrong_key");
    }
    assert_refused(rig_ask("GET", studio, NULL, "/v1/runs/1/replay"), 403, "replay_hidden");
    rig_ask("GET", key, NULL, "/v1/runs/1/replay");
    assert_int_equal(rig.status, 200);
    assert_refused(rig_ask("POST", key, "{'account': '1', 'name': 'Bo'}", "/v1/studio/players"),
                   401, "unauthorized");
}

TEST(flagged_runs_come_with_evidence_and_can_be_settled) {
    rig_board("{}");
    json_t *key = rig_key("desk", KEY_OPERATOR);
    json_t *ada = rig_join("Ada");
    tally_run played = {0};
    tally_improvise(&played, 40, 1);
    json_t *slow = send_after(ada, 100, played);
    json_t *copy = send_after(rig_join("Bo"), 60, played);
    json_t *hasty = send_after(rig_join("Cy"), 1, played);

    json_t *flagged = rig_ask("GET", key, NULL, "/v1/operator/flagged");
    assert_int_equal(json_array_size(json_object_get(flagged, "cases")), 2);
    json_t *pace = rig_keep(json_pack("[[i,i,i],[i,i,i]]", 0, 0, 0, 60000, 0, 100000));
    assert_true(json_equal(json_object_get(item(flagged, "cases", 0), "pace"), pace));
    json_t *copied = item(flagged, "cases", 1);
    assert_number(item(copied, "moves", 0), "tick", played.presses[0]);
    assert_text(item(copied, "moves", 0), "input", "tap");
    assert_true(
        json_equal(json_object_get(copied, "moves"), json_object_get(copied, "original_moves")));

    assert_refused(operate(key, "runs", hasty, "approve"), 409, "unproven");
    operate(key, "runs", slow, "approve");
    operate(key, "runs", copy, "remove");
    assert_null(item(rig_ask("GET", key, NULL, "/v1/operator/flagged"), "cases", 0));
    assert_string_equal(rig_entries(rig_get("/v1/boards/b")), "1 Ada 40");
    operate(key, "players", ada, "ban");
    assert_string_equal(rig_entries(rig_get("/v1/boards/b")), "");
    operate(key, "players", ada, "unban");
    assert_string_equal(rig_entries(rig_get("/v1/boards/b")), "1 Ada 40");

    assert_true(moderate_erase(rig.db, json_integer_at(ada, "id"), NULL));
    assert_int_equal(rig_count("evidence"), 0);
    assert_refused(operate(key, "players", ada, "ban"), 404, "no_player");
}

TEST(flagged_runs_come_a_page_at_a_time) {
    rig_board("{}");
    json_t *key = rig_key("desk", KEY_OPERATOR);
    for (int i = 0; i < 11; i++) {
        send_after(rig_join("Ada"), 100, (tally_run){0});
    }
    assert_true(
        json_is_true(json_object_get(rig_ask("GET", key, NULL, "/v1/operator/flagged"), "more")));
    json_t *last = rig_ask("GET", key, NULL, "/v1/operator/flagged?after=10");
    assert_number(json_object_get(item(last, "cases", 0), "run"), "id", 11);
    assert_true(json_is_false(json_object_get(last, "more")));
}

static json_t *list_desyncs(int64_t board_id, int64_t latest_runs) {
    store_begin(rig.db, STORE_READ);
    json_t *groups = rig_keep(desyncs_list(rig.db, board_id, latest_runs));
    assert_true(store_commit(rig.db, NULL));
    return groups;
}

TEST(desyncs_are_grouped_by_client_and_first_tick) {
    rig_board("{}");
    json_t *ada = rig_join("Ada");
    rig.user_agent = ANDROID;
    rig_play(ada, 3);
    rig.user_agent = IPHONE;
    rig_play(ada, 4);
    send_after(ada, 60, (tally_run){.drifts_at = 700});
    send_after(ada, 60, (tally_run){.drifts_at = 100});
    json_t *latest = send_after(rig_join("Bo"), 60, (tally_run){.drifts_at = 650});
    assert_verdict(send_after(ada, 1, (tally_run){0}), "rejected", "too_fast");

    json_t *groups = list_desyncs(0, DEFAULT_DESYNC_RUNS);
    assert_int_equal(json_array_size(groups), 1);
    json_t *group = json_array_get(groups, 0);
    assert_text(group, "client", "Safari on iOS");
    assert_number(group, "runs", 4);
    assert_number(group, "desyncs", 3);
    assert_number(group, "players", 2);
    assert_text(item(group, "diverged", 0), "when", "in ticks 600 to 899");
    assert_number(item(group, "diverged", 0), "desyncs", 2);
    assert_number(item(group, "diverged", 0), "run", json_integer_at(latest, "id"));
    assert_text(item(group, "diverged", 1), "when", "in ticks 0 to 299");

    assert_true(json_equal(list_desyncs(1, DEFAULT_DESYNC_RUNS), groups));
    assert_int_equal(json_array_size(list_desyncs(2, DEFAULT_DESYNC_RUNS)), 0);
    assert_number(json_array_get(list_desyncs(0, 2), 0), "desyncs", 1);

    rig_wait_seconds(8 * 86400);
    while (maintenance_tidy(rig.shared, rig.db)) {
    }
    json_t *pruned = item(json_array_get(list_desyncs(0, 10), 0), "diverged", 0);
    assert_true(json_is_null(json_object_get(pruned, "run")));
    assert_true(json_is_false(json_object_get(rig_verdict(latest), "has_replay")));
}

TEST(a_client_is_named_coarsely_and_in_plain_text) {
    static const char *const cases[][2] = {
        {ANDROID, "Chromium on Android"},
        {"Mozilla/5.0 (Windows NT 10.0; rv:128.0) Gecko/20100101 Firefox/128.0",
         "Firefox on Windows"},
        {"Mozilla/5.0", "A browser on another system"},
        {"samerun/2.0.0 (Linux aarch64)", "samerun/2.0.0 (Linux aarch64)"},
        {"a\tb\xff", "a?b?"},
        {NULL, ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char name[CLIENT_NAME_SIZE];
        client_name(cases[i][0], name);
        assert_string_equal(name, cases[i][1]);
    }
}

static void assert_streak(const json_t *who, int days, int best_days, bool today) {
    json_t *streak = json_object_get(rig_ask("GET", who, NULL, "/v1/me/runs"), "streak");
    assert_number(streak, "days", days);
    assert_number(streak, "best_days", best_days);
    assert_int_equal(json_is_true(json_object_get(streak, "today")), today);
}

TEST(a_streak_lasts_until_a_whole_day_is_missed) {
    rig_board("{}");
    json_t *ada = rig_join("Ada");
    assert_streak(ada, 0, 0, false);
    rig_play(ada, 1);
    rig_play(ada, 2);
    assert_streak(ada, 1, 1, true);
    rig.now_ms = JULY_22_2026_MS + 2 * MS_PER_DAY - 30 * MS_PER_SECOND;
    rig_play(ada, 3); /* which ends after midnight */
    assert_streak(ada, 2, 2, false);
    assert_verdict(send_after(ada, 100, (tally_run){0}), "flagged", "too_slow");
    rig_wait_seconds(86400);
    assert_streak(ada, 0, 2, false);
    rig_play(ada, 4);
    assert_streak(ada, 1, 2, true);
}

TEST(a_player_sees_their_own_runs_even_when_banned) {
    rig_board("{}");
    json_t *ada = rig_join("Ada");
    rig_play(rig_join("Bo"), 1);
    for (int i = 0; i < 26; i++) {
        send_after(ada, 1, (tally_run){0});
    }
    assert_true(moderate_ban(rig.db, json_integer_at(ada, "id"), NULL));
    json_t *first = rig_ask("GET", ada, NULL, "/v1/me/runs");
    assert_number(item(first, "runs", 0), "id", 27);
    assert_true(json_is_true(json_object_get(first, "more")));
    json_t *second = rig_ask("GET", ada, NULL, "/v1/me/runs?before=3");
    assert_number(item(second, "runs", 0), "id", 2);
    assert_null(item(second, "runs", 1));
    assert_refused(rig_get("/v1/me/runs"), 401, "unauthorized");
}

int test_operator(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(only_an_operators_key_opens_the_operators_routes),
        RIG_TEST(flagged_runs_come_with_evidence_and_can_be_settled),
        RIG_TEST(flagged_runs_come_a_page_at_a_time),
        RIG_TEST(desyncs_are_grouped_by_client_and_first_tick),
        cmocka_unit_test(a_client_is_named_coarsely_and_in_plain_text),
        RIG_TEST(a_streak_lasts_until_a_whole_day_is_missed),
        RIG_TEST(a_player_sees_their_own_runs_even_when_banned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
