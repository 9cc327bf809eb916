/* A timer that has been running since the title screen decides when the stage's flames start.
 * Report: https://github.com/crowded-street/3sx/pull/138 */
#include <samerun/samerun.h>

SR_STRUCT(stage, (u32, flames));

static uint32_t timer;

static void step(void *state, sr_ctx *ctx) {
#ifdef MENDED
    uint32_t now = sr_ctx_tick(ctx);
#else
    uint32_t now = timer;
#endif
    if (now % 64 == 63) {
        ((stage *)state)->flames++;
    }
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    timer++; /* LEAK: frame_rate */
    sr_draw_circle(frame, (float)(timer % 64), 10, 4, 0xffffff);
}

SR_GAME(game, .name = "title-timer", .schema = SR_SCHEMA_OF(stage), .step = step, .draw = draw);
