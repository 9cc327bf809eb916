/* Two draws in one argument list: gcc makes the second first, and clang the first. */
#include <samerun/samerun.h>

SR_STRUCT(mine, (sr_rng, places), (u32, x), (u32, y));

static void lay(mine *m, uint32_t x, uint32_t y) {
    m->x = x;
    m->y = y;
}

static void init(void *state, sr_ctx *ctx) {
    ((mine *)state)->places = sr_ctx_stream(ctx, "places");
}

static void step(void *state, sr_ctx *ctx) {
    sr_rng *dice = &((mine *)state)->places;
#ifdef MENDED
    uint32_t x = sr_rng_below(dice, 640);
    lay(state, x, sr_rng_below(dice, 480));
#else
    lay(state, sr_rng_below(dice, 640), sr_rng_below(dice, 480)); /* LEAK: evaluation_order */
#endif
}

SR_GAME(game, .name = "argument-order", .init = init, .schema = SR_SCHEMA_OF(mine), .step = step);
