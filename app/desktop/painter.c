#include "desktop/painter.h"

#include "common/json.h"

#include <samerun/picture.h>

#include <math.h>
#include <stdlib.h>

#define BAR_COLOR 0x05060Bu
#define OPAQUE 0xFFFFFFu
/* Text is set at one size and scaled, as in the browser. */
#define FONT_PX 64.0
#define HALF_CAPITAL_PX (0.36 * FONT_PX)
/* cairo's coordinates are 24.8 fixed point, and wrap beyond it. */
#define FAR_PX 4e6
/* A transform that shrinks areas below this paints nothing, and would break the context. */
#define MIN_DETERMINANT 1e-12

typedef struct painter {
    cairo_t *pen;
    sprites *images;
    sr_bytes ghost;
    sr_affine outer; /* from the list's units to pixels */
    float alpha;
    bool in_look; /* where stamps are not painted */
} painter;

/* Those of one list, in order. */
typedef struct list_looks {
    look *all; /* NULL, or room for SR_MAX_STAMP_LOOKS */
    uint32_t count;
} list_looks;

static double channel(sr_color color, int shift) {
    return (color >> shift & 0xFF) / 255.0;
}

void set_color(cairo_t *pen, sr_color color, double alpha) {
    cairo_set_source_rgba(pen, channel(color, 16), channel(color, 8), channel(color, 0),
                          (1 - channel(color, 24)) * alpha);
}

/* Goes to a shape's own origin and units. Returns false if they flatten it. */
static bool place(const painter *p, const sr_shape *shape, sr_affine own) {
    sr_affine t = sr_affine_mul(sr_affine_mul(p->outer, shape->brush.transform), own);
    double determinant = (double)t.a * t.d - (double)t.b * t.c;
    if (!(fabs(determinant) > MIN_DETERMINANT) || !isfinite(determinant + t.x + t.y)) {
        return false;
    }
    cairo_set_matrix(p->pen, &(cairo_matrix_t){t.a, t.b, t.c, t.d, t.x, t.y});
    return true;
}

static void trace_to(cairo_t *pen, double x, double y) {
    double x_px = x;
    double y_px = y;
    cairo_user_to_device(pen, &x_px, &y_px);
    if (fabs(x_px) > FAR_PX || fabs(y_px) > FAR_PX) {
        x = fmax(-FAR_PX, fmin(x_px, FAR_PX));
        y = fmax(-FAR_PX, fmin(y_px, FAR_PX));
        cairo_device_to_user(pen, &x, &y);
    }
    cairo_line_to(pen, x, y);
}

static void trace_points(cairo_t *pen, const sr_shape *shape) {
    for (uint32_t i = 0; i < shape->point_count; i++) {
        sr_point point = sr_shape_point(shape, i);
        trace_to(pen, point.x, point.y);
    }
}

void trace_box(cairo_t *pen, sr_rect box, double radius) {
    radius = fmin(radius, fminf(box.width, box.height) / 2.0);
    for (int corner = 0; corner < 4; corner++) {
        double x = corner == 0 || corner == 3 ? box.x + box.width - radius : box.x + radius;
        double y = corner < 2 ? box.y + box.height - radius : box.y + radius;
        if (radius > 0) {
            cairo_arc(pen, x, y, radius, corner * M_PI_2, (corner + 1) * M_PI_2);
        } else {
            trace_to(pen, x, y);
        }
    }
    cairo_close_path(pen);
}

static void paint_plain(const painter *p, const sr_shape *shape, double alpha) {
    cairo_t *pen = p->pen;
    if (!place(p, shape, sr_affine_identity())) {
        return;
    }
    if (shape->kind == SR_SHAPE_RECT || shape->kind == SR_SHAPE_ROUND_RECT) {
        trace_box(pen, shape->box, shape->kind == SR_SHAPE_RECT ? 0 : shape->radius);
    } else if (shape->kind == SR_SHAPE_CIRCLE || shape->kind == SR_SHAPE_RING) {
        cairo_arc(pen, shape->at.x, shape->at.y, shape->radius, 0, 2 * M_PI);
    } else {
        trace_points(pen, shape);
    }
    set_color(pen, shape->color, alpha);
    if (shape->kind == SR_SHAPE_RING || shape->kind == SR_SHAPE_POLYLINE) {
        cairo_set_line_width(pen, shape->thickness);
        cairo_stroke(pen);
    } else {
        cairo_fill(pen);
    }
}

static void paint_shaded(const painter *p, const sr_shape *shape, double alpha) {
    bool round = shape->kind == SR_SHAPE_RADIAL;
    sr_rect unit =
        round ? (sr_rect){shape->at.x, shape->at.y, shape->radius, shape->radius} : shape->box;
    if (!place(p, shape, (sr_affine){unit.width, 0, 0, unit.height, unit.x, unit.y})) {
        return;
    }
    cairo_pattern_t *shade = round ? cairo_pattern_create_radial(0, 0, 0, 0, 0, 1)
                                   : cairo_pattern_create_linear(0, 0, 0, 1);
    for (int stop = 0; stop < 2; stop++) {
        sr_color color = stop == 0 ? shape->color : shape->end_color;
        cairo_pattern_add_color_stop_rgba(shade, stop, channel(color, 16), channel(color, 8),
                                          channel(color, 0), (1 - channel(color, 24)) * alpha);
    }
    if (round) {
        cairo_arc(p->pen, 0, 0, 1, 0, 2 * M_PI);
    } else {
        trace_box(p->pen, (sr_rect){0, 0, 1, 1}, 0);
    }
    cairo_set_source(p->pen, shade);
    cairo_fill(p->pen);
    cairo_pattern_destroy(shade);
}

static void paint_text(const painter *p, const sr_shape *shape, double alpha) {
    float scale = (float)(shape->text_size / FONT_PX);
    if (!place(p, shape, (sr_affine){scale, 0, 0, scale, shape->at.x, shape->at.y})) {
        return;
    }
    /* Text that is not UTF-8 would break the context. */
    char given[UINT8_MAX + 1];
    snprintf(given, sizeof given, "%.*s", (int)shape->text.size, (const char *)shape->text.data);
    json_t *checked = json_of_text(given);
    const char *text = json_string_value(checked);
    cairo_text_extents_t extents;
    cairo_text_extents(p->pen, text, &extents);
    cairo_move_to(p->pen, -extents.x_advance * (int)shape->align / 2, HALF_CAPITAL_PX);
    /* As outlines: glyph images would be made again at each size of a growing text. */
    cairo_text_path(p->pen, text);
    set_color(p->pen, shape->color, alpha);
    cairo_set_fill_rule(p->pen, CAIRO_FILL_RULE_WINDING);
    cairo_fill(p->pen);
    cairo_set_fill_rule(p->pen, CAIRO_FILL_RULE_EVEN_ODD);
    json_decref(checked);
}

static void paint_image(const painter *p, const sr_shape *shape, cairo_surface_t *image,
                        sr_rect from, cairo_filter_t filter, double alpha) {
    sr_rect to = shape->box;
    if (!place(p, shape,
               (sr_affine){to.width / from.width, 0, 0, to.height / from.height, to.x, to.y})) {
        return;
    }
    cairo_save(p->pen);
    trace_box(p->pen, (sr_rect){0, 0, from.width, from.height}, 0);
    cairo_clip(p->pen);
    cairo_set_source_surface(p->pen, image, -from.x, -from.y);
    cairo_pattern_set_extend(cairo_get_source(p->pen), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(p->pen), filter);
    cairo_paint_with_alpha(p->pen, alpha);
    cairo_restore(p->pen);
}

/* cairo wants 0xAARRGGBB, premultiplied. */
static uint32_t premultiplied(const uint8_t *rgba) {
    uint32_t alpha = rgba[3];
    if (alpha == UINT8_MAX) {
        return alpha << 24 | (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
    }
    return alpha << 24 | rgba[0] * alpha / UINT8_MAX << 16 | rgba[1] * alpha / UINT8_MAX << 8 |
           rgba[2] * alpha / UINT8_MAX;
}

static void paint_pixels(const painter *p, const sr_shape *shape, double alpha) {
    sr_shape_pixels pixels = sr_shape_get_pixels(shape);
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)pixels.columns, (int)pixels.rows);
    uint32_t *out = (uint32_t *)cairo_image_surface_get_data(image);
    if (out) {
        for (size_t i = 0; i < (size_t)pixels.columns * pixels.rows; i++) {
            out[i] = premultiplied(pixels.rgba + sizeof *out * i);
        }
        cairo_surface_mark_dirty(image);
        bool smooth =
            pixels.smooth || shape->box.width * fabsf(p->outer.a * shape->brush.transform.a) <
                                 SR_MIN_SHARP_SCALE * (float)pixels.columns;
        paint_image(p, shape, image, (sr_rect){0, 0, (float)pixels.columns, (float)pixels.rows},
                    smooth ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST, alpha);
    }
    cairo_surface_destroy(image);
}

static void paint_sprite(const painter *p, const sr_shape *shape, double alpha) {
    cairo_surface_t *image = sprites_get(p->images, shape->asset, shape->color);
    if (!image) {
        return;
    }
    sr_rect from = shape->source;
    if (from.width == 0 && from.height == 0) {
        from = (sr_rect){0, 0, (float)cairo_image_surface_get_width(image),
                         (float)cairo_image_surface_get_height(image)};
    }
    paint_image(p, shape, image, from, CAIRO_FILTER_BILINEAR,
                (1 - channel(shape->color, 24)) * alpha);
}

static void add_mask(const painter *p, const sr_shape *shape) {
    if (place(p, shape, sr_affine_identity())) {
        trace_points(p->pen, shape);
    }
    if (shape->kind == SR_SHAPE_MASK_OUT) {
        cairo_surface_t *surface = cairo_get_target(p->pen);
        cairo_identity_matrix(p->pen);
        cairo_rectangle(p->pen, 0, 0, cairo_image_surface_get_width(surface),
                        cairo_image_surface_get_height(surface));
    }
    cairo_clip(p->pen);
}

static void paint_shapes(const painter *p, sr_picture *picture);
static void ready_pen(cairo_t *pen);

static void paint_look(const void *user, cairo_surface_t *surface, const sr_shape *shape,
                       sr_affine outer) {
    const painter *p = user;
    cairo_t *pen = cairo_create(surface);
    ready_pen(pen);
    cairo_rectangle(pen, LOOK_BORDER_PX, LOOK_BORDER_PX,
                    cairo_image_surface_get_width(surface) - 2 * LOOK_BORDER_PX,
                    cairo_image_surface_get_height(surface) - 2 * LOOK_BORDER_PX);
    cairo_clip(pen);
    sr_picture picture;
    sr_picture_open_look(&picture, shape);
    paint_shapes(&(painter){pen, p->images, {0}, outer, 1, true}, &picture);
    cairo_destroy(pen);
}

static void paint_stamp(const painter *p, const sr_shape *batch, const sr_shape_stamp *stamp,
                        const look *shown) {
    sr_affine t = sr_affine_mul(sr_affine_mul(p->outer, batch->brush.transform), stamp->transform);
    float px_a_unit = fmaxf(hypotf(t.a, t.b), hypotf(t.c, t.d));
    const sr_rect box = shown->shape.box;
    float reach_px = 2 * px_a_unit * (fabsf(box.x) + fabsf(box.y) + box.width + box.height);
    if (!(fabsf(t.x) + fabsf(t.y) + reach_px < FAR_PX)) {
        return;
    }
    cairo_surface_t *image =
        look_images_get(&p->images->looks, shown, px_a_unit, stamp->tint, paint_look, p);
    if (!image) {
        return;
    }
    float across = box.width / (float)(cairo_image_surface_get_width(image) - 2 * LOOK_BORDER_PX);
    float down = box.height / (float)(cairo_image_surface_get_height(image) - 2 * LOOK_BORDER_PX);
    sr_affine pixels = {across, 0, 0, down, box.x, box.y};
    if (place(p, batch, sr_affine_mul(stamp->transform, pixels))) {
        cairo_set_source_surface(p->pen, image, -LOOK_BORDER_PX, -LOOK_BORDER_PX);
        cairo_pattern_set_filter(cairo_get_source(p->pen), CAIRO_FILTER_BILINEAR);
        cairo_paint_with_alpha(p->pen,
                               (1 - channel(stamp->tint, 24)) * p->alpha * batch->brush.alpha);
    }
}

static void paint_stamps(const painter *p, const sr_shape *batch, const list_looks *looks) {
    sr_shape_stamp stamp;
    for (uint32_t i = 0; sr_shape_get_stamp(batch, i, &stamp); i++) {
        if (stamp.look < looks->count) {
            paint_stamp(p, batch, &stamp, &looks->all[stamp.look]);
        }
    }
}

static void add_look(list_looks *looks, const sr_shape *shape) {
    if (!looks->all) {
        looks->all = malloc(SR_MAX_STAMP_LOOKS * sizeof *looks->all);
    }
    if (looks->all && looks->count < SR_MAX_STAMP_LOOKS) {
        looks->all[looks->count++] = look_of(shape);
    }
}

static void paint_ghost(const painter *p, const sr_shape *shape, double alpha) {
    sr_picture picture;
    if (sr_picture_open(&picture, p->ghost)) {
        sr_affine outer = sr_affine_mul(p->outer, shape->brush.transform);
        paint_shapes(
            &(painter){p->pen, p->images, {0}, outer, (float)alpha * SR_GHOST_ALPHA, false},
            &picture);
    }
}

static void paint_shape(const painter *p, const sr_shape *shape, list_looks *looks) {
    double alpha = p->alpha * shape->brush.alpha;
    cairo_set_operator(p->pen, shape->brush.additive ? CAIRO_OPERATOR_ADD : CAIRO_OPERATOR_OVER);
    switch (shape->kind) {
    case SR_SHAPE_GRADIENT:
    case SR_SHAPE_RADIAL:
        paint_shaded(p, shape, alpha);
        break;
    case SR_SHAPE_TEXT:
        paint_text(p, shape, alpha);
        break;
    case SR_SHAPE_SPRITE:
        paint_sprite(p, shape, alpha);
        break;
    case SR_SHAPE_PIXELS:
        paint_pixels(p, shape, alpha);
        break;
    case SR_SHAPE_LOOK:
        if (!p->in_look) {
            add_look(looks, shape);
        }
        break;
    case SR_SHAPE_STAMPS:
        paint_stamps(p, shape, looks);
        break;
    case SR_SHAPE_MASK:
    case SR_SHAPE_MASK_OUT:
        add_mask(p, shape);
        break;
    case SR_SHAPE_GHOST:
        paint_ghost(p, shape, alpha);
        break;
    case SR_SHAPE_REGION:
    case SR_SHAPE_MUSIC:
        break;
    default:
        paint_plain(p, shape, alpha);
    }
}

static void paint_shapes(const painter *p, sr_picture *picture) {
    list_looks looks = {0};
    int saves = 1;
    cairo_save(p->pen);
    for (sr_shape shape; sr_picture_next(picture, &shape);) {
        if (shape.kind == SR_SHAPE_PUSH) {
            cairo_save(p->pen);
            saves++;
        } else if (shape.kind != SR_SHAPE_POP) {
            paint_shape(p, &shape, &looks);
        } else if (saves > 1) {
            cairo_restore(p->pen);
            saves--;
        }
    }
    for (; saves > 0; saves--) {
        cairo_restore(p->pen);
    }
    free(looks.all);
}

static void ready_pen(cairo_t *pen) {
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_set_font_options(pen, options);
    cairo_font_options_destroy(options);
    cairo_select_font_face(pen, "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_BOLD);
    cairo_set_font_size(pen, FONT_PX);
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
    cairo_set_fill_rule(pen, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_set_antialias(pen, CAIRO_ANTIALIAS_FAST);
}

void paint_list(cairo_surface_t *surface, sr_bytes list, sr_bytes ghost, sprites *images) {
    sr_picture picture;
    if (!sr_picture_open(&picture, list)) {
        return;
    }
    cairo_t *pen = cairo_create(surface);
    const sr_viewport *view = &picture.viewport;
    ready_pen(pen);
    /* Whole pixels keep the clip's edge sharp, and on cairo's fast path. */
    double left = roundf(view->left_px);
    double top = roundf(view->top_px);
    if (left > 0 || top > 0) {
        set_color(pen, BAR_COLOR, 1);
        cairo_paint(pen);
        cairo_rectangle(pen, left, top, picture.screen_width - 2 * left,
                        picture.screen_height - 2 * top);
        cairo_clip(pen);
    }
    set_color(pen, picture.background & OPAQUE, 1);
    cairo_paint(pen);
    sr_affine outer = {view->scale, 0, 0, view->scale, view->left_px, view->top_px};
    paint_shapes(&(painter){pen, images, ghost, outer, 1, false}, &picture);
    cairo_destroy(pen);
}
