/* The number of lives can be set from the environment. */
#include <samerun/samerun.h>

#include <stdlib.h>

SR_STRUCT(hero, (i64, lives));

static void step(void *state, sr_ctx *ctx) {
#ifdef MENDED
    ((hero *)state)->lives = sr_ctx_param(ctx, 0);
#else
    ((hero *)state)->lives = getenv("MANY_LIVES") ? 9 : 3; /* LEAK: environment lives */
#endif
}

SR_GAME(game, .name = "variable", .schema = SR_SCHEMA_OF(hero), .step = step,
        .params = {{"lives", SR_PARAM_INT, 1, 9, 3}});
