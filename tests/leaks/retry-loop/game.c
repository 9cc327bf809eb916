/* A spawn tries until it finds a free cell, in a budget made for four tries. */
#include <samerun/samerun.h>

SR_STRUCT(board, (sr_rng, spawns), (u32, cell));

#ifdef MENDED
#define MAX_TRIES 4
#else
#define MAX_TRIES 1000
#endif

static void init(void *state, sr_ctx *ctx) {
    *(board *)state = (board){sr_ctx_stream(ctx, "spawns"), 0};
}

static void step(void *state, sr_ctx *ctx) {
    board *b = state;
    SR_RNG_BUDGET(dice, &b->spawns, 4) {
        for (int tries = 0; tries < MAX_TRIES; tries++) {
            b->cell = sr_rng_below(dice, 64); /* LEAK: draw_budget spawns */
            if (b->cell >= 16) {
                break;
            }
        }
    }
}

SR_GAME(game, .name = "retry-loop", .schema = SR_SCHEMA_OF(board), .init = init, .step = step);
