#include "presentation/geometry.h"

#include <samerun/fit.h>
#include <samerun/terrain.h>

static const struct slope {
    int rise, width;
    double short_by;
} slopes[] = {{5, 100, 0.12}, {10, 100, 0.50}, {20, 100, 1.98}, {5, 80, 0.16}, {20, 140, 1.42}};

static const sr_fit fits[] = {SR_FIT_SCALE, SR_FIT_STRETCH, SR_FIT_SHEAR};

TEST(both_ends_land_and_so_does_the_collision_surface) {
    const sr_span rim = {{12, 30}, {212, 30}};
    const sr_terrain no_ground = {.map = &(sr_heightmap){0}};
    for (size_t i = 0; i < COUNT_OF(slopes) * COUNT_OF(fits); i++) {
        struct slope slope = slopes[i / COUNT_OF(fits)];
        sr_span to = {{300, 200}, {300 + (float)slope.width, 200 - (float)slope.rise}};
        sr_affine fitted = sr_fit_between(rim, to, fits[i % COUNT_OF(fits)]);
        assert_at(sr_affine_apply(fitted, rim.start), to.start.x, to.start.y);
        assert_at(sr_affine_apply(fitted, rim.end), to.end.x, to.end.y);

        sr_pit pit = {{SR_FX(300), SR_FX(200)},
                      {sr_fx_from_int(300 + slope.width), sr_fx_from_int(200 - slope.rise)}};
        for (int x = 13; x < 212; x++) {
            sr_point drawn = sr_affine_apply(fitted, (sr_point){(float)x, rim.start.y});
            sr_surface met = sr_terrain_surface(&no_ground, &pit, 1, sr_fx_from_double(drawn.x));
            assert_near(sr_fx_to_double(met.y), drawn.y, 1e-3);
        }
    }
}

TEST(turning_alone_falls_short) {
    for (size_t i = 0; i < COUNT_OF(slopes); i++) {
        sr_point end = {(float)slopes[i].width, (float)slopes[i].rise};
        float angle = atan2f(end.y, end.x);
        sr_affine turn = {cosf(angle), sinf(angle), -sinf(angle), cosf(angle), 0, 0};
        sr_point reached = sr_affine_apply(turn, (sr_point){end.x, 0});
        assert_near(hypotf(end.x - reached.x, end.y - reached.y), slopes[i].short_by, 0.005);
    }
}

TEST(each_fit_treats_thickness_its_own_way) {
    const sr_span from = {{0, 0}, {25, 0}};
    const sr_span to = {{0, 0}, {40, 30}};
    const sr_point below = {0, 10};
    assert_at(sr_affine_apply(sr_fit_between(from, to, SR_FIT_SCALE), below), -12, 16);
    assert_at(sr_affine_apply(sr_fit_between(from, to, SR_FIT_STRETCH), below), -6, 8);
    assert_at(sr_affine_apply(sr_fit_between(from, to, SR_FIT_SHEAR), below), 0, 16);
}

TEST(a_span_may_lie_any_way_in_its_sprite) {
    const sr_span froms[] = {{{5, 7}, {-20, 31}}, {{3, 1}, {3, 9}}};
    const sr_span to = {{-8, 2}, {40, -30}};
    for (size_t i = 0; i < COUNT_OF(froms) * COUNT_OF(fits); i++) {
        sr_span from = froms[i / COUNT_OF(fits)];
        sr_affine fitted = sr_fit_between(from, to, fits[i % COUNT_OF(fits)]);
        assert_at(sr_affine_apply(fitted, from.start), -8, 2);
        assert_at(sr_affine_apply(fitted, from.end), 40, -30);
    }
}

TEST(no_geometry_gives_a_nan) {
    sr_rng rng = sr_rng_stream(1, "fit");
    for (int i = 0; i < PROPERTY_CASES; i++) {
        sr_span from, to;
        from.start = wild_point(&rng);
        from.end = i % 7 == 0 ? from.start : wild_point(&rng);
        to.start = wild_point(&rng);
        to.end = i % 5 == 0 ? to.start : wild_point(&rng);
        assert_true(is_finite_affine(sr_fit_between(from, to, fits[i % 3])));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_ends_land_and_so_does_the_collision_surface),
        cmocka_unit_test(turning_alone_falls_short),
        cmocka_unit_test(each_fit_treats_thickness_its_own_way),
        cmocka_unit_test(a_span_may_lie_any_way_in_its_sprite),
        cmocka_unit_test(no_geometry_gives_a_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
