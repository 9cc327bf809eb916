/* What a game's `draw` is told. */
#include "view/sketch.h"

#include <math.h>

static sketch drawn;

static struct {
    float x;
    double seconds;
    int frames, effect_count;
    sr_effect newest, oldest;
} seen;

DRAWER(look) {
    seen.x = sr_frame_mix(frame, previous->x, current->x);
    seen.seconds = sr_frame_seconds(frame);
    seen.frames = ++*(int *)sr_frame_memory(frame);
    sr_frame_effect(frame, 0, &seen.newest);
    seen.effect_count = 0;
    while (sr_frame_effect(frame, seen.effect_count, &seen.oldest)) {
        seen.effect_count++;
    }
    sr_frame_view(frame, 956, 440, 0);
    sr_draw_ghost(frame);
}

static void look_after(int ticks, sr_screen screen) {
    sketch_open(&drawn);
    sketch_draw(&drawn, look);
    for (int i = 0; i < ticks; i++) {
        sr_run_step(drawn.run);
    }
    sketch_draw_on(&drawn, look, screen);
}

TEST(the_picture_is_between_the_last_two_states) {
    look_after(3, (sr_screen){.blend = 0.25f});
    assert_true(seen.x == 22.5f && seen.seconds == 0.225);
    assert_int_equal(seen.frames, 2);
    sketch_draw_on(&drawn, look, (sr_screen){.blend = NAN, .after_seconds = NAN});
    assert_true(seen.x == 20 && seen.seconds == 0.2);
    sketch_close(&drawn);
}

TEST(effects_age_in_game_time_and_after_the_end) {
    look_after(3, (sr_screen){.blend = 0.5f});
    assert_true(seen.effect_count == 3 && seen.newest.value == 2 && seen.oldest.value == 0);
    assert_true(seen.newest.age == 0.05f && seen.oldest.age == 0.25f);
    uint32_t seed = seen.newest.seed;
    assert_int_not_equal(seed, seen.oldest.seed);

    sketch_draw_on(&drawn, look, (sr_screen){.blend = 1, .after_seconds = 2});
    assert_true(seen.newest.age == 2.1f && seen.newest.seed == seed);
    sketch_close(&drawn);
}

TEST(only_the_newest_effects_are_kept) {
    look_after(600, (sr_screen){.blend = 1});
    assert_true(seen.effect_count == 512 && seen.newest.value == 599 && seen.oldest.value == 88);
    sketch_close(&drawn);
}

TEST(a_ghost_has_no_ghost) {
    look_after(1, (sr_screen){.ghost = false});
    assert_int_equal(drawn.count, 1);
    sketch_draw_on(&drawn, look, (sr_screen){.ghost = true});
    assert_int_equal(drawn.count, 0);
    sketch_close(&drawn);
}

TEST(every_screen_shows_the_whole_world_and_no_more) {
    static const uint32_t screens[][2] = {{667, 375},  {844, 390},  {956, 440},
                                          {1024, 768}, {1280, 800}, {3440, 1440}};
    sketch_open(&drawn);
    for (size_t i = 0; i < COUNT_OF(screens); i++) {
        sketch_draw_on(&drawn, look, (sr_screen){.width = screens[i][0], .height = screens[i][1]});
        const sr_viewport *viewport = &drawn.picture.viewport;
        assert_true(viewport->width == 956 && viewport->height == 440);
        assert_true(fminf(viewport->left_px, viewport->top_px) < 0.001f);

        sr_point corner = sr_viewport_to_screen(viewport, (sr_point){956, 440});
        assert_true(fabsf(corner.x + viewport->left_px - (float)screens[i][0]) < 0.001f);
        assert_true(fabsf(corner.y + viewport->top_px - (float)screens[i][1]) < 0.001f);
        assert_true(fabsf(sr_viewport_to_view(viewport, corner).x - 956) < 0.001f);
    }
    sketch_close(&drawn);
}

TEST(a_transform_inverts_unless_it_is_flat) {
    sr_affine transform = {0, 2, -4, 0, 8, 16};
    sr_affine inverse;
    assert_true(sr_affine_invert(transform, &inverse));
    sr_point back = sr_affine_apply(sr_affine_mul(inverse, transform), (sr_point){3, 5});
    assert_true(back.x == 3 && back.y == 5);
    assert_false(sr_affine_invert((sr_affine){1, 2, 2, 4, 0, 0}, &inverse));
    assert_false(sr_affine_invert((sr_affine){1, 0, 0, 1, NAN, 0}, &inverse));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_is_between_the_last_two_states),
        cmocka_unit_test(effects_age_in_game_time_and_after_the_end),
        cmocka_unit_test(only_the_newest_effects_are_kept),
        cmocka_unit_test(a_ghost_has_no_ghost),
        cmocka_unit_test(every_screen_shows_the_whole_world_and_no_more),
        cmocka_unit_test(a_transform_inverts_unless_it_is_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
