#include "presentation/geometry.h"

#include <samerun/camera.h>

/* The ground is y = 0, and 100 units under it is all that has been painted. */
static const sr_camera_desc resting = {
    .scene = {{800, 400}, {0.5f, 0.5f}},
    .aim = {0.25f, 0.5f},
    .limits = {{0, SR_FX(100)}, {0, SR_FX_MIN}},
};

static sr_camera camera_on(const sr_camera_desc *desc, sr_fx x, sr_fx y) {
    sr_camera camera = {0};
    sr_camera_follow(&camera, desc, sr_vec_make(x, y), 0);
    return camera;
}

/* What engines call the camera's y: screen y - world y × zoom. */
static float offset_y(const sr_camera_desc *desc, sr_fx ball_y) {
    sr_camera camera = camera_on(desc, 0, ball_y);
    return sr_camera_to_view(&camera, sr_vec_make(0, 0)).y;
}

TEST(the_rest_limit_lets_a_rising_ball_be_followed) {
    assert_near(offset_y(&resting, SR_FX(0)), 350, 0);
    assert_near(offset_y(&resting, SR_FX(-300)), 350, 0);
    assert_near(offset_y(&resting, SR_FX(-1000)), 200 + 1000 * 0.5, 0);
    /* Clamping the offset, with the bound on the side that feels right, loses the ball. */
    float clamped = fminf(200 + 1000 * 0.5f, 350);
    assert_true(clamped - 1000 * 0.5f < 0);
}

TEST(limits_cannot_be_the_wrong_way_round) {
    sr_camera_desc swapped = resting;
    swapped.limits[0] = resting.limits[1];
    swapped.limits[1] = resting.limits[0];
    for (sr_fx y = SR_FX(-2000); y < SR_FX(2000); y += SR_FX(70)) {
        assert_near(offset_y(&swapped, y), offset_y(&resting, y), 0);
    }
}

TEST(a_world_narrower_than_the_view_is_centred) {
    sr_camera_desc desc = resting;
    desc.limits[1].x = SR_FX(1000);
    sr_camera camera = camera_on(&desc, SR_FX(900), 0);
    assert_near(sr_camera_to_view(&camera, sr_vec_make(SR_FX(500), 0)).x, 400, 0);
}

static float lag_after_half_a_second(const sr_camera_desc *desc, int fps) {
    sr_camera camera = {0};
    for (int frame = 0; frame <= fps / 2; frame++) {
        sr_vec ball = {SR_FX_RATIO(600 * frame, fps), 0};
        sr_camera_follow(&camera, desc, ball, (double)frame / fps);
    }
    return sr_camera_to_view(&camera, sr_vec_make(SR_FX(300), 0)).x - 200;
}

TEST(it_trails_alike_at_any_frame_rate) {
    sr_camera_desc desc = resting;
    desc.lag_seconds.x = 0.25f;
    for (int fps = 12; fps <= 240; fps += 12) {
        assert_near(lag_after_half_a_second(&desc, fps), 600 * 0.25 * (1 - exp(-2)) * 0.5, 1e-3);
    }
    desc.max_lag.x = 30;
    assert_near(lag_after_half_a_second(&desc, 60), 30, 1e-3);
}

TEST(it_holds_in_a_pause_and_jumps_after_a_seek) {
    sr_camera_desc desc = {.scene = {{800, 400}, {1, 1}}, .lag_seconds = {1, 1}};
    sr_camera camera = camera_on(&desc, 0, 0);
    sr_vec ball = {SR_FX(100), 0};
    sr_camera_follow(&camera, &desc, ball, 0.1);
    sr_fx trailing = camera.focus.x;
    assert_true(trailing < SR_FX(10));
    sr_camera_follow(&camera, &desc, ball, 0.1);
    assert_int_equal(camera.focus.x, trailing);
    sr_camera_follow(&camera, &desc, ball, 0.05);
    assert_int_equal(camera.focus.x, ball.x);
}

TEST(the_picture_is_as_steady_far_from_the_origin) {
    const sr_fx far = SR_FX(10000000);
    sr_camera_desc desc = {.scene = {{800, 400}, {1.5f, 1.5f}}, .lag_seconds = {0.2f, 0.2f}};
    sr_camera here = {0};
    sr_camera there = {0};
    float worst_by_floats = 0;
    for (int frame = 0; frame < 300; frame++) {
        sr_fx x = frame * SR_FX(0.37);
        sr_vec near_ball = sr_camera_blend(sr_vec_make(x, 0), sr_vec_make(x + SR_FX(1), 0), 0.3f);
        sr_vec far_ball =
            sr_camera_blend(sr_vec_make(far + x, 0), sr_vec_make(far + x + SR_FX(1), 0), 0.3f);
        sr_camera_follow(&here, &desc, near_ball, frame / 60.0);
        sr_camera_follow(&there, &desc, far_ball, frame / 60.0);
        float steady = sr_camera_to_view(&here, near_ball).x;
        assert_near(sr_camera_to_view(&there, far_ball).x, steady, 0);

        float by_floats =
            ((float)sr_fx_to_double(far_ball.x) - (float)sr_fx_to_double(there.focus.x)) * 1.5f;
        worst_by_floats = fmaxf(worst_by_floats, fabsf(by_floats - steady));
    }
    assert_true(worst_by_floats > 0.5f);
}

TEST(view_and_world_convert_both_ways) {
    sr_camera camera = camera_on(&resting, SR_FX(10000000), SR_FX(-900));
    sr_vec world = sr_camera_to_world(&camera, (sr_point){300, 100});
    assert_int_equal(world.x, SR_FX(10000200));
    assert_int_equal(world.y, SR_FX(-1100));
    sr_node node = sr_camera_node(&camera, "world", world);
    assert_at(sr_affine_apply(sr_node_transform(&node), (sr_point){10, 10}), 305, 105);
}

TEST(no_geometry_gives_a_nan) {
    sr_rng rng = sr_rng_stream(1, "camera");
    sr_camera camera = {0};
    for (int i = 0; i < PROPERTY_CASES; i++) {
        sr_camera_desc desc;
        desc.scene.size = wild_point(&rng);
        desc.scene.scale = wild_point(&rng);
        desc.aim = wild_point(&rng);
        desc.lag_seconds = wild_point(&rng);
        desc.max_lag = wild_point(&rng);
        desc.limits[0] = wild_vec(&rng);
        desc.limits[1] = wild_vec(&rng);
        sr_vec target = sr_camera_to_world(&camera, wild_point(&rng));
        target = sr_camera_blend(camera.focus, target, wild_float(&rng));
        sr_camera_follow(&camera, &desc, target, i % 4 == 0 ? wild_float(&rng) : i / 60.0);
        assert_true(is_finite_point(camera.lag) && is_finite_point(camera.focus_at));
        assert_true(is_finite_point(sr_camera_to_view(&camera, wild_vec(&rng))));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rest_limit_lets_a_rising_ball_be_followed),
        cmocka_unit_test(limits_cannot_be_the_wrong_way_round),
        cmocka_unit_test(a_world_narrower_than_the_view_is_centred),
        cmocka_unit_test(it_trails_alike_at_any_frame_rate),
        cmocka_unit_test(it_holds_in_a_pause_and_jumps_after_a_seek),
        cmocka_unit_test(the_picture_is_as_steady_far_from_the_origin),
        cmocka_unit_test(view_and_world_convert_both_ways),
        cmocka_unit_test(no_geometry_gives_a_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
