/* The picture, seen from above. Positions go through sr_frame_mix_vec, which also smooths the
 * corrections of a match. */
#include "sumo.h"

#include <math.h>

#define SHORT_SIDE 540.0f
#define TAU 6.2831853f
#define BODY ((float)SUMO_BODY)
#define FALL_TICKS 30.0f
#define CARD_WIDTH 112.0f
#define CARD_HEIGHT 38.0f

enum {
    NIGHT = 0x1d1526,
    CLAY = 0xa8683f,
    SAND = 0xecc98d,
    ROPE = 0xfff4dc,
    SKIN = 0xf6c39b,
    HAIR = 0x2a1d26,
    WHITE = 0xffffff
};

static const sr_color belts[SUMO_WRESTLERS] = {0xe8434e, 0x3d8bfd, 0x2fb36b, 0xa65fe8};
static const char *const names[SUMO_WRESTLERS] = {"Red", "Blue", "Green", "Violet"};

static sr_point point_of(sr_vec v) {
    return (sr_point){(float)sr_fx_to_double(v.x), (float)sr_fx_to_double(v.y)};
}

static void draw_ring(sr_frame *frame, float radius) {
    sr_draw_radial(frame, 0, 0, 430, 0x55344a, sr_color_alpha(0x55344a, 0));
    sr_draw_circle(frame, 0, 9, SUMO_RING + 30, 0x603826);
    sr_draw_circle(frame, 0, 0, SUMO_RING + 30, CLAY);
    sr_draw_radial(frame, 0, 0, radius, 0xf8e0b0, SAND);
    for (int i = 0; i < 70; i++) {
        float angle = TAU * sr_draw_noise(1, i);
        float distance = SUMO_RING * sqrtf(sr_draw_noise(2, i));
        sr_draw_circle(frame, distance * cosf(angle), distance * sinf(angle), 1.4f,
                       sr_color_alpha(CLAY, 0.3f));
    }
    sr_draw_line(frame, -24, -20, -24, 20, 4, sr_color_alpha(WHITE, 0.7f));
    sr_draw_line(frame, 24, -20, 24, 20, 4, sr_color_alpha(WHITE, 0.7f));
    sr_draw_ring(frame, 0, 3, radius, 10, sr_color_alpha(HAIR, 0.25f));
    sr_draw_ring(frame, 0, 0, radius, 9, ROPE);
}

/* It faces along +x. */
static void draw_body(sr_frame *frame, const sumo_wrestler *w, sr_color belt, float seconds) {
    sr_point velocity = point_of(w->velocity);
    float stride = sinf(seconds * 16) * fminf(hypotf(velocity.x, velocity.y), 3) * 1.6f;
    float reach = w->dash_ticks > 0 ? 27 : 15;
    sr_draw_circle(frame, reach + stride, -18, 8, 0xe3a878);
    sr_draw_circle(frame, reach - stride, 18, 8, 0xe3a878);
    sr_draw_circle(frame, 0, 0, BODY, belt);
    sr_draw_round_rect(frame, -BODY - 6, -6, 12, 12, 4, belt);
    sr_draw_radial(frame, 2, 0, BODY - 6, 0xffdcbc, SKIN);
    sr_draw_circle(frame, 7, 0, 12, 0xe9b184);
    sr_draw_circle(frame, 2, 0, 11, HAIR);
    sr_draw_line(frame, -6, 0, 3, 0, 6, 0x54404e);
    float eye = w->stagger_ticks > 0 ? 3 : 1.8f;
    sr_draw_circle(frame, 15, -4.5f, eye, HAIR);
    sr_draw_circle(frame, 15, 4.5f, eye, HAIR);
}

/* An arc that closes as the next dash comes near. */
static void draw_rest(sr_frame *frame, const sumo_wrestler *w, sr_color belt) {
    enum {
        POINTS = 20
    };
    sr_point arc[POINTS];
    float sweep = TAU * (1 - (float)w->rest_ticks / SUMO_REST_TICKS);
    for (int i = 0; i < POINTS; i++) {
        float angle = sweep * (float)i / (POINTS - 1);
        arc[i] = (sr_point){(BODY + 8) * sinf(angle), -(BODY + 8) * cosf(angle)};
    }
    sr_draw_polyline(frame, arc, POINTS, 3, sr_color_alpha(belt, w->rest_ticks > 0 ? 0.45f : 1));
}

/* In a match the player is one wrestler. At a shared keyboard they are all the people. */
static bool is_mine(const sr_frame *frame, const sumo_state *s, int index) {
    int player = sr_frame_player(frame);
    return player < 0 ? s->wrestlers[index].human : player == index;
}

static bool is_match(const sr_frame *frame) {
    return sr_ctx_param(sr_frame_ctx(frame), PARAM_PLAYERS) > 1;
}

static void draw_wrestler(sr_frame *frame, const sumo_state *was, const sumo_state *now,
                          int index) {
    const sumo_wrestler *w = &now->wrestlers[index];
    sr_point at =
        sr_frame_mix_vec(frame, (was->round == now->round ? was : now)->wrestlers[index].at, w->at);
    sr_point facing = point_of(w->facing);
    float fallen = fminf((float)w->out_ticks / FALL_TICKS, 1);
    float stretch = w->dash_ticks > 0 ? 1.12f : 1;
    sr_draw_push(frame);
    sr_draw_translate(frame, at.x, at.y);
    sr_draw_alpha(frame, 1 - fallen);
    sr_draw_circle(frame, 0, 6, BODY + 1, sr_color_alpha(HAIR, 0.22f));
    if (is_mine(frame, now, index) && w->out_ticks == 0) {
        draw_rest(frame, w, belts[index]);
    }
    if (sr_frame_player(frame) == index && now->phase.state == PHASE_BOW) {
        sr_draw_text(frame, 0, BODY + 24, 20, SR_ALIGN_CENTER, belts[index], "YOU");
    }
    sr_draw_rotate(frame, atan2f(facing.y, facing.x) + fallen * 5);
    sr_draw_scale(frame, (1 - fallen / 2) * stretch, (1 - fallen / 2) / stretch);
    draw_body(frame, w, belts[index], (float)sr_frame_seconds(frame));
    sr_draw_pop(frame);
}

static void draw_effects(sr_frame *frame) {
    const float life = 0.45f;
    sr_effect cue;
    for (int i = 0; sr_frame_effect(frame, i, &cue) && cue.age < life; i++) {
        if (cue.kind == CUE_GO || cue.kind == CUE_ROUND) {
            continue;
        }
        sr_point at = point_of(cue.at);
        float left = 1 - cue.age / life;
        float size =
            (cue.kind == CUE_SLAM || cue.kind == CUE_OUT ? 62.0f : 28.0f) * (1 - left * left);
        sr_color color = sr_color_alpha(cue.kind == CUE_OUT ? belts[cue.value] : WHITE, left);
        for (int k = 0; k < 9; k++) {
            float angle = TAU * sr_draw_noise(cue.seed, k);
            float distance = size * (0.5f + sr_draw_noise(cue.seed, k + 9));
            sr_draw_circle(frame, at.x + distance * cosf(angle), at.y + distance * sinf(angle),
                           6 * left, color);
        }
        if (cue.kind == CUE_SLAM) {
            sr_draw_ring(frame, at.x, at.y, size, 6 * left, color);
        }
    }
}

static float shake(const sr_frame *frame) {
    sr_effect cue;
    for (int i = 0; sr_frame_effect(frame, i, &cue) && cue.age < 0.2f; i++) {
        if (cue.kind == CUE_SLAM) {
            return 20 * (0.2f - cue.age) * sinf(cue.age * 90);
        }
    }
    return 0;
}

/* Beside the ring on a wide screen, and over it on a tall one. */
static void draw_cards(sr_frame *frame, const sumo_state *s, sr_point view) {
    bool is_wide = view.x > view.y;
    for (int i = 0; i < s->count; i++) {
        float along = (float)i - (float)s->count / 2;
        float x = is_wide ? -SUMO_RING - 44 - CARD_WIDTH : along * (CARD_WIDTH + 10) + 5;
        float y = is_wide ? along * (CARD_HEIGHT + 10) + 5 : -SUMO_RING - 50 - CARD_HEIGHT;
        float alpha = s->wrestlers[i].out_ticks > 0 ? 0.4f : 1;
        const char *name = sr_frame_player(frame) == i ? "You"
                           : s->wrestlers[i].human     ? names[i]
                                                       : "Bot";
        sr_draw_round_rect(frame, x, y, CARD_WIDTH, CARD_HEIGHT, 10,
                           sr_color_alpha(belts[i], alpha));
        sr_draw_text(frame, x + 10, y + CARD_HEIGHT / 2, 16, SR_ALIGN_LEFT, WHITE, "%s", name);
        /* A bot cannot win a match. */
        if (s->wrestlers[i].human || !is_match(frame)) {
            sr_draw_text(frame, x + CARD_WIDTH - 10, y + CARD_HEIGHT / 2, 24, SR_ALIGN_RIGHT, WHITE,
                         "%d", s->wrestlers[i].points);
        }
    }
}

static void draw_banner(sr_frame *frame, const sumo_state *s) {
    const sr_ctx *ctx = sr_frame_ctx(frame);
    if (s->phase.state == PHASE_BOW && sr_ctx_tick(ctx) > 0) {
        sr_draw_text(frame, 0, -52, 30, SR_ALIGN_CENTER, HAIR, "Round %d of %d", s->round + 1,
                     (int)sr_ctx_param(ctx, PARAM_ROUNDS));
    } else if (s->phase.state == PHASE_FIGHT && sr_phase_age(&s->phase, sr_ctx_tick(ctx)) < 24) {
        sr_draw_text(frame, 0, -52, 54, SR_ALIGN_CENTER, HAIR, "Go!");
    }
    for (int i = 0; s->phase.state == PHASE_CHEER && !sr_ctx_ended(ctx) && i < s->count; i++) {
        if (s->wrestlers[i].out_ticks == 0) {
            sr_draw_round_rect(frame, -170, -196, 340, 52, 26, belts[i]);
            sr_draw_text(frame, 0, -170, 24, SR_ALIGN_CENTER, WHITE, "%s takes the round",
                         names[i]);
        }
    }
}

/* For a thumb, while the other drags. */
static void draw_dash_button(sr_frame *frame, sr_point view) {
    sr_point at = {view.x / 2 - 74, view.y / 2 - 74};
    sr_draw_circle(frame, at.x, at.y, 46, sr_color_alpha(WHITE, 0.12f));
    sr_draw_text(frame, at.x, at.y, 17, SR_ALIGN_CENTER, sr_color_alpha(WHITE, 0.7f), "DASH");
    sr_draw_region(frame, at.x - 74, at.y - 74, 148, 148, INPUT_DASH, 1);
}

void sumo_draw(const void *previous, const void *current, sr_frame *frame) {
    const sumo_state *was = previous;
    const sumo_state *now = current;
    const sr_screen *screen = sr_frame_screen(frame);
    float aspect = (float)screen->width / (float)screen->height;
    sr_point view = aspect > 1 ? (sr_point){SHORT_SIDE * fmaxf(aspect, 1.42f), SHORT_SIDE}
                               : (sr_point){SHORT_SIDE, SHORT_SIDE * fmaxf(1 / aspect, 1.25f)};
    sr_frame_view(frame, view.x, view.y, NIGHT);
    sr_draw_translate(frame, view.x / 2, view.y / 2);
    sr_draw_push(frame);
    sr_draw_translate(frame, shake(frame), 0);
    draw_ring(frame,
              sr_frame_mix(frame, was->round == now->round ? was->ring : now->ring, now->ring));
    for (int i = 0; i < now->count; i++) {
        draw_wrestler(frame, was, now, i);
    }
    draw_effects(frame);
    sr_draw_pop(frame);
    draw_cards(frame, now, view);
    draw_banner(frame, now);
    if (sr_frame_player(frame) >= 0 || !is_match(frame)) {
        draw_dash_button(frame, view);
    }
}
