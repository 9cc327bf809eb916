#include "sketch.h"

#include <math.h>

static int calls;

/* It leaves a push open, pops too many and draws a stamp, none of which may reach the list. */
static void draw_dot(sr_frame *frame, uint32_t variant) {
    calls++;
    sr_draw_pop(frame);
    sr_draw_circle(frame, 0, 0, 1, variant);
    sr_draw_stamp(frame, &(sr_stamp){draw_dot, {-1, -1, 2, 2}}, variant + 1, 0, 0, 1, 0, 0);
    sr_draw_push(frame);
}

static const sr_stamp dot = {draw_dot, {-1, -1, 2, 2}};

static uint32_t count_stamps(const sr_shape *batch) {
    assert_int_equal(batch->kind, SR_SHAPE_STAMPS);
    uint32_t count = 0;
    for (sr_shape_stamp stamp; sr_shape_get_stamp(batch, count, &stamp);) {
        count++;
    }
    return count;
}

DRAWER(draw_two_batches) {
    sr_draw_push(frame);
    sr_draw_stamp(frame, &dot, 7, 1, 2, 3, 0, 0x112233);
    sr_draw_stamp(frame, &dot, 8, 4, 5, -2, 0, 0xffffff);
    sr_draw_stamp(frame, &(sr_stamp){draw_dot, {-1, -1, 2, 2}}, 7, 0, 0, 1, 0, 0xffffff);
    sr_draw_pop(frame);
    sr_draw_stamp(frame, &(sr_stamp){draw_dot, {-1, -1, 2, 1}}, 7, 0, 0, 1, 0, 0xffffff);
}

TEST(each_look_is_drawn_once_a_frame_and_neighbours_share_a_command) {
    static const sr_shape_kind kinds[] = {SR_SHAPE_LOOK,  SR_SHAPE_LOOK,   SR_SHAPE_LOOK,
                                          SR_SHAPE_PUSH,  SR_SHAPE_STAMPS, SR_SHAPE_POP,
                                          SR_SHAPE_STAMPS};
    sketch made;
    sketch_open(&made);
    for (int round = 0; round < 2; round++) {
        calls = 0;
        sketch_draw(&made, draw_two_batches);
        assert_int_equal(calls, 3);
        assert_int_equal(made.count, COUNT_OF(kinds));
        for (size_t i = 0; i < COUNT_OF(kinds); i++) {
            assert_int_equal(made.shapes[i].kind, kinds[i]);
        }
    }
    assert_int_equal(count_stamps(&made.shapes[4]), 3);
    assert_int_equal(count_stamps(&made.shapes[6]), 1);

    sr_shape_stamp stamp;
    sr_shape_get_stamp(&made.shapes[4], 0, &stamp);
    assert_true(stamp.look == 0 && stamp.tint == 0x112233 && stamp.transform.y == 2);
    sr_shape_get_stamp(&made.shapes[4], 1, &stamp);
    assert_true(stamp.look == 1 && stamp.transform.a == -2 && stamp.transform.d == 2);

    sr_picture look;
    sr_shape shape;
    sr_picture_open_look(&look, &made.shapes[1]);
    assert_true(sr_picture_next(&look, &shape) && shape.kind == SR_SHAPE_CIRCLE);
    assert_int_equal(shape.color, 8);
    assert_true(sr_picture_next(&look, &shape) && shape.kind == SR_SHAPE_PUSH);
    assert_false(sr_picture_next(&look, &shape) || look.damaged);
    sketch_close(&made);
}

DRAWER(draw_nonsense) {
    sr_draw_stamp(frame, NULL, 0, 0, 0, 1, 0, 0);
    sr_draw_stamp(frame, &(sr_stamp){0}, 0, 0, 0, 1, 0, 0);
    sr_draw_stamp(frame, &(sr_stamp){draw_dot, {0, 0, -1, 1}}, 0, 0, 0, 1, 0, 0);
    sr_draw_stamp(frame, &(sr_stamp){draw_dot, {NAN, 0, 1, 1}}, 0, 0, 0, 1, 0, 0);
    sr_draw_stamp(frame, &dot, 0, NAN, 0, 1, 0, 0);
    sr_draw_stamp(frame, &dot, 0, 0, 0, 1, INFINITY, 0);
}

DRAWER(draw_too_many_looks) {
    for (uint32_t i = 0; i < SR_MAX_STAMP_LOOKS + 10; i++) {
        sr_draw_stamp(frame, &dot, i, 0, 0, 1, 0, 0);
    }
    sr_draw_stamp(frame, &dot, 0, 0, 0, 1, 0, 0);
}

DRAWER(draw_too_many_stamps) {
    for (uint32_t i = 0; i < SR_MAX_DRAW_BYTES / 20; i++) {
        sr_draw_stamp(frame, &dot, i / 10000, 0, 0, 1, 0, 0);
    }
}

TEST(what_breaks_a_limit_is_left_out) {
    sketch made;
    sketch_open(&made);
    sketch_draw(&made, draw_nonsense);
    assert_int_equal(made.count, 0);
    sketch_draw(&made, draw_too_many_looks);
    assert_int_equal(made.count, SR_MAX_STAMP_LOOKS + 1);
    sketch_draw(&made, draw_too_many_stamps);
    assert_true(made.picture.cut);
    assert_in_range(made.list.size, SR_MAX_DRAW_BYTES - 32, SR_MAX_DRAW_BYTES);
    assert_in_range(count_stamps(&made.shapes[made.count - 1]), 349000, 350000);
    sketch_close(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_look_is_drawn_once_a_frame_and_neighbours_share_a_command),
        cmocka_unit_test(what_breaks_a_limit_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
