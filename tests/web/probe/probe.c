/* A game that reports what a host does: its stats count inputs, and its picture is a row of cells,
 * each of which tries one kind of drawing. Its sprite, flag.png, is red on the left and white on
 * the right. */
#include <samerun/samerun.h>

#include <stdlib.h>

/* A press is worth 1 by the first rules, and 10 by the next. */
#ifndef RULES
#define RULES 1
#endif

enum {
    TAP,
    MOVE,
    CARD,
    QUIT
};
enum {
    ASPECT,
    BONUS,
    TRAP_TICK
};
enum {
    CELL = 20,
    RED = 0xff0000,
    GREEN = 0x00ff00,
    BLUE = 0x0000ff,
    WHITE = 0xffffff
};

SR_STRUCT(probe, (i32, presses), (i32, leftmost), (i32, rightmost), (i32, card),
          (i32, aspect_percent), (bool, held), (sr_fx, half), (f32, ratio), (u64, seed));

static void init(void *state, sr_ctx *ctx) {
    probe *p = state;
    p->aspect_percent = sr_fx_to_int(sr_ctx_param(ctx, ASPECT) * 100 + SR_FX_HALF);
    p->half = -SR_FX_HALF;
    p->ratio = 0.25f;
    p->seed = sr_ctx_seed(ctx);
    sr_ctx_set_score(ctx, sr_ctx_param(ctx, BONUS));
}

static void step(void *state, sr_ctx *ctx) {
    probe *p = state;
    if (sr_ctx_tick(ctx) == sr_ctx_param(ctx, TRAP_TICK)) {
        abort();
    }
    for (int i = 0; i < sr_ctx_presses(ctx, TAP); i++) {
        p->presses++;
        sr_ctx_add_score(ctx, RULES == 1 ? 1 : 10);
        sr_ctx_cue(ctx, 0, (sr_vec){SR_FX(1.5), 0}, p->presses);
    }
    int move = sr_ctx_value(ctx, MOVE);
    p->leftmost = move < p->leftmost ? move : p->leftmost;
    p->rightmost = move > p->rightmost ? move : p->rightmost;
    p->held = sr_ctx_value(ctx, TAP);
    p->card = sr_ctx_value(ctx, CARD) ? sr_ctx_value(ctx, CARD) : p->card;
    if (sr_ctx_presses(ctx, QUIT)) {
        sr_ctx_end(ctx);
    }
}

static void next_cell(sr_frame *frame) {
    sr_draw_translate(frame, CELL, 0);
}

static void draw_shapes(sr_frame *frame) {
    sr_draw_rect(frame, 0, 0, CELL, CELL, RED);
    next_cell(frame);
    sr_draw_round_rect(frame, 0, 0, CELL, CELL, 10, GREEN);
    next_cell(frame);
    sr_draw_circle(frame, 10, 10, 8, sr_color_alpha(WHITE, 0.6f));
    next_cell(frame);
    sr_draw_ring(frame, 10, 10, 8, 4, BLUE);
    next_cell(frame);
    sr_draw_line(frame, 5, 10, 15, 10, 8, RED);
    next_cell(frame);
    sr_draw_gradient(frame, 0, 0, CELL, CELL, RED, BLUE);
    next_cell(frame);
    sr_draw_radial(frame, 10, 10, 10, GREEN, BLUE);
    next_cell(frame);
    sr_draw_text(frame, 10, 10, 14, SR_ALIGN_CENTER, WHITE, "%s", "█");
    next_cell(frame);
    sr_draw_sprite(frame, "flag.png", 0, 0, CELL, CELL);
    next_cell(frame);
    sr_draw_sprite_part(frame, "flag.png", (sr_rect){8, 0, 8, 8}, (sr_rect){0, 0, CELL, CELL},
                        sr_color_alpha(GREEN, 0.6f));
    next_cell(frame);
}

static void draw_states(sr_frame *frame) {
    static const sr_point top_left[] = {{0, 0}, {CELL, 0}, {0, CELL}};
    sr_draw_polygon(frame, top_left, 3, BLUE);
    for (int outside = 0; outside < 2; outside++) {
        next_cell(frame);
        sr_draw_push(frame);
        (outside ? sr_draw_mask_out : sr_draw_mask)(frame, top_left, 3);
        sr_draw_rect(frame, 0, 0, CELL, CELL, WHITE);
        sr_draw_pop(frame);
    }
    next_cell(frame);
    sr_draw_rect(frame, 0, 0, CELL, CELL, RED);
    sr_draw_push(frame);
    sr_draw_additive(frame, true);
    sr_draw_alpha(frame, 0.6f);
    sr_draw_rect(frame, 0, 0, CELL, CELL, GREEN);
    sr_draw_pop(frame);
    next_cell(frame);
    sr_draw_ghost(frame);
    next_cell(frame);
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    (void)previous;
    const probe *p = current;
    if (sr_frame_is_ghost(frame)) {
        sr_draw_rect(frame, 0, 0, CELL, CELL, WHITE);
        return;
    }
    sr_frame_view(frame, 400, 200, 0x000000);
    sr_draw_region(frame, 0, 150, 100, 50, CARD, 2);
    sr_draw_region(frame, 300, 150, 100, 50, QUIT, 1);
    draw_shapes(frame);
    draw_states(frame);
    /* Lights by which a test sees that an input has arrived. */
    const bool lights[] = {p->held, p->leftmost == -8, p->rightmost == 8, p->card != 0};
    for (size_t i = 0; i < sizeof lights; i++) {
        sr_draw_rect(frame, 0, 0, CELL, CELL, lights[i] ? GREEN : RED);
        next_cell(frame);
    }
}

// clang-format off
SR_GAME(probe_game,
    .name = "probe",
    .rules = RULES,
    .title = "<i>Probe</i>",
    .schema = SR_SCHEMA_OF(probe),
    .inputs = {
        {"tap", 0, "Space KeyT PadX"},
        {"move", 8, "KeyD StickRight DragRight", "KeyA StickLeft DragLeft"},
        {"card", 3},
        {"quit", 0, "KeyQ PadB"},
    },
    .params = {
        {"aspect", SR_PARAM_FX, SR_FX(0.5), SR_FX(3), SR_FX(2)},
        {"bonus", SR_PARAM_INT, 0, 1000, 0, true},
        {"trap_tick", SR_PARAM_INT, -1, 1000, -1, true},
    },
    .stats = {"presses", "leftmost", "rightmost", "card", "aspect_percent"},
    .cues = {{"beep", SR_WAVE_SINE, 440, 880, 50}},
    .init = init,
    .step = step,
    .draw = draw);
// clang-format on
