/* A game of one moving value, drawn by whatever function a test supplies. */
#ifndef TESTS_VIEW_SKETCH_H
#define TESTS_VIEW_SKETCH_H

#include "test.h"

#include <samerun/picture.h>
#include <samerun/run.h>

#define MAX_SHAPES 128

SR_STRUCT(mover, (sr_fx, x));

typedef void (*sketch_fn)(const mover *previous, const mover *current, sr_frame *frame);

typedef struct sketch {
    sr_run *run;
    sr_frame *frame;
    sr_bytes list;
    sr_picture picture;
    size_t count; /* of all shapes; the first MAX_SHAPES are kept */
    sr_shape shapes[MAX_SHAPES];
} sketch;

static sketch_fn sketch_drawer;

/* x grows by 10 a tick, and each tick emits a cue that holds its number. */
static void sketch_step(void *state, sr_ctx *ctx) {
    mover *moving = state;
    moving->x += SR_FX(10);
    sr_ctx_cue(ctx, 0, (sr_vec){moving->x, 0}, sr_ctx_tick(ctx));
}

static void sketch_draw_state(const void *previous, const void *current, sr_frame *frame) {
    sketch_drawer(previous, current, frame);
}

static const sr_asset sketch_assets[] = {
    {"first.png", (const uint8_t *)"1", 1}, {"second.png", (const uint8_t *)"2", 1}, {0}};

static const sr_game sketch_game = {
    .size = sizeof(sr_game),
    .assets = sketch_assets,
    .name = "sketch",
    .rate = 10,
    .schema = SR_SCHEMA_OF(mover),
    .view_bytes = sizeof(int),
    .cues = {{"tick"}},
    .step = sketch_step,
    .draw = sketch_draw_state,
};

static inline void sketch_open(sketch *made) {
    made->run = sr_run_create(&(sr_run_desc){.game = &sketch_game}, NULL);
    made->frame = sr_frame_create();
    assert_non_null(made->run);
    assert_non_null(made->frame);
}

static inline void sketch_close(sketch *made) {
    sr_frame_destroy(made->frame);
    sr_run_destroy(made->run);
}

/* Draws and reads the list back, which must be well formed whatever was drawn. */
static inline void sketch_draw_on(sketch *made, sketch_fn drawer, sr_screen screen) {
    sketch_drawer = drawer;
    made->list = sr_frame_draw(made->frame, made->run, &screen, NULL);
    assert_true(sr_picture_open(&made->picture, made->list));
    sr_shape shape;
    for (made->count = 0; sr_picture_next(&made->picture, &shape); made->count++) {
        if (made->count < MAX_SHAPES) {
            made->shapes[made->count] = shape;
        }
    }
    assert_false(made->picture.damaged);
}

static inline void sketch_draw(sketch *made, sketch_fn drawer) {
    sketch_draw_on(made, drawer, (sr_screen){.width = 800, .height = 600, .blend = 1});
}

/* Opens a function for sketch_draw. */
#define DRAWER(name)                                                                               \
    static void name(const mover *previous SR_MAYBE_UNUSED, const mover *current SR_MAYBE_UNUSED,  \
                     sr_frame *frame SR_MAYBE_UNUSED)

#endif
