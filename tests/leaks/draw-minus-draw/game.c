/* The spread of a shot is one draw less another. C does not say which comes first. */
#include <samerun/samerun.h>
SR_STRUCT(gun, (i32, spread), (sr_rng, dice));
static void init(void *state, sr_ctx *ctx) {
    ((gun *)state)->dice = sr_ctx_stream(ctx, "dice");
}
static void step(void *state, sr_ctx *ctx) {
    gun *g = state;
    if (!sr_ctx_presses(ctx, 0)) {
        return;
    }
#ifndef MENDED
    sr_rng *dice = &g->dice;
    /* NOLINTNEXTLINE(misc-redundant-expression): the leak */
    g->spread = sr_rng_range(dice, 0, 99) - sr_rng_range(dice, 0, 99); /* LEAK: evaluation_order */
#else
    int32_t first = sr_rng_range(&g->dice, 0, 99);
    g->spread = first - sr_rng_range(&g->dice, 0, 99);
#endif
}
SR_GAME(game, .name = "draw-minus-draw", .schema = SR_SCHEMA_OF(gun), .inputs = {{.name = "a"}},
        .init = init, .step = step);
