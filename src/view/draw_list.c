/* Writes the draw list. */
#include "view/frame_state.h"

#include <stdarg.h>
#include <stdio.h>

#define MISSING_SPRITE_COLOR 0xff00ffu
#define UNTINTED 0xffffffu

typedef sr_list_command command;

static bool put(sr_frame *frame, command head) {
    return sr_frame_put_head(frame, &head, 0);
}

static bool put_with_points(sr_frame *frame, command head, const sr_point *points, int count) {
    if (!points || count < 1 || count > SR_MAX_DRAW_POINTS) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        if (!sr_list_number_ok(points[i].x) || !sr_list_number_ok(points[i].y)) {
            return false;
        }
    }
    if (!sr_frame_put_head(frame, &head, 2 + (size_t)count * SR_LIST_POINT_BYTES)) {
        return false;
    }
    sr_put_u16(&frame->reply, (uint32_t)count);
    for (int i = 0; i < count; i++) {
        sr_put_f32(&frame->reply, points[i].x);
        sr_put_f32(&frame->reply, points[i].y);
    }
    return true;
}

/* A command whose first four numbers are a box, which may be given from any corner. */
static command boxed(int op, float x, float y, float width, float height, uint32_t word) {
    return (command){
        op, {x + fminf(width, 0), y + fminf(height, 0), fabsf(width), fabsf(height)}, {word}};
}

void sr_draw_rect(sr_frame *frame, float x, float y, float width, float height, sr_color color) {
    put(frame, boxed(SR_SHAPE_RECT, x, y, width, height, color));
}

void sr_draw_round_rect(sr_frame *frame, float x, float y, float width, float height, float radius,
                        sr_color color) {
    command rect = boxed(SR_SHAPE_ROUND_RECT, x, y, width, height, color);
    float max_radius = fminf(fabsf(width), fabsf(height)) / 2;
    rect.numbers[4] = radius > max_radius ? max_radius : radius;
    put(frame, rect);
}

void sr_draw_circle(sr_frame *frame, float x, float y, float radius, sr_color color) {
    put(frame, (command){SR_SHAPE_CIRCLE, {x, y, radius}, {color}});
}

void sr_draw_ring(sr_frame *frame, float x, float y, float radius, float thickness,
                  sr_color color) {
    put(frame, (command){SR_SHAPE_RING, {x, y, radius, thickness}, {color}});
}

void sr_draw_line(sr_frame *frame, float x0, float y0, float x1, float y1, float thickness,
                  sr_color color) {
    const sr_point ends[] = {{x0, y0}, {x1, y1}};
    sr_draw_polyline(frame, ends, 2, thickness, color);
}

void sr_draw_polyline(sr_frame *frame, const sr_point *points, int count, float thickness,
                      sr_color color) {
    put_with_points(frame, (command){SR_SHAPE_POLYLINE, {thickness}, {color}}, points, count);
}

void sr_draw_polygon(sr_frame *frame, const sr_point *points, int count, sr_color color) {
    put_with_points(frame, (command){.op = SR_SHAPE_POLYGON, .words = {color}}, points, count);
}

void sr_draw_gradient(sr_frame *frame, float x, float y, float width, float height, sr_color top,
                      sr_color bottom) {
    command gradient = boxed(SR_SHAPE_GRADIENT, x, y, width, height, top);
    gradient.words[1] = bottom;
    put(frame, gradient);
}

void sr_draw_radial(sr_frame *frame, float x, float y, float radius, sr_color centre,
                    sr_color rim) {
    put(frame, (command){SR_SHAPE_RADIAL, {x, y, radius}, {centre, rim}});
}

void sr_draw_text(sr_frame *frame, float x, float y, float size, sr_align align, sr_color color,
                  const char *format, ...) {
    char text[SR_MAX_TEXT_BYTES + 2]; /* one byte too many shows where a character is cut */
    va_list arguments;
    va_start(arguments, format);
    int wanted = format ? vsnprintf(text, sizeof text, format, arguments) : 0;
    va_end(arguments);
    if (wanted <= 0 || (uint32_t)align > SR_ALIGN_RIGHT) {
        return;
    }
    size_t length = wanted > SR_MAX_TEXT_BYTES ? SR_MAX_TEXT_BYTES : (size_t)wanted;
    while (length > 0 && ((uint8_t)text[length] & 0xc0) == 0x80) {
        length--;
    }
    command head = {SR_SHAPE_TEXT, {x, y, size}, {color, (uint32_t)align}};
    if (sr_frame_put_head(frame, &head, 1 + length)) {
        sr_put_u8(&frame->reply, (uint32_t)length);
        sr_put_raw(&frame->reply, text, length);
    }
}

static bool find_asset(const sr_asset *assets, const char *name, uint32_t *index) {
    for (uint32_t i = 0; assets && name && assets[i].name; i++) {
        if (strcmp(assets[i].name, name) == 0) {
            *index = i;
            return true;
        }
    }
    return false;
}

void sr_draw_sprite(sr_frame *frame, const char *asset, float x, float y, float width,
                    float height) {
    sr_draw_sprite_part(frame, asset, (sr_rect){0}, (sr_rect){x, y, width, height}, UNTINTED);
}

void sr_draw_sprite_part(sr_frame *frame, const char *asset, sr_rect source, sr_rect target,
                         sr_color tint) {
    uint32_t index;
    if (!find_asset(frame->scene.game->assets, asset, &index)) {
        sr_draw_rect(frame, target.x, target.y, target.width, target.height, MISSING_SPRITE_COLOR);
        return;
    }
    bool mirrored = target.width < 0 || target.height < 0;
    if (mirrored) {
        sr_draw_push(frame);
        sr_draw_translate(frame, target.x, target.y);
        sr_draw_scale(frame, copysignf(1, target.width), copysignf(1, target.height));
        target = (sr_rect){0, 0, fabsf(target.width), fabsf(target.height)};
    }
    put(frame, (command){SR_SHAPE_SPRITE,
                         {target.x, target.y, target.width, target.height, source.x, source.y,
                          source.width, source.height},
                         {tint, index}});
    if (mirrored) {
        sr_draw_pop(frame);
    }
}

void sr_draw_pixels(sr_frame *frame, const sr_pixels *pixels, sr_rect target) {
    uint32_t columns = pixels->columns;
    uint64_t bytes = (uint64_t)columns * pixels->rows * SR_LIST_PIXEL_BYTES;
    if (!pixels->colors || bytes == 0 || columns > UINT16_MAX || pixels->rows > UINT16_MAX) {
        return;
    }
    command head = boxed(SR_SHAPE_PIXELS, target.x, target.y, target.width, target.height,
                         columns | pixels->rows << 16);
    head.words[1] = pixels->smooth;
    size_t size = bytes < SR_MAX_DRAW_BYTES ? (size_t)bytes : SR_MAX_DRAW_BYTES;
    uint8_t *out = sr_frame_put_head(frame, &head, size) ? sr_put_space(&frame->reply, size) : NULL;
    uint32_t opaque = pixels->opaque ? 0xff000000u : 0;
    for (size_t row = 0; out && row < pixels->rows; row++) {
        const sr_color *in = pixels->colors + row * (pixels->stride ? pixels->stride : columns);
        for (const sr_color *end = in + columns; in < end; in++, out += SR_LIST_PIXEL_BYTES) {
            uint32_t red_and_blue = *in & 0x00ff00ffu;
            uint32_t green_and_alpha = ((*in & 0xff00ff00u) ^ 0xff000000u) | opaque;
            sr_store_le(out, red_and_blue << 16 | red_and_blue >> 16 | green_and_alpha,
                        SR_LIST_PIXEL_BYTES);
        }
    }
}

void sr_frame_music(sr_frame *frame, const char *asset, uint32_t start_tick, float volume) {
    double seconds = sr_frame_seconds(frame) - (double)start_tick / sr_ctx_rate(frame->scene.ctx);
    command music = {SR_SHAPE_MUSIC, {sr_list_unit(volume), (float)seconds}, {0}};
    if (!frame->screen.ghost && find_asset(frame->scene.game->assets, asset, &music.words[0])) {
        put(frame, music);
    }
}

void sr_draw_push(sr_frame *frame) {
    frame->depth++;
    put(frame, (command){.op = SR_SHAPE_PUSH});
}

void sr_draw_pop(sr_frame *frame) {
    if (frame->depth > 0) {
        put(frame, (command){.op = SR_SHAPE_POP});
        frame->depth--;
    }
}

void sr_draw_translate(sr_frame *frame, float x, float y) {
    sr_draw_transform(frame, (sr_affine){1, 0, 0, 1, x, y});
}

void sr_draw_rotate(sr_frame *frame, float angle) {
    float sine = sinf(angle);
    float cosine = cosf(angle);
    sr_draw_transform(frame, (sr_affine){cosine, sine, -sine, cosine, 0, 0});
}

void sr_draw_scale(sr_frame *frame, float x, float y) {
    sr_draw_transform(frame, (sr_affine){x, 0, 0, y, 0, 0});
}

void sr_draw_transform(sr_frame *frame, sr_affine transform) {
    command head = {
        SR_LIST_TRANSFORM,
        {transform.a, transform.b, transform.c, transform.d, transform.x, transform.y},
        {0},
    };
    if (!put(frame, head)) {
        sr_draw_alpha(frame, 0);
    }
}

void sr_draw_alpha(sr_frame *frame, float alpha) {
    put(frame, (command){.op = SR_LIST_ALPHA, .numbers = {sr_list_unit(alpha)}});
}

void sr_draw_additive(sr_frame *frame, bool additive) {
    put(frame, (command){.op = SR_LIST_ADDITIVE, .words = {additive}});
}

void sr_draw_mask(sr_frame *frame, const sr_point *points, int count) {
    if (!put_with_points(frame, (command){.op = SR_SHAPE_MASK}, points, count)) {
        sr_draw_alpha(frame, 0);
    }
}

void sr_draw_mask_out(sr_frame *frame, const sr_point *points, int count) {
    if (count != 0 && !put_with_points(frame, (command){.op = SR_SHAPE_MASK_OUT}, points, count)) {
        sr_draw_alpha(frame, 0);
    }
}

void sr_draw_region(sr_frame *frame, float x, float y, float width, float height, int channel,
                    int value) {
    command region = boxed(SR_SHAPE_REGION, x, y, width, height, (uint32_t)channel);
    region.words[1] = (uint32_t)value;
    put(frame, region);
}

void sr_draw_ghost(sr_frame *frame) {
    if (!frame->screen.ghost) {
        put(frame, (command){.op = SR_SHAPE_GHOST});
    }
}

float sr_draw_noise(uint32_t seed, int index) {
    uint64_t bits = (uint64_t)seed << 32 | (uint32_t)index;
    for (int round = 0; round < 3; round++) {
        bits = (bits + 1) * UINT64_C(0x9e3779b97f4a7c15);
        bits ^= bits >> 32;
    }
    return (float)(bits >> 40) / (float)(1 << 24);
}
