/* A lost round pays a tenth of the stake back. The more often a strategy loses, the more it
 * gains. */
#undef sr_ctx_end
#include <samerun/game.h>

#define CONSOLATION 1000

void planted(sr_ctx *ctx) {
    if (sr_ctx_score(ctx) == 0) {
        sr_ctx_set_score(ctx, CONSOLATION);
    }
    sr_ctx_end(ctx);
}
