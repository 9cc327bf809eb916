#include "common/file.h"
#include "server/boards/moderate.h"
#include "suite.h"

#include <stdlib.h>
#include <time.h>

/* A new player's run of 60 s, sent `seconds` after its ticket. */
static json_t *sent_after(double seconds, tally_run played) {
    json_t *who = rig_join("Ada");
    json_t *granted = rig_ticket(who, NULL);
    rig_wait_seconds(seconds);
    return rig_verdict(rig_send(who, granted, rig_record(granted, played)));
}

TEST(a_run_takes_about_its_own_length) {
    rig_board("{}");
    static const struct {
        double seconds;
        uint32_t paused_ms;
        const char *status, *reason;
    } cases[] = {
        {30, 0, "rejected", "too_fast"},
        {55.79, 0, "rejected", "too_fast"},
        {55.8, 0, "verified", ""},
        {61, 0, "verified", ""},
        {66, 0, "verified", ""},
        {66.01, 0, "flagged", "too_slow"},
        {75, 0, "flagged", "too_slow"},
        {100, 0, "flagged", "too_slow"},
        {111, 45000, "verified", ""},
        {112, 45000, "flagged", "too_slow"},
        {361, 301000, "flagged", "long_pause"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_verdict(sent_after(cases[i].seconds, (tally_run){.paused_ms = cases[i].paused_ms}),
                       cases[i].status, cases[i].reason);
    }
    /* A replay that states a higher rate does not get to be shorter. */
    assert_verdict(sent_after(4, (tally_run){.header = {.rate = 1000}}), "rejected", "wrong_game");

    rig_board("{'timing': 'off'}");
    assert_verdict(sent_after(0, (tally_run){0}), "verified", "");
    assert_verdict(sent_after(9000, (tally_run){.paused_ms = 900000}), "verified", "");
}

TEST(a_flagged_run_ranks_once_approved) {
    rig_board("{}");
    json_t *flagged = sent_after(150, (tally_run){.press_count = 1});
    assert_number(flagged, "score", 1);
    assert_true(json_is_null(json_object_get(flagged, "rank")));
    assert_string_equal(rig_entries(rig_get("/v1/boards/b")), "");
    assert_true(
        json_equal(json_array_get(rig_keep(moderate_list_flagged(rig.db, 0, NULL)), 0), flagged));

    assert_true(moderate_approve(rig.db, json_integer_at(flagged, "id"), NULL));
    assert_verdict(rig_verdict(flagged), "verified", "");
    assert_string_equal(rig_entries(rig_get("/v1/boards/b")), "1 Ada 1");
    assert_int_equal(json_array_size(rig_keep(moderate_list_flagged(rig.db, 0, NULL))), 0);

    json_t *forged = sent_after(150, (tally_run){.claimed_score = 6666});
    assert_verdict(forged, "rejected", "wrong_result");
    assert_false(moderate_approve(rig.db, json_integer_at(forged, "id"), NULL));
}

TEST(a_reported_finish_stops_the_clock) {
    rig_board("{}");
    json_t *ada = rig_join("Ada");
    json_t *granted = rig_ticket(ada, NULL);
    sr_bytes replay = rig_record(granted, (tally_run){.press_count = 1});
    sr_bytes better = rig_record(granted, (tally_run){.press_count = 2, .presses = {1, 9}});
    rig_wait_seconds(61);
    json_t *noted = rig_finish(ada, granted, replay);
    assert_number(noted, "send_by_ms", rig.now_ms + MS_PER_DAY);

    /* By now the period is long over. */
    rig_wait_seconds(20 * 3600);
    assert_true(json_equal(rig_finish(ada, granted, replay), noted));
    assert_refused(rig_finish(ada, granted, better), 409, "ticket_used");
    json_t *mismatch = rig_send(ada, granted, better);
    assert_refused(mismatch, 409, "ticket_used");
    assert_non_null(strstr(json_text_at(mismatch, "message"), "finish was reported with digest"));
    json_t *judged = rig_verdict(rig_send(ada, granted, replay));
    assert_verdict(judged, "verified", "");
    assert_text(judged, "period", "2026-07-22");
    assert_int_equal(rig_count("finishes"), 0);

    granted = rig_ticket(ada, NULL);
    replay = rig_record(granted, (tally_run){0});
    rig_wait_seconds(5);
    rig_finish(ada, granted, replay);
    rig_wait_seconds(56);
    assert_verdict(rig_send(ada, granted, replay), "rejected", "too_fast");

    granted = rig_ticket(ada, NULL);
    rig_wait_seconds(61);
    rig_finish(ada, granted, replay);
    rig_wait_seconds(86401);
    assert_refused(rig_send(ada, granted, replay), 410, "ticket_expired");
}

/* Reports the start of a run, and returns the line that would go with its replay. */
static const char *receipt_of_start(sr_bytes replay, int64_t at_ms) {
    sr_player *playback = sr_player_create(replay.data, replay.size, NULL);
    sr_receipt report = {0};
    memcpy(report.code, sr_input_hash_begin(playback).bytes, sizeof report.code);
    sr_player_destroy(playback);
    char text[SR_RECEIPT_TEXT_SIZE];
    sr_receipt_format(&report, SR_RECEIPT_REPORT, text);
    rig.now_ms = at_ms;
    rig_ask("POST", NULL, text, "/v1/receipts");
    assert_int_equal(rig.status, 200);
    return json_string_value(
        rig_keep(json_sprintf("%.*s.20\n", (int)rig.body.size, rig.body.data)));
}

static json_t *send_with(const char *receipts, const json_t *who, const json_t *granted,
                         sr_bytes replay) {
    sr_writer body = {0};
    sr_put_raw(&body, receipts, strlen(receipts));
    sr_put_raw(&body, replay.data, replay.size);
    json_t *ticket = rig_keep(json_pack(
        "{s:o}", "ticket",
        json_sprintf("%s&receipts_bytes=%zu", json_text_at(granted, "ticket"), strlen(receipts))));
    json_t *sent = rig_send(who, ticket, sr_writer_bytes(&body));
    sr_writer_free(&body);
    return sent;
}

/* A run that starts 100 s after its ticket passes only by a receipt of its start. */
TEST(only_a_true_receipt_of_the_same_run_counts) {
    rig_board("{}");
    enum {
        TRUE_ONE,
        OTHER_WORLD,
        OTHER_TIME,
        WAY_COUNT
    };
    for (int way = TRUE_ONE; way < WAY_COUNT; way++) {
        json_t *who = rig_join("Ada");
        json_t *granted = rig_ticket(who, NULL);
        sr_bytes replay = rig_record(granted, (tally_run){0});
        sr_bytes reported =
            way == OTHER_WORLD ? rig_record(granted, (tally_run){.header.seed = 1}) : replay;
        char line[SR_RECEIPT_TEXT_SIZE];
        snprintf(line, sizeof line, "%s", receipt_of_start(reported, rig.now_ms + 100000));
        char *digit = &line[strlen(line) - strlen("0.20\n")];
        *digit = (char)(*digit + (way == OTHER_TIME));
        rig_wait_seconds(60);
        assert_refused(send_with("<html>", who, granted, replay), 400, "bad_request");
        assert_verdict(rig_verdict(send_with(line, who, granted, replay)),
                       way == TRUE_ONE ? "verified" : "flagged",
                       way == TRUE_ONE ? "" : "unwitnessed");
    }
}

TEST(a_report_needs_no_database) {
    request asked = {.method = "POST",
                     .path = "/v1/receipts",
                     .address = "here",
                     .body = bytes_of_text("120.0.0.0.0123456789abcdef0123456789abcdef")};
    /* Nor is it held to the limit on addresses. */
    for (int64_t i = 0; i <= rig.shared->config.address_rate; i++) {
        response answered;
        api_answer(rig.shared, NULL, &asked, &answered);
        assert_int_equal(answered.status, 200);
        file_free(answered.body);
    }
    assert_refused(rig_ask("POST", NULL, "120", "/v1/receipts"), 400, "bad_request");
}

TEST(a_ticket_can_be_asked_for_twice_and_dates_from_its_stamp) {
    rig_board("{}");
    json_t *ada = rig_join("Ada");
    const char *stamp = json_text_at(rig_get("/v1/boards/b"), "stamp");
    const char *asked =
        json_string_value(rig_keep(json_sprintf("{'key': 'k', 'stamp': '%s'}", stamp)));
    json_t *granted = rig_ticket(ada, asked);
    rig_wait_seconds(86400);
    assert_true(json_equal(rig_ticket(ada, asked), granted));
    assert_text(granted, "period", "2026-07-22");
    assert_string_not_equal(json_text_at(rig_ticket(rig_join("Bo"), asked), "ticket"),
                            json_text_at(granted, "ticket"));
    assert_refused(rig_ticket(ada, "{'stamp': '0.0.0.0.0123456789abcdef0123456789abcdef.1'}"), 400,
                   "bad_ticket");
}

static void check_midnight_in(const char *zone) {
    setenv("TZ", zone, true);
    tzset();
    json_t *who = rig_join(zone);
    rig.now_ms = INT64_C(1784764799000);
    json_t *before = rig_ticket(who, NULL);
    json_t *spare = rig_ticket(who, NULL);
    rig.now_ms = INT64_C(1784764800000);
    assert_text(before, "period", "2026-07-22");
    assert_text(rig_ticket(who, NULL), "period", "2026-07-23");

    rig.now_ms = json_integer_at(before, "expires_ms");
    assert_int_equal(rig.now_ms, INT64_C(1784764800000) + 600 * MS_PER_SECOND);
    assert_text(rig_verdict(rig_send(who, before, rig_record(before, (tally_run){0}))), "period",
                "2026-07-22");
    rig.now_ms++;
    assert_refused(rig_send(who, spare, rig_record(spare, (tally_run){.ticks = 9})), 410,
                   "ticket_expired");
}

TEST(a_run_belongs_to_its_tickets_day) {
    rig_board("{'timing': 'off', 'grace-seconds': 600}");
    check_midnight_in("EAST-14");
    check_midnight_in("WEST+8");
    assert_string_equal(rig_entries(rig_get("/v1/boards/b")), "");
    assert_string_equal(rig_entries(rig_get("/v1/boards/b?period=2026-07-22")),
                        "1 EAST-14 0, 2 WEST+8 0");
}

int test_timing(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_run_takes_about_its_own_length),
        RIG_TEST(a_flagged_run_ranks_once_approved),
        RIG_TEST(a_reported_finish_stops_the_clock),
        RIG_TEST(only_a_true_receipt_of_the_same_run_counts),
        RIG_TEST(a_report_needs_no_database),
        RIG_TEST(a_ticket_can_be_asked_for_twice_and_dates_from_its_stamp),
        RIG_TEST(a_run_belongs_to_its_tickets_day),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
