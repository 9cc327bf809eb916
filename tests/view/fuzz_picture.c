/* Any bytes as a draw list: the reader stays within them, and hands out only what it promises. */
#include <samerun/picture.h>

#include <math.h>
#include <stdlib.h>

static void check_shape(const sr_shape *shape, sr_bytes list) {
    const sr_affine *t = &shape->brush.transform;
    float sum = t->a + t->b + t->c + t->d + t->x + t->y + shape->at.x + shape->at.y;
    for (uint32_t i = 0; i < shape->point_count; i++) {
        sum += sr_shape_point(shape, i).x + sr_shape_point(shape, i).y;
    }
    sr_shape_stamp stamp;
    for (uint32_t i = 0; shape->kind == SR_SHAPE_STAMPS && sr_shape_get_stamp(shape, i, &stamp);
         i++) {
        t = &stamp.transform;
        sum += t->a + t->b + t->c + t->d + t->x + t->y;
    }
    const float lengths[] = {shape->box.width, shape->box.height, shape->source.width,
                             shape->radius,    shape->thickness,  shape->text_size};
    for (size_t i = 0; i < sizeof lengths / sizeof lengths[0]; i++) {
        sum += sqrtf(lengths[i]);
    }
    bool text_outside =
        shape->text.size > 0 && shape->text.data + shape->text.size > list.data + list.size;
    if (!isfinite(sum) || text_outside || shape->brush.alpha > 1) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sr_bytes list = {data, size};
    sr_picture picture;
    sr_shape shape;
    if (!sr_picture_open(&picture, list)) {
        return 0;
    }
    if (!isnormal(picture.viewport.scale)) {
        abort();
    }
    while (sr_picture_next(&picture, &shape)) {
        check_shape(&shape, list);
        if (shape.kind == SR_SHAPE_LOOK) {
            sr_picture look;
            for (sr_picture_open_look(&look, &shape); sr_picture_next(&look, &shape);) {
                check_shape(&shape, list);
            }
        }
    }
    return 0;
}
