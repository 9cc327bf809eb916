/* atan2, and asin and acos by way of it. Near a tie none is computed more precisely: the sine and
 * cosine of the tie tell on which side of it the result lies. */
#include "estimate.h"
#include "precise.h"

#include "tables/arctangent.h"

/* In places of Q63. Three roundings of a double come to 3,072 at most, when they are to nearest. */
#define SLOPE_TOLERANCE 4096

/* Beyond that tolerance, the slope and the two constants add under half a place of Q55 each. */
#define ANGLE_ERROR (ARCTANGENT_PIECES_ERROR + (SLOPE_TOLERANCE >> 8) + 2)

/* A side that is within half a place of Q47 turns a unit vector by up to 128 places of Q55. */
#define SIDE_BITS 47
#define ARC_ERROR (ANGLE_ERROR + 129)

/* The angle of (x, height) in [0, π] and Q55. They must not both be 0. */
static inline int64_t estimate_angle(uint64_t height, int64_t x) {
    uint64_t width = magnitude_of(x);
    int64_t steep = -(int64_t)(height > width);
    uint64_t swap = (height ^ width) & (uint64_t)steep;
    uint64_t lesser = height ^ swap;
    uint64_t greater = width ^ swap;
    /* Signed conversions are the quick ones, and turn only a side of 2^63 negative. */
    double ratio = fabs((double)(int64_t)lesser / (double)(int64_t)greater);
    uint64_t guess = (uint64_t)(int64_t)(ratio * 0x1p62) << 1;
    uint64_t slope =
        quotient_from_guess((u128){lesser >> 1, lesser << 63}, greater, guess, SLOPE_TOLERANCE);
    /* A diagonal's slope of 1 is taken one place short, to fit. */
    int64_t angle = piece_value(arctangent_pieces, (slope - (slope >> 63)) << 1);
    angle = with_sign(angle, steep) + (HALF_PI_Q55 & steep);
    return with_sign(angle, x >> 63) + (PI_Q55 & x >> 63);
}

/* `above`, or the value below it: the sign of a cross product tells which is nearer. */
NOINLINE static sr_fx settle_angle(sr_fx y, sr_fx x, sr_fx above) {
    precise tie = precise_tie(above - 1);
    precise along = sr_precise_mul(precise_abs(precise_of(y)), sr_precise_sin(tie, 1));
    return above - precise_is_less(along, sr_precise_mul(precise_of(x), sr_precise_sin(tie, 0)));
}

sr_fx sr_fx_atan2(sr_fx y, sr_fx x) {
    if (SR_UNLIKELY((x | y) == 0)) {
        SR_DEV_NOTE(SR_DEV_DOMAIN, NULL, y, x, 0);
        return 0;
    }
    sr_fx angle;
    if (SR_UNLIKELY(!round_estimate(estimate_angle(magnitude_of(y), x), 55, ANGLE_ERROR, &angle))) {
        angle = settle_angle(y, x, angle);
    }
    return with_sign(angle, y >> 63);
}

/* sqrt(1 - x²) in Q47, for x in [0, 1]. */
static uint64_t other_side(uint64_t x) {
    uint64_t below = SR_FX_ONE - x;
    uint64_t above = SR_FX_ONE + x;
    u128 square = u128_shift_left(u128_product(below, above), 2 * SIDE_BITS - 64);
    double estimate = square_root((double)(int64_t)below * (double)(int64_t)above);
    return root_from_guess(square, (uint64_t)guess_from(estimate, SIDE_BITS - 32));
}

NOINLINE static bool sine_at_tie_is_above(sr_fx below, unsigned quarter_turns, sr_fx x) {
    return precise_is_less(precise_of(x), sr_precise_sin(precise_tie(below), quarter_turns));
}

sr_fx sr_fx_asin(sr_fx x) {
    uint64_t sine = magnitude_of(x);
    if (SR_UNLIKELY(sine > SR_FX_ONE)) {
        SR_DEV_NOTE(SR_DEV_DOMAIN, NULL, x, 0, 0);
        sine = SR_FX_ONE;
    }
    int64_t estimate = estimate_angle(sine << (SIDE_BITS - 32), (int64_t)other_side(sine));
    sr_fx angle;
    if (SR_UNLIKELY(!round_estimate(estimate, 55, ARC_ERROR, &angle))) {
        angle -= sine_at_tie_is_above(angle - 1, 0, (sr_fx)sine);
    }
    return with_sign(angle, x >> 63);
}

sr_fx sr_fx_acos(sr_fx x) {
    if (SR_UNLIKELY(magnitude_of(x) > SR_FX_ONE)) {
        SR_DEV_NOTE(SR_DEV_DOMAIN, NULL, x, 0, 0);
        x = x < 0 ? -SR_FX_ONE : SR_FX_ONE;
    }
    int64_t estimate = estimate_angle(other_side(magnitude_of(x)), x * (1 << (SIDE_BITS - 32)));
    sr_fx angle;
    if (SR_UNLIKELY(!round_estimate(estimate, 55, ARC_ERROR, &angle))) {
        angle -= !sine_at_tie_is_above(angle - 1, 1, x);
    }
    return angle;
}
