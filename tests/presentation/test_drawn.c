/* What nodes and layers put in a draw list. */
#include "presentation/geometry.h"

#include <samerun/samerun.h>

#define MOST_SHAPES 16

SR_STRUCT(still, (i32, unused));

static const sr_asset assets[] = {{.name = "tile.png"}, {.name = "prop.png"}, {0}};
static const sr_point square[] = {{0, 0}, {10, 0}, {10, 10}, {0, 10}};

static void stand_still(void *state, sr_ctx *ctx) {
    (void)state;
    (void)ctx;
}

/* Draws on a screen with two pixels to a unit. Returns the count of shapes but pushes and pops. */
static int shapes_of(void (*draw)(const void *, const void *, sr_frame *), sr_shape *shapes) {
    const sr_game game = {.size = sizeof game,
                          .assets = assets,
                          .name = "still",
                          .schema = SR_SCHEMA_OF(still),
                          .step = stand_still,
                          .draw = draw};
    sr_run *run = sr_run_create(&(sr_run_desc){.game = &game}, NULL);
    sr_frame *frame = sr_frame_create();
    sr_bytes list = sr_frame_draw(frame, run, &(sr_screen){.width = 400, .height = 200}, NULL);
    sr_picture picture;
    assert_true(sr_picture_open(&picture, list));
    int count = 0;
    while (count < MOST_SHAPES && sr_picture_next(&picture, &shapes[count])) {
        count += shapes[count].kind != SR_SHAPE_PUSH && shapes[count].kind != SR_SHAPE_POP;
    }
    sr_frame_destroy(frame);
    sr_run_destroy(run);
    return count;
}

static void draw_tree(const void *previous, const void *current, sr_frame *frame) {
    sr_frame_view(frame, 200, 100, 0);
    sr_node container = sr_node_make("container", NULL, (sr_point){100, 50});
    container.mask = square;
    container.mask_count = COUNT_OF(square);
    container.mask_out = true;
    sr_node child = sr_node_sprite("prop.png", &container, (sr_point){8, 4}, (sr_point){0.5f, 1});
    child.position = (sr_point){30, 5};
    sr_node_draw(frame, &container);
    sr_node_draw(frame, &child);
    sr_draw_circle(frame, 0, 0, 1, 0);
}

TEST(a_sprite_is_drawn_under_its_containers_offset_and_mask) {
    sr_shape shapes[MOST_SHAPES];
    assert_int_equal(shapes_of(draw_tree, shapes), 3);
    assert_int_equal(shapes[0].kind, SR_SHAPE_MASK_OUT);
    assert_at(shapes[0].brush.transform, 100, 50);
    assert_int_equal(shapes[1].asset, 1);
    assert_at(shapes[1].brush.transform, 130, 55);
    assert_at(shapes[1].box, -4, -4);
    assert_at(shapes[2].brush.transform, 0, 0);
}

static void draw_layer(const void *previous, const void *current, sr_frame *frame) {
    sr_frame_view(frame, 200, 100, 0);
    const sr_parallax_art tile = {"tile.png", .size = {200, 40}};
    const sr_parallax layer = {&tile, 1, {"prop.png", .size = {60, 100}}, SR_FX(100), SR_FX_ONE};
    const sr_camera camera = {.scene = {{200, 100}, {0.5f, 0.5f}}};
    sr_parallax_draw(frame, &layer, &camera, 90);
}

TEST(tiles_overlap_by_a_pixel_and_the_prop_comes_last) {
    sr_shape shapes[MOST_SHAPES];
    assert_int_equal(shapes_of(draw_layer, shapes), 4);
    for (int i = 0; i < 3; i++) {
        assert_at(shapes[i].box, -50 + 100 * i, 70);
        assert_near(shapes[i].box.width, 100.5, 0);
    }
    assert_int_equal(shapes[3].asset, 1);
    assert_at(shapes[3].box, 50, 40);
    assert_near(shapes[3].box.width, 30, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_is_drawn_under_its_containers_offset_and_mask),
        cmocka_unit_test(tiles_overlap_by_a_pixel_and_the_prop_comes_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
