/* The multiplier, a line about the risk, and the button. */
#include "draw.h"

#include <stdio.h>
#include <string.h>

#define CAPTION_SIZE 15.0f
#define BUTTON_WIDTH 300.0f
#define BUTTON_HEIGHT 52.0f
#define BUTTON_RISE 4.0f
#define TALL_SCALE 1.35f /* a phone held upright shows the scene small */

enum {
    TEXT_SIZE = 64
};

static void draw_shadowed(sr_frame *frame, float y, float size, sr_color color, const char *text) {
    sr_draw_text(frame, 0, y + size / 16, size, SR_ALIGN_CENTER, sr_color_alpha(INK, 0.45f), "%s",
                 text);
    sr_draw_text(frame, 0, y, size, SR_ALIGN_CENTER, color, "%s", text);
}

/* How far the round could go is told only once it no longer matters. */
static void write_caption(const lob_shot *shot, char text[TEXT_SIZE]) {
    const lob_state *s = shot->state;
    if (s->phase.state >= PHASE_FALL) {
        const char *loss = s->cruised       ? "Struck"
                           : s->bounces > 0 ? "The pad tore"
                                            : "The first pad tore";
        const char *what = in_phase(shot, PHASE_PAID) ? "Cashed out" : loss;
        if (LOB_LIVE || s->bounces == 0) {
            snprintf(text, TEXT_SIZE, "%s", what);
        } else {
            snprintf(text, TEXT_SIZE, "%s. This round could reach ×%.2f", what,
                     sr_fx_to_double(lob_reach(&s->plan)));
        }
    } else if (s->bounces < LOB_PADS) {
        sr_odds odds = lob_odds(sr_frame_ctx(shot->frame));
        float so_far = s->bounces > 0 ? real(sr_odds_chance(odds, s->multiplier)) : 1;
        float holds = real(sr_odds_chance(odds, s->plan.prizes[s->bounces])) / so_far;
        snprintf(text, TEXT_SIZE, "The next pad holds %.0f times in 100", holds * 100);
    } else {
        snprintf(text, TEXT_SIZE, "The hawk may strike at any moment");
    }
}

static void draw_multiplier(const lob_shot *shot) {
    const lob_state *s = shot->state;
    bool pops = s->bounces > 0 && !in_phase(shot, PHASE_CRUISE);
    float size = pops ? ease(80, 60, 0.6f, SR_EASE_SPRING, shot->phase_age) : 60;
    sr_color color = s->bounces == LOB_PADS ? GOLD : CREAM;
    if (s->phase.state >= PHASE_FALL) {
        color = in_phase(shot, PHASE_PAID) ? 0x8dffb8 : RED;
    }
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "×%.2f", sr_fx_to_double(s->multiplier));
    draw_shadowed(shot->frame, 44, size, color, text);
    write_caption(shot, text);
    float width = (float)strlen(text) * CAPTION_SIZE * 0.6f + 22;
    sr_draw_round_rect(shot->frame, -width / 2, 79, width, 26, 13, sr_color_alpha(INK, 0.4f));
    sr_draw_text(shot->frame, 0, 92, CAPTION_SIZE, SR_ALIGN_CENTER, CREAM, "%s", text);
}

static void draw_button(const lob_shot *shot) {
    const lob_state *s = shot->state;
    bool by_hand = sr_ctx_param(sr_frame_ctx(shot->frame), PARAM_TARGET) == 0;
    bool live = by_hand && (in_phase(shot, PHASE_READY) || lob_can_cash_out(s));
    char text[TEXT_SIZE];
    if (!by_hand) {
        snprintf(text, sizeof text, "Cashes out at ×%.2f", sr_fx_to_double(s->plan.goal));
    } else if (in_phase(shot, PHASE_READY)) {
        float fuse = ease(LOB_FUSE_SECONDS, 0, LOB_FUSE_SECONDS, SR_EASE_LINEAR, shot->seconds);
        snprintf(text, sizeof text, "Launch (%.0f)", ceilf(fuse));
    } else if (live) {
        snprintf(text, sizeof text, "Cash out %d", (int)lob_worth(s->multiplier));
    } else {
        snprintf(text, sizeof text, "%d at stake", LOB_STAKE);
    }
    float left = -BUTTON_WIDTH / 2;
    float top = -BUTTON_HEIGHT - 12;
    sr_draw_round_rect(shot->frame, left, top, BUTTON_WIDTH, BUTTON_HEIGHT, BUTTON_HEIGHT / 2,
                       sr_color_alpha(INK, 0.6f));
    if (live) {
        top -= BUTTON_RISE;
        sr_draw_round_rect(shot->frame, left, top, BUTTON_WIDTH, BUTTON_HEIGHT, BUTTON_HEIGHT / 2,
                           GOLD);
    }
    sr_draw_text(shot->frame, 0, top + BUTTON_HEIGHT / 2, 22, SR_ALIGN_CENTER, live ? INK : CREAM,
                 "%s", text);
}

void lob_draw_hud(const lob_shot *shot) {
    bool tall = shot->view.y > 1.4f * shot->view.x;
    sr_node top = sr_node_make("top", NULL, (sr_point){shot->view.x / 2, tall ? 90 : 0});
    top.scale = tall ? (sr_point){TALL_SCALE, TALL_SCALE} : top.scale;
    sr_node bottom = top;
    bottom.position.y = shot->view.y - top.position.y;

    sr_node_enter(shot->frame, &top);
    draw_multiplier(shot);
    sr_draw_pop(shot->frame);
    if (shot->state->phase.state < PHASE_FALL) {
        sr_node_enter(shot->frame, &bottom);
        draw_button(shot);
        sr_draw_pop(shot->frame);
    }
}
