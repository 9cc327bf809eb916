#include "test.h"
#include "toy.h"

#define MS INT64_C(1000000)
#define SECOND (1000 * MS)
/* Hosts' clocks start anywhere. */
#define ORIGIN (INT64_C(987654321) * SECOND + 17)

TEST(no_drift_in_an_hour_at_any_refresh_rate) {
    /* 59.94 Hz is 60000 / 1001. */
    const int64_t hertz[][2] = {{60000, 1001}, {144, 1}};
    for (size_t i = 0; i < COUNT_OF(hertz); i++) {
        sr_clock *clock = sr_clock_create(60, 0);
        int64_t ticks = 0;
        int64_t naive_ticks = 0;
        int64_t naive_spare_ms = 0;
        int64_t before_ns = 0;
        for (int64_t frame = 0; before_ns < 3600 * SECOND; frame++) {
            int64_t now_ns = frame * hertz[i][1] * SECOND / hertz[i][0];
            ticks += sr_clock_advance(clock, ORIGIN + now_ns);
            assert_int_equal(ticks, now_ns * 60 / SECOND);
            naive_spare_ms += (now_ns - before_ns + MS / 2) / MS;
            naive_ticks += naive_spare_ms / 17;
            naive_spare_ms %= 17;
            before_ns = now_ns;
        }
        /* Adding up frame lengths in whole milliseconds is off by seconds. */
        assert_not_in_range(naive_ticks, ticks - 120, ticks + 120);
        sr_clock_destroy(clock);
    }
}

TEST(a_stall_is_capped_and_counted) {
    sr_clock *clock = sr_clock_create(60, 15);
    sr_timing timing;
    sr_clock_advance(clock, ORIGIN);
    assert_int_equal(sr_clock_advance(clock, ORIGIN + 5 * SECOND), 15);
    sr_clock_timing(clock, &timing);
    assert_int_equal(timing.dropped_ticks, 285);
    /* Before the cap, in dropped time, and after it. */
    assert_int_equal(sr_clock_tick_at(clock, ORIGIN + 105 * MS), 6);
    assert_int_equal(sr_clock_tick_at(clock, ORIGIN + 3 * SECOND), 15);
    assert_int_equal(sr_clock_tick_at(clock, ORIGIN + 5 * SECOND + 20 * MS), 16);
    assert_int_equal(sr_clock_advance(clock, ORIGIN + 5 * SECOND + 16666667), 1);
    sr_clock_destroy(clock);
}

TEST(the_cap_grows_with_speed) {
    sr_clock *clock = sr_clock_create(60, 15);
    sr_clock_set_speed(clock, 0, 1600);
    sr_clock_advance(clock, 0);
    assert_int_equal(sr_clock_advance(clock, 100 * MS), 96);
    assert_int_equal(sr_clock_advance(clock, 10 * SECOND), 240);
    sr_clock_destroy(clock);
}

TEST(a_pause_is_no_game_time) {
    sr_clock *clock = sr_clock_create(100, 0);
    sr_timing timing;
    sr_clock_advance(clock, 0);
    sr_clock_pause(clock, 25 * MS);
    sr_clock_pause(clock, 60 * MS);
    assert_int_equal(sr_clock_advance(clock, SECOND), 2);
    sr_clock_resume(clock, 2025 * MS);
    assert_int_equal(sr_clock_tick_at(clock, 15 * MS), 1);
    assert_int_equal(sr_clock_tick_at(clock, 1500 * MS), 2);
    assert_int_equal(sr_clock_advance(clock, 2030 * MS - 1), 0);
    assert_true(sr_clock_blend(clock) < 1 && sr_clock_blend(clock) > 0.99f);
    assert_int_equal(sr_clock_advance(clock, 2030 * MS), 1);
    sr_clock_timing(clock, &timing);
    assert_int_equal(timing.paused_ms, 2000);
    assert_int_equal(timing.pauses, 1);
    assert_int_equal(timing.dropped_ticks, 0);
    sr_clock_destroy(clock);
}

TEST(any_host_time_is_safe) {
    sr_clock *clock = sr_clock_create(SR_MAX_RATE, 0);
    sr_clock_set_speed(clock, 0, 1000000);
    sr_clock_advance(clock, INT64_MIN + 1);
    assert_int_equal(sr_clock_advance(clock, INT64_MAX), 4000);
    assert_int_equal(sr_clock_advance(clock, 0), 0);
    sr_clock_destroy(clock);
    assert_null(sr_clock_create(0, 0));
    assert_null(sr_clock_create(SR_MAX_RATE + 1, 0));
}

/* Toggles the button at the same game times, whatever the speed and the frames. */
static uint64_t digest_at(int64_t percent, int64_t frame_ns) {
    sr_run *run = toy_start(3, 300, (sr_run_desc){0});
    sr_clock_set_speed(sr_run_clock(run), ORIGIN, (uint32_t)percent);
    int64_t event = 0;
    for (int64_t now_ns = 0; !sr_run_is_over(run); now_ns += frame_ns) {
        for (; event * 3700 * MS / percent <= now_ns; event++) {
            /* A microsecond off the edge of a tick, since host time is rounded. */
            int64_t time_ns = ORIGIN + (event * 37 * MS + 1000) * 100 / percent;
            assert_true(sr_run_input(run, time_ns, TOY_JUMP, event % 2 == 0));
        }
        sr_run_advance(run, ORIGIN + now_ns);
    }
    uint64_t digest = sr_run_digest(run);
    sr_run_destroy(run);
    return digest;
}

TEST(speed_and_frame_rate_change_nothing) {
    uint64_t expected = digest_at(100, SECOND / 60);
    const int64_t percents[] = {25, 50, 100, 130, 400, 1600};
    for (size_t i = 0; i < COUNT_OF(percents); i++) {
        assert_int_equal(digest_at(percents[i], SECOND / 12), expected);
        assert_int_equal(digest_at(percents[i], SECOND / 144), expected);
    }
}

TEST(pauses_and_drops_are_recorded) {
    sr_run *run = toy_start(1, 600, (sr_run_desc){0});
    sr_run_advance(run, 0);
    sr_run_advance(run, 5 * SECOND);
    sr_clock_pause(sr_run_clock(run), 5 * SECOND);
    sr_clock_resume(sr_run_clock(run), 12 * SECOND);
    sr_run_advance(run, 12 * SECOND + 100 * MS);
    sr_bytes replay = sr_run_finish(run, NULL);

    sr_player *player = sr_player_create(replay.data, replay.size, NULL);
    const sr_claim *claim = sr_player_claim(player);
    assert_int_equal(claim->ticks, 21);
    assert_int_equal(claim->timing.dropped_ticks, 285);
    assert_int_equal(claim->timing.paused_ms, 7000);
    assert_int_equal(claim->timing.pauses, 1);
    sr_player_destroy(player);
    sr_run_destroy(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_drift_in_an_hour_at_any_refresh_rate),
        cmocka_unit_test(a_stall_is_capped_and_counted),
        cmocka_unit_test(the_cap_grows_with_speed),
        cmocka_unit_test(a_pause_is_no_game_time),
        cmocka_unit_test(any_host_time_is_safe),
        cmocka_unit_test(speed_and_frame_rate_change_nothing),
        cmocka_unit_test(pauses_and_drops_are_recorded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
