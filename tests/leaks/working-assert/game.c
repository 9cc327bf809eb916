/* An assertion does the work, and shipped builds leave assertions out. */
#include <samerun/samerun.h>

#include <assert.h>

SR_STRUCT(stock, (i32, used));

static bool take_one(stock *s) {
    return ++s->used > 0;
}

static void step(void *state, sr_ctx *ctx) {
#ifdef MENDED
    take_one(state);
#else
    assert(take_one(state)); /* LEAK: dev_build used */
#endif
}

SR_GAME(game, .name = "working-assert", .schema = SR_SCHEMA_OF(stock), .step = step);
