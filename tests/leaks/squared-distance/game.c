/* A distance is squared on the way, and saturates from 46,341 on. */
#include <samerun/samerun.h>

SR_STRUCT(voyage, (sr_fx, x), (sr_fx, distance));

static void step(void *state, sr_ctx *ctx) {
    voyage *v = state;
    v->x += SR_FX(100);
#ifdef MENDED
    v->distance = sr_fx_hypot(v->x, SR_FX(3));
#else
    v->distance = sr_fx_sqrt(sr_fx_mul(v->x, v->x) - SR_FX(9)); /* LEAK: fx_overflow distance */
#endif
}

SR_GAME(game, .name = "squared-distance", .step = step, .schema = SR_SCHEMA_OF(voyage));
