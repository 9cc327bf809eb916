/* A critical hit is rolled with rand. */
#include <samerun/samerun.h>

#include <stdlib.h>

SR_STRUCT(duel, (u32, criticals));

static void step(void *state, sr_ctx *ctx) {
#ifdef MENDED
    sr_rng rolls = sr_ctx_stream(ctx, "rolls");
    sr_rng roll = sr_rng_keyed(&rolls, sr_ctx_tick(ctx));
    ((duel *)state)->criticals += sr_rng_below(&roll, 20) == 0;
#else
    ((duel *)state)->criticals += rand() % 20 == 0; /* LEAK: rand criticals */
#endif
}

SR_GAME(game, .name = "libc-rand", .step = step, .schema = SR_SCHEMA_OF(duel));
