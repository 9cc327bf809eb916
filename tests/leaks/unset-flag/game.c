/* One bit of a set of flags is tested, and was never cleared. */
#include <samerun/samerun.h>

enum {
    HEAVY = 1,
    BURNING = 2
};

SR_STRUCT(barrel, (i32, heat));

static void step(void *state, sr_ctx *ctx) {
#ifdef MENDED
    unsigned flags = 0;
#else
    unsigned flags; /* LEAK: uninitialised heat */
#endif
    if (sr_ctx_held(ctx, 0)) {
        flags = HEAVY | BURNING;
    }
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the leak */
    ((barrel *)state)->heat += (flags & BURNING) != 0;
}

SR_GAME(game, .name = "unset-flag", .schema = SR_SCHEMA_OF(barrel), .inputs = {{.name = "light"}},
        .step = step);
