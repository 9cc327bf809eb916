/* A footstep's pitch is drawn from the gameplay stream, once a frame. */
#include <samerun/samerun.h>

SR_STRUCT(walk, (sr_rng, loot), (u32, found));

static sr_rng *sound_dice;

static void init(void *state, sr_ctx *ctx) {
    walk *w = state;
    w->loot = sr_ctx_stream(ctx, "loot");
#ifdef MENDED
    static sr_rng cosmetic;
    sound_dice = &cosmetic;
#else
    sound_dice = &w->loot;
#endif
}

static void step(void *state, sr_ctx *ctx) {
    walk *w = state;
    w->found += sr_rng_chance(&w->loot, SR_FX(0.01));
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    int32_t *pitch_hz = sr_frame_memory(frame);
    *pitch_hz = sr_rng_range(sound_dice, 400, 480); /* LEAK: draw_writes_state loot.draws */
}

SR_GAME(game, .name = "sound-stream", .view_bytes = sizeof(int32_t), .schema = SR_SCHEMA_OF(walk),
        .init = init, .step = step, .draw = draw);
