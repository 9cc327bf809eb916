/* Reads the draw list. */
#include "view/list.h"

static void start_reading(sr_picture *picture, sr_bytes commands) {
    picture->damaged = false;
    picture->rest = commands;
    picture->depth = 0;
    picture->brushes[0] = (sr_brush){.transform = sr_affine_identity(), .alpha = 1};
}

bool sr_picture_open(sr_picture *picture, sr_bytes list) {
    sr_reader in = sr_reader_over(list);
    if (sr_get_u32(&in) != SR_LIST_MAGIC || sr_get_u16(&in) != SR_PICTURE_VERSION) {
        return false;
    }
    picture->cut = (sr_get_u16(&in) & SR_LIST_CUT) != 0;
    picture->screen_width = sr_get_u32(&in);
    picture->screen_height = sr_get_u32(&in);
    float width = sr_get_f32(&in);
    float height = sr_get_f32(&in);
    /* Scale and offset follow from the sizes; working them out again keeps them sane. */
    picture->viewport =
        sr_viewport_fit(width, height, (float)picture->screen_width, (float)picture->screen_height);
    sr_get_raw(&in, 3 * sizeof(uint32_t));
    picture->background = sr_get_u32(&in);
    start_reading(picture, (sr_bytes){in.data, in.left});
    return !in.failed;
}

void sr_picture_open_look(sr_picture *picture, const sr_shape *look) {
    *picture = (sr_picture){0};
    start_reading(picture, look->text);
}

sr_point sr_shape_point(const sr_shape *shape, uint32_t index) {
    sr_bytes bytes = {shape->points + (size_t)index * SR_LIST_POINT_BYTES, SR_LIST_POINT_BYTES};
    sr_reader in = sr_reader_over(bytes);
    float x = sr_get_f32(&in);
    return (sr_point){x, sr_get_f32(&in)};
}

/* sr_shape can't grow, so the newer kinds keep their values in members that they don't use. */
sr_shape_pixels sr_shape_get_pixels(const sr_shape *shape) {
    return (sr_shape_pixels){shape->text.data, shape->color & UINT16_MAX, shape->color >> 16,
                             shape->end_color != 0};
}

sr_shape_music sr_shape_get_music(const sr_shape *shape) {
    return (sr_shape_music){shape->color, sr_list_unit(shape->at.x), shape->at.y};
}

bool sr_shape_get_stamp(const sr_shape *shape, uint32_t index, sr_shape_stamp *stamp) {
    if (index >= shape->text.size / SR_LIST_STAMP_BYTES) {
        return false;
    }
    sr_reader in = sr_reader_over(shape->text);
    sr_get_raw(&in, (size_t)index * SR_LIST_STAMP_BYTES);
    float x = sr_get_f32(&in);
    float y = sr_get_f32(&in);
    float scale = sr_get_f32(&in);
    float angle = sr_get_f32(&in);
    *stamp = (sr_shape_stamp){.tint = sr_get_u32(&in)};
    stamp->look = sr_get_u32(&in);
    /* Numbers are checked only here, so that a reader that paints nothing skips a batch at once. */
    if (sr_list_stamp_ok(x, y, scale, angle)) {
        float sine = sinf(angle);
        float cosine = cosf(angle);
        float down = fabsf(scale);
        stamp->transform =
            (sr_affine){scale * cosine, scale * sine, -down * sine, down * cosine, x, y};
    }
    return true;
}

sr_mouse_mode sr_picture_mouse(sr_bytes list) {
    sr_reader in = sr_reader_over(list);
    sr_get_raw(&in, sizeof(uint32_t) + sizeof(uint16_t));
    uint32_t mode = sr_get_u16(&in) >> SR_LIST_MOUSE_SHIFT & 3;
    return mode <= SR_MOUSE_CAPTURED ? (sr_mouse_mode)mode : SR_MOUSE_SHOWN;
}

static bool read_pixels(sr_reader *in, uint32_t size, sr_shape *shape) {
    uint64_t bytes = (uint64_t)(size & UINT16_MAX) * (size >> 16) * SR_LIST_PIXEL_BYTES;
    shape->text = sr_get_raw(in, bytes <= in->left ? (size_t)bytes : 0);
    return shape->text.size > 0;
}

static bool read_points(sr_reader *in, sr_shape *shape) {
    shape->point_count = sr_get_u16(in);
    shape->points = sr_get_raw(in, (size_t)shape->point_count * SR_LIST_POINT_BYTES).data;
    if (in->failed || shape->point_count == 0 || shape->point_count > SR_MAX_DRAW_POINTS) {
        return false;
    }
    for (uint32_t i = 0; i < shape->point_count; i++) {
        sr_point point = sr_shape_point(shape, i);
        if (!sr_list_number_ok(point.x) || !sr_list_number_ok(point.y)) {
            return false;
        }
    }
    return true;
}

/* Gives a command's numbers and words their names. */
static void name_members(sr_shape *shape, const float *numbers, const uint32_t *words) {
    shape->at = (sr_point){numbers[0], numbers[1]};
    shape->color = words[0];
    switch (shape->kind) {
    case SR_SHAPE_CIRCLE:
    case SR_SHAPE_RING:
    case SR_SHAPE_RADIAL:
        shape->radius = numbers[2];
        shape->thickness = numbers[3];
        shape->end_color = words[1];
        return;
    case SR_SHAPE_POLYLINE:
        shape->thickness = numbers[0];
        return;
    case SR_SHAPE_TEXT:
        shape->text_size = numbers[2];
        shape->align = words[1] <= SR_ALIGN_RIGHT ? (sr_align)words[1] : SR_ALIGN_LEFT;
        return;
    case SR_SHAPE_SPRITE:
        shape->source = (sr_rect){numbers[4], numbers[5], numbers[6], numbers[7]};
        shape->asset = words[1];
        break;
    case SR_SHAPE_REGION:
        shape->channel = (int32_t)words[0];
        shape->value = (int32_t)words[1];
        break;
    default:
        shape->radius = numbers[4];
        shape->end_color = words[1];
        break;
    }
    shape->box = (sr_rect){numbers[0], numbers[1], numbers[2], numbers[3]};
}

static void transform_brush(sr_brush *brush, const float *numbers) {
    sr_affine inner = {numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]};
    sr_affine both = sr_affine_mul(brush->transform, inner);
    const float parts[] = {both.a, both.b, both.c, both.d, both.x, both.y};
    if (sr_list_numbers_ok(&sr_list_layouts[SR_LIST_TRANSFORM], parts)) {
        brush->transform = both;
    } else {
        brush->alpha = 0;
    }
}

/* Returns false for a push or a pop that no writer makes. */
static bool change_state(sr_picture *picture, int op, const float *numbers, const uint32_t *words) {
    sr_brush *brush = &picture->brushes[picture->depth];
    switch (op) {
    case SR_SHAPE_PUSH:
        if (picture->depth == SR_MAX_DRAW_DEPTH) {
            return false;
        }
        picture->brushes[++picture->depth] = *brush;
        break;
    case SR_SHAPE_POP:
        if (picture->depth == 0) {
            return false;
        }
        picture->depth--;
        break;
    case SR_LIST_TRANSFORM:
        transform_brush(brush, numbers);
        break;
    case SR_LIST_ALPHA:
        brush->alpha *= sr_list_unit(numbers[0]);
        break;
    case SR_LIST_ADDITIVE:
        brush->additive = words[0] != 0;
        break;
    default:
        break;
    }
    return true;
}

/* Returns the command's op, or 0 if it is malformed. */
static int read_command(sr_picture *picture, sr_reader *in, sr_shape *shape) {
    int op = sr_get_u8(in);
    if (op == 0 || op >= SR_LIST_OPS) {
        return 0;
    }
    const sr_list_layout *layout = &sr_list_layouts[op];
    float numbers[SR_LIST_MAX_NUMBERS] = {0};
    uint32_t words[SR_LIST_MAX_WORDS] = {0};
    for (int i = 0; i < layout->numbers; i++) {
        numbers[i] = sr_get_f32(in);
    }
    for (int i = 0; i < layout->words; i++) {
        words[i] = sr_get_u32(in);
    }
    *shape = (sr_shape){0};
    if (layout->tail == SR_LIST_TEXT) {
        shape->text = sr_get_raw(in, sr_get_u8(in));
    } else if (layout->tail == SR_LIST_BYTES) {
        shape->text = sr_get_raw(in, words[0]);
    } else if ((layout->tail == SR_LIST_POINTS && !read_points(in, shape)) ||
               (layout->tail == SR_LIST_PIXELS && !read_pixels(in, words[0], shape))) {
        return 0;
    }
    if (in->failed || !sr_list_numbers_ok(layout, numbers) ||
        !change_state(picture, op, numbers, words)) {
        return 0;
    }
    if (op < SR_LIST_TRANSFORM || op > SR_LIST_ADDITIVE) {
        shape->kind = (sr_shape_kind)op;
        shape->brush = picture->brushes[picture->depth];
        name_members(shape, numbers, words);
    }
    return op;
}

bool sr_picture_next(sr_picture *picture, sr_shape *shape) {
    while (picture->rest.size > 0 && !picture->damaged) {
        sr_reader in = sr_reader_over(picture->rest);
        int op = read_command(picture, &in, shape);
        picture->rest = (sr_bytes){in.data, in.left};
        picture->damaged = op == 0;
        bool is_shape = op > 0 && (op < SR_LIST_TRANSFORM || op > SR_LIST_ADDITIVE);
        bool needs_no_alpha = op == SR_SHAPE_PUSH || op == SR_SHAPE_POP || op == SR_SHAPE_MUSIC ||
                              op == SR_SHAPE_LOOK;
        if (needs_no_alpha || (is_shape && shape->brush.alpha > 0)) {
            return true;
        }
    }
    return false;
}
