/* A game with a heap and named values, one of which rides a clamp. */
#include <samerun/samerun.h>

#include <stdlib.h>

typedef struct world {
    sr_fx *height;
} world;

static void init(void *state, sr_ctx *ctx) {
    (void)ctx;
    ((world *)state)->height = calloc(1, sizeof(sr_fx));
}

static void step(void *state, sr_ctx *ctx) {
    world *w = state;
    *w->height = sr_fx_min(*w->height + SR_FX_ONE, SR_FX(20)); /* ceiling */
    if (sr_ctx_tick(ctx) == 39) {
        sr_ctx_end(ctx);
    }
}

static void digest(const void *state, sr_digest *digest) {
    const world *w = state;
    sr_digest_push(digest, "bodies", 0);
    sr_digest_f32(digest, "metres", (float)sr_fx_to_double(*w->height) / 3);
    sr_digest_pop(digest);
    sr_digest_i32(digest, "=<b>\"odd\"", 1);
}

static void destroy(void *state) {
    free(((world *)state)->height);
}

SR_GAME(heap_game, .name = "heap", .state_bytes = sizeof(world), .init = init, .step = step,
        .digest = digest, .destroy = destroy);
