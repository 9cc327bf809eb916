/* The weather is chosen by the clock. */
#include <samerun/samerun.h>

#include <time.h>

SR_STRUCT(sky, (i32, wind), (i64, drift));

static void init(void *state, sr_ctx *ctx) {
#ifdef MENDED
    ((sky *)state)->wind = (int32_t)(sr_ctx_seed(ctx) % 9);
#else
    ((sky *)state)->wind = (int32_t)(time(NULL) % 9); /* LEAK: clock wind */
#endif
}

static void step(void *state, sr_ctx *ctx) {
    sky *s = state;
    s->drift += s->wind;
}

/* The picture may know the time. */
static void draw(const void *previous, const void *current, sr_frame *frame) {
    sr_frame_view(frame, 320, 240, time(NULL) / 3600 % 24 < 6 ? 0x000020 : 0x80c0ff);
}

SR_GAME(game, .name = "time-of-day", .init = init, .draw = draw, .step = step,
        .schema = SR_SCHEMA_OF(sky));
