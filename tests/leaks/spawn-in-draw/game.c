/* `draw` notices that no coin is left, and adds one. */
#include <samerun/samerun.h>

SR_STRUCT(purse, (u32, coin_count), (i32, coins, 4, coin_count));

static void refill(purse *p) {
    if (p->coin_count == 0) {
        p->coin_count = 1; /* LEAK: draw_writes_state coin_count */
        p->coins[0] = 300;
    }
}

static void step(void *state, sr_ctx *ctx) {
    purse *p = state;
    if (p->coin_count > 0 && --p->coins[0] == 0) {
        p->coin_count = 0;
        sr_ctx_add_score(ctx, 1);
    }
#ifdef MENDED
    refill(p);
#endif
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    purse *p = (purse *)current;
#ifndef MENDED
    refill(p);
#endif
    sr_draw_circle(frame, (float)p->coins[0], 50, 4, 0xffd700);
}

SR_GAME(game, .name = "spawn-in-draw", .step = step, .schema = SR_SCHEMA_OF(purse), .draw = draw);
