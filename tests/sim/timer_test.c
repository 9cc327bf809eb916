#include "scenes.h"
#include "test.h"

enum {
    RATE = 60,
    NS_A_FRAME = 10000000,
    FRAMES_A_SECOND = 100
};

TEST(seconds_become_the_nearest_ticks) {
    assert_int_equal(sr_timer_ticks(SR_FX(0.1), RATE), 6);
    assert_int_equal(sr_timer_ticks(SR_FX(0.25), 30), 8);
    assert_int_equal(sr_timer_ticks(SR_FX(-1), RATE), 0);
    assert_int_equal(sr_timer_ticks(SR_FX_MAX, UINT32_MAX), UINT32_MAX);
}

TEST(a_timer_fires_once_even_if_asked_late) {
    sr_timer timer = {0};
    assert_false(sr_timer_fire(&timer, 0));
    sr_timer_start(&timer, 10, 5);
    assert_true(!sr_timer_fire(&timer, 14) && sr_timer_left(&timer, 14) == 1);
    assert_true(sr_timer_fire(&timer, 99));
    assert_false(sr_timer_fire(&timer, 99));

    sr_timer_start(&timer, 10, UINT32_MAX);
    assert_false(sr_timer_fire(&timer, 11));
    sr_timer_stop(&timer);
    assert_true(!sr_timer_fire(&timer, UINT32_MAX) && sr_timer_left(&timer, 0) == 0);
}

TEST(a_repeat_comes_at_once_and_then_once_a_period) {
    sr_timer timer = {0};
    for (uint32_t tick = 3; tick < 100; tick++) {
        assert_int_equal(sr_timer_repeat(&timer, tick, 7), tick % 7 == 3);
    }
}

TEST(a_new_state_replaces_the_timeout_of_the_last) {
    sr_phase phase = {0};
    assert_false(sr_phase_timed_out(&phase, UINT32_MAX));
    sr_phase_enter(&phase, 1, 10, 20);
    assert_true(!sr_phase_timed_out(&phase, 29) && sr_phase_timed_out(&phase, 30));
    sr_phase_enter(&phase, 2, 25, 0);
    assert_true(!sr_phase_timed_out(&phase, 30) && sr_phase_age(&phase, 30) == 5);
}

/* The twin guards with the wall clock. */
static bool animation_ends_first(uint32_t speed_percent, bool by_the_wall) {
    sr_clock *clock = sr_clock_create(RATE, 0);
    sr_clock_advance(clock, 0);
    sr_clock_set_speed(clock, 0, speed_percent);
    sr_timer animation;
    sr_phase guard;
    sr_timer_start(&animation, 0, sr_timer_ticks(SR_FX(7), RATE));
    sr_phase_enter(&guard, 1, 0, sr_timer_ticks(SR_FX(10), RATE));
    bool has_ended = false;
    bool has_timed_out = false;
    uint32_t tick = 0;
    for (int64_t frame = 1; !has_ended && !has_timed_out; frame++) {
        tick += sr_clock_advance(clock, frame * NS_A_FRAME);
        has_ended = sr_timer_fire(&animation, tick);
        has_timed_out =
            by_the_wall ? frame >= 10 * FRAMES_A_SECOND : sr_phase_timed_out(&guard, tick);
    }
    sr_clock_destroy(clock);
    return !has_timed_out;
}

TEST(a_seven_second_animation_ends_before_its_ten_second_timeout_at_any_speed) {
    assert_true(animation_ends_first(100, false) && animation_ends_first(100, true));
    assert_true(animation_ends_first(50, false) && !animation_ends_first(50, true));
    assert_true(animation_ends_first(25, false) && !animation_ends_first(25, true));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seconds_become_the_nearest_ticks),
        cmocka_unit_test(a_timer_fires_once_even_if_asked_late),
        cmocka_unit_test(a_repeat_comes_at_once_and_then_once_a_period),
        cmocka_unit_test(a_new_state_replaces_the_timeout_of_the_last),
        cmocka_unit_test(a_seven_second_animation_ends_before_its_ten_second_timeout_at_any_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
