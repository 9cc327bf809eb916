/* The functions of vec.h that cost less than a call. */
#ifndef SAMERUN_DETAIL_VEC_INLINE_H
#define SAMERUN_DETAIL_VEC_INLINE_H

SR_INLINE sr_vec sr_vec_make(sr_fx x, sr_fx y) {
    sr_vec v = {x, y};
    return v;
}

SR_INLINE sr_vec sr_vec_add(sr_vec a, sr_vec b) {
    return sr_vec_make(sr_fx_add(a.x, b.x), sr_fx_add(a.y, b.y));
}

SR_INLINE sr_vec sr_vec_sub(sr_vec a, sr_vec b) {
    return sr_vec_make(sr_fx_sub(a.x, b.x), sr_fx_sub(a.y, b.y));
}

SR_INLINE sr_vec sr_vec_neg(sr_vec v) {
    return sr_vec_make(sr_fx_neg(v.x), sr_fx_neg(v.y));
}

SR_INLINE sr_vec sr_vec_scale(sr_vec v, sr_fx factor) {
    return sr_vec_make(sr_fx_mul(v.x, factor), sr_fx_mul(v.y, factor));
}

SR_INLINE sr_vec sr_vec_perp(sr_vec v) {
    return sr_vec_make(sr_fx_neg(v.y), v.x);
}

SR_INLINE sr_fx sr_vec_length(sr_vec v) {
    return sr_fx_hypot(v.x, v.y);
}

/* A difference that saturates is a distance that does. */
SR_INLINE sr_fx sr_vec_distance(sr_vec a, sr_vec b) {
    return sr_vec_length(sr_vec_sub(a, b));
}

SR_INLINE sr_fx sr_vec_angle(sr_vec v) {
    return sr_fx_atan2(v.y, v.x);
}

#endif
