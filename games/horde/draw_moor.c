/* The ground and its obstacles. Grass and stones are a function of their place, and no state. */
#include "draw.h"

#define TILE 2.5f
#define LIGHT_DISCS 3

static void draw_tuft(sr_frame *frame, sr_point at, float sway) {
    place(frame, at, 0.3f);
    DRAW_POLYGON(frame, sr_color_alpha(0x5fae7c, 0.24f), {-0.7f, 0}, {-1.1f + sway, -0.9f},
                 {-0.3f, -0.3f}, {sway, -1.4f}, {0.3f, -0.3f}, {1 + sway, -1}, {0.7f, 0});
    sr_draw_pop(frame);
}

static void draw_tile(const scene *c, int column, int row) {
    const uint32_t seed = (uint32_t)column * 7919u + (uint32_t)row * 104729u;
    const sr_point at = {TILE * ((float)column + sr_draw_noise(seed, 0)),
                         TILE * ((float)row + sr_draw_noise(seed, 1))};
    const float what = sr_draw_noise(seed, 2);
    if (what < 0.55f) {
        draw_tuft(c->frame, at, 0.2f * sinf(1.5f * c->seconds + 0.4f * at.x));
    } else if (what < 0.72f) {
        sr_color moss = sr_color_alpha(0x3f8a63, 0.07f);
        sr_draw_round_rect(c->frame, at.x - 1.3f, at.y - 0.5f, 2.6f, 0.7f, 0.35f, moss);
        sr_draw_round_rect(c->frame, at.x - 0.5f, at.y + 0.2f, 2.2f, 0.6f, 0.3f, moss);
    } else if (what < 0.86f) {
        sr_draw_circle(c->frame, at.x, at.y, 0.11f, sr_color_alpha(MUTED, 0.16f));
        sr_draw_circle(c->frame, at.x + 0.22f, at.y + 0.08f, 0.06f, sr_color_alpha(MUTED, 0.16f));
    }
}

void draw_ground(const scene *c) {
    /* The lantern's light is flat discs: a gradient this large is slow without a GPU. */
    for (int i = 0; i < LIGHT_DISCS; i++) {
        float radius = 2.4f + 1.6f * (float)i + 0.06f * sinf(6 * c->seconds + 2 * (float)i);
        sr_draw_circle(c->frame, c->hero.x, c->hero.y, radius, sr_color_alpha(0xffc46b, 0.045f));
    }
    const int left = (int)floorf((c->hero.x - c->half.x) / TILE) - 1;
    const int top = (int)floorf((c->hero.y - c->half.y) / TILE) - 1;
    for (int row = top; row <= top + (int)(2 * c->half.y / TILE) + 2; row++) {
        for (int column = left; column <= left + (int)(2 * c->half.x / TILE) + 2; column++) {
            draw_tile(c, column, row);
        }
    }
}

static void draw_tree(sr_frame *frame, sr_point at, float radius) {
    place(frame, at, radius);
    sr_draw_circle(frame, 0.1f, 0.22f, 1.05f, sr_color_alpha(INK, 0.5f));
    for (int i = 0; i < 7; i++) {
        float angle = at.x + TURN * (float)i / 7;
        sr_draw_circle(frame, 0.62f * cosf(angle), 0.62f * sinf(angle), 0.44f, 0x1f4d45);
    }
    sr_draw_circle(frame, -0.05f, -0.1f, 0.7f, 0x2a6352);
    sr_draw_circle(frame, -0.25f, -0.32f, 0.34f, 0x3a7d62);
    sr_draw_circle(frame, 0.28f, -0.12f, 0.2f, 0x337259);
    sr_draw_pop(frame);
}

static void draw_tomb(sr_frame *frame, sr_point min, sr_point max) {
    const float width = max.x - min.x;
    const float height = max.y - min.y;
    const sr_point mid = {min.x + width / 2, min.y + height / 2 - 0.14f};
    sr_draw_round_rect(frame, min.x + 0.1f, min.y + 0.2f, width, height, 0.15f,
                       sr_color_alpha(INK, 0.5f));
    sr_draw_round_rect(frame, min.x, min.y, width, height, 0.12f, 0x39455a);
    sr_draw_round_rect(frame, min.x, min.y, width, height - 0.28f, 0.12f, 0x66748c);
    sr_draw_round_rect(frame, min.x + 0.13f, min.y + 0.13f, width - 0.26f, height - 0.54f, 0.06f,
                       0x56637b);
    sr_draw_line(frame, mid.x, mid.y - 0.25f, mid.x, mid.y + 0.25f, 0.1f, 0x8492aa);
    sr_draw_line(frame, mid.x - 0.17f, mid.y - 0.08f, mid.x + 0.17f, mid.y - 0.08f, 0.1f, 0x8492aa);
}

static void draw_fence(sr_frame *frame, sr_point from, sr_point to) {
    const int posts = 5;
    sr_draw_line(frame, from.x + 0.08f, from.y + 0.18f, to.x + 0.08f, to.y + 0.18f, 0.3f,
                 sr_color_alpha(INK, 0.5f));
    sr_draw_line(frame, from.x, from.y, to.x, to.y, 0.2f, 0x6b4f3a);
    for (int i = 0; i < posts; i++) {
        float along = (float)i / (float)(posts - 1);
        sr_point at = {from.x + (to.x - from.x) * along, from.y + (to.y - from.y) * along};
        sr_draw_line(frame, at.x, at.y + 0.08f, at.x, at.y - 0.25f, 0.3f, 0x856448);
        sr_draw_circle(frame, at.x, at.y - 0.25f, 0.15f, 0xb08a62);
    }
}

void draw_obstacles(const scene *c) {
    for (uint32_t i = 0; i < c->now->rock_count; i++) {
        const sr_collider *rock = &c->now->rocks[i];
        if (!is_seen(c, point_of(rock->a), 5)) {
            continue;
        }
        if (rock->kind == SR_COLLIDER_CIRCLE) {
            draw_tree(c->frame, point_of(rock->a), units(rock->radius));
        } else if (rock->kind == SR_COLLIDER_BOX) {
            draw_tomb(c->frame, point_of(rock->a), point_of(rock->b));
        } else {
            draw_fence(c->frame, point_of(rock->a), point_of(rock->b));
        }
    }
}
