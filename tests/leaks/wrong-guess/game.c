/* A static remembers the tick of the last punch. Running a tick twice does no harm, but running it
 * on a wrong guess of the other player's input does. */
#include <samerun/samerun.h>

SR_STRUCT(bout, (u32, punched_at), (u32, counters));

static void step(void *state, sr_ctx *ctx) {
    bout *b = state;
#ifdef MENDED
    uint32_t *punched_at = &b->punched_at;
#else
    static uint32_t last_punch;
    uint32_t *punched_at = &last_punch;
#endif
    if (sr_ctx_presses(ctx, SR_PLAYER(1, 0))) {
        *punched_at = sr_ctx_tick(ctx) + 1;
    }
    b->counters += *punched_at == sr_ctx_tick(ctx) + 1; /* LEAK: static counters */
}

SR_GAME(game, .name = "wrong-guess", .players = 2, .schema = SR_SCHEMA_OF(bout),
        .inputs = {{.name = "punch"}}, .step = step);
