/* Sprites that are all in view, and each of which moves, turns and has a tint. crowd.mjs gives
 * PixiJS the same to do. */
#include <samerun/samerun.h>

SR_STRUCT(swarm, (u32, tick));

static void step(void *state, sr_ctx *ctx) {
    ((swarm *)state)->tick = sr_ctx_tick(ctx);
}

static void draw_fly(sr_frame *frame, uint32_t variant) {
    (void)variant;
    sr_draw_round_rect(frame, -3, -2, 6, 4, 2, 0xffffff);
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    (void)previous;
    static const sr_stamp fly = {draw_fly, {-3, -2, 6, 4}};
    const uint32_t tick = ((const swarm *)current)->tick;
    const uint32_t count = (uint32_t)sr_ctx_param(sr_frame_ctx(frame), 0);
    sr_frame_view(frame, 640, 360, 0);
    for (uint32_t i = 0; i < count; i++) {
        sr_draw_stamp(frame, &fly, 0, (float)((i * 37 + tick) % 640), (float)(i * 91 % 359), 1,
                      0.01f * (float)(i + tick), i * 1237 & 0xffffff);
    }
}

SR_GAME(swarm_game, .name = "swarm", .schema = SR_SCHEMA_OF(swarm),
        .params = {{"count", SR_PARAM_INT, .max = 100000}}, .step = step, .draw = draw);
