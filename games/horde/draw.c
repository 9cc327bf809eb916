/* The picture, back to front. It shows the recorded view, whatever screen it is watched on. */
#include "draw.h"

#define NIGHT_GROUND 0x16262b
#define DAWN_GROUND 0x3d4a3a
#define DAWN_SECONDS 45.0f

/* 1 just after the hero is hurt, and fading to 0. */
static float pain_of(sr_frame *frame) {
    sr_effect effect;
    for (int i = 0; sr_frame_effect(frame, i, &effect) && effect.age < 0.3f; i++) {
        if (effect.kind == CUE_HURT) {
            return 1 - effect.age / 0.3f;
        }
    }
    return 0;
}

static void draw_world(const scene *c, float pain) {
    /* The shake stays under the margin in which enemies spawn. */
    const int jolt = (int)(sr_frame_seconds(c->frame) * 40);
    const float shake = 0.3f * pain * PX_A_UNIT;
    sr_draw_push(c->frame);
    sr_draw_translate(c->frame, c->width / 2 + shake * (sr_draw_noise(1, jolt) - 0.5f),
                      c->height / 2 + shake * (sr_draw_noise(2, jolt) - 0.5f));
    sr_draw_scale(c->frame, PX_A_UNIT, PX_A_UNIT);
    sr_draw_translate(c->frame, -c->hero.x, -c->hero.y);
    draw_ground(c);
    draw_obstacles(c);
    draw_pickups(c);
    draw_enemies(c);
    draw_weapons(c);
    draw_effects(c);
    draw_hero(c);
    sr_draw_pop(c->frame);
}

void horde_draw(const void *previous, const void *current, sr_frame *frame) {
    scene c = {.frame = frame, .was = previous, .now = current};
    c.hero = sr_frame_mix_vec(frame, c.was->hero.at, c.now->hero.at);
    c.half = point_of(c.now->half_view);
    c.width = 2 * c.half.x * PX_A_UNIT;
    c.height = 2 * c.half.y * PX_A_UNIT;
    c.seconds = sr_frame_mix(frame, SR_FX_RATIO(c.was->clock, HORDE_RATE),
                             SR_FX_RATIO(c.now->clock, HORDE_RATE));

    const float dawn = 1 - ((float)NIGHT_TICKS / HORDE_RATE - c.seconds) / DAWN_SECONDS;
    sr_frame_view(frame, c.width, c.height,
                  sr_color_mix(NIGHT_GROUND, DAWN_GROUND, fmaxf(dawn, 0)));
    const float pain = pain_of(frame);
    draw_world(&c, pain);
    if (pain > 0) {
        sr_draw_rect(frame, 0, 0, c.width, c.height, sr_color_alpha(BLOOD, 0.12f * pain));
    }
    if (c.now->phase.state == SAVED) {
        float light = fminf(sr_frame_screen(frame)->after_seconds, 1);
        sr_draw_gradient(frame, 0, 0, c.width, c.height, sr_color_alpha(GOLD, 0.7f * light),
                         sr_color_alpha(EMBER, 0.2f * light));
    }
    if (c.now->phase.state == CHOOSING) {
        draw_cards(&c);
    }
    draw_hud(&c);
}
