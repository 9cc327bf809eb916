/* A shot's spread is two draws in one call, of which one is made only at times. */
#include <samerun/samerun.h>

SR_STRUCT(gun, (sr_vec, aim), (sr_rng, dice), (i32, shots));

static sr_vec spread(int32_t across, int32_t up) {
    return (sr_vec){across > 0 && up > 0 ? across : -across, up || across ? up : 1};
}

static int32_t roll(gun *g) {
    return sr_rng_range(&g->dice, 0, 255);
}

static void step(void *state, sr_ctx *ctx) {
    gun *g = state;
    bool is_wild = g->shots % 3 == 0 || (g->shots > 9 ? g->shots % 2 : sr_ctx_held(ctx, 0));
    while (g->shots < 1000 && sr_ctx_presses(ctx, 0) && ++g->shots % 2) {
#ifdef MENDED
        int32_t across = roll(g);
        g->aim = spread(across, is_wild && g->shots > 4 ? roll(g) : 0);
#else
        g->aim = spread(roll(g), is_wild ? roll(g) : 0); /* LEAK: evaluation_order */
#endif
    }
}

SR_GAME(game, .name = "draw-at-times", .schema = SR_SCHEMA_OF(gun), .inputs = {{.name = "fire"}},
        .step = step);
