/* The source lets the compiler fuse a multiply and an add, which it does where the CPU can. */
#include <samerun/samerun.h>

SR_STRUCT(spring, (f32, speed));

static void step(void *state, sr_ctx *ctx) {
#ifdef MENDED
    volatile float damped = ((spring *)state)->speed * 0.96875F;
    ((spring *)state)->speed = damped + 0.1F;
#else
#pragma STDC FP_CONTRACT ON
    ((spring *)state)->speed = ((spring *)state)->speed * 0.96875F + 0.1F; /* LEAK: fma speed */
#endif
}

SR_GAME(game, .name = "fused", .step = step, .schema = SR_SCHEMA_OF(spring));
