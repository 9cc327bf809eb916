/* A bat bobs by sinf. sqrtf and floorf are exact, and `draw` may call what it likes. */
#include <samerun/samerun.h>

#include <math.h>

SR_STRUCT(bat, (f32, y), (f32, range));

static void step(void *state, sr_ctx *ctx) {
    bat *b = state;
    float phase = (float)sr_ctx_tick(ctx) / 16;
    b->range = floorf(sqrtf(phase));
#ifdef MENDED
    b->y = (float)sr_fx_to_double(sr_fx_sin(sr_fx_from_double(phase)));
#else
    b->y = sinf(phase); /* LEAK: libm y */
#endif
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    sr_draw_rotate(frame, atanf(((const bat *)current)->y));
}

SR_GAME(game, .name = "sinf", .step = step, .draw = draw, .schema = SR_SCHEMA_OF(bat));
