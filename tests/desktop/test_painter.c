#include "test.h"

#include "desktop/painter.h"

#include <samerun/samerun.h>

SR_STRUCT(still, (u8, unused));

static void step(void *state, sr_ctx *ctx) {
    (void)state;
    (void)ctx;
}

/* A view of 100 × 50 on a screen of 200 × 200, so with bars above and below. */
static void draw(const void *previous, const void *current, sr_frame *frame) {
    (void)previous;
    (void)current;
    const sr_point hole[] = {{12, 2}, {18, 2}, {18, 8}, {12, 8}};
    sr_frame_view(frame, 100, 50, 0x000080);
    if (sr_frame_is_ghost(frame)) {
        sr_draw_rect(frame, 50, 0, 10, 10, 0xFFFF80);
        return;
    }
    /* Neither of these may spoil what follows. */
    sr_draw_push(frame);
    sr_draw_scale(frame, 0, 1);
    sr_draw_rect(frame, 0, 0, 100, 50, 0xFFFFFF);
    sr_draw_pop(frame);
    sr_draw_text(frame, 0, 40, 5, SR_ALIGN_LEFT, 0xFFFFFF, "\xFF\xFE");

    sr_draw_rect(frame, -1e9f, -1e9f, 1e9f, 2e9f, 0xFFFFFF);
    sr_draw_rect(frame, 0, -20, 10, 30, 0xFF0000);
    sr_draw_push(frame);
    sr_draw_mask_out(frame, hole, 4);
    sr_draw_rect(frame, 10, 0, 10, 10, 0x00FF00);
    sr_draw_pop(frame);
    sr_draw_push(frame);
    sr_draw_translate(frame, 25, 5);
    sr_draw_additive(frame, true);
    sr_draw_circle(frame, 0, 0, 4, 0x004010);
    sr_draw_pop(frame);
    sr_draw_ring(frame, 40, 5, 4, 2, 0xFF00FF);
    sr_draw_pixels(frame, &(sr_pixels){(sr_color[]){0x123456, 0xFFFFFFFF}, 2, 1},
                   (sr_rect){60, 0, 20, 10});
    sr_draw_ghost(frame);
}

static const sr_game game = {
    .name = "still", .schema = SR_SCHEMA_OF(still), .step = step, .draw = draw};

static uint32_t color_at(cairo_surface_t *surface, int x, int y) {
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(surface);
    return pixels[(50 + 2 * y) * 200 + 2 * x] & 0xFFFFFF;
}

TEST(shapes_masks_blending_and_the_ghost_land_where_the_list_says) {
    sr_run *run = sr_run_create(&(sr_run_desc){.game = &game}, NULL);
    sr_frame *frames[] = {sr_frame_create(), sr_frame_create()};
    sr_screen screen = {.width = 200, .height = 200};
    sr_bytes list = sr_frame_draw(frames[0], run, &screen, NULL);
    screen.ghost = true;
    sr_bytes ghost = sr_frame_draw(frames[1], run, &screen, NULL);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 200, 200);
    paint_list(surface, list, ghost, &(sprites){0});

    const int expected[][3] = {{5, -5, 0x05060B}, {5, 5, 0xFF0000},  {11, 5, 0x00FF00},
                               {15, 5, 0x000080}, {25, 5, 0x004090}, {40, 5, 0x000080},
                               {44, 5, 0xFF00FF}, {55, 5, 0x666680}, {90, 25, 0x000080},
                               {69, 5, 0x123456}, {71, 5, 0x000080}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(color_at(surface, expected[i][0], expected[i][1]), expected[i][2]);
    }
    cairo_surface_destroy(surface);
    sr_frame_destroy(frames[0]);
    sr_frame_destroy(frames[1]);
    sr_run_destroy(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_masks_blending_and_the_ghost_land_where_the_list_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
