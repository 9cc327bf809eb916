#include "presentation/geometry.h"

#include <samerun/tween.h>

TEST(every_ease_starts_and_ends_exactly_and_never_jumps) {
    for (sr_ease ease = SR_EASE_LINEAR; ease <= SR_EASE_SPRING; ease++) {
        sr_tween tween = {
            .from = 0.1f, .to = 10.3f, .seconds = 2, .ease = ease, .start_seconds = 5};
        assert_true(sr_tween_value(tween, -1) == 0.1f && sr_tween_value(tween, 5) == 0.1f);
        assert_true(sr_tween_value(tween, 7) == 10.3f && sr_tween_value(tween, 1e9) == 10.3f);
        for (int ms = 4990; ms < 7010; ms++) {
            assert_near(sr_tween_value(tween, ms / 1000.0),
                        sr_tween_value(tween, (ms + 1) / 1000.0), 0.1);
        }
    }
}

TEST(eases_have_their_shapes) {
    assert_near(sr_tween_value((sr_tween){0, 1, 1, SR_EASE_LINEAR, 0}, 0.25), 0.25, 0);
    assert_near(sr_tween_value((sr_tween){0, 1, 1, SR_EASE_SMOOTH, 0}, 0.25), 0.15625, 0);
    assert_near(sr_tween_value((sr_tween){0, 1, 1, SR_EASE_IN, 0}, 0.25), 0.0625, 0);
    assert_near(sr_tween_value((sr_tween){0, 1, 1, SR_EASE_OUT, 0}, 0.25), 0.4375, 0);
    assert_near(sr_tween_value((sr_tween){0, 1, 1, SR_EASE_BACK, 0}, 0.58), 1.1, 0.001);
}

TEST(a_tween_of_no_length_jumps_at_its_start) {
    sr_tween tween = {.from = 1, .to = 2, .start_seconds = 3};
    assert_near(sr_tween_value(tween, 2.9), 1, 0);
    assert_false(sr_tween_is_done(tween, 2.9));
    assert_near(sr_tween_value(tween, 3), 2, 0);
    assert_true(sr_tween_is_done(tween, 3));
}

TEST(steering_goes_on_from_where_it_is) {
    sr_tween tween = {.seconds = 2};
    sr_tween_steer(&tween, 10, 1);
    sr_tween_steer(&tween, 10, 1.5);
    assert_near(sr_tween_value(tween, 2), 5, 0);
    sr_tween_steer(&tween, 1, 2);
    assert_near(sr_tween_value(tween, 2), 5, 0);
    assert_near(sr_tween_value(tween, 3), 3, 0);
    sr_tween_steer(&tween, 7, 0.5);
    assert_near(sr_tween_value(tween, 0.5), 7, 0);
}

TEST(no_number_gives_a_nan) {
    sr_rng rng = sr_rng_stream(1, "tween");
    for (int i = 0; i < PROPERTY_CASES; i++) {
        sr_point ends = wild_point(&rng);
        sr_point times = wild_point(&rng);
        sr_tween tween = {ends.x, ends.y, times.x, (sr_ease)(i % 7), times.y};
        assert_true(isfinite(sr_tween_value(tween, wild_float(&rng))));
        sr_point steered = wild_point(&rng);
        sr_tween_steer(&tween, steered.x, steered.y);
        assert_true(isfinite(sr_tween_value(tween, wild_float(&rng))));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_ease_starts_and_ends_exactly_and_never_jumps),
        cmocka_unit_test(eases_have_their_shapes),
        cmocka_unit_test(a_tween_of_no_length_jumps_at_its_start),
        cmocka_unit_test(steering_goes_on_from_where_it_is),
        cmocka_unit_test(no_number_gives_a_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
