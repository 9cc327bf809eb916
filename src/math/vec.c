#include "precise.h"

#include <samerun/vec.h>

sr_vec sr_vec_lerp(sr_vec a, sr_vec b, sr_fx t) {
    return (sr_vec){sr_fx_lerp(a.x, b.x, t), sr_fx_lerp(a.y, b.y, t)};
}

sr_fx sr_vec_dot(sr_vec a, sr_vec b) {
    u128 along_x = u128_signed_product(a.x, b.x);
    return rounded_sum(along_x, u128_signed_product(a.y, b.y), __func__, a.x, a.y, b.x);
}

sr_fx sr_vec_cross(sr_vec a, sr_vec b) {
    u128 against = u128_negate(u128_signed_product(a.y, b.x));
    return rounded_sum(u128_signed_product(a.x, b.y), against, __func__, a.x, a.y, b.x);
}

/* Whether |part| / |v| is above the tie that follows `below`. Their squares are compared exactly,
 * and are never equal, for 2^66 less an odd square is no square. */
static bool share_is_above_tie(sr_fx part, sr_vec v, sr_fx below) {
    precise x = sr_precise_make(v.x, 64);
    precise y = sr_precise_make(v.y, 64);
    precise p = sr_precise_make(part, 64);
    precise tie = precise_tie(below);
    precise length_squared = sr_precise_add(sr_precise_mul(x, x), sr_precise_mul(y, y));
    precise at_tie = sr_precise_mul(sr_precise_mul(tie, tie), length_squared);
    return precise_is_negative(sr_precise_sub(at_tie, sr_precise_mul(p, p)));
}

/* part / |v|, given a length that is right to 61 bits and the shift that made it so. */
static sr_fx share_of(sr_fx part, sr_vec v, uint64_t length, int shift) {
    uint64_t share =
        sr_u128_divide(u128_shift_left((u128){0, magnitude_of(part)}, shift + 62), length);
    sr_fx below = (sr_fx)(share >> 30);
    bool up = share >> 29 & 1;
    if (((share + 8) & 0x3ffffff0) == 0x20000000) {
        up = share_is_above_tie(part, v, below);
    }
    return with_sign(below + up, part >> 63);
}

sr_vec sr_vec_normalize(sr_vec v) {
    if (v.x == 0 && v.y == 0) {
        return v;
    }
    int zeros = leading_zeros(magnitude_of(v.x) | magnitude_of(v.y));
    int shift = zeros > 0 ? zeros - 1 : 0;
    uint64_t x = magnitude_of(v.x) << shift, y = magnitude_of(v.y) << shift;
    uint64_t length = sr_u128_root(u128_add(u128_product(x, x), u128_product(y, y)));
    return (sr_vec){share_of(v.x, v, length, shift), share_of(v.y, v, length, shift)};
}

static sr_fx rescaled(sr_fx part, uint64_t new_length, uint64_t length) {
    uint64_t magnitude = sr_u128_divide(u128_product(magnitude_of(part), new_length), length);
    return with_sign((sr_fx)magnitude, part >> 63);
}

sr_vec sr_vec_limit(sr_vec v, sr_fx max_length) {
    uint64_t limit = max_length < 0 ? 0 : (uint64_t)max_length;
    uint64_t length =
        sr_u128_root(u128_add(u128_signed_product(v.x, v.x), u128_signed_product(v.y, v.y)));
    SR_DEV_NOTE(SR_DEV_CLAMP, NULL, length > INT64_MAX ? SR_FX_MAX : (sr_fx)length, SR_FX_MIN,
                (sr_fx)limit);
    if (length <= limit) {
        return v;
    }
    return (sr_vec){rescaled(v.x, limit, length), rescaled(v.y, limit, length)};
}

sr_vec sr_vec_from_angle(sr_fx angle) {
    sr_vec direction;
    sr_fx_sincos(angle, &direction.y, &direction.x);
    return direction;
}

sr_vec sr_vec_rotate_by(sr_vec v, sr_vec direction) {
    sr_vec swapped = {direction.y, direction.x};
    return (sr_vec){sr_vec_cross(v, swapped), sr_vec_dot(v, swapped)};
}

sr_vec sr_vec_rotate(sr_vec v, sr_fx angle) {
    return sr_vec_rotate_by(v, sr_vec_from_angle(angle));
}
