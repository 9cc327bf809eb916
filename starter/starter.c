/* Catch the falling stars. They come ever faster, and three that you miss end the run. */
#include <samerun/samerun.h>

enum {
    WIDTH = 480,
    HEIGHT = 320,
    FLOOR = 296,
    MARGIN = 20,
    LIVES = 3,
    MAX_STARS = 16
};
enum {
    INPUT_MOVE
};
enum {
    CUE_CATCH,
    CUE_MISS
};

/* sr_fx is fixed point, which gives the same bits on every CPU. Speeds are pixels a second. */
#define BASKET_SPEED SR_FX(420)
#define BASKET_REACH SR_FX(34)

/* All that outlives a tick is declared here, so that it can be hashed, saved and compared. */
SR_STRUCT(world, (sr_rng, sky), (sr_fx, basket), (sr_fx, pace), (sr_fx, wait), (int, missed),
          (int, star_count), (sr_vec, stars, MAX_STARS, star_count));

static void init(void *state, sr_ctx *ctx) {
    world *w = state;
    w->sky = sr_ctx_stream(ctx, "sky");
    w->basket = SR_FX(WIDTH) / 2;
    w->pace = SR_FX(1);
}

static void land_first_star(world *w, sr_ctx *ctx) {
    if (sr_fx_abs(w->stars[0].x - w->basket) < BASKET_REACH) {
        sr_ctx_add_score(ctx, 10);
        sr_ctx_cue(ctx, CUE_CATCH, w->stars[0], 0);
    } else {
        w->missed++;
        sr_ctx_cue(ctx, CUE_MISS, w->stars[0], 0);
    }
    for (int i = 1; i < w->star_count; i++) {
        w->stars[i - 1] = w->stars[i];
    }
    w->stars[--w->star_count] = (sr_vec){0, 0}; /* keep what is not live at zero */
}

/* One tick. It knows the state, the seed and the inputs, but no clock and no screen. */
static void step(void *state, sr_ctx *ctx) {
    world *w = state;
    sr_fx dt = sr_ctx_dt(ctx);
    sr_fx move = sr_fx_mul(sr_ctx_axis(ctx, INPUT_MOVE), sr_fx_mul(BASKET_SPEED, dt));
    w->basket = sr_fx_clamp(w->basket + move, SR_FX(MARGIN), SR_FX(WIDTH - MARGIN));

    w->pace += dt / 30;
    w->wait -= sr_fx_mul(w->pace, dt);
    if (w->wait <= 0 && w->star_count < MAX_STARS) {
        int x = sr_rng_range(&w->sky, MARGIN, WIDTH - MARGIN);
        w->stars[w->star_count++] = (sr_vec){sr_fx_from_int(x), SR_FX(-MARGIN)};
        w->wait = SR_FX(1.3);
    }
    for (int i = 0; i < w->star_count; i++) {
        w->stars[i].y += 90 * sr_fx_mul(w->pace, dt);
    }
    if (w->star_count > 0 && w->stars[0].y >= SR_FX(FLOOR)) {
        land_first_star(w, ctx);
    }
    if (w->missed == LIVES) {
        sr_ctx_end(ctx);
    }
}

/* Drawing only reads the state, so floats are fine here. Mixing the last two states keeps motion
 * smooth at any refresh rate. */
static void draw(const void *previous, const void *current, sr_frame *frame) {
    const world *was = previous;
    const world *now = current;
    const sr_color gold = 0xffd24a;
    const sr_color red = 0xff5470;
    sr_frame_view(frame, WIDTH, HEIGHT, 0);
    sr_draw_gradient(frame, 0, 0, WIDTH, HEIGHT, 0x0b1030, 0x3b2a68);

    int landed = was->stars[0].y > now->stars[0].y; /* if so, the others have moved up a slot */
    for (int i = 0; i < now->star_count && i + landed < was->star_count; i++) {
        sr_point at = sr_frame_mix_vec(frame, was->stars[i + landed], now->stars[i]);
        sr_draw_radial(frame, at.x, at.y, 20, sr_color_alpha(gold, 0.5f), sr_color_alpha(gold, 0));
        sr_draw_circle(frame, at.x, at.y, 6, gold);
    }
    sr_effect cue;
    for (int i = 0; sr_frame_effect(frame, i, &cue) && cue.age < 0.5f; i++) {
        sr_color color = sr_color_alpha(cue.kind == CUE_CATCH ? gold : red, 1 - 2 * cue.age);
        sr_draw_ring(frame, (float)sr_fx_to_int(cue.at.x), FLOOR, 90 * cue.age, 3, color);
    }
    float basket = sr_frame_mix(frame, was->basket, now->basket);
    sr_draw_round_rect(frame, basket - 30, FLOOR, 60, 12, 6, 0x6fe3ff);
    sr_draw_text(frame, 14, 22, 20, SR_ALIGN_LEFT, 0xffffff, "%d",
                 (int)sr_ctx_score(sr_frame_ctx(frame)));
    for (int life = 0; life < LIVES - now->missed; life++) {
        sr_draw_circle(frame, 19 + 15 * (float)life, 46, 5, red);
    }
}

#if SR_DEV
/* Pilots play for `samerun check`, `record` and `sweep`. They are not in the build that ships. */
static void chase(const world *w, sr_pilot *pilot, sr_fx seen_from_y) {
    bool seen = w->star_count > 0 && w->stars[0].y >= seen_from_y;
    sr_fx gap = seen ? w->stars[0].x - w->basket : 0;
    sr_pilot_set(pilot, INPUT_MOVE, (gap > SR_FX(12)) - (gap < SR_FX(-12)));
}

static void novice(const void *state, const sr_ctx *ctx, sr_pilot *pilot) {
    (void)ctx;
    chase(state, pilot, SR_FX(220));
}

static void expert(const void *state, const sr_ctx *ctx, sr_pilot *pilot) {
    (void)ctx;
    chase(state, pilot, 0);
}
#endif

// clang-format off
SR_GAME(game,
    .name = "starter",
    .help = "Move left and right to catch the stars.",
    .rules = 1, /* raise it whenever you change what `init` or `step` do */
    .schema = SR_SCHEMA_OF(world),
    .inputs = {{"move", .steps = 1,
                .controls = "ArrowRight KeyD PointerRight PadRight StickRight",
                .negative_controls = "ArrowLeft KeyA PointerLeft PadLeft StickLeft"}},
    .cues = {[CUE_CATCH] = {"catch", SR_WAVE_SINE, .start_hz = 660, .end_hz = 1320, .ms = 120},
             [CUE_MISS] = {"miss", SR_WAVE_TRIANGLE, .start_hz = 220, .end_hz = 80, .ms = 300}},
    .init = init,
    .step = step,
    .draw = draw,
    SR_PILOTS({"novice", novice}, {"expert", expert}));
// clang-format on
