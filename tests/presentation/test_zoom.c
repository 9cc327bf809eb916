#include "presentation/geometry.h"

#include <samerun/zoom.h>

static const sr_scene whole = {.size = {1000, 400}, .scale = {1, 1}};
static const sr_point phone_px = {517, 400};

TEST(each_zoom_shows_twice_the_width_its_own_way) {
    sr_scene uniform = sr_zoom_scene(whole, SR_ZOOM_UNIFORM, 0.5f);
    assert_at(uniform.size, 1000, 400);
    assert_at(uniform.scale, 0.5, 0.5);
    sr_scene squeezed = sr_zoom_scene(whole, SR_ZOOM_X_ONLY, 0.5f);
    assert_at(squeezed.size, 1000, 400);
    assert_at(squeezed.scale, 0.5, 1);
    sr_scene wider = sr_zoom_scene(whole, SR_ZOOM_WIDER_SCENE, 0.5f);
    assert_at(wider.size, 2000, 400);
    assert_at(wider.scale, 1, 1);
}

TEST(a_thin_pole_is_reported_as_invisible_under_each_zoom) {
    for (sr_zoom zoom = SR_ZOOM_UNIFORM; zoom <= SR_ZOOM_WIDER_SCENE; zoom++) {
        sr_scene scene = sr_zoom_scene(whole, zoom, 0.5f);
        sr_visibility pole = sr_zoom_check(scene, phone_px, 5, 0.22f);
        assert_near(pole.thickness_px, 0.28, 0.005);
        assert_false(pole.visible);
        assert_near(sr_zoom_check(scene, phone_px, 5 * pole.boost, 0.22f).thickness_px, 1, 1e-5);
    }
}

TEST(a_wider_scene_costs_nothing_on_a_screen_with_width_to_spare) {
    sr_scene wider = sr_zoom_scene(whole, SR_ZOOM_WIDER_SCENE, 0.5f);
    sr_visibility pole = sr_zoom_check(wider, (sr_point){2000, 400}, 5, 0.22f);
    assert_near(pole.thickness_px, 1.1, 1e-5);
    assert_true(pole.visible);
    assert_near(pole.boost, 1, 0);
}

TEST(no_geometry_gives_a_nan) {
    sr_rng rng = sr_rng_stream(1, "zoom");
    for (int i = 0; i < PROPERTY_CASES; i++) {
        sr_scene scene;
        scene.size = wild_point(&rng);
        scene.scale = wild_point(&rng);
        sr_scene zoomed = sr_zoom_scene(scene, (sr_zoom)(i % 4), wild_float(&rng));
        assert_true(is_finite_point(zoomed.size) && zoomed.size.x > 0 && zoomed.size.y > 0);
        assert_true(is_finite_point(zoomed.scale) && zoomed.scale.x > 0 && zoomed.scale.y > 0);
        sr_point art = wild_point(&rng);
        sr_visibility seen = sr_zoom_check(scene, wild_point(&rng), art.x, art.y);
        assert_true(isfinite(seen.thickness_px) && isfinite(seen.boost) && seen.boost >= 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_zoom_shows_twice_the_width_its_own_way),
        cmocka_unit_test(a_thin_pole_is_reported_as_invisible_under_each_zoom),
        cmocka_unit_test(a_wider_scene_costs_nothing_on_a_screen_with_width_to_spare),
        cmocka_unit_test(no_geometry_gives_a_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
