/* The hills, and the pits, pads and flags on them. A weak pad looks like any other until it tears:
 * a player who could tell them apart would never lose. */
#include "draw.h"

enum {
    BEDROCK = 0x553640,
    HILLS_WIDTH = 1280,
    HILLS_HEIGHT = 260,
    POLE_WIDTH = 3,
    POLE_HEIGHT = 100
};

static const sr_parallax_art hill_tiles[] = {{"hills.png", .size = {HILLS_WIDTH, HILLS_HEIGHT}}};
static const sr_parallax hills = {hill_tiles, 1, .speed = SR_FX_ONE};

/* Half a pad, from its spring to the middle. */
static const sr_span pad_ends = {{1, 4}, {71, 4}};
static const sr_point pad_size = {72, 12};

lob_kite lob_kite_at(const sr_pit *pit) {
    sr_vec middle = sr_pit_middle(pit);
    sr_point half = {real(pit->right.x - middle.x), real(pit->right.y - middle.y)};
    return lob_kite_of((sr_span){{-half.x, -half.y}, half}, real(lob_hills.origin.y - middle.y));
}

static bool is_in_view(const lob_shot *shot, const sr_pit *pit) {
    float x = sr_camera_to_view(shot->camera, pit->left).x;
    return x > -2 * PIT_SPRITE_WIDTH && x < shot->view.x + PIT_SPRITE_WIDTH;
}

static void cut_out(const lob_shot *shot, const sr_pit *pit) {
    sr_node node = sr_camera_node(shot->camera, "pit", sr_pit_middle(pit));
    lob_kite kite = lob_kite_at(pit);
    for (int i = 0; i < KITE_POINTS; i++) {
        kite.points[i] = sr_affine_apply(sr_node_transform(&node), kite.points[i]);
    }
    sr_draw_mask_out(shot->frame, kite.points, KITE_POINTS);
}

static void draw_hills(const lob_shot *shot) {
    const lob_plan *plan = &shot->state->plan;
    float bottom = sr_camera_to_view(shot->camera, sr_vec_make(0, SR_FX(HILLS_HEIGHT))).y;
    sr_draw_push(shot->frame);
    for (int i = 0; i < plan->pit_count; i++) {
        if (is_in_view(shot, &plan->pits[i])) {
            cut_out(shot, &plan->pits[i]);
        }
    }
    sr_parallax_draw(shot->frame, &hills, shot->camera, bottom);
    sr_draw_pop(shot->frame);
    sr_draw_rect(shot->frame, 0, bottom - 3, shot->view.x, shot->view.y, BEDROCK);
}

/* Where the half of a pad that is tied to `rim` ends: it sags after a bounce, or swings loose. */
static sr_point loose_end(const lob_shot *shot, int pad, sr_point rim) {
    const lob_state *s = shot->state;
    if (in_phase(shot, PHASE_SUNK) && pad == s->plan.weak_pad) {
        float swung = ease(0, 1, 0.7f, SR_EASE_SPRING, shot->phase_age);
        return (sr_point){rim.x * 0.5f * swung, (rim.y / 2 + 58) * swung};
    }
    bool ringing = pad == s->bounces - 1 && s->phase.state <= PHASE_ASCENT;
    return (sr_point){0, ringing ? ease(30, 0, 0.8f, SR_EASE_SPRING, shot->phase_age) : 0};
}

/* The right half is the left one's mirror image. */
static void draw_half_pad(const lob_shot *shot, int pad, sr_point rim) {
    sr_span span = {rim, loose_end(shot, pad, rim)};
    sr_draw_push(shot->frame);
    if (rim.x > 0) {
        sr_draw_scale(shot->frame, -1, 1);
        span = (sr_span){{-span.start.x, span.start.y}, {-span.end.x, span.end.y}};
    }
    sr_draw_transform(shot->frame, sr_fit_between(pad_ends, span, SR_FIT_STRETCH));
    const char *sprite = pad == LOB_PADS - 1 ? "booster.png" : "pad.png";
    sr_draw_sprite(shot->frame, sprite, 0, 0, pad_size.x, pad_size.y);
    sr_draw_pop(shot->frame);
}

static void draw_flag(const lob_shot *shot, int pad, sr_point foot) {
    sr_frame *frame = shot->frame;
    const sr_screen *screen = sr_frame_screen(frame);
    sr_point screen_px = {(float)screen->width, (float)screen->height};
    /* On a small screen the pole would be under a pixel thick, and flicker. */
    sr_visibility pole = sr_zoom_check(shot->camera->scene, screen_px, POLE_WIDTH, 1);
    float top = foot.y - POLE_HEIGHT;
    float flutter = 3 * sinf(shot->seconds * 5 + (float)pad);
    const sr_point cloth[] = {{foot.x, top},
                              {foot.x + 104, top + flutter},
                              {foot.x + 92, top + 18 + flutter},
                              {foot.x + 104, top + 36 + flutter},
                              {foot.x, top + 36}};
    sr_draw_polygon(frame, cloth, 5, pad < shot->state->bounces ? GREEN : CREAM);
    sr_draw_line(frame, foot.x, foot.y, foot.x, top, POLE_WIDTH * pole.boost, INK);
    sr_draw_circle(frame, foot.x, top - 3, 5, GOLD);
    sr_draw_text(frame, foot.x + 47, top + 18 + flutter / 2, 22, SR_ALIGN_CENTER, INK, "×%.2f",
                 sr_fx_to_double(shot->state->plan.prizes[pad]));
}

static void draw_pit(const lob_shot *shot, int index) {
    const lob_plan *plan = &shot->state->plan;
    sr_node node = sr_camera_node(shot->camera, "pit", sr_pit_middle(&plan->pits[index]));
    lob_kite kite = lob_kite_at(&plan->pits[index]);
    bool has_pad = index < LOB_PADS;
    sr_node_enter(shot->frame, &node);
    if (has_pad && (index == 0 || plan->prizes[index - 1] < plan->goal)) {
        sr_point rim = kite.points[KITE_RIGHT];
        draw_flag(shot, index, (sr_point){rim.x + 4, rim.y});
    }
    sr_draw_push(shot->frame);
    sr_draw_transform(shot->frame, kite.sprite);
    sr_draw_sprite(shot->frame, "pit.png", 0, 0, PIT_SPRITE_WIDTH, PIT_SPRITE_HEIGHT);
    sr_draw_pop(shot->frame);
    if (has_pad) {
        draw_half_pad(shot, index, kite.points[KITE_LEFT]);
        draw_half_pad(shot, index, kite.points[KITE_RIGHT]);
    }
    sr_draw_pop(shot->frame);
}

void lob_draw_course(const lob_shot *shot) {
    draw_hills(shot);
    for (int i = 0; i < shot->state->plan.pit_count; i++) {
        if (is_in_view(shot, &shot->state->plan.pits[i])) {
            draw_pit(shot, i);
        }
    }
}
