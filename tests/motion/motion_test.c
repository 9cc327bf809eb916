/* Motion against closed forms, beside the two usual integrators, which depend on the rate. */
#include "test.h"

#include <samerun/motion.h>

#include <math.h>

static const sr_fx GRAVITY = SR_FX(1800);
static const sr_fx TERMINAL = SR_FX(620);

/* A step's length is off by up to 2^-33 s, so 144 of them at 620 px/s by 1e-5 px. */
static const double STEP_ROUNDING_PX = 2e-5;

typedef sr_motion (*integrator)(sr_motion motion, sr_fx acceleration, sr_fx dt);

static sr_motion exact_clamped(sr_motion motion, sr_fx acceleration, sr_fx dt) {
    return sr_motion_step_clamped(motion, acceleration, -TERMINAL, TERMINAL, dt);
}

static sr_motion by_new_velocity(sr_motion motion, sr_fx acceleration, sr_fx dt) {
    motion.velocity += sr_fx_mul(acceleration, dt);
    motion.position += sr_fx_mul(motion.velocity, dt);
    return motion;
}

static sr_motion unsplit_trapezoid(sr_motion motion, sr_fx acceleration, sr_fx dt) {
    sr_fx velocity = sr_fx_min(motion.velocity + sr_fx_mul(acceleration, dt), TERMINAL);
    return (sr_motion){motion.position + sr_fx_mul((motion.velocity + velocity) / 2, dt), velocity};
}

static double fall_px(integrator step, sr_fx acceleration, int rate, int steps) {
    sr_motion motion = {0, 0};
    for (int i = 0; i < steps; i++) {
        motion = step(motion, acceleration, SR_FX_RATIO(1, rate));
    }
    return sr_fx_to_double(motion.position);
}

TEST(half_a_second_of_falling_is_225_px_at_every_rate) {
    for (int rate = 12; rate <= 144; rate += 2) {
        assert_near(fall_px(sr_motion_step, GRAVITY, rate, rate / 2), 225, STEP_ROUNDING_PX);
    }
}

TEST(moving_by_the_new_velocity_depends_on_the_rate) {
    assert_near(fall_px(by_new_velocity, GRAVITY, 30, 15), 240, STEP_ROUNDING_PX);
    assert_near(fall_px(by_new_velocity, GRAVITY, 60, 30), 232.5, STEP_ROUNDING_PX);
    assert_near(fall_px(by_new_velocity, GRAVITY, 144, 72), 228.125, STEP_ROUNDING_PX);
}

TEST(a_second_through_the_clamp_is_the_same_at_every_rate_and_either_way) {
    const double expected_px = 513 + 2.0 / 9;
    for (int rate = 1; rate <= 144; rate++) {
        assert_near(fall_px(exact_clamped, GRAVITY, rate, rate), expected_px, STEP_ROUNDING_PX);
        assert_near(fall_px(exact_clamped, -GRAVITY, rate, rate), -expected_px, STEP_ROUNDING_PX);
    }
}

TEST(a_trapezoid_that_is_not_split_depends_on_the_rate) {
    assert_near(fall_px(unsplit_trapezoid, GRAVITY, 12, 12), 512.5, STEP_ROUNDING_PX);
    assert_near(fall_px(unsplit_trapezoid, GRAVITY, 60, 60), 513.17, 0.005);
}

TEST(a_launch_peaks_at_150_px) {
    const sr_motion launch = {0, SR_FX(600)};
    assert_int_equal(sr_motion_peak(launch, SR_FX(-1200)), SR_FX(150));
    assert_int_equal(sr_motion_peak((sr_motion){SR_FX(7), SR_FX(-600)}, SR_FX(1200)), SR_FX(-143));

    sr_motion top = sr_motion_step(launch, SR_FX(-1200), SR_FX_HALF);
    assert_int_equal(top.position, SR_FX(150));
    assert_int_equal(top.velocity, 0);

    sr_motion naive = launch;
    for (int tick = 0; tick < 30; tick++) {
        naive = by_new_velocity(naive, SR_FX(-1200), SR_FX_RATIO(1, 60));
    }
    assert_near(sr_fx_to_double(naive.position), 145, STEP_ROUNDING_PX);
}

TEST(a_body_that_never_turns_peaks_where_it_is) {
    const sr_motion motion = {SR_FX(3), SR_FX(5)};
    assert_int_equal(sr_motion_peak(motion, SR_FX(1)), SR_FX(3));
    assert_int_equal(sr_motion_peak(motion, 0), SR_FX(3));
}

TEST(a_velocity_outside_the_bounds_is_cut_first) {
    sr_motion motion = exact_clamped((sr_motion){0, SR_FX(5000)}, SR_FX(-100), SR_FX_ONE);
    assert_int_equal(motion.velocity, SR_FX(520));
    assert_int_equal(motion.position, SR_FX(570));

    motion = sr_motion_step_clamped((sr_motion){0, 0}, SR_FX(9), SR_FX(2), SR_FX(1), SR_FX_ONE);
    assert_int_equal(motion.velocity, SR_FX(2));
    assert_int_equal(motion.position, SR_FX(2));
}

TEST(two_steps_equal_one_and_mirror_exactly) {
    sr_rng dice = sr_rng_stream(1, "motion");
    for (int i = 0; i < 20000; i++) {
        sr_motion start = {0, sr_rng_fx_range(&dice, SR_FX(-900), SR_FX(900))};
        sr_fx push = sr_rng_fx_range(&dice, SR_FX(-5000), SR_FX(5000));
        sr_fx low = sr_rng_fx_range(&dice, SR_FX(-700), SR_FX(100));
        sr_fx high = low + sr_rng_fx_range(&dice, 0, SR_FX(1200));
        sr_fx first_dt = sr_rng_fx(&dice);
        sr_fx second_dt = sr_rng_fx(&dice);

        sr_motion whole = sr_motion_step_clamped(start, push, low, high, first_dt + second_dt);
        sr_motion parts = sr_motion_step_clamped(start, push, low, high, first_dt);
        parts = sr_motion_step_clamped(parts, push, low, high, second_dt);
        assert_in_range(sr_fx_abs(whole.position - parts.position), 0, 6);
        assert_in_range(sr_fx_abs(whole.velocity - parts.velocity), 0, 1);

        sr_motion mirrored = {0, -start.velocity};
        mirrored = sr_motion_step_clamped(mirrored, -push, -high, -low, first_dt + second_dt);
        assert_int_equal(mirrored.position, -whole.position);
        assert_int_equal(mirrored.velocity, -whole.velocity);
    }
}

TEST(extreme_arguments_saturate) {
    const sr_fx edges[] = {INT64_MIN, SR_FX_MIN, -1, 0, 1, SR_FX_MAX};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        for (size_t j = 0; j < COUNT_OF(edges); j++) {
            sr_motion motion = {edges[i], edges[j]};
            motion = sr_motion_step_clamped(motion, edges[i], SR_FX_MIN, edges[j], SR_FX_MAX);
            assert_true(motion.position >= SR_FX_MIN && motion.velocity >= SR_FX_MIN);
        }
    }
    assert_int_equal(sr_motion_step((sr_motion){0, 0}, SR_FX_MAX, SR_FX(9)).position, SR_FX_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_a_second_of_falling_is_225_px_at_every_rate),
        cmocka_unit_test(moving_by_the_new_velocity_depends_on_the_rate),
        cmocka_unit_test(a_second_through_the_clamp_is_the_same_at_every_rate_and_either_way),
        cmocka_unit_test(a_trapezoid_that_is_not_split_depends_on_the_rate),
        cmocka_unit_test(a_launch_peaks_at_150_px),
        cmocka_unit_test(a_body_that_never_turns_peaks_where_it_is),
        cmocka_unit_test(a_velocity_outside_the_bounds_is_cut_first),
        cmocka_unit_test(two_steps_equal_one_and_mirror_exactly),
        cmocka_unit_test(extreme_arguments_saturate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
