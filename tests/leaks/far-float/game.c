/* At 2^21 metres, 5 m/s at 60 Hz is under half a float's spacing. Large values at rest are fine. */
#include <samerun/samerun.h>

#ifdef MENDED
SR_STRUCT(ship, (f64, x), (f32, border), (f32, record));
#else
SR_STRUCT(ship, (f32, x), (f32, border), (f32, record));
#endif

static void init(void *state, sr_ctx *ctx) {
    *(ship *)state = (ship){.x = 2097140, .record = 3e6F};
}

static void step(void *state, sr_ctx *ctx) {
    ship *s = state;
    volatile float sectors = 7;
    s->border = 1e8F / sectors;
    s->x += 5.0F / 60; /* LEAK: absorbed x */
    s->record = s->x > s->record ? (float)s->x : s->record;
}

SR_GAME(game, .name = "far-float", .init = init, .step = step, .schema = SR_SCHEMA_OF(ship));
