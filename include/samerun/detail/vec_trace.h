/* Gives the functions of vec.h that can report an event their call site. See trace.h. */
#ifndef SAMERUN_DETAIL_VEC_TRACE_H
#define SAMERUN_DETAIL_VEC_TRACE_H

#include <samerun/detail/trace.h>

// clang-format off
SR_TRACED(sr_vec, sr_vec_add, (sr_vec a, sr_vec b), (a, b))
SR_TRACED(sr_vec, sr_vec_sub, (sr_vec a, sr_vec b), (a, b))
SR_TRACED(sr_vec, sr_vec_rotate_by, (sr_vec a, sr_vec b), (a, b))
SR_TRACED(sr_vec, sr_vec_neg, (sr_vec v), (v))
SR_TRACED(sr_vec, sr_vec_perp, (sr_vec v), (v))
SR_TRACED(sr_vec, sr_vec_normalize, (sr_vec v), (v))
SR_TRACED(sr_vec, sr_vec_scale, (sr_vec v, sr_fx x), (v, x))
SR_TRACED(sr_vec, sr_vec_rotate, (sr_vec v, sr_fx x), (v, x))
SR_TRACED(sr_vec, sr_vec_limit, (sr_vec v, sr_fx x), (v, x))
SR_TRACED(sr_vec, sr_vec_lerp, (sr_vec a, sr_vec b, sr_fx t), (a, b, t))
SR_TRACED(sr_fx, sr_vec_dot, (sr_vec a, sr_vec b), (a, b))
SR_TRACED(sr_fx, sr_vec_cross, (sr_vec a, sr_vec b), (a, b))
SR_TRACED(sr_fx, sr_vec_distance, (sr_vec a, sr_vec b), (a, b))
SR_TRACED(sr_fx, sr_vec_length, (sr_vec v), (v))
SR_TRACED(sr_fx, sr_vec_angle, (sr_vec v), (v))
// clang-format on

#define sr_vec_add(...) sr_vec_add_traced(SR_HERE, __VA_ARGS__)
#define sr_vec_sub(...) sr_vec_sub_traced(SR_HERE, __VA_ARGS__)
#define sr_vec_rotate_by(...) sr_vec_rotate_by_traced(SR_HERE, __VA_ARGS__)
#define sr_vec_neg(...) sr_vec_neg_traced(SR_HERE, __VA_ARGS__)
#define sr_vec_perp(...) sr_vec_perp_traced(SR_HERE, __VA_ARGS__)
#define sr_vec_normalize(...) sr_vec_normalize_traced(SR_HERE, __VA_ARGS__)
#define sr_vec_scale(...) sr_vec_scale_traced(SR_HERE, __VA_ARGS__)
#define sr_vec_rotate(...) sr_vec_rotate_traced(SR_HERE, __VA_ARGS__)
#define sr_vec_limit(...) sr_vec_limit_traced(SR_HERE, __VA_ARGS__)
#define sr_vec_lerp(...) sr_vec_lerp_traced(SR_HERE, __VA_ARGS__)
#define sr_vec_dot(...) sr_vec_dot_traced(SR_HERE, __VA_ARGS__)
#define sr_vec_cross(...) sr_vec_cross_traced(SR_HERE, __VA_ARGS__)
#define sr_vec_distance(...) sr_vec_distance_traced(SR_HERE, __VA_ARGS__)
#define sr_vec_length(...) sr_vec_length_traced(SR_HERE, __VA_ARGS__)
#define sr_vec_angle(...) sr_vec_angle_traced(SR_HERE, __VA_ARGS__)

#endif
