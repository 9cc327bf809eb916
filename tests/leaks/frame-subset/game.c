/* A quarter of the enemies think each tick, and the frame count says which. */
#include <samerun/samerun.h>

SR_STRUCT(mob, (u32, thoughts, 12));

static uint32_t frames;

static void step(void *state, sr_ctx *ctx) {
#ifdef MENDED
    uint32_t turn = sr_ctx_tick(ctx);
#else
    uint32_t turn = frames;
#endif
    for (uint32_t i = turn % 4; i < 12; i += 4) {
        ((mob *)state)->thoughts[i]++; /* LEAK: frame_rate thoughts */
    }
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    frames++;
}

SR_GAME(game, .name = "frame-subset", .draw = draw, .schema = SR_SCHEMA_OF(mob), .step = step);
