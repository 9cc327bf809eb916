/* x^y as e^(y log x), with a logarithm that is refined only as far as the rounding needs. */
#include "exponential.h"

/* The Q120 logarithm is within 2^-100: e² / 2 is left of the estimate's error e, below 2^-103,
 * and the exponential adds 2^-106. */
#define WIDE_LOG_ERROR (UINT64_C(1) << 20)

/* A step of Newton's method from Q55 to Q120: log x = estimate + x × e^-estimate - 1. */
static u128 refine_log(uint64_t x, int64_t estimate) {
    u128 wide_estimate = {(uint64_t)estimate * 2, 0};
    int exponent;
    u128 inverse = sr_exp_wide(u128_negate(wide_estimate), &exponent);
    int zeros = leading_zeros(x);
    u128 product = u128_product(inverse.high, x << zeros);
    product = u128_add(product, (u128){0, u128_product(inverse.low, x << zeros).high});
    /* The product is near 1, which pins this shift between 4 and 7. */
    product = u128_shift_right(product, zeros - exponent - 26);
    return u128_sub(u128_add(wide_estimate, product), (u128){UINT64_C(1) << 56, 0});
}

/* One more step, to within 2^-200. */
static precise refine_log_again(uint64_t x, u128 wide_log) {
    precise estimate = sr_precise_make((int64_t)wide_log.high, 56);
    estimate = sr_precise_add(estimate, sr_precise_make((int64_t)(wide_log.low >> 1), 119));
    precise product = sr_precise_mul(precise_abs(precise_of((sr_fx)x)),
                                     sr_precise_exp(precise_negated(estimate)));
    return sr_precise_sub(sr_precise_add(estimate, product), precise_of(SR_FX_ONE));
}

/* y times a Q120 number, to within a place. The product must be below 128 in magnitude. */
static u128 wide_times(u128 wide, sr_fx y) {
    bool negative = u128_is_negative(wide) != (y < 0);
    wide = u128_is_negative(wide) ? u128_negate(wide) : wide;
    u128 product = u128_add(u128_shift_left(u128_product(wide.high, magnitude_of(y)), 32),
                            u128_shift_right(u128_product(wide.low, magnitude_of(y)), 32));
    return negative ? u128_negate(product) : product;
}

NOINLINE static uint64_t power_with_care(uint64_t x, sr_fx y, int64_t log_estimate) {
    u128 wide_log = refine_log(x, log_estimate);
    uint64_t error = ((magnitude_of(y) >> 32) + 1) * WIDE_LOG_ERROR + 1;
    uint64_t result;
    if (sr_exp_round_widely(wide_times(wide_log, y), error, &result)) {
        return result;
    }
    return sr_exp_round_precisely(sr_precise_mul(refine_log_again(x, wide_log), precise_of(y)));
}

/* For x > 0. A result that saturates is above INT64_MAX. */
static uint64_t positive_power(uint64_t x, sr_fx y) {
    int64_t log_estimate = sr_log_estimate(x);
    u128 t = u128_signed_product(log_estimate, y); /* Q87, and within 2^-19 for any y */
    if ((int64_t)t.high < EXP_LOWEST >> 9) {
        return 0;
    }
    if ((int64_t)t.high >= EXP_HIGHEST >> 9) {
        return UINT64_MAX;
    }
    int64_t error = (int64_t)((magnitude_of(y) >> 29) + 1) * LOG_ESTIMATE_ERROR + 1; /* Q58 */
    uint64_t result;
    if (sr_exp_round_quickly((int64_t)u128_shift_right(t, 29).low, error, &result)) {
        return result;
    }
    return power_with_care(x, y, log_estimate);
}

sr_fx sr_fx_pow(sr_fx x, sr_fx y) {
    if (SR_UNLIKELY(x == 0 && y >= 0)) {
        return y == 0 ? SR_FX_ONE : 0;
    }
    if (SR_UNLIKELY(x == 0 || (x < 0 && y % SR_FX_ONE != 0))) {
        SR_DEV_NOTE(SR_DEV_DOMAIN, NULL, x, y, 0);
        return x == 0 ? SR_FX_MAX : 0;
    }
    bool negative = x < 0 && (y & SR_FX_ONE) != 0;
    return SATURATED(negative, positive_power(magnitude_of(x), y), x, y, 0);
}
