/* Circles, boxes and segments, as data that can sit in a state. collide.h tests them. */
#ifndef SAMERUN_COLLIDER_H
#define SAMERUN_COLLIDER_H

#include <samerun/schema.h>

SR_BEGIN_DECLS

/* An upright rectangle, with min <= max on both axes. */
SR_STRUCT(sr_box, (sr_vec, min), (sr_vec, max));

typedef enum sr_collider_kind {
    SR_COLLIDER_CIRCLE = 0, /* the core is the point a, and b is a too */
    SR_COLLIDER_BOX = 1,    /* the core is the box from a to b */
    SR_COLLIDER_SEGMENT = 2 /* the core is the segment from a to b */
} sr_collider_kind;

/* Every point within `radius` of a core. So a segment with a radius is a capsule, and a box with
 * one has round corners. Coordinates and radii stay within ±10^8. `kind` is wide so that there is
 * no padding. */
SR_STRUCT(sr_collider, (sr_vec, a), (sr_vec, b), (sr_fx, radius), (i64, kind));

/* The box that reaches `half_size` to each side of `centre`. */
SR_API sr_box sr_box_around(sr_vec centre, sr_vec half_size);

/* The box with each side moved out by `margin`. */
SR_API sr_box sr_box_grow(sr_box box, sr_fx margin);

/* Whether the point is in the box, and whether two boxes share a point. Edges count. */
SR_API bool sr_box_contains(sr_box box, sr_vec point);
SR_API bool sr_box_touches(sr_box first, sr_box second);

/* The three kinds of shape. A circle of radius 0 is a point. */
SR_API sr_collider sr_collider_circle(sr_vec centre, sr_fx radius);
SR_API sr_collider sr_collider_box(sr_box box);
SR_API sr_collider sr_collider_segment(sr_vec from, sr_vec to, sr_fx radius);

/* The shape moved by `offset`. */
SR_API sr_collider sr_collider_moved(const sr_collider *shape, sr_vec offset);

/* The least box that holds the shape. */
SR_API sr_box sr_collider_bounds(const sr_collider *shape);

SR_END_DECLS

#endif
