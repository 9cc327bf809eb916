#include "server/store/players.h"
#include "server/boards/moderate.h"
#include "suite.h"

static json_t *studio_player(const json_t *key, const char *body) {
    return rig_ask("POST", key, body, "/v1/studio/players");
}

static json_t *me(const json_t *who) {
    return rig_ask("GET", who, NULL, "/v1/me");
}

TEST(codes_sign_no_device_out_and_devices_end_no_code) {
    json_t *ada = rig_join("Ada");
    const char *code = "";
    for (int i = 0; i < 20; i++) {
        code = json_text_at(rig_ask("POST", ada, "{}", "/v1/me/codes"), "code");
    }
    assert_text(me(ada), "name", "Ada");
    char body[64];
    snprintf(body, sizeof body, "{'code': '%s'}", code);
    for (int i = 0; i < 20; i++) {
        assert_text(me(rig_ask("POST", NULL, body, "/v1/recoveries")), "name", "Ada");
    }
    assert_int_equal(rig_count("tokens"), 32);
}

TEST(a_studio_gets_the_same_player_back) {
    json_t *key = rig_key("backend", KEY_STUDIO);
    assert_refused(studio_player(key, "{'account': 'steam:1'}"), 400, "bad_name");
    json_t *first = studio_player(key, "{'account': 'steam:1', 'name': 'Ada'}");
    assert_int_equal(rig.status, 201);
    json_t *again = studio_player(key, "{'account': 'steam:1'}");
    assert_int_equal(rig.status, 200);
    assert_number(me(again), "id", json_integer_at(first, "id"));
    assert_text(me(first), "name", "Ada");
    json_t *other = studio_player(key, "{'account': 'steam:2', 'name': 'Ada'}");
    assert_int_not_equal(json_integer_at(other, "id"), json_integer_at(first, "id"));

    json_t *only = studio_player(key, "{'account': 'steam:1', 'name': 'Ada L', 'revoke': true}");
    assert_text(me(only), "name", "Ada L");
    assert_refused(me(first), 401, "unauthorized");
    assert_refused(me(again), 401, "unauthorized");
    assert_text(me(other), "name", "Ada");

    assert_refused(studio_player(only, "{'account': 'steam:2'}"), 401, "unauthorized");
    assert_refused(me(key), 401, "unauthorized");
    rig_key("backend", KEY_STUDIO);
    assert_refused(studio_player(key, "{'account': 'steam:1'}"), 401, "unauthorized");
    rig.shared->config.studio_only = true;
    assert_refused(rig_ask("POST", NULL, "{'name': 'Bo'}", "/v1/players"), 403, "studio_only");
}

TEST(a_ban_can_be_undone_and_erasing_leaves_nothing) {
    rig_board("{}");
    json_t *ada = studio_player(rig_key("backend", KEY_STUDIO), "{'account': 'a', 'name': 'Ada'}");
    int64_t id = json_integer_at(ada, "id");
    rig_play(ada, 30);
    rig_wait_seconds(86400);
    json_t *best = rig_play(ada, 31);
    json_t *granted = rig_ticket(ada, NULL);
    sr_bytes replay = rig_record(granted, (tally_run){.press_count = 1});
    rig_wait_seconds(60);
    rig_send(ada, granted, replay);
    rig_finish(ada, rig_ticket(ada, NULL), replay);

    assert_true(moderate_ban(rig.db, id, NULL));
    assert_true(rig_work());
    assert_int_equal(rig_count("entries"), 0);
    assert_refused(rig_ticket(ada, NULL), 403, "banned");
    assert_refused(rig_get("%s", json_text_at(best, "replay")), 403, "replay_hidden");
    assert_true(moderate_unban(rig.db, id, NULL));
    assert_string_equal(rig_entries(rig_get("/v1/boards/b")), "1 Ada 31");
    assert_string_equal(rig_entries(rig_get("/v1/boards/b?period=2026-07-22")), "1 Ada 30");

    granted = rig_ticket(ada, NULL);
    rig_wait_seconds(60);
    rig_send(ada, granted, rig_record(granted, (tally_run){0}));
    assert_number(json_array_get(rig_keep(moderate_find_players(rig.db, "a", NULL)), 0), "id", id);
    static const char *const tables[] = {"players", "accounts", "tokens", "runs",    "replays",
                                         "jobs",    "finishes", "marks",  "entries", "blocks"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        assert_true(rig_count(tables[i]) > 0);
    }
    assert_true(moderate_erase(rig.db, id, NULL));
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        assert_int_equal(rig_count(tables[i]), 0);
    }
    assert_false(moderate_erase(rig.db, id, NULL));
    assert_true(json_integer_at(rig_join("Bo"), "id") > id);
}

TEST(rates_are_limited_for_each_player_and_address) {
    rig_board("{}");
    rig.shared->config.player_rate = 3;
    rig.shared->config.join_rate = 2;
    json_t *ada = rig_join("Ada");
    json_t *bo = rig_join("Bo");
    assert_refused(rig_ask("POST", NULL, "{'name': 'Cy'}", "/v1/players"), 429, "rate_limited");
    for (int i = 0; i < 3; i++) {
        assert_text(rig_ticket(ada, NULL), "board", "b");
    }
    assert_refused(rig_ticket(ada, NULL), 429, "rate_limited");
    assert_text(rig_ticket(bo, NULL), "board", "b");
    rig_wait_seconds(20);
    assert_text(rig_ticket(ada, NULL), "board", "b");
    assert_refused(rig_ticket(ada, NULL), 429, "rate_limited");
}

int test_players(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(codes_sign_no_device_out_and_devices_end_no_code),
        RIG_TEST(a_studio_gets_the_same_player_back),
        RIG_TEST(a_ban_can_be_undone_and_erasing_leaves_nothing),
        RIG_TEST(rates_are_limited_for_each_player_and_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
