#include "sim/integer.h"

#include <samerun/collider.h>

sr_box sr_box_around(sr_vec centre, sr_vec half_size) {
    return (sr_box){sr_vec_sub(centre, half_size), sr_vec_add(centre, half_size)};
}

sr_box sr_box_grow(sr_box box, sr_fx margin) {
    sr_vec both = {margin, margin};
    return (sr_box){sr_vec_sub(box.min, both), sr_vec_add(box.max, both)};
}

bool sr_box_contains(sr_box box, sr_vec point) {
    return sr_box_touches(box, (sr_box){point, point});
}

bool sr_box_touches(sr_box first, sr_box second) {
    return first.min.x <= second.max.x && second.min.x <= first.max.x &&
           first.min.y <= second.max.y && second.min.y <= first.max.y;
}

sr_collider sr_collider_circle(sr_vec centre, sr_fx radius) {
    return (sr_collider){centre, centre, radius, SR_COLLIDER_CIRCLE};
}

sr_collider sr_collider_box(sr_box box) {
    return (sr_collider){box.min, box.max, 0, SR_COLLIDER_BOX};
}

sr_collider sr_collider_segment(sr_vec from, sr_vec to, sr_fx radius) {
    return (sr_collider){from, to, radius, SR_COLLIDER_SEGMENT};
}

sr_collider sr_collider_moved(const sr_collider *shape, sr_vec offset) {
    return (sr_collider){sr_vec_add(shape->a, offset), sr_vec_add(shape->b, offset), shape->radius,
                         shape->kind};
}

sr_box sr_collider_bounds(const sr_collider *shape) {
    return sr_box_grow(box_between(shape->a, shape->b), shape->radius);
}
