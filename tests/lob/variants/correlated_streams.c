/* Every stream is the same one, so a round with a large first step also has a late crash. */
#undef sr_ctx_stream
#include <samerun/game.h>

sr_rng planted(const sr_ctx *ctx, const char *name) {
    (void)name;
    return sr_ctx_stream(ctx, "crash");
}
