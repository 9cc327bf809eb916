/* The ground and its obstacles. Grass and stones are a function of their place, and no state.
 * All are stamps, so that they make one batch with the gems and the enemies on them. */
#include "draw.h"

#define TILE 2.5f
#define LIGHT_DISCS 3
#define LEAVES 7
#define TOMB_STEP 0.02f /* in which a tomb's variant gives its sides */
#define FENCE_LENGTH 4.2f
#define POSTS 5

static void draw_tuft(sr_frame *frame, uint32_t pose) {
    const float sway = 0.2f * swing_of(pose);
    DRAW_POLYGON(frame, sr_color_alpha(0x5fae7c, 0.24f), {-0.7f, 0}, {-1.1f + sway, -0.9f},
                 {-0.3f, -0.3f}, {sway, -1.4f}, {0.3f, -0.3f}, {1 + sway, -1}, {0.7f, 0});
}

static void draw_moss(sr_frame *frame, sr_color color) {
    sr_draw_round_rect(frame, -1.3f, -0.5f, 2.6f, 0.7f, 0.35f, color);
    sr_draw_round_rect(frame, -0.5f, 0.2f, 2.2f, 0.6f, 0.3f, color);
}

static void draw_stones(sr_frame *frame, sr_color color) {
    sr_draw_circle(frame, 0, 0, 0.11f, color);
    sr_draw_circle(frame, 0.22f, 0.08f, 0.06f, color);
}

static void draw_tile(const scene *c, int column, int row) {
    static const sr_stamp tuft = {draw_tuft, {-1.3f, -1.4f, 2.5f, 1.4f}};
    static const sr_stamp moss = {draw_moss, {-1.3f, -0.5f, 3, 1.3f}};
    static const sr_stamp stones = {draw_stones, {-0.12f, -0.12f, 0.42f, 0.28f}};
    const uint32_t seed = (uint32_t)column * 7919u + (uint32_t)row * 104729u;
    const sr_point at = {TILE * ((float)column + sr_draw_noise(seed, 0)),
                         TILE * ((float)row + sr_draw_noise(seed, 1))};
    const float what = sr_draw_noise(seed, 2);
    if (what < 0.55f) {
        const uint32_t pose = pose_of(sinf(1.5f * c->seconds + 0.4f * at.x));
        sr_draw_stamp(c->frame, &tuft, pose, at.x, at.y, 0.3f, 0, WHITE);
    } else if (what < 0.72f) {
        sr_draw_stamp(c->frame, &moss, sr_color_alpha(0x3f8a63, 0.07f), at.x, at.y, 1, 0, WHITE);
    } else if (what < 0.86f) {
        sr_draw_stamp(c->frame, &stones, sr_color_alpha(MUTED, 0.16f), at.x, at.y, 1, 0, WHITE);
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

/* The pose turns the crown. */
static void draw_tree(sr_frame *frame, uint32_t pose) {
    sr_draw_circle(frame, 0.1f, 0.22f, 1.05f, sr_color_alpha(INK, 0.5f));
    for (int i = 0; i < LEAVES; i++) {
        float angle = TURN * ((float)i + (float)pose / POSES) / LEAVES;
        sr_draw_circle(frame, 0.62f * cosf(angle), 0.62f * sinf(angle), 0.44f, 0x1f4d45);
    }
    sr_draw_circle(frame, -0.05f, -0.1f, 0.7f, 0x2a6352);
    sr_draw_circle(frame, -0.25f, -0.32f, 0.34f, 0x3a7d62);
    sr_draw_circle(frame, 0.28f, -0.12f, 0.2f, 0x337259);
}

/* From its top left corner. `sides` has a byte for the width and one for the height. */
static void draw_tomb(sr_frame *frame, uint32_t sides) {
    const float width = TOMB_STEP * (float)(sides & 0xff);
    const float height = TOMB_STEP * (float)(sides >> 8);
    const sr_point mid = {width / 2, height / 2 - 0.14f};
    sr_draw_round_rect(frame, 0.1f, 0.2f, width, height, 0.15f, sr_color_alpha(INK, 0.5f));
    sr_draw_round_rect(frame, 0, 0, width, height, 0.12f, 0x39455a);
    sr_draw_round_rect(frame, 0, 0, width, height - 0.28f, 0.12f, 0x66748c);
    sr_draw_round_rect(frame, 0.13f, 0.13f, width - 0.26f, height - 0.54f, 0.06f, 0x56637b);
    sr_draw_line(frame, mid.x, mid.y - 0.25f, mid.x, mid.y + 0.25f, 0.1f, 0x8492aa);
    sr_draw_line(frame, mid.x - 0.17f, mid.y - 0.08f, mid.x + 0.17f, mid.y - 0.08f, 0.1f, 0x8492aa);
}

static void stamp_tomb(sr_frame *frame, sr_point min, sr_point size) {
    const sr_stamp tomb = {draw_tomb, {0, 0, size.x + 0.12f, size.y + 0.22f}};
    const uint32_t sides =
        (uint32_t)lrintf(size.x / TOMB_STEP) | (uint32_t)lrintf(size.y / TOMB_STEP) << 8;
    sr_draw_stamp(frame, &tomb, sides, min.x, min.y, 1, 0, WHITE);
}

static void draw_rail(sr_frame *frame, uint32_t is_shadow) {
    sr_draw_line(frame, 0, 0, FENCE_LENGTH, 0, is_shadow ? 0.3f : 0.2f,
                 is_shadow ? sr_color_alpha(INK, 0.5f) : 0x6b4f3a);
}

static void draw_post(sr_frame *frame, sr_color top) {
    sr_draw_line(frame, 0, 0.08f, 0, -0.25f, 0.3f, 0x856448);
    sr_draw_circle(frame, 0, -0.25f, 0.15f, top);
}

static void stamp_fence(sr_frame *frame, sr_point from, sr_point span) {
    static const sr_stamp rail = {draw_rail, {-0.16f, -0.16f, FENCE_LENGTH + 0.32f, 0.32f}};
    static const sr_stamp post = {draw_post, {-0.16f, -0.41f, 0.32f, 0.65f}};
    const float scale = hypotf(span.x, span.y) / FENCE_LENGTH;
    const float angle = atan2f(span.y, span.x);
    sr_draw_stamp(frame, &rail, true, from.x + 0.08f, from.y + 0.18f, scale, angle, WHITE);
    sr_draw_stamp(frame, &rail, false, from.x, from.y, scale, angle, WHITE);
    for (int i = 0; i < POSTS; i++) {
        const float along = (float)i / (POSTS - 1);
        sr_draw_stamp(frame, &post, 0xb08a62, from.x + span.x * along, from.y + span.y * along, 1,
                      0, WHITE);
    }
}

void draw_obstacles(const scene *c) {
    static const sr_stamp tree = {draw_tree, {-1.08f, -1.08f, 2.25f, 2.37f}};
    for (uint32_t i = 0; i < c->now->rock_count; i++) {
        const sr_collider *rock = &c->now->rocks[i];
        const sr_point at = point_of(rock->a);
        if (!is_seen(c, at, 5)) {
            continue;
        }
        if (rock->kind == SR_COLLIDER_CIRCLE) {
            sr_draw_stamp(c->frame, &tree, pose_of(sinf(9 * at.x)), at.x, at.y, units(rock->radius),
                          0, WHITE);
        } else if (rock->kind == SR_COLLIDER_BOX) {
            stamp_tomb(c->frame, at, point_of(sr_vec_sub(rock->b, rock->a)));
        } else {
            stamp_fence(c->frame, at, point_of(sr_vec_sub(rock->b, rock->a)));
        }
    }
}
