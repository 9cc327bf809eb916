#include "desktop/painter.h"

#include "common/json.h"

#include <samerun/picture.h>

#include <math.h>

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
} painter;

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
    cairo_pattern_set_filter(cairo_get_source(p->pen), CAIRO_FILTER_BILINEAR);
    cairo_paint_with_alpha(p->pen, (1 - channel(shape->color, 24)) * alpha);
    cairo_restore(p->pen);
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

static void paint_ghost(const painter *p, const sr_shape *shape, double alpha) {
    sr_picture picture;
    if (sr_picture_open(&picture, p->ghost)) {
        sr_affine outer = sr_affine_mul(p->outer, shape->brush.transform);
        paint_shapes(&(painter){p->pen, p->images, {0}, outer, (float)alpha * SR_GHOST_ALPHA},
                     &picture);
    }
}

static void paint_shape(const painter *p, const sr_shape *shape) {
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
    case SR_SHAPE_MASK:
    case SR_SHAPE_MASK_OUT:
        add_mask(p, shape);
        break;
    case SR_SHAPE_GHOST:
        paint_ghost(p, shape, alpha);
        break;
    case SR_SHAPE_REGION:
        break;
    default:
        paint_plain(p, shape, alpha);
    }
}

static void paint_shapes(const painter *p, sr_picture *picture) {
    int saves = 1;
    cairo_save(p->pen);
    for (sr_shape shape; sr_picture_next(picture, &shape);) {
        if (shape.kind == SR_SHAPE_PUSH) {
            cairo_save(p->pen);
            saves++;
        } else if (shape.kind != SR_SHAPE_POP) {
            paint_shape(p, &shape);
        } else if (saves > 1) {
            cairo_restore(p->pen);
            saves--;
        }
    }
    for (; saves > 0; saves--) {
        cairo_restore(p->pen);
    }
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
    paint_shapes(&(painter){pen, images, ghost, outer, 1}, &picture);
    cairo_destroy(pen);
}
