#include "internal.h"
#include "test.h"
#include "toy.h"

#include <stdio.h>

#define NS_PER_MS INT64_C(1000000)

static const char *hex_of(sr_sha256 hash) {
    static char text[2 * sizeof hash + 1];
    for (size_t i = 0; i < sizeof hash; i++) {
        snprintf(text + 2 * i, 3, "%02x", hash.bytes[i]);
    }
    return text;
}

TEST(sha256_agrees_with_sha256sum_at_each_kind_of_padding) {
    static const struct {
        size_t size;
        const char *hash;
    } cases[] = {
        {0, "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"},
        {55, "9f4390f8d30c2dd92ec9f095b65e2b9ae9b0a925a5258e241c9f1e910f734318"},
        {56, "b35439a4ac6f0948b6d6f9e3c6af0f5f590ce20f1bde7090ef7970686ec6738a"},
        {64, "ffe054fe7ae0cb6dc65c3af9b61d5209f439851db43d0ba5997337df154668eb"},
        {200, "c2a908d98f5df987ade41b5fce213067efbcc21ef2240212a41e54b5e7c28ae5"},
    };
    uint8_t letters[200];
    memset(letters, 'a', sizeof letters);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(hex_of(sr_sha256_of((sr_bytes){letters, cases[i].size})),
                            cases[i].hash);
    }
}

static sr_receipt parsed(const char *text, sr_receipt_form expected) {
    sr_bytes bytes = {(const uint8_t *)text, strlen(text)};
    sr_receipt receipt;
    assert_int_equal(sr_receipt_parse(&bytes, &receipt), expected);
    return receipt;
}

static bool answer(sr_progress *progress, const char *report, int64_t now_ms) {
    char receipt[2 * SR_RECEIPT_TEXT_SIZE];
    snprintf(receipt, sizeof receipt, "%s.%lld", report, (long long)now_ms);
    return sr_progress_add_receipt(progress, receipt, now_ms);
}

TEST(reports_commit_to_the_inputs_that_the_replay_has) {
    sr_run *run = toy_start(1, 400, (sr_run_desc){.rollback_ticks = 8});
    sr_progress *progress = sr_progress_create(sr_run_recorder(run), NULL, NULL);
    sr_rng script = sr_rng_stream(1, "script");
    sr_receipt reports[8];
    size_t count = 0;
    sr_bytes replay = {0};
    for (int64_t now_ms = 0; !replay.size; now_ms += 16) {
        if (sr_run_is_over(run)) {
            replay = sr_run_finish(run, NULL);
        }
        const char *report = sr_progress_poll(progress, now_ms);
        if (report) {
            reports[count++] = parsed(report, SR_RECEIPT_REPORT);
        }
        if (sr_run_tick(run) == 50) {
            toy_play(run, &script, 6);
            assert_true(sr_run_rollback(run, 5, NULL));
        }
        toy_play(run, &script, 1);
    }
    assert_null(sr_progress_poll(progress, 9000));

    static const uint32_t ticks[] = {0, 120, 240, 360, 400};
    assert_int_equal(count, COUNT_OF(ticks));
    sr_player *player = sr_player_create(replay.data, replay.size, NULL);
    sr_sha256 hash = sr_input_hash_begin(player);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(reports[i].position.tick, ticks[i]);
        sr_input_hash_advance(&hash, player, ticks[i]);
        assert_memory_equal(reports[i].code, hash.bytes, SR_RECEIPT_CODE_BYTES);
        assert_true(i == 0 ||
                    memcmp(reports[i].code, reports[i - 1].code, SR_RECEIPT_CODE_BYTES) != 0);
    }
    sr_player_destroy(player);
    sr_progress_destroy(progress);
    sr_run_destroy(run);
}

TEST(only_the_receipt_of_an_open_report_is_taken) {
    sr_run *run = toy_start(1, 400, (sr_run_desc){0});
    sr_progress *progress = sr_progress_create(sr_run_recorder(run), NULL, NULL);
    const char *report = sr_progress_poll(progress, 0);
    sr_run_step(run);
    sr_error error;
    assert_null(sr_progress_create(sr_run_recorder(run), NULL, &error));
    assert_error(error, SR_ERROR_INVALID, "before its first tick");
    sr_run_destroy(run);

    assert_false(sr_progress_add_receipt(progress, "<html>Sign in to the Wi-Fi</html>", 5));
    assert_false(sr_progress_add_receipt(progress, report, 5));
    assert_false(answer(progress, "7.0.0.0.0123456789abcdef0123456789abcdef", 5));
    assert_true(answer(progress, report, 5));
    assert_false(answer(progress, report, 6));
    assert_int_equal(parsed(sr_progress_receipts(progress), SR_RECEIPT_RETURNED).delay_ms, 5);
    sr_progress_destroy(progress);
}

TEST(the_pause_allowance_counts_down) {
    sr_run *run = toy_start(1, 400, (sr_run_desc){0});
    sr_progress *progress =
        sr_progress_create(sr_run_recorder(run), &(sr_pace_limits){105, 3, 10, 0}, NULL);
    sr_run_advance(run, 0);
    sr_progress_poll(progress, 0);
    sr_clock_pause(sr_run_clock(run), 0);
    assert_null(sr_progress_poll(progress, 0));
    assert_null(sr_progress_poll(progress, 4000));
    sr_progress_status status;
    sr_progress_get_status(progress, 4000, &status);
    assert_true(status.pause_left_ms == 6000 && status.pauses_left == 4 && !status.risk);
    sr_progress_get_status(progress, 10001, &status);
    assert_true(status.pause_left_ms == 0 && status.risk == SR_RISK_LONG_PAUSE);

    sr_clock_resume(sr_run_clock(run), 4000 * NS_PER_MS);
    sr_run_advance(run, 4100 * NS_PER_MS);
    sr_progress_poll(progress, 4100);
    sr_progress_get_status(progress, 4200, &status);
    assert_true(status.pause_left_ms == 6000 && status.pauses_left == 4 && !status.risk);
    sr_progress_destroy(progress);
    sr_run_destroy(run);
}

TEST(a_run_that_is_said_to_be_paused_for_too_long_is) {
    for (int64_t stutter_ms = 0; stutter_ms <= 3000; stutter_ms += 50) {
        sr_run *run = toy_start(1, 400, (sr_run_desc){0});
        sr_progress *progress =
            sr_progress_create(sr_run_recorder(run), &(sr_pace_limits){105, 3, 10, 0}, NULL);
        sr_run_advance(run, 0);
        sr_progress_poll(progress, 0);
        sr_run_advance(run, stutter_ms / 2 * NS_PER_MS);
        sr_clock_pause(sr_run_clock(run), stutter_ms * NS_PER_MS);
        sr_progress_status status = {0};
        int64_t now_ms = stutter_ms;
        while (status.risk != SR_RISK_LONG_PAUSE) {
            sr_progress_poll(progress, now_ms += 10);
            sr_progress_get_status(progress, now_ms, &status);
        }
        assert_true(now_ms <= stutter_ms + 10050);

        sr_clock_resume(sr_run_clock(run), now_ms * NS_PER_MS);
        sr_run_advance(run, (now_ms + 20) * NS_PER_MS);
        sr_progress_poll(progress, now_ms + 20);
        sr_progress_get_status(progress, now_ms + 20, &status);
        assert_int_equal(status.risk, SR_RISK_LONG_PAUSE);
        sr_progress_destroy(progress);
        sr_run_destroy(run);
    }
}

TEST(a_long_run_keeps_its_first_and_last_receipts_within_the_limit) {
    sr_header header = {.game = "long", .rate = 1};
    sr_recorder *recorder = sr_recorder_create(&(sr_recorder_desc){.header = &header}, NULL);
    sr_progress *progress = sr_progress_create(recorder, NULL, NULL);
    for (int64_t tick = 0; tick <= 5000; tick++) {
        const char *report = sr_progress_poll(progress, tick * 1000);
        assert_true(!report || answer(progress, report, tick * 1000));
        sr_recorder_next(recorder);
        sr_recorder_commit(recorder, 0);
    }
    const char *receipts = sr_progress_receipts(progress);
    sr_bytes text = {(const uint8_t *)receipts, strlen(receipts)};
    size_t count = 0;
    uint32_t tick = 0;
    for (sr_receipt each; sr_receipt_parse(&text, &each) == SR_RECEIPT_RETURNED; count++) {
        assert_true(count == 0 ? each.position.tick == 0 : each.position.tick > tick);
        tick = each.position.tick;
    }
    assert_int_equal(tick, 5000);
    assert_in_range(count, SR_MAX_RECEIPTS / 2, SR_MAX_RECEIPTS);
    sr_progress_destroy(progress);
    sr_recorder_destroy(recorder);
}

TEST(a_late_report_is_no_evidence_if_a_later_one_is_on_pace) {
    const sr_pace_limits limits = SR_DEFAULT_PACE_LIMITS;
    const sr_witness moments[] = {
        {{.tick = 0}, 0, 0}, {{.tick = 2}, 9000, 0}, {{.tick = 10}, 10000, 0}};
    assert_true(sr_pace_judge(moments, 2, 1, &limits).too_slow);
    assert_false(sr_pace_judge(moments, 3, 1, &limits).too_slow);
}

TEST(a_long_run_saves_up_no_time_for_its_hard_part) {
    const sr_pace_limits limits = SR_DEFAULT_PACE_LIMITS;
    /* Its last 10 s take 20, which is well within 5% of the whole. */
    const sr_witness moments[] = {
        {{.tick = 0}, 0, 0}, {{.tick = 590}, 590000, 0}, {{.tick = 600}, 610000, 0}};
    sr_pace pace = sr_pace_judge(moments, 3, 1, &limits);
    assert_true(pace.too_slow && pace.slow_from == 1 && pace.slow_to == 2);
    assert_false(sr_pace_judge((sr_witness[]){moments[0], moments[2]}, 2, 1, &limits).too_slow);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sha256_agrees_with_sha256sum_at_each_kind_of_padding),
        cmocka_unit_test(reports_commit_to_the_inputs_that_the_replay_has),
        cmocka_unit_test(only_the_receipt_of_an_open_report_is_taken),
        cmocka_unit_test(the_pause_allowance_counts_down),
        cmocka_unit_test(a_run_that_is_said_to_be_paused_for_too_long_is),
        cmocka_unit_test(a_long_run_keeps_its_first_and_last_receipts_within_the_limit),
        cmocka_unit_test(a_late_report_is_no_evidence_if_a_later_one_is_on_pace),
        cmocka_unit_test(a_long_run_saves_up_no_time_for_its_hard_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
