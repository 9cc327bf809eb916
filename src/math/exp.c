/* A large e^t has up to 63 significant bits, more than a 64-bit estimate can round. So a 128-bit
 * step stands between that and precise.h, and no stretch of the range is slow. */
#include "exp_estimate.h"
#include "exponential.h"

#include "tables/exp.h"

/* From here up, the quick estimate would have too few bits to spare. */
#define QUICK_HIGHEST (14 * SR_FX_ONE)

enum {
    STEP_BITS = 6,
    TAYLOR_TERMS = sizeof taylor_q127 / sizeof *taylor_q127
};

/* As round_estimate, but with fewer shifts by a variable count. `error` is the mantissa's. */
static inline bool round_quickly(sr_fx short_t, uint64_t t_q75, int64_t error, sr_fx *result) {
    int exponent;
    int64_t mantissa = quick_mantissa(short_t, t_q75, &exponent);
    int shift = 58 - 33 - exponent;
    int64_t fewest_halves = (mantissa - error) >> shift;
    int64_t most_halves = (mantissa + error) >> shift;
    *result = (most_halves + 1) >> 1;
    return !SR_UNLIKELY(fewest_halves != most_halves) || (fewest_halves + 1) >> 1 == *result;
}

/* A mantissa below e moves by less than 3 places for each place that t is off. */
bool sr_exp_round_quickly(int64_t t, int64_t error, uint64_t *result) {
    int64_t mantissa_error = QUICK_ERROR + 3 * error;
    sr_fx rounded = 0;
    bool is_sure = t >> 26 < QUICK_HIGHEST &&
                   round_quickly(t >> 26, (uint64_t)t << 17, mantissa_error, &rounded);
    *result = (uint64_t)rounded;
    return is_sure;
}

/* The upper half of a × b, too low by less than 3. */
static u128 wide_high_product(u128 a, u128 b) {
    u128 sum = u128_add(u128_product(a.high, b.high), (u128){0, u128_product(a.high, b.low).high});
    return u128_add(sum, (u128){0, u128_product(a.low, b.high).high});
}

/* t = steps × ln 2 / 64 + rest. The rest is within 2^-117, and the series' first missing term is
 * below 2^-107; all other errors together stay under 2^-122. */
u128 sr_exp_wide(u128 t, int *exponent) {
    /* 8 places of Q54 outweigh the product's error, so that the rest is never negative. */
    int64_t steps = (high_product((int64_t)t.high, LOG2_E_Q62) - 8) >> (54 - STEP_BITS);
    u128 taken = u128_product(magnitude_of(steps), step_q128.low);
    taken.high += magnitude_of(steps) * step_q128.high;
    u128 rest = u128_shift_left(t, 8); /* Q128, modulo 1 like `taken` */
    rest = steps < 0 ? u128_add(rest, taken) : u128_sub(rest, taken);

    u128 sum = taylor_q127[TAYLOR_TERMS - 1];
    for (int i = TAYLOR_TERMS - 2; i >= 0; i--) {
        sum = u128_add(taylor_q127[i], wide_high_product(sum, rest));
    }
    *exponent = (int)(steps >> STEP_BITS);
    return wide_high_product(sum, step_powers_q127[steps & ((1 << STEP_BITS) - 1)]);
}

bool sr_exp_round_widely(u128 t, uint64_t error, uint64_t *result) {
    int exponent;
    u128 mantissa = sr_exp_wide(t, &exponent);
    /* A mantissa just over 2 turns each 2^-120 of relative error into 129 of its own places. Both
     * ends of the doubt go to Q95, and are rounded from there. */
    u128 doubt = u128_product(error + (1 << 14), 129);
    u128 lowest = u128_shift_right(u128_sub(mantissa, doubt), 31 - exponent);
    u128 highest = u128_shift_right(u128_add(mantissa, doubt), 31 - exponent);
    u128 half = {0, UINT64_C(1) << 62};
    *result = u128_shift_right(u128_add(highest, half), 63).low;
    return *result == u128_shift_right(u128_add(lowest, half), 63).low;
}

uint64_t sr_exp_round_precisely(precise t) {
    precise value = sr_precise_exp(t);
    precise margin = sr_precise_make(1, 32 + 100);
    uint64_t lowest = (uint64_t)precise_round(sr_precise_sub(value, margin));
    uint64_t highest = (uint64_t)precise_round(sr_precise_add(value, margin));
    return highest % 2 == 0 ? highest : lowest;
}

NOINLINE static sr_fx exp_with_care(sr_fx x) {
    if (x <= EXP_LOWEST) {
        return 0;
    }
    uint64_t result = UINT64_MAX;
    if (x < EXP_HIGHEST && !sr_exp_round_widely((u128){(uint64_t)x << 24, 0}, 0, &result)) {
        result = sr_exp_round_precisely(precise_of(x));
    }
    return saturated(false, result, "sr_fx_exp", x, 0, 0);
}

HOT sr_fx sr_fx_exp(sr_fx x) {
    sr_fx result;
    if (SR_UNLIKELY(x >> 32 < EXP_LOWEST >> 32 || x >> 32 >= QUICK_HIGHEST >> 32 ||
                    !round_quickly(x, (uint64_t)x << 43, QUICK_ERROR, &result))) {
        return exp_with_care(x);
    }
    return result;
}
