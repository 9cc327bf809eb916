/* Enemies come from the top more often on a wide screen, by the aspect of the live one. */
#include <samerun/samerun.h>

SR_STRUCT(arena, (sr_rng, spawns), (sr_vec, enemy));

static sr_fx live_aspect = SR_FX_RATIO(16, 9);

static void init(void *state, sr_ctx *ctx) {
    ((arena *)state)->spawns = sr_ctx_stream(ctx, "spawns");
}

static void step(void *state, sr_ctx *ctx) {
    arena *a = state;
    if (sr_ctx_tick(ctx) % 30 != 29) {
        return;
    }
#ifdef MENDED
    sr_fx aspect = sr_ctx_param(ctx, 0);
#else
    sr_fx aspect = live_aspect;
#endif
    bool from_top = sr_rng_chance(&a->spawns, sr_fx_div(aspect, aspect + SR_FX_ONE));
    sr_fx along = sr_rng_fx(&a->spawns);
    a->enemy = from_top ? (sr_vec){along, 0} : (sr_vec){0, along};
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    const sr_screen *screen = sr_frame_screen(frame);
    live_aspect = SR_FX_RATIO(screen->width, screen->height); /* LEAK: screen enemy */
}

SR_GAME(game, .name = "spawn-edge", .schema = SR_SCHEMA_OF(arena), .init = init, .step = step,
        .draw = draw,
        .params = {{"aspect", SR_PARAM_FX, SR_FX_HALF, SR_FX(4), SR_FX_RATIO(16, 9)}});
