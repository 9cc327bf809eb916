/* Particles. Each is a function of its cue's age, so they keep no state. */
#include "draw.h"

#define LONGEST_SECONDS 1.6f

enum {
    WIND_STREAKS = 16,
    WIND_SEED = 3
};

typedef struct burst {
    int count;
    float seconds, reach, fall, radius;
    float heading, spread; /* in turns, clockwise from the right */
    sr_color colors[2];
} burst;

static const burst bursts[CUE_PAID + 1] = {
    [CUE_LAUNCH] = {16, 0.8f, 110, -30, 20, -0.16f, 0.3f, {CREAM, 0xf3d3d8}},
    [CUE_BOUNCE] = {12, 0.55f, 110, 40, 5, -0.25f, 0.5f, {GOLD, CREAM}},
    [CUE_BOOST] = {30, 0.8f, 320, 40, 7, -0.17f, 0.35f, {GOLD, CREAM}},
    [CUE_CLIMB] = {3, 0.7f, 40, 40, 4, 0.5f, 0.6f, {GOLD, CREAM}},
    [CUE_HIT] = {24, 1.0f, 220, 90, 8, 0, 0.8f, {0x8a5540, CREAM}},
    [CUE_PIT] = {18, 0.9f, 130, 130, 7, -0.25f, 0.3f, {0xb8957a, RED}},
    [CUE_PAID] = {48, LONGEST_SECONDS, 340, 200, 8, -0.1f, 0.8f, {GOLD, GREEN}},
};

static void draw_burst(sr_frame *frame, const burst *kind, const sr_effect *effect) {
    float flown = ease(0, kind->reach, kind->seconds, SR_EASE_OUT, effect->age);
    float fallen = ease(0, kind->fall, kind->seconds, SR_EASE_IN, effect->age);
    float radius = ease(kind->radius, 0, kind->seconds, SR_EASE_IN, effect->age);
    for (int i = 0; i < kind->count && radius > 0; i++) {
        float aside = sr_draw_noise(effect->seed, 3 * i) - 0.5f;
        float angle = TURN * (kind->heading + kind->spread * aside);
        float distance = flown * (0.3f + 0.7f * sr_draw_noise(effect->seed, 3 * i + 1));
        float size = 0.5f + 0.5f * sr_draw_noise(effect->seed, 3 * i + 2);
        sr_draw_circle(frame, distance * cosf(angle), distance * sinf(angle) + fallen,
                       radius * size, kind->colors[i % 2]);
    }
}

static void draw_shock(sr_frame *frame, float age) {
    float thickness = ease(22, 0, 0.35f, SR_EASE_OUT, age);
    if (thickness > 0) {
        sr_draw_ring(frame, 0, 0, ease(24, 150, 0.35f, SR_EASE_OUT, age), thickness, CREAM);
    }
}

/* Streaks that rush by faster than the scenery, and are as long as the ball is fast. */
static void draw_wind(const lob_shot *shot) {
    float speed = real(shot->state->x.velocity);
    float lap = shot->view.x * 1.5f;
    for (int i = 0; i < WIND_STREAKS; i++) {
        float travelled = real(shot->ball.x) * (1.5f + sr_draw_noise(WIND_SEED, 2 * i));
        float x = shot->view.x - fmodf(travelled, lap);
        float y = shot->view.y * sr_draw_noise(WIND_SEED, 2 * i + 1);
        sr_draw_line(shot->frame, x, y, x + speed * 0.1f, y, 2, sr_color_alpha(CREAM, 0.35f));
    }
}

void lob_draw_effects(const lob_shot *shot) {
    if (in_phase(shot, PHASE_ASCENT) || in_phase(shot, PHASE_CRUISE)) {
        draw_wind(shot);
    }
    sr_effect effect;
    for (int i = 0; sr_frame_effect(shot->frame, i, &effect) && effect.age < LONGEST_SECONDS; i++) {
        sr_vec at = effect.kind == CUE_PAID ? shot->ball : effect.at;
        sr_node place = sr_camera_node(shot->camera, "effect", at);
        sr_node_enter(shot->frame, &place);
        draw_burst(shot->frame, &bursts[effect.kind], &effect);
        if (effect.kind == CUE_HIT || effect.kind == CUE_BOOST) {
            draw_shock(shot->frame, effect.age);
        }
        sr_draw_pop(shot->frame);
    }
}
