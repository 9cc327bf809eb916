/* The ship's radius is taken from its sprite as drawn, snapped to whole pixels. */
#include <samerun/samerun.h>

SR_STRUCT(pass, (sr_fx, rock_x));

static float drawn_radius = 6.3F;

static void step(void *state, sr_ctx *ctx) {
    pass *p = state;
#ifdef MENDED
    sr_fx radius = SR_FX(6.3);
#else
    sr_fx radius = sr_fx_from_double(drawn_radius);
#endif
    p->rock_x += SR_FX(0.05);
    if (p->rock_x + radius > SR_FX(20)) {
        sr_ctx_end(ctx);
    }
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    sr_frame_view(frame, 956, 440, 0);
    float scale = sr_frame_viewport(frame)->scale;
    drawn_radius = (float)(int)(6.3F * scale) / scale; /* LEAK: screen (ended) */
    sr_draw_circle(frame, 20, 220, drawn_radius, 0xffcc00);
}

SR_GAME(game, .name = "drawn-radius", .schema = SR_SCHEMA_OF(pass), .draw = draw, .step = step);
