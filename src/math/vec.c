#include "estimate.h"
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

/* part / |v|, from an exact comparison of squares. There are no ties, for 2^66 less an odd square
 * is never a square. */
NOINLINE static sr_fx exact_share(sr_fx part, sr_vec v) {
    precise x = sr_precise_make(v.x, 64);
    precise y = sr_precise_make(v.y, 64);
    precise length_squared = sr_precise_add(sr_precise_mul(x, x), sr_precise_mul(y, y));
    precise part_squared = sr_precise_mul(sr_precise_make(part, 64), sr_precise_make(part, 64));
    return with_sign(sr_precise_solve(2, length_squared, part_squared, SR_FX_ONE), part >> 63);
}

/* Floats propose a scale for v. Integers then measure the scaled vector: if its length squared is
 * within 128 + 7 places of 1 in Q56, the scale is within 68 parts in 2^56, and so each part is
 * within 68 × 16 + 3 places in Q60. */
static bool estimate_unit(sr_vec v, int shift, sr_vec *unit) {
    enum {
        LENGTH_TOLERANCE = 128,
        PART_ERROR = 1100
    };
    int64_t x = (int64_t)((uint64_t)v.x << shift); /* Q63; the greater is 1/2 or more */
    int64_t y = (int64_t)((uint64_t)v.y << shift);
    double length = square_root((double)x * (double)x + (double)y * (double)y);
    int64_t scale = (int64_t)(0x1p124 / length); /* Q61 */
    x = high_product(x, scale);
    y = high_product(y, scale);
    int64_t excess = high_product(x, x) + high_product(y, y) - (INT64_C(1) << 56);
    return magnitude_of(excess) <= LENGTH_TOLERANCE &&
           round_estimate(x, 60, PART_ERROR, &unit->x) &&
           round_estimate(y, 60, PART_ERROR, &unit->y);
}

sr_vec sr_vec_normalize(sr_vec v) {
    uint64_t bits = magnitude_of(v.x) | magnitude_of(v.y);
    if (bits == 0) {
        return v;
    }
    sr_vec unit;
    if (SR_UNLIKELY(bits > INT64_MAX || !estimate_unit(v, leading_zeros(bits) - 1, &unit))) {
        return (sr_vec){exact_share(v.x, v), exact_share(v.y, v)};
    }
    return unit;
}

static sr_fx rescaled(sr_fx part, uint64_t new_length, uint64_t length) {
    uint64_t magnitude = sr_u128_divide(u128_product(magnitude_of(part), new_length), length);
    return with_sign((sr_fx)magnitude, part >> 63);
}

sr_vec sr_vec_limit(sr_vec v, sr_fx max_length) {
    uint64_t limit = max_length < 0 ? 0 : (uint64_t)max_length;
    uint64_t length = length_of(v.x, v.y);
    SR_DEV_NOTE(SR_DEV_CLAMP, NULL, length > INT64_MAX ? SR_FX_MAX : (sr_fx)length, SR_FX_MIN,
                (sr_fx)limit);
    if (length <= limit) {
        return v;
    }
    return (sr_vec){rescaled(v.x, limit, length), rescaled(v.y, limit, length)};
}

sr_vec sr_vec_rotate_by(sr_vec v, sr_vec direction) {
    sr_vec swapped = {direction.y, direction.x};
    return (sr_vec){sr_vec_cross(v, swapped), sr_vec_dot(v, swapped)};
}
