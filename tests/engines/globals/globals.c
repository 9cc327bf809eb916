/* A game with a schema that keeps part of its state in a global, as it should not. */
#include <samerun/samerun.h>

SR_STRUCT(tally, (i32, ticks));

static int points;

static void step(void *state, sr_ctx *ctx) {
    sr_ctx_set_score(ctx, ++points);
    if (++((tally *)state)->ticks == 80) {
        sr_ctx_end(ctx);
    }
}

SR_GAME(game, .name = "globals", .schema = SR_SCHEMA_OF(tally), .step = step);
