/* Pickups, weapons and sparks. An effect is a function of its cue's age, so it needs no memory. */
#include "draw.h"

#define LONGEST_EFFECT_S 1.2f

static void draw_diamond(sr_frame *frame, sr_color color) {
    DRAW_POLYGON(frame, color, {-0.7f, 0}, {0, -1}, {0.7f, 0}, {0, 1});
}

static void draw_gem(sr_frame *frame, sr_point at, int value) {
    static const sr_stamp gem = {draw_diamond, {-0.7f, -1, 1.4f, 2}};
    const sr_color color = value >= 20 ? GOLD : value >= 2 ? VIOLET : SKY;
    const float size = value >= 20 ? 0.3f : value >= 2 ? 0.2f : 0.16f;
    sr_draw_stamp(frame, &gem, color, at.x, at.y, size, 0, WHITE);
}

static void draw_glowing_gift(sr_frame *frame, uint32_t kind) {
    draw_glow(frame, (sr_point){0, 0}, 2.4f, GOLD, 0.4f);
    draw_gift(frame, (int)kind);
}

void draw_pickups(const scene *c) {
    static const sr_stamp gift = {draw_glowing_gift, {-2.4f, -2.4f, 4.8f, 4.8f}};
    for (uint32_t i = 0; i < c->now->pickup_count; i++) {
        const horde_pickup *was = &c->was->pickups[i];
        const horde_pickup *now = &c->now->pickups[i];
        sr_point at = blend(c, sr_coord_to_vec(was->x, was->y), sr_coord_to_vec(now->x, now->y));
        if (now->kind == GEM) {
            if (is_seen(c, at, 0.5f)) {
                draw_gem(c->frame, at, now->value);
            }
            continue;
        }
        /* A chest that is out of sight shows small at the edge, in its direction. */
        const float far = fmaxf(fabsf(at.x - c->hero.x) / (c->half.x - 0.6f),
                                fabsf(at.y - c->hero.y) / (c->half.y - 0.6f));
        const bool is_hint = now->kind == CHEST && far > 1;
        if (is_hint) {
            at = (sr_point){c->hero.x + (at.x - c->hero.x) / far,
                            c->hero.y + (at.y - c->hero.y) / far};
        }
        const float size = (is_hint ? 0.3f : 0.46f) + 0.03f * sinf(5 * c->seconds);
        sr_draw_stamp(c->frame, &gift, now->kind, at.x, at.y, size, 0, WHITE);
    }
}

static void draw_shot(const scene *c, uint32_t i) {
    static const struct {
        sr_color color;
        float size, tail_ticks;
    } looks[] = {[SHOT_BOLT] = {GOLD, 0.11f, 2},
                 [SHOT_WISP] = {MINT, 0.18f, 5},
                 [SHOT_CURSE] = {0xff3df0, 0.22f, 3}};
    const horde_shot *shot = &c->now->shots[i];
    const sr_point at = blend(c, c->was->shots[i].at, shot->at);
    const sr_point step = point_of(shot->velocity);
    const float size = looks[shot->kind].size;
    const float tail = looks[shot->kind].tail_ticks;
    sr_draw_line(c->frame, at.x, at.y, at.x - tail * step.x, at.y - tail * step.y, 1.6f * size,
                 sr_color_alpha(looks[shot->kind].color, 0.5f));
    sr_draw_circle(c->frame, at.x, at.y, 1.3f * size, looks[shot->kind].color);
    sr_draw_circle(c->frame, at.x, at.y, 0.7f * size, WHITE);
}

void draw_weapons(const scene *c) {
    const weapon blades = weapons_get(c->now, BLADES);
    const float angle = sr_frame_mix(c->frame, c->was->blade_angle, c->now->blade_angle);
    for (uint32_t i = 0; i < blades.count; i++) {
        const float turn = angle + TURN * (float)i / (float)blades.count;
        const sr_point at = {c->hero.x + units(blades.reach) * cosf(turn),
                             c->hero.y + units(blades.reach) * sinf(turn)};
        place(c->frame, at, units(BLADE_RADIUS));
        sr_draw_rotate(c->frame, 4 * angle);
        draw_blade(c->frame);
        sr_draw_pop(c->frame);
    }
    for (uint32_t i = 0; i < c->now->shot_count; i++) {
        draw_shot(c, i);
    }
}

/* `life` goes from 0 to 1. */
static void draw_sparks(sr_frame *frame, const sr_effect *effect, float life, int count,
                        float reach, sr_color color) {
    const sr_point at = point_of(effect->at);
    const float spread = reach * (1 - (1 - life) * (1 - life));
    const float size = (0.16f + 0.05f * reach) * (1 - life);
    for (int i = 0; i < count; i++) {
        float angle = TURN * sr_draw_noise(effect->seed, 2 * i);
        float distance = spread * (0.3f + 0.7f * sr_draw_noise(effect->seed, 2 * i + 1));
        sr_draw_rect(frame, at.x + distance * cosf(angle) - size / 2,
                     at.y + distance * sinf(angle) - size / 2, size, size, color);
    }
}

static void draw_wave(sr_frame *frame, sr_point at, float life, float reach, sr_color color) {
    const float radius = reach * (1 - powf(1 - life, 4));
    sr_draw_circle(frame, at.x, at.y, radius, sr_color_alpha(color, 0.25f * (1 - life)));
    sr_draw_ring(frame, at.x, at.y, radius, 0.22f * (1 - life), sr_color_alpha(color, 0.9f));
}

/* A straight ray, or with `jag` a bolt of lightning, to the point that cue_offset packed. */
static void draw_ray(sr_frame *frame, const sr_effect *effect, float jag, float thickness,
                     sr_color color) {
    enum {
        POINTS = 6
    };
    const sr_point from = point_of(effect->at);
    const sr_point span =
        point_of(sr_coord_to_vec((int32_t)effect->value, (int32_t)(effect->value >> 32)));
    sr_point points[POINTS];
    for (int i = 0; i < POINTS; i++) {
        float along = (float)i / (POINTS - 1);
        float aside = i % (POINTS - 1) == 0 ? 0 : jag * (sr_draw_noise(effect->seed, i) - 0.5f);
        points[i] = (sr_point){from.x + span.x * along - span.y * aside,
                               from.y + span.y * along + span.x * aside};
    }
    sr_draw_polyline(frame, points, POINTS, thickness, sr_color_alpha(color, 0.55f));
    sr_draw_polyline(frame, points, POINTS, 0.35f * thickness, WHITE);
}

static void draw_effect(sr_frame *frame, const sr_effect *effect, float life) {
    const sr_point at = point_of(effect->at);
    switch (effect->kind) {
    case CUE_FLARE:
        draw_wave(frame, at, life, units(effect->value), EMBER);
        break;
    case CUE_BLAST:
        draw_wave(frame, at, life, units(effect->value), MINT);
        break;
    case CUE_STORM:
        draw_ray(frame, effect, 0.3f, 0.26f * (1 - life), SKY);
        break;
    case CUE_LANCE:
        draw_ray(frame, effect, 0, 0.9f * (1 - life), VIOLET);
        break;
    case CUE_KILL:
        draw_sparks(frame, effect, life, 6, 0.9f, enemy_colors[effect->value]);
        break;
    case CUE_SLAIN:
        draw_wave(frame, at, life, 4, GOLD);
        draw_sparks(frame, effect, life, 50, 4.5f, enemy_colors[effect->value]);
        break;
    case CUE_HURT:
        draw_sparks(frame, effect, life, 10, 1.3f, BLOOD);
        break;
    case CUE_DEATH:
        draw_sparks(frame, effect, life, 70, 4, BLOOD);
        break;
    default:
        draw_wave(frame, at, life, effect->kind == CUE_DAWN ? 25 : 1.8f, GOLD);
    }
}

void draw_effects(const scene *c) {
    static const float seconds[CUE_DAWN + 1] = {[CUE_FLARE] = 0.45f,
                                                [CUE_STORM] = 0.25f,
                                                [CUE_LANCE] = 0.3f,
                                                [CUE_BLAST] = 0.35f,
                                                [CUE_KILL] = 0.35f,
                                                [CUE_GIFT] = 0.5f,
                                                [CUE_TAKE] = 0.5f,
                                                [CUE_HURT] = 0.4f,
                                                [CUE_SLAIN] = 1,
                                                [CUE_DEATH] = LONGEST_EFFECT_S,
                                                [CUE_DAWN] = LONGEST_EFFECT_S};
    sr_effect effect;
    for (int i = 0; sr_frame_effect(c->frame, i, &effect) && effect.age < LONGEST_EFFECT_S; i++) {
        if (effect.age < seconds[effect.kind]) {
            draw_effect(c->frame, &effect, effect.age / seconds[effect.kind]);
        }
    }
}
