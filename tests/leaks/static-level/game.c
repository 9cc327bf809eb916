/* The level is made from the seed into a static, which two runs in one process share. */
#include <samerun/samerun.h>

#define TILES 16

SR_STRUCT(hike, (u8, heights, TILES), (u32, climbed));

static uint8_t *heights_of(hike *h) {
#ifdef MENDED
    return h->heights;
#else
    static uint8_t level[TILES];
    return level;
#endif
}

static void init(void *state, sr_ctx *ctx) {
    sr_rng hills = sr_ctx_stream(ctx, "hills");
    for (int i = 0; i < TILES; i++) {
        heights_of(state)[i] = (uint8_t)sr_rng_below(&hills, 200);
    }
}

static void step(void *state, sr_ctx *ctx) {
    hike *h = state;
    h->climbed += heights_of(h)[sr_ctx_tick(ctx) % TILES]; /* LEAK: static climbed */
}

SR_GAME(game, .name = "static-level", .init = init, .step = step, .schema = SR_SCHEMA_OF(hike));
