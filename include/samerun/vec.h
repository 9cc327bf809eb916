/* 2D vectors of fixed point. Unless a function says otherwise, each number that it returns is
 * correctly rounded, as in fx.h: one rounding, and no overflow on the way. */
#ifndef SAMERUN_VEC_H
#define SAMERUN_VEC_H

#include <samerun/fx.h>

SR_BEGIN_DECLS

typedef struct sr_vec {
    sr_fx x, y;
} sr_vec;

/* The vector (x, y), in C and in C++. */
SR_INLINE sr_vec sr_vec_make(sr_fx x, sr_fx y);

/* a + b, a - b, -v and v × factor. */
SR_INLINE sr_vec sr_vec_add(sr_vec a, sr_vec b);
SR_INLINE sr_vec sr_vec_sub(sr_vec a, sr_vec b);
SR_INLINE sr_vec sr_vec_neg(sr_vec v);
SR_INLINE sr_vec sr_vec_scale(sr_vec v, sr_fx factor);

/* (-v.y, v.x): a quarter turn from +x towards +y. */
SR_INLINE sr_vec sr_vec_perp(sr_vec v);

/* a + (b - a) × t. */
SR_API sr_vec sr_vec_lerp(sr_vec a, sr_vec b, sr_fx t);

/* a.x × b.x + a.y × b.y. */
SR_API sr_fx sr_vec_dot(sr_vec a, sr_vec b);

/* a.x × b.y - a.y × b.x. */
SR_API sr_fx sr_vec_cross(sr_vec a, sr_vec b);

/* The length of v, and of a - b. */
SR_INLINE sr_fx sr_vec_length(sr_vec v);
SR_INLINE sr_fx sr_vec_distance(sr_vec a, sr_vec b);

/* v over its true length, however short or long. The zero vector stays zero. */
SR_API sr_vec sr_vec_normalize(sr_vec v);

/* v if its length is at most max_length; else each part times max_length over that (rounded)
 * length. A negative max_length counts as 0. */
SR_API sr_vec sr_vec_limit(sr_vec v, sr_fx max_length);

/* (cos angle, sin angle). */
SR_API sr_vec sr_vec_from_angle(sr_fx angle);

/* sr_fx_atan2(v.y, v.x). */
SR_INLINE sr_fx sr_vec_angle(sr_vec v);

/* The complex product: v turned by the angle of `direction`, and scaled by its length. */
SR_API sr_vec sr_vec_rotate_by(sr_vec v, sr_vec direction);

/* v turned from +x towards +y: sr_vec_rotate_by(v, sr_vec_from_angle(angle)). */
SR_API sr_vec sr_vec_rotate(sr_vec v, sr_fx angle);

#include <samerun/detail/vec_inline.h>

SR_END_DECLS

#if SR_DEV && !defined(SR_UNTRACED)
#include <samerun/detail/vec_trace.h>
#endif

#endif
