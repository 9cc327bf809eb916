#include "test.h"
#include "toy.h"

#include "view/device.h"

#define MS INT64_C(1000000)

static sr_recorder *recorder_at(uint32_t rate) {
    sr_header header = {.game = "taps",
                        .rate = rate,
                        .input_count = 2,
                        .inputs = {{"jump", 0}, {"steer", TOY_STEER_STEPS}}};
    sr_recorder *recorder = sr_recorder_create(&(sr_recorder_desc){.header = &header}, NULL);
    assert_non_null(recorder);
    sr_clock_advance(sr_recorder_clock(recorder), 0);
    return recorder;
}

static const sr_inputs *tick(sr_recorder *recorder) {
    const sr_inputs *inputs = sr_recorder_next(recorder);
    sr_recorder_commit(recorder, 0);
    return inputs;
}

TEST(a_short_tap_lands_in_its_own_tick_at_any_frame_rate) {
    const int64_t frames_ms[] = {100, 8};
    for (size_t i = 0; i < COUNT_OF(frames_ms); i++) {
        sr_recorder *recorder = recorder_at(30);
        int number = 0;
        for (int64_t now = frames_ms[i]; now <= 400; now += frames_ms[i]) {
            for (int64_t ms = 105; ms <= 110; ms += 5) {
                if (ms > now - frames_ms[i] && ms <= now) {
                    sr_recorder_input(recorder, ms * MS, TOY_JUMP, ms == 105);
                }
            }
            for (uint32_t due = sr_clock_advance(sr_recorder_clock(recorder), now * MS); due > 0;
                 due--, number++) {
                const sr_inputs *inputs = tick(recorder);
                assert_int_equal(sr_inputs_presses(inputs, TOY_JUMP), number == 3);
                assert_int_equal(sr_inputs_releases(inputs, TOY_JUMP), number == 3);
                assert_int_equal(sr_inputs_held(inputs, TOY_JUMP), number == 3);
                /* Sampling the button at the end of the tick would have lost the tap. */
                assert_int_equal(sr_inputs_value(inputs, TOY_JUMP), 0);
            }
        }
        assert_int_equal(number, 12);
        sr_recorder_destroy(recorder);
    }
}

TEST(a_hundred_taps_are_a_hundred_presses) {
    sr_game slow = toy_game;
    slow.rate = 30;
    sr_device_event events[200];
    for (int i = 0; i < 200; i++) {
        events[i] =
            (sr_device_event){.time_ns = (i / 2 * 21 + i % 2 * 4) * MS, .value = i % 2 == 0};
    }
    sr_run *run = toy_start(1, 90, (sr_run_desc){.game = &slow});
    sr_device device = {.millihertz = 120000, .events = events, .event_count = COUNT_OF(events)};
    assert_true(sr_device_play(&device, run, NULL));
    const toy *state = sr_run_state(run);
    assert_int_equal(state->presses, 100);
    assert_int_equal(state->releases, 100);
    sr_run_destroy(run);
}

TEST(a_late_event_goes_to_the_next_tick) {
    sr_recorder *recorder = recorder_at(100);
    tick(recorder);
    tick(recorder);
    sr_recorder_input(recorder, 5 * MS, TOY_JUMP, 1);
    assert_int_equal(sr_inputs_presses(tick(recorder), TOY_JUMP), 1);
    sr_recorder_destroy(recorder);
}

TEST(an_axis_takes_its_last_value_by_time_and_is_clamped) {
    sr_recorder *recorder = recorder_at(100);
    sr_recorder_input(recorder, 9 * MS, TOY_STEER, -7);
    sr_recorder_input(recorder, 10 * MS, TOY_STEER, 5000);
    sr_recorder_input(recorder, 2 * MS, TOY_STEER, 40);
    assert_int_equal(sr_inputs_value(tick(recorder), TOY_STEER), -7);
    assert_int_equal(sr_inputs_value(tick(recorder), TOY_STEER), TOY_STEER_STEPS);
    assert_int_equal(sr_inputs_value(tick(recorder), TOY_STEER), TOY_STEER_STEPS);
    sr_recorder_destroy(recorder);
}

TEST(a_repeating_key_is_one_press) {
    sr_recorder *recorder = recorder_at(60);
    sr_recorder_input(recorder, SR_NOW, TOY_JUMP, 1);
    sr_recorder_input(recorder, SR_NOW, TOY_JUMP, 1);
    assert_int_equal(sr_inputs_presses(tick(recorder), TOY_JUMP), 1);
    sr_recorder_input(recorder, SR_NOW, TOY_JUMP, 1);
    assert_int_equal(sr_inputs_presses(tick(recorder), TOY_JUMP), 0);
    sr_recorder_destroy(recorder);
}

TEST(what_a_tick_has_no_room_for_waits) {
    sr_recorder *recorder = recorder_at(60);
    for (int i = 0; i < 600; i++) {
        assert_true(sr_recorder_input(recorder, MS, TOY_JUMP, i % 2 == 0));
    }
    assert_true(sr_recorder_command(recorder, MS, 0, "buy", 3));
    assert_true(sr_recorder_command(recorder, MS, 0, "sell", 4));
    int presses = 0;
    const size_t command_sizes[] = {3, 4, 0};
    for (size_t i = 0; i < COUNT_OF(command_sizes); i++) {
        const sr_inputs *inputs = tick(recorder);
        presses += sr_inputs_presses(inputs, TOY_JUMP);
        assert_int_equal(sr_inputs_command(inputs, 0).size, command_sizes[i]);
    }
    assert_int_equal(presses, 300);
    assert_false(sr_inputs_held(tick(recorder), TOY_JUMP));
    sr_recorder_destroy(recorder);
}

TEST(wrong_events_are_refused) {
    sr_recorder *recorder = recorder_at(60);
    const uint8_t bytes[SR_MAX_COMMAND_BYTES + 1] = {0};
    assert_false(sr_recorder_input(recorder, 0, 2, 1));
    assert_false(sr_recorder_input(recorder, 0, -1, 1));
    assert_false(sr_recorder_input(recorder, 0, SR_PLAYER(1, TOY_JUMP), 1));
    assert_false(sr_recorder_command(recorder, 0, 1, bytes, 1));
    assert_false(sr_recorder_command(recorder, 0, 0, bytes, 0));
    assert_false(sr_recorder_command(recorder, 0, 0, bytes, sizeof bytes));
    int queued = 0;
    while (sr_recorder_input(recorder, 0, TOY_STEER, 1)) {
        queued++;
    }
    assert_int_equal(queued, 4096);
    assert_false(sr_inputs_held(tick(recorder), 77));
    sr_recorder_destroy(recorder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_tap_lands_in_its_own_tick_at_any_frame_rate),
        cmocka_unit_test(a_hundred_taps_are_a_hundred_presses),
        cmocka_unit_test(a_late_event_goes_to_the_next_tick),
        cmocka_unit_test(an_axis_takes_its_last_value_by_time_and_is_clamped),
        cmocka_unit_test(a_repeating_key_is_one_press),
        cmocka_unit_test(what_a_tick_has_no_room_for_waits),
        cmocka_unit_test(wrong_events_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
