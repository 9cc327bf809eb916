/* What is drawn is what a painter reads. */
#include "view/sketch.h"

#include <math.h>
#include <string.h>

static sketch drawn;
static const sr_point triangle[] = {{0, 0}, {4, 0}, {0, 3}};

static int open_sketch(void **fixture) {
    (void)fixture;
    sketch_open(&drawn);
    return 0;
}

static int close_sketch(void **fixture) {
    (void)fixture;
    sketch_close(&drawn);
    return 0;
}

static void assert_box(sr_rect box, float x, float y, float width, float height) {
    assert_true(box.x == x && box.y == y && box.width == width && box.height == height);
}

DRAWER(one_of_each) {
    sr_draw_rect(frame, 10, 20, -4, -5, 0x111111);
    sr_draw_round_rect(frame, 1, 2, 30, 8, 100, 0x222222);
    sr_draw_circle(frame, 1, 2, 3, 0x333333);
    sr_draw_ring(frame, 1, 2, 3, 4, 0x444444);
    sr_draw_line(frame, 1, 2, 3, 4, 5, 0x555555);
    sr_draw_polygon(frame, triangle, 3, 0x666666);
    sr_draw_gradient(frame, 1, 2, 3, 4, 0x777777, 0x787878);
    sr_draw_radial(frame, 1, 2, 3, 0x888888, 0x898989);
    sr_draw_text(frame, 1, 2, 3, SR_ALIGN_RIGHT, 0x999999, "%s ×%.1f", "pay", 2.5);
    sr_draw_sprite_part(frame, "second.png", (sr_rect){1, 2, 3, 4}, (sr_rect){5, 6, 7, 8}, 0xaa);
    sr_draw_mask(frame, triangle, 3);
    sr_draw_mask_out(frame, triangle, 3);
    sr_draw_region(frame, 1, 2, 3, 4, SR_PLAYER(1, 2), -7);
    sr_draw_ghost(frame);
    sr_draw_push(frame);
    sr_draw_pop(frame);
}

TEST(every_kind_comes_back_with_its_members) {
    sketch_draw(&drawn, one_of_each);
    assert_int_equal(drawn.count, SR_SHAPE_POP);
    const sr_shape *of[SR_SHAPE_POP + 1];
    for (int kind = 1; kind <= SR_SHAPE_POP; kind++) {
        of[kind] = &drawn.shapes[kind - 1];
        assert_int_equal(of[kind]->kind, kind);
        assert_true(kind > SR_SHAPE_TEXT || of[kind]->color == 0x111111u * (unsigned)kind);
    }
    assert_box(of[SR_SHAPE_RECT]->box, 6, 15, 4, 5);
    assert_true(of[SR_SHAPE_ROUND_RECT]->radius == 4);
    assert_true(of[SR_SHAPE_CIRCLE]->at.y == 2 && of[SR_SHAPE_CIRCLE]->radius == 3);
    assert_true(of[SR_SHAPE_RING]->thickness == 4 && of[SR_SHAPE_POLYLINE]->thickness == 5);
    assert_true(sr_shape_point(of[SR_SHAPE_POLYLINE], 1).x == 3);
    assert_int_equal(of[SR_SHAPE_POLYGON]->point_count, 3);
    assert_int_equal(of[SR_SHAPE_GRADIENT]->end_color, 0x787878);
    assert_int_equal(of[SR_SHAPE_RADIAL]->end_color, 0x898989);
    assert_int_equal(of[SR_SHAPE_TEXT]->align, SR_ALIGN_RIGHT);
    assert_int_equal(of[SR_SHAPE_TEXT]->text.size, strlen("pay ×2.5"));
    assert_memory_equal(of[SR_SHAPE_TEXT]->text.data, "pay ×2.5", strlen("pay ×2.5"));
    assert_int_equal(of[SR_SHAPE_SPRITE]->asset, 1);
    assert_box(of[SR_SHAPE_SPRITE]->source, 1, 2, 3, 4);
    assert_box(of[SR_SHAPE_SPRITE]->box, 5, 6, 7, 8);
    assert_true(of[SR_SHAPE_REGION]->channel == 34 && of[SR_SHAPE_REGION]->value == -7);
}

DRAWER(one_circle) {
    sr_frame_view(frame, 200, 100, 0x102030);
    sr_draw_circle(frame, 1, 2, 0.5f, 0x80ffcc00);
}

/* Modules that have shipped write these bytes for good. */
TEST(the_bytes_are_as_documented) {
    static const char expected[] = "SRDL\1\0\0\0"
                                   "\x20\3\0\0\x58\2\0\0"
                                   "\0\0\x48\x43\0\0\xc8\x42"
                                   "\0\0\x80\x40\0\0\0\0\0\0\xc8\x42"
                                   "\x30\x20\x10\0"
                                   "\3\0\0\x80\x3f\0\0\0\x40\0\0\0\x3f\0\xcc\xff\x80";
    sketch_draw(&drawn, one_circle);
    assert_int_equal(drawn.list.size, sizeof expected - 1);
    assert_memory_equal(drawn.list.data, expected, sizeof expected - 1);
}

DRAWER(nested) {
    sr_draw_pop(frame);
    sr_draw_translate(frame, 100, 0);
    sr_draw_alpha(frame, 0.5f);
    sr_draw_push(frame);
    sr_draw_scale(frame, 2, 3);
    sr_draw_translate(frame, 1, 1);
    sr_draw_alpha(frame, 0.5f);
    sr_draw_additive(frame, true);
    sr_draw_circle(frame, 0, 0, 1, 0);
    sr_draw_pop(frame);
    sr_draw_rotate(frame, acosf(0));
    sr_draw_circle(frame, 0, 0, 1, 0);
}

TEST(state_nests_and_a_pop_restores_it) {
    sketch_draw(&drawn, nested);
    assert_int_equal(drawn.count, 4);
    sr_brush inner = drawn.shapes[1].brush;
    sr_point at = sr_affine_apply(inner.transform, (sr_point){1, 1});
    assert_true(at.x == 104 && at.y == 6 && inner.alpha == 0.25f && inner.additive);

    sr_brush outer = drawn.shapes[3].brush;
    at = sr_affine_apply(outer.transform, (sr_point){1, 0});
    assert_true(at.x == 100 && at.y == 1 && outer.alpha == 0.5f && !outer.additive);
}

DRAWER(sprites) {
    sr_draw_sprite(frame, "missing.png", 1, 2, 3, 4);
    sr_draw_sprite(frame, "first.png", 10, 0, -4, 4);
}

TEST(a_missing_sprite_shows_and_a_negative_width_mirrors) {
    sketch_draw(&drawn, sprites);
    assert_true(drawn.shapes[0].kind == SR_SHAPE_RECT && drawn.shapes[0].color == 0xff00ff);
    const sr_shape *sprite = &drawn.shapes[2];
    assert_box(sprite->box, 0, 0, 4, 4);
    assert_true(sr_affine_apply(sprite->brush.transform, (sr_point){4, 0}).x == 6);
}

DRAWER(not_numbers) {
    sr_draw_circle(frame, NAN, 0, 1, 0);
    sr_draw_circle(frame, 0, 0, -1, 0);
    sr_draw_rect(frame, 0, 0, INFINITY, 1, 0);
    sr_draw_line(frame, 0, 0, 1, NAN, 1, 0);
    sr_draw_polygon(frame, NULL, 3, 0);
    sr_draw_polygon(frame, triangle, -1, 0);
    sr_draw_push(frame);
    sr_draw_rotate(frame, NAN);
    sr_draw_circle(frame, 0, 0, 1, 0);
    sr_draw_pop(frame);
    sr_draw_circle(frame, 0, 0, 1, 0x600d);
}

TEST(what_is_not_finite_is_left_out_and_the_rest_is_kept) {
    sketch_draw(&drawn, not_numbers);
    assert_int_equal(drawn.count, 3);
    assert_int_equal(drawn.shapes[2].color, 0x600d);
}

DRAWER(too_deep) {
    for (int i = 0; i < SR_MAX_DRAW_DEPTH + 5; i++) {
        sr_draw_push(frame);
        sr_draw_translate(frame, 1, 0);
    }
    sr_draw_circle(frame, 0, 0, 1, 0xbad);
    for (int i = 0; i < 6; i++) {
        sr_draw_pop(frame);
    }
    sr_draw_circle(frame, 0, 0, 1, 0x600d);
}

TEST(pushes_past_the_limit_stay_matched) {
    sketch_draw(&drawn, too_deep);
    assert_int_equal(drawn.count, SR_MAX_DRAW_DEPTH + 2);
    const sr_shape *circle = &drawn.shapes[drawn.count - 1];
    assert_true(circle->color == 0x600d && circle->brush.transform.x == SR_MAX_DRAW_DEPTH - 1);
}

DRAWER(too_much) {
    for (int i = 0; i < 600000; i++) {
        sr_draw_circle(frame, 0, 0, 1, 0);
    }
}

TEST(a_list_is_cut_at_its_limit) {
    sketch_draw(&drawn, too_much);
    assert_true(drawn.picture.cut);
    assert_in_range(drawn.list.size, SR_MAX_DRAW_BYTES - 20, SR_MAX_DRAW_BYTES);
    sketch_draw(&drawn, one_circle);
    assert_false(drawn.picture.cut);
}

DRAWER(long_text) {
    sr_draw_text(frame, 0, 0, 1, SR_ALIGN_LEFT, 0, "%253s€", "");
    sr_draw_text(frame, 0, 0, 1, SR_ALIGN_LEFT, 0, "%252s€ and more", "");
}

TEST(long_text_is_cut_between_characters) {
    sketch_draw(&drawn, long_text);
    assert_int_equal(drawn.shapes[0].text.size, 253);
    assert_int_equal(drawn.shapes[1].text.size, SR_MAX_TEXT_BYTES);
}

static sr_rng dice;

static float any_number(void) {
    static const float odd[] = {0, -1, 1e-40f, 1e11f, -9e11f, 3e38f, INFINITY, NAN};
    uint64_t bits = sr_rng_next(&dice);
    return bits % 8 == 0 ? odd[(bits >> 8) % COUNT_OF(odd)] : (float)((bits >> 8) % 2000) / 100;
}

DRAWER(anything) {
    sr_frame_view(frame, any_number(), any_number(), 0);
    for (int i = 0; i < 40; i++) {
        float n[6];
        for (size_t k = 0; k < COUNT_OF(n); k++) {
            n[k] = any_number();
        }
        const sr_point points[] = {{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
        sr_color color = sr_color_mix(sr_color_alpha(0xffffff, n[0]), 0x123456, n[1]);
        (sr_rng_next(&dice) % 2 ? sr_draw_push : sr_draw_pop)(frame);
        sr_draw_transform(frame, (sr_affine){n[0], n[1], n[2], n[3], n[4], n[5]});
        sr_draw_round_rect(frame, n[0], n[1], n[2], n[3], n[4], color);
        sr_draw_polyline(frame, points, 3, n[0], color);
        sr_draw_sprite(frame, "first.png", n[0], n[1], n[2], n[3]);
        sr_draw_mask_out(frame, points, 3);
    }
}

TEST(no_arguments_make_a_damaged_list) {
    dice = sr_rng_stream(1, "draw");
    for (int round = 0; round < 500; round++) {
        sketch_draw(&drawn, anything);
        assert_true(isnormal(drawn.picture.viewport.scale));
        for (size_t i = 0; i < drawn.count && i < MAX_SHAPES; i++) {
            sr_affine t = drawn.shapes[i].brush.transform;
            assert_true(isfinite(t.a + t.b + t.c + t.d + t.x + t.y));
        }
    }
}

TEST(a_cut_or_altered_list_is_refused) {
    sketch_draw(&drawn, one_circle);
    uint8_t bytes[57];
    memcpy(bytes, drawn.list.data, sizeof bytes);
    sr_picture picture;
    sr_shape shape;
    assert_false(sr_picture_open(&picture, (sr_bytes){bytes, 39}));
    assert_true(sr_picture_open(&picture, (sr_bytes){bytes, sizeof bytes - 1}));
    assert_false(sr_picture_next(&picture, &shape));
    assert_true(picture.damaged);
    bytes[4] = SR_PICTURE_VERSION + 1;
    assert_false(sr_picture_open(&picture, (sr_bytes){bytes, sizeof bytes}));
}

TEST(colours_fade_and_mix) {
    assert_int_equal(sr_color_alpha(0x123456, 1), 0x123456);
    assert_int_equal(sr_color_alpha(0x123456, 0.2f), 0xcc123456);
    assert_int_equal(sr_color_alpha(0xcc123456, NAN), 0xff123456);
    assert_int_equal(sr_color_mix(0x00ff0010, 0x4000ff30, 0.25f), 0x10bf4018);
}

DRAWER(draw_pixels_and_music) {
    static const sr_color colors[] = {0x112233, 0x40445566, 0xdead, 0x778899, 0xffaabbcc, 0xdead};
    sr_draw_pixels(frame, &(sr_pixels){colors, 2, 2, .stride = 3}, (sr_rect){1, 2, 30, 40});
    sr_draw_pixels(frame, &(sr_pixels){colors + 4, 1, 1, .opaque = true, .smooth = true},
                   (sr_rect){0, 0, 1, 1});
    sr_draw_pixels(frame, &(sr_pixels){colors, 0, 2}, (sr_rect){0, 0, 1, 1});
    sr_frame_music(frame, "second.png", 0, 0.5f);
    sr_frame_music(frame, "missing.ogg", 0, 1);
    sr_frame_mouse(frame, SR_MOUSE_CAPTURED);
    /* It is refused by its size, before any of it is read. */
    sr_draw_pixels(frame, &(sr_pixels){colors, 60000, 60000}, (sr_rect){0, 0, 1, 1});
}

TEST(pixels_music_and_the_mouse_reach_the_host) {
    sketch made;
    sketch_open(&made);
    sr_run_step(made.run);
    sketch_draw(&made, draw_pixels_and_music);
    assert_int_equal(made.count, 3);
    sr_shape_pixels first = sr_shape_get_pixels(&made.shapes[0]);
    sr_shape_pixels second = sr_shape_get_pixels(&made.shapes[1]);
    assert_true(first.columns == 2 && first.rows == 2 && !first.smooth && second.smooth);
    assert_true(made.shapes[0].box.width == 30);
    assert_memory_equal(first.rgba, "\x11\x22\x33\xff\x44\x55\x66\xbf\x77\x88\x99\xff\xaa\xbb\xcc",
                        16);
    assert_memory_equal(second.rgba, "\xaa\xbb\xcc\xff", 4);
    sr_shape_music music = sr_shape_get_music(&made.shapes[2]);
    assert_true(music.asset == 1 && music.volume == 0.5f && music.seconds == 0.1f);
    assert_int_equal(sr_picture_mouse(made.list), SR_MOUSE_CAPTURED);
    sketch_close(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_music_and_the_mouse_reach_the_host),
        cmocka_unit_test(every_kind_comes_back_with_its_members),
        cmocka_unit_test(the_bytes_are_as_documented),
        cmocka_unit_test(state_nests_and_a_pop_restores_it),
        cmocka_unit_test(a_missing_sprite_shows_and_a_negative_width_mirrors),
        cmocka_unit_test(what_is_not_finite_is_left_out_and_the_rest_is_kept),
        cmocka_unit_test(pushes_past_the_limit_stay_matched),
        cmocka_unit_test(a_list_is_cut_at_its_limit),
        cmocka_unit_test(long_text_is_cut_between_characters),
        cmocka_unit_test(no_arguments_make_a_damaged_list),
        cmocka_unit_test(a_cut_or_altered_list_is_refused),
        cmocka_unit_test(colours_fade_and_mix),
    };
    return cmocka_run_group_tests(tests, open_sketch, close_sketch);
}
