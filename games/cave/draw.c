/* The ship, the gems, the sparks and the score. */
#include "draw.h"

#include <math.h>

#define LONGEST_EFFECT_S 1.6f

static void draw_ship(sr_frame *frame, const cave_state *was, const cave_state *now) {
    static const sr_point fins[] = {{-14, -11}, {-7, -10}, {3, 0}, {-7, 10}, {-14, 11}, {-9, 0}};
    static const sr_point hull[] = {{17, 0},     {8, -5.5f}, {-3, -7}, {-11, -4.5f},
                                    {-11, 4.5f}, {-3, 7},    {8, 5.5f}};
    static const sr_point belly[] = {{17, 0}, {-11, 1.5f}, {-11, 4.5f}, {-3, 7}, {8, 5.5f}};
    float climb = sr_frame_mix(frame, was->y.velocity, now->y.velocity);
    sr_draw_push(frame);
    sr_draw_translate(frame, sr_frame_mix(frame, was->x, now->x),
                      sr_frame_mix(frame, was->y.position, now->y.position));
    sr_draw_rotate(frame, 0.6f * atan2f(climb, px(cave_speed_at(now->x))));
    if (!now->crashed) {
        float flicker = sr_draw_noise(0, (int)(sr_frame_seconds(frame) * 30));
        float flame = now->thrusting ? 17 + 8 * flicker : 6 + 2 * flicker;
        draw_glow(frame, (sr_point){-15, 0}, 1.4f * flame, sr_color_alpha(FIRE, 0.55f));
        draw_diamond(frame, (sr_point){-12, 0}, flame, 4.5f, FIRE);
        draw_diamond(frame, (sr_point){-12, 0}, 0.6f * flame, 2.5f, 0xfff2c0);
    }
    sr_draw_polygon(frame, fins, 6, 0xf0485c);
    sr_draw_polygon(frame, hull, 7, 0xf4f7fb);
    sr_draw_polygon(frame, belly, 5, 0xb4c0d4);
    sr_draw_circle(frame, 4, -1, 3.4f, 0x16324f);
    sr_draw_circle(frame, 4.8f, -1.8f, 1.3f, ICE);
    sr_draw_pop(frame);
}

static void draw_gems(sr_frame *frame, const cave_state *s, float camera) {
    for (int32_t index = s->next_gem;; index++) {
        sr_vec gem = cave_gem_at(&s->world, index);
        sr_point at = {px(gem.x), px(gem.y)};
        if (at.x > camera + CAVE_WIDTH + 30) {
            return;
        }
        float spin = fabsf(cosf(3 * (float)sr_frame_seconds(frame) - 0.5f * (float)index));
        draw_glow(frame, at, 24, sr_color_alpha(GOLD, 0.35f));
        draw_diamond(frame, at, 4 + 4 * spin, 11, GOLD);
        draw_diamond(frame, at, 1 + 2 * spin, 11, 0xfff6d0);
    }
}

typedef struct burst {
    int sparks;
    float seconds, reach, size;
    sr_point drift; /* over its whole life */
    sr_color young, old;
} burst;

static const burst bursts[] = {
    [CUE_THRUST] = {6, 0.7f, 16, 5, {-24, 26}, GOLD, 0xd04018},
    [CUE_GEM] = {9, 0.4f, 38, 2.6f, {20, 0}, WHITE, GOLD},
    [CUE_TRAIL] = {24, 0.7f, 100, 2.4f, {40, 0}, 0xfff6d0, GOLD},
    [CUE_MISS] = {6, 0.5f, 14, 3, {0, 26}, 0xa08a50, 0x404858},
    [CUE_GRAZE] = {14, 0.45f, 46, 2.2f, {50, 0}, WHITE, ICE},
    [CUE_ZONE] = {0},
    [CUE_CRASH] = {70, 1.3f, 150, 5, {30, 30}, 0xfff2c0, 0xe03010},
};

/* Sparks are a function of a cue's age, so they pause, slow down and rewind with the run. */
static void draw_burst(sr_frame *frame, const sr_effect *effect) {
    const burst *kind = &bursts[effect->kind];
    if (effect->age >= kind->seconds) {
        return;
    }
    float life = effect->age / kind->seconds;
    float spread = 1 - powf(1 - life, 3);
    sr_point at = {px(effect->at.x) + kind->drift.x * spread,
                   px(effect->at.y) + kind->drift.y * life};
    sr_color color = sr_color_alpha(sr_color_mix(kind->young, kind->old, spread), 1 - life * life);
    for (int i = 0; i < kind->sparks; i++) {
        float angle = TURN * sr_draw_noise(effect->seed, 2 * i);
        float speed = sr_draw_noise(effect->seed, 2 * i + 1);
        float distance = kind->reach * spread * (0.2f + 0.8f * speed);
        sr_draw_circle(frame, at.x + distance * cosf(angle), at.y + distance * sinf(angle),
                       kind->size * (1 - life) * (1.2f - 0.6f * speed), color);
    }
    if (effect->kind == CUE_CRASH) {
        draw_glow(frame, at, 60 + 160 * spread, sr_color_alpha(FIRE, 1 - spread));
    }
    if (effect->kind == CUE_CRASH || effect->kind == CUE_TRAIL) {
        sr_draw_ring(frame, at.x, at.y, kind->reach * spread, 3, sr_color_alpha(WHITE, 1 - spread));
    }
}

static void draw_caption(sr_frame *frame, const sr_effect *effect, float camera) {
    float x = camera + SHIP_SCREEN_X - 150 * effect->age;
    float y = px(effect->at.y) - 26 - 30 * effect->age;
    float fade = 1 - effect->age * effect->age * 2;
    int value = (int)effect->value;
    if (effect->kind == CUE_GEM) {
        sr_draw_text(frame, x, y, 13, SR_ALIGN_RIGHT, sr_color_alpha(GOLD, 2 * fade - 1), "+%d",
                     value);
    } else if (effect->kind == CUE_GRAZE) {
        sr_draw_text(frame, x, y + 56, 15, SR_ALIGN_CENTER, sr_color_alpha(ICE, fade), "CLOSE +%d",
                     value);
    } else if (effect->kind == CUE_TRAIL) {
        sr_draw_text(frame, x + 24, y - 16, 26, SR_ALIGN_LEFT, sr_color_alpha(WHITE, fade), "×%d",
                     value);
    } else if (effect->kind == CUE_ZONE) {
        sr_color color = sr_color_alpha(WHITE, sinf(effect->age / LONGEST_EFFECT_S * TURN / 2));
        sr_draw_text(frame, camera + CAVE_WIDTH / 2.0f, 36, 26, SR_ALIGN_CENTER, color, "ZONE %d",
                     value + 1);
    }
}

static void draw_effects(sr_frame *frame, float camera) {
    sr_effect effect;
    for (int i = 0; sr_frame_effect(frame, i, &effect) && effect.age < LONGEST_EFFECT_S; i++) {
        sr_draw_additive(frame, true);
        draw_burst(frame, &effect);
        sr_draw_additive(frame, false);
        draw_caption(frame, &effect, camera);
    }
}

static void draw_score(sr_frame *frame, const cave_state *s) {
    sr_draw_round_rect(frame, 12, 12, 196, 58, 12, sr_color_alpha(NIGHT, 0.6f));
    sr_draw_text(frame, 24, 34, 26, SR_ALIGN_LEFT, WHITE, "%lld",
                 (long long)sr_ctx_score(sr_frame_ctx(frame)));
    sr_draw_text(frame, 24, 57, 13, SR_ALIGN_LEFT, 0xb4c0d4, "%d m", (int)s->metres);
    sr_draw_text(frame, 196, 34, 22, SR_ALIGN_RIGHT, s->multiplier > 1 ? GOLD : 0x7c889c, "×%d",
                 (int)s->multiplier);
    for (int i = 0; i < CAVE_TRAIL_GEMS; i++) {
        draw_diamond(frame, (sr_point){144 + 12 * (float)i, 57}, 4, 5.5f,
                     i < s->streak ? GOLD : 0x3a4456);
    }
}

static float shake_px(const sr_frame *frame, const cave_state *s, uint32_t axis) {
    float after = sr_frame_screen(frame)->after_seconds;
    float force = s->crashed ? fmaxf(1 - 2.5f * after, 0) : 0;
    return SHAKE_PX * force * (2 * sr_draw_noise(axis, (int)(after * 40)) - 1);
}

void cave_draw(const void *previous, const void *current, sr_frame *frame) {
    const cave_state *was = previous;
    const cave_state *now = current;
    if (sr_frame_is_ghost(frame)) {
        draw_ship(frame, was, now);
        return;
    }
    sr_point ship = {sr_frame_mix(frame, was->x, now->x),
                     sr_frame_mix(frame, was->y.position, now->y.position)};
    float camera = ship.x - SHIP_SCREEN_X;
    sr_frame_view(frame, CAVE_WIDTH, CAVE_HEIGHT, NIGHT);
    sr_draw_push(frame);
    sr_draw_translate(frame, shake_px(frame, now, 0) - camera, shake_px(frame, now, 1));
    cave_draw_distance(frame, camera);
    draw_glow(frame, ship, 190, sr_color_alpha(ICE, now->crashed ? 0 : 0.14f));
    cave_draw_stone(frame, &now->world, camera);
    draw_gems(frame, now, camera);
    sr_draw_ghost(frame);
    draw_effects(frame, camera);
    if (!now->crashed) {
        draw_ship(frame, was, now);
    }
    if (!now->launched && sr_frame_seconds(frame) > 0) {
        sr_draw_text(frame, ship.x, ship.y + 40, 15, SR_ALIGN_CENTER, WHITE, "HOLD TO CLIMB");
    }
    sr_draw_pop(frame);
    draw_score(frame, now);
}
