/* The game brings its own sine, whose polynomial an ARM compiler fuses.
 * Report: https://github.com/beyond-all-reason/RecoilEngine/pull/2819 */
#include <samerun/samerun.h>

SR_STRUCT(turret, (f32, aim));

static float multiply_add(float a, float b, float c) {
#ifdef MENDED
    volatile float product = a * b;
    return product + c;
#else
    return a * b + c; /* LEAK: fma aim */
#endif
}

static float own_sine(float x) {
    float square = x * x;
    return x * multiply_add(square, multiply_add(square, 0.00833F, -0.16667F), 1);
}

static void step(void *state, sr_ctx *ctx) {
    float angle = (float)(sr_ctx_tick(ctx) % 150) / 100;
    ((turret *)state)->aim = own_sine(angle);
}

SR_GAME(game, .name = "bundled-sine", .schema = SR_SCHEMA_OF(turret), .step = step);
