/* The hand-over, the planned fall and the kite. */
#include "kite.h"
#include "lob/round.h"
#include "presentation/geometry.h"

static sr_vec end_of(sr_vec from, lob_arc arc) {
    sr_motion x = {from.x, arc.velocity.x};
    sr_motion y = {from.y, arc.velocity.y};
    for (int32_t tick = 0; tick < arc.ticks; tick++) {
        x = sr_motion_step(x, 0, SR_FX_RATIO(1, LOB_RATE));
        y = sr_motion_step(y, LOB_GRAVITY, SR_FX_RATIO(1, LOB_RATE));
    }
    return sr_vec_make(x.position, y.position);
}

static sr_fx speed_of_fall_to(sr_fx speed, sr_vec to) {
    const sr_vec from = {0, SR_FX(-900)};
    lob_arc arc = lob_plan_fall(from, speed, to);
    assert_true(sr_vec_distance(end_of(from, arc), to) < SR_FX(0.001));
    return arc.velocity.x;
}

TEST(the_scenery_takes_over_the_flights_speed_and_eases_down) {
    assert_int_equal(lob_scroll_speed(SR_FX(1700), 0), SR_FX(1700));
    assert_int_equal(lob_scroll_speed(SR_FX(9000), 0), SR_FX(1800));
    assert_int_equal(lob_scroll_speed(SR_FX(1700), SR_FX(0.75)), SR_FX(1700 - 1420 * 0.15625));
    assert_int_equal(lob_scroll_speed(SR_FX(1700), SR_FX(3)), SR_FX(280));
    assert_int_equal(lob_scroll_speed(SR_FX(1700), SR_FX(60)), SR_FX(280));
}

TEST(the_weave_starts_level_and_stays_small) {
    assert_true(sr_fx_abs(lob_weave(SR_FX_RATIO(1, LOB_RATE))) < SR_FX(0.01));
    sr_fx widest = 0;
    for (int tick = 0; tick < 20 * LOB_RATE; tick++) {
        widest = sr_fx_max(widest, sr_fx_abs(lob_weave(SR_FX_RATIO(tick, LOB_RATE))));
    }
    assert_in_range(widest, SR_FX(25.9), SR_FX(26));
}

TEST(a_hit_ball_keeps_three_quarters_of_its_speed_and_lands_on_the_point) {
    for (sr_fx x = SR_FX(450); x < SR_FX(1700); x += SR_FX(37)) {
        sr_fx speed = speed_of_fall_to(SR_FX(1150), sr_vec_make(x, SR_FX(60)));
        assert_near(sr_fx_to_double(speed) / 1150, 0.76, 0.02);
    }
    assert_int_equal(lob_speed_after_hit(SR_FX(9000)), SR_FX(1400));
    assert_int_equal(lob_speed_after_hit(0), SR_FX(200));
}

TEST(a_point_behind_or_below_gives_a_backward_or_a_straight_fall) {
    assert_true(speed_of_fall_to(SR_FX(1150), sr_vec_make(SR_FX(-300), 0)) < 0);
    assert_int_equal(speed_of_fall_to(SR_FX(1150), sr_vec_make(0, 0)), 0);
    assert_int_equal(speed_of_fall_to(0, sr_vec_make(0, SR_FX(-900))), 0);
}

TEST(any_fall_has_a_plan) {
    sr_rng rng = sr_rng_stream(1, "fall");
    for (int i = 0; i < PROPERTY_CASES; i++) {
        sr_vec from = wild_vec(&rng);
        sr_fx speed = wild_vec(&rng).x;
        assert_in_range(lob_plan_fall(from, speed, wild_vec(&rng)).ticks, LOB_RATE / 2,
                        2 * LOB_RATE);
    }
}

TEST(a_pit_is_cut_as_a_kite) {
    /* Half as wide as the sprite's rim, so half its depth of 120. */
    lob_kite kite = lob_kite_of((sr_span){{100, 50}, {170, 64}}, 20);
    assert_at(kite.points[KITE_LEFT], 100, 50);
    assert_at(kite.points[KITE_RIGHT], 170, 64);
    assert_at(kite.points[KITE_BOTTOM], 135, 57 + 60);
    assert_near(kite.points[KITE_TOP].x, 135, 1e-3);
    assert_true(kite.points[KITE_TOP].y < 20);
}

static sr_point point_of(sr_fx x, sr_fx y) {
    return (sr_point){(float)sr_fx_to_double(x), (float)sr_fx_to_double(y)};
}

TEST(the_kite_takes_away_all_of_the_hill_above_the_rim_line) {
    int bulges = 0;
    for (sr_fx left = 0; left < SR_FX(1280); left += SR_FX(16)) {
        sr_pit pit = sr_terrain_cut(&lob_hills, left, left + SR_FX(140));
        sr_span rim = {point_of(pit.left.x, pit.left.y), point_of(pit.right.x, pit.right.y)};
        lob_kite kite = lob_kite_of(rim, 0);
        sr_node cut = sr_node_make("cut", NULL, (sr_point){0, 0});
        cut.mask = kite.points;
        cut.mask_count = KITE_POINTS;
        for (sr_fx x = left + SR_FX(1); x < pit.right.x; x += SR_FX(1)) {
            sr_fx ground = sr_terrain_ground(&lob_hills, x);
            if (ground < sr_terrain_surface(&lob_hills, &pit, 1, x).y) {
                assert_true(sr_node_shows(&cut, point_of(x, ground)));
                bulges++;
            }
        }
    }
    assert_true(bulges > 0);
}

TEST(no_rim_gives_a_kite_that_cannot_be_drawn) {
    sr_rng rng = sr_rng_stream(1, "kite");
    for (int i = 0; i < PROPERTY_CASES; i++) {
        sr_vec start = wild_vec(&rng);
        sr_vec end = i % 4 == 0 ? start : wild_vec(&rng);
        sr_span rim = {point_of(start.x, start.y), point_of(end.x, end.y)};
        lob_kite kite = lob_kite_of(rim, 0);
        assert_true(is_finite_affine(kite.sprite) && is_finite_point(kite.points[KITE_TOP]) &&
                    is_finite_point(kite.points[KITE_BOTTOM]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scenery_takes_over_the_flights_speed_and_eases_down),
        cmocka_unit_test(the_weave_starts_level_and_stays_small),
        cmocka_unit_test(a_hit_ball_keeps_three_quarters_of_its_speed_and_lands_on_the_point),
        cmocka_unit_test(a_point_behind_or_below_gives_a_backward_or_a_straight_fall),
        cmocka_unit_test(any_fall_has_a_plan),
        cmocka_unit_test(a_pit_is_cut_as_a_kite),
        cmocka_unit_test(the_kite_takes_away_all_of_the_hill_above_the_rim_line),
        cmocka_unit_test(no_rim_gives_a_kite_that_cannot_be_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
