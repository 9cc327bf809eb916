/* Cells are found by rounding down, with the FPU switched to do so. */
#include <samerun/samerun.h>

#include <fenv.h>
#include <math.h>

SR_STRUCT(crawler, (i32, cell));

static void step(void *state, sr_ctx *ctx) {
    volatile double x = sr_ctx_tick(ctx) * 0.375;
#ifdef MENDED
    ((crawler *)state)->cell = (int32_t)floor(x);
#else
#ifdef FE_DOWNWARD
    fesetround(FE_DOWNWARD); /* LEAK: fpu_mode cell */
#endif
    ((crawler *)state)->cell = (int32_t)lrint(x);
#endif
}

SR_GAME(game, .name = "rounding-mode", .step = step, .schema = SR_SCHEMA_OF(crawler));
