/* A new round clears only the front of the table of special moves, whose last a long round sets.
 * Report: https://github.com/crowded-street/3sx/pull/353 */
#include <samerun/samerun.h>

#include <string.h>

#define MOVES 56

SR_STRUCT(bout, (u8, charged, MOVES), (u32, specials));

static uint8_t *charged_of(bout *b) {
#ifdef MENDED
    return b->charged;
#else
    static uint8_t charged[MOVES];
    return charged;
#endif
}

static void init(void *state, sr_ctx *ctx) {
    memset(charged_of(state), 0, 48);
}

static void step(void *state, sr_ctx *ctx) {
    bout *b = state;
    if (sr_ctx_tick(ctx) == 5000) {
        charged_of(b)[MOVES - 1] = 1;
        sr_ctx_end(ctx);
    } else if (sr_ctx_tick(ctx) == 10 && charged_of(b)[MOVES - 1]) { /* LEAK: static specials */
        b->specials++;
    }
}

SR_GAME(game, .name = "uncleared-tail", .schema = SR_SCHEMA_OF(bout), .init = init, .step = step);
