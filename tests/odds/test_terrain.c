#include "test.h"

#include <samerun/terrain.h>

static const int16_t rows[] = {10, 4, 0, SR_HEIGHTMAP_EMPTY, 20};
static const sr_heightmap map = {rows, COUNT_OF(rows), 32};

TEST(a_column_covers_its_own_width) {
    const sr_terrain terrain = {&map, {SR_FX(100), SR_FX(-50)}, SR_FX(2), false};
    assert_int_equal(sr_terrain_ground(&terrain, SR_FX(100)), SR_FX(-30));
    assert_int_equal(sr_terrain_ground(&terrain, SR_FX(102) - 1), SR_FX(-30));
    assert_int_equal(sr_terrain_ground(&terrain, SR_FX(102)), SR_FX(-42));
    assert_int_equal(sr_terrain_ground(&terrain, SR_FX(104)), SR_FX(-50));
}

TEST(there_is_no_ground_in_an_empty_column_or_past_the_ends) {
    const sr_terrain terrain = {.map = &map};
    assert_int_equal(sr_terrain_ground(&terrain, SR_FX(3.5)), SR_TERRAIN_NONE);
    assert_int_equal(sr_terrain_ground(&terrain, -1), SR_TERRAIN_NONE);
    assert_int_equal(sr_terrain_ground(&terrain, SR_FX(5)), SR_TERRAIN_NONE);
    const sr_terrain nothing = {.map = &(sr_heightmap){0}, .repeats = true};
    assert_int_equal(sr_terrain_ground(&nothing, 0), SR_TERRAIN_NONE);
}

TEST(a_repeating_picture_goes_on_both_ways) {
    const sr_terrain terrain = {.map = &map, .repeats = true};
    assert_int_equal(sr_terrain_ground(&terrain, -1), SR_FX(20));
    assert_int_equal(sr_terrain_ground(&terrain, SR_FX(-5)), SR_FX(10));
    assert_int_equal(sr_terrain_ground(&terrain, SR_FX(2000000001)), SR_FX(4));
}

TEST(bodies_land_on_the_straight_rim_line) {
    const sr_terrain terrain = {.map = &map};
    const sr_pit pit = sr_terrain_cut(&terrain, SR_FX(4), 0);
    assert_int_equal(pit.left.y, SR_FX(10));
    assert_int_equal(pit.right.y, SR_FX(20));
    assert_int_equal(sr_pit_middle(&pit).y, SR_FX(15));
    for (int x = 0; x <= 4; x++) {
        sr_surface surface = sr_terrain_surface(&terrain, &pit, 1, sr_fx_from_int(x));
        assert_int_equal(surface.pit, 0);
        assert_int_equal(surface.y, SR_FX(10) + x * SR_FX(2.5));
    }
    sr_surface beside = sr_terrain_surface(&terrain, &pit, 1, SR_FX(4) + 1);
    assert_int_equal(beside.pit, -1);
    assert_int_equal(beside.y, SR_FX(20));
}

TEST(a_rim_point_without_ground_is_level_with_the_other) {
    const sr_terrain terrain = {.map = &map};
    assert_int_equal(sr_terrain_cut(&terrain, SR_FX(1), SR_FX(3)).right.y, SR_FX(4));
    assert_int_equal(sr_terrain_cut(&terrain, SR_FX(3), SR_FX(4)).left.y, SR_FX(20));
}

static sr_fx any_size(sr_rng *rng) {
    sr_fx value = sr_rng_range64(rng, SR_FX_MIN, SR_FX_MAX);
    return value / (INT64_C(1) << sr_rng_below(rng, 63));
}

TEST(a_rim_line_stays_between_its_ends_for_any_geometry) {
    sr_rng rng = sr_rng_stream(1, "terrain");
    for (int i = 0; i < 20000; i++) {
        sr_terrain terrain = {.map = &map, .repeats = i % 2 == 0};
        terrain.origin.x = any_size(&rng);
        terrain.origin.y = any_size(&rng);
        terrain.scale = any_size(&rng);
        sr_fx x = any_size(&rng);
        sr_pit pit = sr_terrain_cut(&terrain, x, i % 5 == 0 ? x : any_size(&rng));
        sr_surface surface = sr_terrain_surface(&terrain, &pit, 1, sr_pit_middle(&pit).x);
        assert_int_equal(surface.pit, 0);
        assert_true(surface.y >= sr_fx_min(pit.left.y, pit.right.y));
        assert_true(surface.y <= sr_fx_max(pit.left.y, pit.right.y));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_covers_its_own_width),
        cmocka_unit_test(there_is_no_ground_in_an_empty_column_or_past_the_ends),
        cmocka_unit_test(a_repeating_picture_goes_on_both_ways),
        cmocka_unit_test(bodies_land_on_the_straight_rim_line),
        cmocka_unit_test(a_rim_point_without_ground_is_level_with_the_other),
        cmocka_unit_test(a_rim_line_stays_between_its_ends_for_any_geometry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
