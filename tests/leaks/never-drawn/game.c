/* A sprite's size is known only once it has been drawn, and a server never draws. */
#include <samerun/samerun.h>

SR_STRUCT(lift, (i32, floor_y));

#ifdef MENDED
static int sprite_height = 24;
#else
static int sprite_height;
#endif

static void draw(const void *previous, const void *current, sr_frame *frame) {
    sprite_height = 24; /* LEAK: draw floor_y */
}

static void step(void *state, sr_ctx *ctx) {
    ((lift *)state)->floor_y += sprite_height / 8;
}

SR_GAME(game, .name = "never-drawn", .schema = SR_SCHEMA_OF(lift), .step = step, .draw = draw);
