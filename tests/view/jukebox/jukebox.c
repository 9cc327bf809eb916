/* A game with every kind of sound: its first second has the cue, its second the music, and its
 * third samples of its own. Each has another loudness, by which a test knows it.
 * theme.ogg is waveFile(50, 0.5) of tests/support/wave.mjs, through `oggenc -q4`. */
#include <samerun/samerun.h>

#define RATE 60
#define TICK_FRAMES 100

SR_STRUCT(jukebox, (u32, tick));

static void step(void *state, sr_ctx *ctx) {
    uint32_t tick = ((jukebox *)state)->tick = sr_ctx_tick(ctx);
    if (tick == RATE / 2) {
        sr_ctx_cue(ctx, 0, (sr_vec){0}, 0);
    }
    static int16_t samples[2 * TICK_FRAMES];
    for (int i = 0; i < 2 * TICK_FRAMES; i++) {
        samples[i] = INT16_MAX / 16;
    }
    if (tick >= 2 * RATE) {
        sr_ctx_sound(ctx, samples, TICK_FRAMES, TICK_FRAMES * RATE);
    }
    if (tick == 3 * RATE) {
        sr_ctx_end(ctx);
    }
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    (void)previous;
    if (((const jukebox *)current)->tick / RATE == 1) {
        sr_frame_music(frame, "theme.ogg", RATE, 0.5f);
    }
    sr_frame_view(frame, 2, 1, 0);
    sr_draw_pixels(frame, &(sr_pixels){(sr_color[]){0xff0000, 0x0000ff}, 2, 1},
                   (sr_rect){0, 0, 2, 1});
}

SR_GAME(jukebox_game, .name = "jukebox", .schema = SR_SCHEMA_OF(jukebox), .cues = {{"coin"}},
        .step = step, .draw = draw);
