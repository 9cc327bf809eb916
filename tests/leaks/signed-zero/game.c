/* A cart at rest faces the way of its speed's sign, and fmaxf may give either zero. */
#include <samerun/samerun.h>

#include <math.h>

SR_STRUCT(cart, (i32, facing));

static void step(void *state, sr_ctx *ctx) {
    float speed = -(float)sr_ctx_held(ctx, 0);
#ifdef MENDED
    speed = speed > 0 ? speed : 0;
#else
    speed = fmaxf(speed, 0); /* LEAK: zero_sign facing */
#endif
    ((cart *)state)->facing = signbit(speed) ? -1 : 1;
}

SR_GAME(game, .name = "signed-zero", .schema = SR_SCHEMA_OF(cart), .inputs = {{.name = "back"}},
        .step = step);
