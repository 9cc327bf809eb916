/* The tests of each binding write this game again, and must get the same replay. */
#include <samerun/samerun.h>

SR_STRUCT(twin, (sr_fx, height), (sr_rng, dice));

static void init(void *state, sr_ctx *ctx) {
    ((twin *)state)->dice = sr_ctx_stream(ctx, "dice");
}

static void step(void *state, sr_ctx *ctx) {
    twin *s = state;
    s->height += sr_fx_mul(sr_fx_sin(sr_rng_fx(&s->dice)), sr_ctx_param(ctx, 0));
    sr_ctx_add_score(ctx, sr_ctx_presses(ctx, 0));
    if (sr_ctx_tick(ctx) == 399) {
        sr_ctx_end(ctx);
    }
}

SR_GAME(twin_game, .name = "twin", .schema = SR_SCHEMA_OF(twin), .inputs = {{.name = "jump"}},
        .params = {{.name = "pull", .kind = SR_PARAM_FX, .max = SR_FX(4), .preset = SR_FX(0.1)}},
        .stats = {"height"}, .init = init, .step = step);
