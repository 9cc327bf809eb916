#include "night.h"
#include "view/device.h"

#include <stdio.h>

static void steps(sr_run *run, int count) {
    for (int i = 0; i < count; i++) {
        assert_true(sr_run_step(run));
    }
}

static void tap(sr_run *run, int input, int value) {
    sr_run_input(run, SR_NOW, input, value);
    steps(run, 1);
    sr_run_input(run, SR_NOW, input, 0);
    steps(run, 1);
}

/* A hero who stands still and cannot be hurt gathers a level's gems sooner or later. */
static sr_run *start_choosing(void) {
    sr_run *run = start_night((sr_run_desc){.seed = 1, .cheats = {"invulnerable"}}, NULL);
    const horde_state *s = sr_run_state(run);
    while (s->phase.state != CHOOSING) {
        steps(run, 1);
    }
    return run;
}

TEST(a_card_is_taken_by_its_button_and_the_night_waits_for_it) {
    sr_run *run = start_choosing();
    const horde_state *s = sr_run_state(run);
    const uint32_t clock = s->clock;
    const int kind = s->choice.cards[2];
    const int rank = s->ranks[kind];
    tap(run, INPUT_FIRST_CARD, 1); /* too soon: it was meant for something else */
    steps(run, 100);
    assert_true(s->phase.state == CHOOSING && s->clock == clock);
    tap(run, INPUT_FIRST_CARD + 2, 1);
    assert_true(s->phase.state == PLAYING && s->ranks[kind] == rank + 1 && s->clock == clock + 1);
    sr_run_destroy(run);
}

TEST(a_stick_moves_the_focus_and_the_focus_is_taken_by_a_button_or_in_time) {
    for (int waits = 0; waits < 2; waits++) {
        sr_run *run = start_choosing();
        const horde_state *s = sr_run_state(run);
        const int kind = s->choice.cards[0];
        const int rank = s->ranks[kind];
        steps(run, 30);
        tap(run, waits ? INPUT_Y : INPUT_X, -STICK_STEPS);
        if (waits) {
            steps(run, SECONDS(20) - 32);
        } else {
            tap(run, INPUT_TAKE, 1);
        }
        assert_int_equal(s->ranks[kind], rank + 1);
        sr_run_destroy(run);
    }
}

TEST(a_diagonal_is_no_faster_than_a_straight_line) {
    sr_run *run = start_night((sr_run_desc){.seed = 1}, NULL);
    const horde_state *s = sr_run_state(run);
    sr_run_input(run, SR_NOW, INPUT_X, STICK_STEPS);
    sr_run_input(run, SR_NOW, INPUT_Y, -STICK_STEPS);
    steps(run, 30);
    assert_in_range(sr_vec_length(s->hero.velocity) * HORDE_RATE, SR_FX(4.59), SR_FX(4.61));
    assert_true(s->hero.at.x > 0 && s->hero.at.y == -s->hero.at.x);
    sr_run_destroy(run);
}

TEST(a_crowd_keeps_its_number_around_a_hero_who_cannot_die) {
    static const struct {
        uint32_t count;
        int ticks;
    } cases[] = {{1, 900}, {400, 900}, {MAX_ENEMIES, 2}};
    for (size_t n = 0; n < COUNT_OF(cases); n++) {
        char param[32];
        snprintf(param, sizeof param, "crowd=%u", cases[n].count);
        sr_run *run = start_night((sr_run_desc){.seed = n}, param);
        const horde_state *s = sr_run_state(run);
        assert_int_equal(s->enemies.count, cases[n].count);
        for (int tick = 0; tick < cases[n].ticks; tick++) {
            steps(run, 1);
            assert_int_equal(s->enemies.count, cases[n].count);
            assert_int_equal(s->hero.health, hero_full_health(s));
        }
        assert_int_equal(s->clock, cases[n].ticks);
        assert_true(s->kills > 0 || cases[n].ticks < 900);
        sr_run_destroy(run);
    }
}

TEST(a_stretch_of_a_night_is_played_and_drawn_without_a_fault) {
    sr_error error;
    sr_run *run = start_night((sr_run_desc){.seed = 3, .pilot = "expert"}, "aspect=9:21");
    const sr_device device = {
        .millihertz = 5000, .width = 390, .height = 844, .max_ticks = CLOCK(2, 30)};
    assert_true(sr_device_play(&device, run, &error));
    assert_int_equal(sr_run_tick(run), device.max_ticks);
    sr_run_destroy(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_card_is_taken_by_its_button_and_the_night_waits_for_it),
        cmocka_unit_test(a_stick_moves_the_focus_and_the_focus_is_taken_by_a_button_or_in_time),
        cmocka_unit_test(a_diagonal_is_no_faster_than_a_straight_line),
        cmocka_unit_test(a_crowd_keeps_its_number_around_a_hero_who_cannot_die),
        cmocka_unit_test(a_stretch_of_a_night_is_played_and_drawn_without_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
