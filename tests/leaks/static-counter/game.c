/* Bullets are numbered by a static. */
#include <samerun/samerun.h>

SR_STRUCT(gun, (u32, shots), (u32, bullet_id));

static void step(void *state, sr_ctx *ctx) {
    gun *g = state;
    if (sr_ctx_presses(ctx, 0) > 0) {
        g->shots++;
#ifdef MENDED
        g->bullet_id = g->shots;
#else
        static uint32_t next_id;
        g->bullet_id = ++next_id; /* LEAK: static bullet_id */
#endif
    }
}

SR_GAME(game, .name = "static-counter", .schema = SR_SCHEMA_OF(gun), .step = step,
        .inputs = {{"fire"}});
