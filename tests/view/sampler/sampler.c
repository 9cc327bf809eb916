/* A still picture of every command but text, whose font differs between hosts. `copies` says how
 * many stamps each batch has, and `large` how many large looks come first. With `plain`, the
 * stamps' shapes are drawn in their place. */
#include <samerun/samerun.h>

#include <math.h>

#define WHITE 0xffffffu
#define COLUMNS 20

enum {
    PARAM_COPIES,
    PARAM_PLAIN,
    PARAM_LARGE
};

SR_STRUCT(still, (u8, unused));

static void step(void *state, sr_ctx *ctx) {
    (void)state;
    (void)ctx;
}

static const sr_point star[] = {{0, -20}, {12, 16}, {-19, -6}, {19, -6}, {-12, 16}};

static void draw_shapes(sr_frame *frame) {
    sr_draw_gradient(frame, 0, 0, 400, 50, 0x203060, 0x80ff8000);
    sr_draw_rect(frame, 5, 5, 30, 40, 0x40ff4040);
    sr_draw_round_rect(frame, 40, 5, 40, 40, 12, 0x40ff40);
    sr_draw_circle(frame, 105, 25, 20, 0x4080ff);
    sr_draw_ring(frame, 150, 25, 16, 6, 0xffff40);
    sr_draw_radial(frame, 195, 25, 20, WHITE, 0xffffffff);
    sr_draw_sprite_part(frame, "ball.png", (sr_rect){0}, (sr_rect){220, 5, 40, 40}, 0x80ffff);
    sr_draw_pixels(frame, &(sr_pixels){(sr_color[]){0xff0000, 0x800000ff}, 2, 1},
                   (sr_rect){265, 5, 30, 40});
    sr_draw_push(frame);
    sr_draw_translate(frame, 320, 27);
    sr_draw_polygon(frame, star, 5, 0xff40ff);
    sr_draw_translate(frame, 50, 0);
    sr_draw_mask_out(frame, (sr_point[]){{-30, -3}, {30, -3}, {30, 3}, {-30, 3}}, 4);
    sr_draw_polyline(frame, star, 5, 4, 0x40ffff);
    sr_draw_pop(frame);
}

/* It has no symmetry, so a wrong turn or mirroring shows. */
static void draw_flag(sr_frame *frame, sr_color color) {
    sr_draw_rect(frame, -4, -4, 2, 8, color & 0xffffc0c0);
    sr_draw_polygon(frame, (sr_point[]){{-2, -4}, {4, -2}, {-2, 1}}, 3, color);
}

static void draw_ball(sr_frame *frame, uint32_t variant) {
    (void)variant;
    sr_draw_sprite(frame, "ball.png", -4, -4, 8, 8);
}

static void draw_batch(sr_frame *frame, int copies, bool plain) {
    static const sr_stamp flag = {draw_flag, {-4, -4, 8, 8}};
    static const sr_stamp ball = {draw_ball, {-4, -4, 8, 8}};
    static const sr_color tints[] = {WHITE, 0xff00ff, 0x8000ffff};
    for (int i = 0; i < copies; i++) {
        const sr_stamp *stamp = i % 11 == 10 ? &ball : &flag;
        const sr_color color = i % 2 ? 0xffcc44 : 0x44ccff;
        const sr_color tint = stamp == &flag ? tints[i % 3] : WHITE;
        const int row = i / COLUMNS;
        const sr_point at = {10 + 9.3f * (float)(i % COLUMNS), 10 + 13.1f * (float)row};
        const float scale = (i % 5 == 0 ? -1.0f : 1.0f) * (0.7f + 0.2f * (float)(i % 7));
        const float angle = i % 4 == 0 ? 0 : (float)i;
        if (!plain) {
            sr_draw_stamp(frame, stamp, color, at.x, at.y, scale, angle, tint);
            continue;
        }
        sr_draw_push(frame);
        sr_draw_translate(frame, at.x, at.y);
        sr_draw_rotate(frame, angle);
        sr_draw_scale(frame, scale, fabsf(scale));
        stamp->draw(frame, (color & tint) | (tint & ~WHITE));
        sr_draw_pop(frame);
    }
}

/* Each is far larger than what is seen of it, so that a few fill an atlas. */
static void draw_large(sr_frame *frame, uint32_t variant) {
    sr_draw_rect(frame, 0, 0, 8, 8, 0xff8000 + 6 * variant);
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    (void)previous;
    (void)current;
    const sr_ctx *ctx = sr_frame_ctx(frame);
    const int copies = (int)sr_ctx_param(ctx, PARAM_COPIES);
    const bool plain = sr_ctx_param(ctx, PARAM_PLAIN);
    sr_frame_view(frame, 400, 290, 0x102020);
    if (sr_frame_is_ghost(frame)) {
        draw_batch(frame, copies, plain);
        return;
    }
    draw_shapes(frame);
    sr_draw_translate(frame, 0, 50);
    for (uint32_t i = 0; i < sr_ctx_param(ctx, PARAM_LARGE); i++) {
        sr_draw_stamp(frame, &(sr_stamp){draw_large, {0, 0, 500, 500}}, i, 10 * (float)i, 230, 1, 0,
                      WHITE);
    }
    draw_batch(frame, copies, plain);

    sr_draw_push(frame);
    sr_draw_translate(frame, 200, 0);
    sr_draw_mask(frame, (sr_point[]){{0, 0}, {200, 0}, {0, 120}}, 3);
    sr_draw_alpha(frame, 0.6f);
    sr_draw_additive(frame, true);
    sr_draw_rect(frame, 0, 0, 200, 60, 0x404040);
    draw_batch(frame, copies, plain);
    sr_draw_pop(frame);

    sr_draw_translate(frame, 0, 115);
    sr_draw_ghost(frame);
    sr_draw_transform(frame, (sr_affine){0.8f, 0.1f, -0.2f, 0.9f, 230, -10});
    draw_batch(frame, copies, plain);
    sr_draw_circle(frame, 90, 20, 12, WHITE);
}

SR_GAME(sampler_game, .name = "sampler", .schema = SR_SCHEMA_OF(still),
        .params = {[PARAM_COPIES] = {"copies", SR_PARAM_INT, .max = 160},
                   [PARAM_PLAIN] = {"plain", SR_PARAM_INT, .max = 1},
                   [PARAM_LARGE] = {"large", SR_PARAM_INT, .max = 40}},
        .step = step, .draw = draw);
