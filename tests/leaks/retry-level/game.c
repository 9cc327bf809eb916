/* The level is a static that a restart does not reset. It goes up after 60 seconds, and the run
 * ends at 70. */
#include <samerun/samerun.h>
SR_STRUCT(farm, (u32, wheat), (u32, yield));
#ifndef MENDED
static uint32_t level = 1;
#endif
static void init(void *state, sr_ctx *ctx) {
#ifndef MENDED
    ((farm *)state)->yield = level; /* LEAK: static */
#else
    ((farm *)state)->yield = 1;
#endif
}
static void step(void *state, sr_ctx *ctx) {
    farm *f = state;
    f->wheat += f->yield * sr_ctx_presses(ctx, 0);
#ifndef MENDED
    if (sr_ctx_tick(ctx) == 3600) {
        f->yield = level = 2;
    }
#else
    if (sr_ctx_tick(ctx) == 3600) {
        f->yield = 2;
    }
#endif
    if (sr_ctx_tick(ctx) == 4200) {
        sr_ctx_end(ctx);
    }
}
SR_GAME(game, .name = "retry-level", .schema = SR_SCHEMA_OF(farm), .inputs = {{.name = "reap"}},
        .init = init, .step = step);
