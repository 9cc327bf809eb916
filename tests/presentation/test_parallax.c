#include "presentation/geometry.h"

#include <samerun/parallax.h>

#define ROOM 16

static const sr_parallax_art tiles[] = {
    {.asset = "a", .size = {100, 50}},
    {.asset = "b", .size = {100, 50}},
    {.asset = "c", .size = {100, 50}},
};

static sr_parallax layer_with(float landmark_width) {
    return (sr_parallax){
        .tiles = tiles,
        .tile_count = COUNT_OF(tiles),
        .landmark = {.asset = "L", .size = {landmark_width, 80}},
        .anchor = SR_FX(450),
        .speed = SR_FX(0.5),
    };
}

static sr_camera camera_at(sr_fx x, float scale) {
    return (sr_camera){.scene = {{900, 400}, {scale, scale}}, .focus = {x, 0}};
}

static const char *spelled(const sr_parallax_piece *pieces, int count, char text[ROOM + 1]) {
    for (int i = 0; i < count; i++) {
        text[i] = pieces[i].art->asset[0];
    }
    text[count] = '\0';
    return text;
}

TEST(a_landmark_as_wide_as_the_tiles_is_stitched_in) {
    sr_parallax layer = layer_with(100);
    sr_camera camera = camera_at(0, 1);
    sr_parallax_piece pieces[ROOM];
    char text[ROOM + 1];
    int count = sr_parallax_layout(&layer, &camera, pieces, ROOM);
    assert_string_equal(spelled(pieces, count, text), "bcabcLabca");
    for (int i = 0; i < count; i++) {
        assert_near(pieces[i].x, -50 + 100 * i, 0);
    }
}

TEST(one_of_another_width_is_a_prop_on_top) {
    sr_parallax layer = layer_with(60);
    sr_camera camera = camera_at(0, 1);
    sr_parallax_piece pieces[ROOM];
    char text[ROOM + 1];
    int count = sr_parallax_layout(&layer, &camera, pieces, ROOM);
    assert_string_equal(spelled(pieces, count, text), "bcabcabcabL");
    assert_near(pieces[count - 1].x, 450, 0);
    assert_near(pieces[count - 1].width, 60, 0);

    camera = camera_at(SR_FX(1020), 1);
    count = sr_parallax_layout(&layer, &camera, pieces, ROOM);
    assert_string_equal(spelled(pieces, count, text), "abcabcabca");
}

TEST(a_layer_moves_at_its_speed_near_and_far) {
    sr_parallax layer = layer_with(100);
    const sr_fx starts[] = {0, SR_FX(10000000), SR_FX(-10000000)};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        sr_camera camera = camera_at(starts[i] + SR_FX(0.25), 2);
        sr_parallax_piece first;
        assert_int_equal(sr_parallax_layout(&layer, &camera, &first, 1), 1);
        assert_near(first.x, -100.25, 0);
    }
}

TEST(tiles_cover_the_view_without_a_gap) {
    sr_rng rng = sr_rng_stream(1, "cover");
    sr_parallax layer = layer_with(100);
    for (int i = 0; i < 2000; i++) {
        float scale = (float)sr_rng_range(&rng, 70, 300) / 100;
        sr_camera camera = camera_at(sr_rng_fx_range(&rng, SR_FX(-3000), SR_FX(3000)), scale);
        sr_parallax_piece pieces[ROOM];
        int count = sr_parallax_layout(&layer, &camera, pieces, ROOM);
        assert_true(pieces[0].x <= 0 && pieces[count - 1].x + pieces[count - 1].width >= 900);
        for (int k = 1; k < count; k++) {
            assert_near(pieces[k].x, pieces[k - 1].x + pieces[k - 1].width, 1e-3);
        }
    }
}

TEST(no_geometry_gives_a_nan) {
    sr_rng rng = sr_rng_stream(1, "parallax");
    for (int i = 0; i < PROPERTY_CASES; i++) {
        sr_parallax_art tile = {.asset = "a", .size = wild_point(&rng)};
        sr_parallax layer = layer_with(i % 2 == 0 ? tile.size.x : wild_float(&rng));
        layer.tiles = &tile;
        layer.tile_count = i % 3 - 1;
        layer.anchor = wild_vec(&rng).x;
        layer.speed = wild_vec(&rng).x;
        sr_camera camera = {.focus = wild_vec(&rng)};
        camera.focus_at = wild_point(&rng);
        camera.scene.size = wild_point(&rng);
        camera.scene.scale = wild_point(&rng);
        sr_parallax_piece pieces[ROOM];
        int count = sr_parallax_layout(&layer, &camera, pieces, ROOM);
        assert_in_range(count, 0, ROOM);
        for (int k = 0; k < count; k++) {
            assert_true(isfinite(pieces[k].x) && isfinite(pieces[k].width));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_landmark_as_wide_as_the_tiles_is_stitched_in),
        cmocka_unit_test(one_of_another_width_is_a_prop_on_top),
        cmocka_unit_test(a_layer_moves_at_its_speed_near_and_far),
        cmocka_unit_test(tiles_cover_the_view_without_a_gap),
        cmocka_unit_test(no_geometry_gives_a_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
