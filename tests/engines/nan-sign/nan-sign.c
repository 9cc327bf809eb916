/* A chaser on top of its prey divides 0 by 0, and steers by the sign of the result. */
#include <samerun/samerun.h>

#include <math.h>

SR_STRUCT(chase, (f32, x), (f32, prey));

static void step(void *state, sr_ctx *ctx) {
    chase *c = state;
    if (sr_ctx_presses(ctx, 0)) {
        c->prey += 3;
    }
    float gap = c->prey - c->x;
    c->x += copysignf(1, gap / sqrtf(gap * gap));
    sr_ctx_set_score(ctx, (int64_t)c->x);
}

SR_GAME(game, .name = "nan-sign", .schema = SR_SCHEMA_OF(chase), .inputs = {{"flee"}},
        .step = step);
