/* Every screen shows the same world and plays the same game, beside twins that go by the screen. */
#include "flight.h"

#include <math.h>

static const sr_screen SCREENS[] = {
    {.width = 956, .height = 440},  {.width = 667, .height = 375},
    {.width = 844, .height = 390},  {.width = 1024, .height = 768},
    {.width = 1280, .height = 800}, {.width = 3440, .height = 1440}};
enum {
    REFERENCE = 0,
    TABLET = 3
};

/* ---- What a player sees, measured in the pixels of the picture ---- */

typedef struct sight {
    double reaction_s; /* from the edge of the view to the ship */
    double ship_to_gap;
    uint32_t shapes;
} sight;

/* The ship is the only thing that is turned, and its outline is its first polygon. */
static sight look(const sr_game *game, sr_screen screen) {
    sr_run *run = start_flight((sr_run_desc){.game = game, .seed = 3, .pilot = "expert"}, 0);
    while (sr_run_tick(run) < 400 && sr_run_step(run)) {
    }
    sr_frame *frame = sr_frame_create();
    sr_picture picture;
    screen.blend = 1;
    assert_true(sr_picture_open(&picture, sr_frame_draw(frame, run, &screen, NULL)));
    const sr_viewport *view = &picture.viewport;
    assert_true(view->left_px > -0.01f && view->top_px > -0.01f);

    const cave_state *s = state_of(run);
    double gap_px = sr_fx_to_double(s->ahead.bottom - s->ahead.top) * view->scale;
    sight seen = {0};
    for (sr_shape shape; sr_picture_next(&picture, &shape); seen.shapes++) {
        const sr_affine *to_view = &shape.brush.transform;
        if (shape.kind == SR_SHAPE_POLYGON && to_view->b != 0 && seen.reaction_s == 0) {
            seen.reaction_s = (view->width - to_view->x) / sr_fx_to_double(cave_speed_at(s->x));
            seen.ship_to_gap = 2 * sr_fx_to_double(CAVE_SHIP_RADIUS) *
                               hypotf(to_view->a, to_view->b) * view->scale / gap_px;
        }
    }
    assert_false(picture.damaged || picture.cut);
    sr_frame_destroy(frame);
    sr_run_destroy(run);
    return seen;
}

TEST(six_screens_show_one_world_reaction_time_and_ship_to_gap_ratio) {
    sight reference = look(&cave_game, SCREENS[REFERENCE]);
    assert_true(reference.reaction_s > 2 && reference.ship_to_gap > 0);
    for (size_t i = 0; i < COUNT_OF(SCREENS); i++) {
        sight seen = look(&cave_game, SCREENS[i]);
        assert_int_equal(seen.shapes, reference.shapes);
        assert_true(seen.reaction_s == reference.reaction_s);
        assert_true(fabs(seen.ship_to_gap / reference.ship_to_gap - 1) < 1e-6);
    }
}

static void draw_filling_the_screen(const void *previous, const void *current, sr_frame *frame) {
    const sr_screen *screen = sr_frame_screen(frame);
    cave_draw(previous, current, frame);
    sr_frame_view(frame, CAVE_HEIGHT * (float)screen->width / (float)screen->height, CAVE_HEIGHT,
                  0);
}

TEST(filling_the_screen_halves_the_time_to_react_on_a_tablet) {
    sr_game filling = cave_game;
    filling.draw = draw_filling_the_screen;
    double on_phone_s = look(&filling, SCREENS[REFERENCE]).reaction_s;
    assert_true(look(&filling, SCREENS[TABLET]).reaction_s < 0.55 * on_phone_s);
}

/* ---- A scroller whose enemy wakes at the edge of the view, and whose gap narrows with x ---- */

enum {
    VIEW_WIDTH = 256,
    VIEW_HEIGHT = 224,
    ENEMY_X = 1000,
    SCROLL_A_TICK = 2
};

SR_STRUCT(scroller, (int, camera), (int, gap));

static int live_width; /* the twin's leak */

static int gap_at(int x) {
    return 200 - x / 10;
}

static void step_by_the_view(void *state, sr_ctx *ctx) {
    scroller *s = state;
    s->camera += SCROLL_A_TICK;
    if (s->camera + VIEW_WIDTH >= ENEMY_X) {
        s->gap = gap_at(ENEMY_X);
        sr_ctx_end(ctx);
    }
}

static void step_by_the_screen(void *state, sr_ctx *ctx) {
    scroller *s = state;
    s->camera += SCROLL_A_TICK;
    if (s->camera + live_width >= ENEMY_X) {
        s->gap = gap_at(s->camera);
        sr_ctx_end(ctx);
    }
}

static void draw_scroller(const void *previous, const void *current, sr_frame *frame) {
    (void)previous;
    (void)current;
    sr_frame_view(frame, VIEW_WIDTH, VIEW_HEIGHT, 0);
    live_width = (int)((float)sr_frame_screen(frame)->width / sr_frame_viewport(frame)->scale);
}

typedef struct waking {
    uint32_t tick;
    int gap;
} waking;

static waking wake(void (*step)(void *, sr_ctx *), const sr_screen *screen) {
    const sr_game game = {.size = sizeof game,
                          .name = "scroller",
                          .schema = SR_SCHEMA_OF(scroller),
                          .step = step,
                          .draw = draw_scroller};
    sr_run *run = sr_run_create(&(sr_run_desc){.game = &game}, NULL);
    sr_frame *frame = sr_frame_create();
    do {
        assert_true(sr_frame_draw(frame, run, screen, NULL).size > 0);
    } while (sr_run_step(run));
    waking woke = {sr_run_tick(run), ((const scroller *)sr_run_state(run))->gap};
    sr_frame_destroy(frame);
    sr_run_destroy(run);
    return woke;
}

TEST(an_enemy_wakes_at_tick_372_and_as_hard_on_every_screen) {
    for (size_t i = 0; i < COUNT_OF(SCREENS); i++) {
        waking woke = wake(step_by_the_view, &SCREENS[i]);
        assert_int_equal(woke.tick, 372);
        assert_int_equal(woke.gap, 100);
    }
}

TEST(going_by_the_screen_and_the_ship_makes_both_differ) {
    waking on_phone = wake(step_by_the_screen, &SCREENS[REFERENCE]);
    waking on_tablet = wake(step_by_the_screen, &SCREENS[TABLET]);
    assert_true(on_phone.tick < on_tablet.tick);
    assert_true(on_phone.gap > on_tablet.gap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(six_screens_show_one_world_reaction_time_and_ship_to_gap_ratio),
        cmocka_unit_test(filling_the_screen_halves_the_time_to_react_on_a_tablet),
        cmocka_unit_test(an_enemy_wakes_at_tick_372_and_as_hard_on_every_screen),
        cmocka_unit_test(going_by_the_screen_and_the_ship_makes_both_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
