#include "server/boards/moderate.h"
#include "suite.h"

static const tally_run one_press = {.press_count = 1, .presses = {5}};

/* Sends a run with a new ticket to a board that has timing off. */
static json_t *judge_run(const json_t *who, const char *proposal, tally_run played) {
    json_t *granted = rig_ticket(who, proposal);
    return rig_verdict(rig_send(who, granted, rig_record(granted, played)));
}

TEST(one_run_sent_eight_times_is_one_row) {
    rig_board("{'timing': 'off'}");
    json_t *ada = rig_join("Ada");
    json_t *granted = rig_ticket(ada, NULL);
    sr_bytes replay = rig_record(granted, one_press);
    json_t *first = rig_send(ada, granted, replay);
    assert_int_equal(rig.status, 202);
    assert_verdict(first, "pending", "");
    assert_true(json_is_null(json_object_get(first, "score")));
    json_t *judged = rig_verdict(first);
    assert_verdict(judged, "verified", "");
    for (int i = 1; i < 8; i++) {
        assert_true(
            json_equal(rig_send(ada, i % 2 ? granted : rig_ticket(ada, NULL), replay), judged));
        assert_int_equal(rig.status, 200);
    }
    rig_wait_seconds(3 * 86400);
    assert_true(json_equal(rig_send(ada, granted, replay), judged));
    assert_int_equal(rig_count("runs"), 1);
    assert_int_equal(rig_count("entries"), 1);
}

TEST(a_ticket_is_signed_single_use_and_one_players) {
    rig_board("{'timing': 'off'}");
    json_t *ada = rig_join("Ada");
    json_t *granted = rig_ticket(ada, NULL);
    sr_bytes replay = rig_record(granted, one_press);

    char text[TICKET_TEXT_SIZE];
    for (size_t i = 0; json_text_at(granted, "ticket")[i]; i++) {
        snprintf(text, sizeof text, "%s", json_text_at(granted, "ticket"));
        text[i] = text[i] == 'A' ? 'B' : 'A';
        assert_refused(rig_send(ada, rig_keep(json_pack("{s:s}", "ticket", text)), replay), 400,
                       "bad_ticket");
    }
    assert_refused(rig_send(rig_join("Bo"), granted, replay), 403, "not_your_ticket");
    assert_refused(rig_send(NULL, granted, replay), 401, "unauthorized");

    /* None of these spends it. */
    assert_refused(rig_send(ada, granted, (sr_bytes){replay.data, replay.size - 1}), 422,
                   "truncated");
    assert_refused(rig_send(ada, granted, (sr_bytes){replay.data + 1, replay.size - 1}), 422,
                   "not_replay");
    assert_refused(rig_send(ada, granted, (sr_bytes){0}), 422, "not_replay");
    assert_verdict(rig_verdict(rig_send(ada, granted, replay)), "verified", "");
    assert_refused(rig_send(ada, granted, rig_record(granted, (tally_run){0})), 409, "ticket_used");
}

TEST(seeds_and_tickets_come_from_the_secret) {
    rig_board("{}");
    rig_install("{}", (install_desc){.name = "other"});
    json_t *today = rig_ticket(rig_join("Ada"), NULL);
    const char *seed = json_text_at(today, "seed");
    assert_text(rig_ticket(rig_join("Bo"), NULL), "seed", seed);
    assert_text(rig_get("/v1/boards/b"), "seed", seed);
    assert_string_not_equal(json_text_at(rig_get("/v1/boards/other"), "seed"), seed);
    assert_refused(rig_get("/v1/boards/b?period=2026-07-23"), 404, "no_period");
    rig_wait_seconds(86400);
    assert_string_not_equal(json_text_at(rig_get("/v1/boards/b?period=2026-07-23"), "seed"), seed);
    rig_serve(rig.address);
    assert_text(rig_get("/v1/boards/b?period=2026-07-22"), "seed", seed);

    rig_serve(rig_new_database(false));
    rig_board("{}");
    assert_string_not_equal(json_text_at(rig_get("/v1/boards/b?period=2026-07-22"), "seed"), seed);
    assert_refused(rig_send(rig_join("Ada"), today, rig_record(today, one_press)), 400,
                   "bad_ticket");
}

TEST(a_run_must_keep_to_its_ticket_and_board) {
    rig_install("{'timing': 'off', 'max-seconds': 60}",
                (install_desc){.game = "tally", .rules_version = 2, .rate = 60});
    json_t *ada = rig_join("Ada");
    static const struct {
        tally_run played;
        const char *reason;
    } cases[] = {
        {{.header = {.rules = 2, .game = "other"}}, "wrong_game"},
        {{.header = {.rules = 2, .rate = 120}}, "wrong_game"},
        {{.header = {.rules = 2, .seed = 7}}, "wrong_seed"},
        {{.header = {.rules = 2, .param_count = 1, .params = {{"speed", 1}}}}, "wrong_params"},
        {{.header = {.rules = 2, .setup = {(const uint8_t *)"x", 1}}}, "wrong_params"},
        {{.header = {.rules = 2, .cheats = 1}}, "cheat"},
        {{.header = {.rules = 2}, .ticks = 3601}, "too_long"},
        {{.header = {.rules = 2}, .unfinished = true}, "unfinished"},
        {{.header = {.rules = 2}, .ticks = 1, .claimed_score = 6666}, "wrong_result"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *judged = judge_run(ada, NULL, cases[i].played);
        assert_verdict(judged, "rejected", cases[i].reason);
        assert_true(json_is_null(json_object_get(judged, "score")));
    }
    json_t *old = judge_run(ada, NULL, one_press);
    assert_verdict(old, "rejected", "wrong_rules");
    assert_non_null(strstr(json_text_at(old, "message"), "rules 1, and the board plays rules 2"));
    assert_string_equal(rig_entries(rig_get("/v1/boards/b")), "");
    assert_verdict(judge_run(ada, NULL, (tally_run){.header = {.rules = 2}}), "verified", "");
}

TEST(a_board_fixes_or_bounds_parameters) {
    const char *const rules[] = {"lives=3", "aspect=4:3..21:9", NULL};
    rig_install("{'timing': 'off'}", (install_desc){.rules = rules});
    json_t *ada = rig_join("Ada");
    static const char *const refused[] = {
        "{'params': {'lives': 4}}",       "{'params': {'aspect': 1.333}}",
        "{'params': {'aspect': '22:9'}}", "{'params': {'aspect': 'wide'}}",
        "{'params': {'speed': 1}}",
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_refused(rig_ticket(ada, refused[i]), 400, "bad_param");
    }
    assert_refused(rig_ticket(ada, "{'params': [1]}"), 400, "bad_request");

    tally_run wide = {
        .header = {.param_count = 2,
                   .params = {{"aspect", SR_FX_RATIO(21, 9), SR_PARAM_FX}, {"lives", 3}}}};
    assert_verdict(judge_run(ada, NULL, wide), "rejected", "wrong_params");
    assert_verdict(judge_run(ada, "{'params': {'aspect': '21:9'}}", wide), "verified", "");

    /* The bound as the board prints it is itself allowed. */
    json_t *bounds = json_object_get(json_object_get(rig_get("/v1/boards/b"), "params"), "aspect");
    char proposal[64];
    snprintf(proposal, sizeof proposal, "{'params': {'aspect': %.15g}}",
             json_real_value(json_object_get(bounds, "max")));
    wide.ticks = 10;
    assert_verdict(judge_run(ada, proposal, wide), "verified", "");
}

TEST(a_board_fixes_or_bounds_the_setup) {
    rig_board("{'timing': 'off', 'setup': 'YXhl'}");
    json_t *ada = rig_join("Ada");
    tally_run axe = {.header = {.setup = {(const uint8_t *)"axe", 3}}};
    tally_run bow = {.header = {.setup = {(const uint8_t *)"bow", 3}}};
    assert_text(rig_ticket(ada, NULL), "setup", "YXhl");
    assert_refused(rig_ticket(ada, "{'setup': 'Ym93'}"), 400, "bad_setup");
    assert_verdict(judge_run(ada, NULL, bow), "rejected", "wrong_params");
    assert_verdict(judge_run(ada, NULL, axe), "verified", "");

    rig_board("{'max-setup-bytes': 3}");
    assert_verdict(judge_run(ada, "{'setup': 'Ym93'}", bow), "verified", "");
    assert_refused(rig_ticket(ada, "{'setup': 'Ym93cw=='}"), 400, "bad_setup");
    assert_refused(rig_ticket(ada, "{'setup': '*'}"), 400, "bad_request");
}

TEST(the_leaders_replay_is_secret_and_a_copy_if_sent_a_tick_later) {
    rig_board("{'timing': 'off'}");
    json_t *bo = rig_join("Bo");
    tally_run played = {0};
    tally_improvise(&played, 40, 1);
    json_t *leader = judge_run(rig_join("Ada"), NULL, played);
    assert_refused(rig_ask("GET", bo, NULL, "%s", json_text_at(leader, "replay")), 403,
                   "replay_hidden");

    for (uint32_t i = 0; i < played.press_count; i++) {
        played.presses[i]++;
    }
    json_t *copy = judge_run(bo, NULL, played);
    assert_verdict(copy, "flagged", "copy");
    assert_non_null(strstr(json_text_at(copy, "message"), "moves of run 1, 1 tick later"));
    json_t *evidence = json_object_get(copy, "copy");
    assert_number(evidence, "original", 1);
    assert_number(evidence, "shift_ticks", 1);
    assert_in_range(json_integer_at(evidence, "shared_moves"), 60, 80);
    assert_number(evidence, "moves", json_integer_at(evidence, "shared_moves"));
}

TEST(a_removed_run_of_a_banned_player_is_still_an_original) {
    rig_board("{'timing': 'off'}");
    tally_run played = {0};
    tally_improvise(&played, 40, 1);
    json_t *removed = judge_run(rig_join("Ada"), NULL, played);
    assert_true(moderate_remove(rig.db, json_integer_at(removed, "id"), NULL));
    assert_true(moderate_ban(rig.db, json_integer_at(removed, "player"), NULL));
    assert_verdict(judge_run(rig_join("Ada again"), NULL, played), "flagged", "copy");
}

TEST(another_players_inputs_are_flagged) {
    rig_board("{'timing': 'off'}");
    json_t *ada = rig_join("Ada");
    json_t *bo = rig_join("Bo");
    tally_run played = {0};
    tally_improvise(&played, 40, 1);

    /* A forgery that came first does not make the honest run a copy. */
    tally_run forged = played;
    forged.claimed_score = 99;
    assert_verdict(judge_run(bo, NULL, forged), "rejected", "wrong_result");

    /* Both wait at once, and the later one is the copy. */
    json_t *granted = rig_ticket(ada, NULL);
    json_t *original = rig_send(ada, granted, rig_record(granted, played));
    assert_verdict(judge_run(bo, NULL, played), "flagged", "copy");
    assert_verdict(rig_verdict(original), "verified", "");

    played.presses[20]++;
    assert_verdict(judge_run(bo, NULL, played), "flagged", "copy");
    assert_verdict(judge_run(ada, NULL, played), "verified", "");
    assert_string_equal(rig_entries(rig_get("/v1/boards/b")), "1 Ada 40");

    assert_verdict(judge_run(ada, NULL, one_press), "verified", "");
    assert_verdict(judge_run(bo, NULL, one_press), "verified", "");
    assert_verdict(rig_play(bo, 40), "verified", "");
}

int test_tickets(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(one_run_sent_eight_times_is_one_row),
        RIG_TEST(a_ticket_is_signed_single_use_and_one_players),
        RIG_TEST(seeds_and_tickets_come_from_the_secret),
        RIG_TEST(a_run_must_keep_to_its_ticket_and_board),
        RIG_TEST(a_board_fixes_or_bounds_parameters),
        RIG_TEST(a_board_fixes_or_bounds_the_setup),
        RIG_TEST(the_leaders_replay_is_secret_and_a_copy_if_sent_a_tick_later),
        RIG_TEST(a_removed_run_of_a_banned_player_is_still_an_original),
        RIG_TEST(another_players_inputs_are_flagged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
