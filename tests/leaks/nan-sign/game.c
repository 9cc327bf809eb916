/* A chaser on top of its prey divides 0 by 0, and steers by the sign of the result. */
#include <math.h>
#include <samerun/samerun.h>
SR_STRUCT(chase, (f32, x), (f32, prey));
static void step(void *state, sr_ctx *ctx) {
    chase *c = state;
    if (sr_ctx_presses(ctx, 0)) {
        c->prey += 3;
    }
    float gap = c->prey - c->x;
#ifndef MENDED
    c->x += copysignf(1, gap / sqrtf(gap * gap)); /* LEAK: nan_sign */
#else
    c->x += gap == 0 ? 1 : copysignf(1, gap / sqrtf(gap * gap));
#endif
}
SR_GAME(game, .name = "nan-sign", .schema = SR_SCHEMA_OF(chase), .inputs = {{.name = "flee"}},
        .step = step);
